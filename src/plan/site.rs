//! What a builder must know about a distro, beyond the recipes.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::conventions::ConventionsOf;
use super::model::Plan;
use super::platform::Platform;
use super::selection::Selection;
use super::variables::Variables;
use crate::catalog::*;

/// Where a distro's stack is built and installed.
pub struct Site {
    /// The name of mock's configuration.
    pub mock_chroot: Option<String>,
    /// The name of COPR's chroot.
    pub copr_chroot: Option<String>,
    /// The address and the signing key's address of each repository that those lack.
    pub repositories: BTreeMap<String, (String, String)>,
    /// The stack's prefixes outside the system's, ours first.
    pub prefixes: Vec<String>,
    /// The folder of the compiler and the runtime.
    pub rocm_path: String,
}

impl Site {
    /// That of any plan which `selection` has given.
    pub fn of(
        catalog: &Catalog,
        (selection, formats): (&Selection, ConventionsOf),
        plan: &Plan,
    ) -> Result<Self> {
        let platform = Platform::new(catalog, selection, (&plan.distro, formats))?;
        let component = platform.component(&plan.component)?;
        let (distro, variables) = (&component.distro, Variables::new(&platform, component));
        let chroot = |stated: &Option<Written<String>>| {
            let name = variables.optional_name(Syntax::NAME, stated)?;
            Ok::<_, Error>(name.map(|it| format!("{it}-{}", selection.arch)))
        };
        let mut repositories = BTreeMap::new();
        for (name, it) in distro.extra_repositories.iter() {
            let address = |text| variables.name(Syntax::URL, text);
            let name = name.read(|name| Syntax::NAME.check(name.clone()))?;
            repositories.insert(name, (address(&it.url)?, address(&it.key)?));
        }
        let rocm_path = variables.text("@rocm_path@")?.value();
        let prefixes = plan.prefix.iter().flat_map(|ours| [ours, &rocm_path]);
        let prefixes = prefixes.filter(|it| *it != "/usr").unique();
        Ok(Self {
            mock_chroot: chroot(&distro.mock_chroot)?,
            copr_chroot: chroot(&distro.copr_chroot)?,
            prefixes: prefixes
                .map(|it| Syntax::PATH.check(it.clone()))
                .try_collect()?,
            repositories,
            rocm_path,
        })
    }
}
