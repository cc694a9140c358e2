//! What a component's packages are called.

use super::model::Library;
use super::platform::Platform;
use super::variables::Variables;
use crate::catalog::*;

/// The names of one component's packages. A role with no files has none.
pub struct PackageNames {
    pub source: String,
    /// Each library, with its package.
    pub libraries: Vec<(Library, String)>,
    pub runtime: Option<String>,
    pub devel: Option<String>,
    pub tools: Option<String>,
}

impl PackageNames {
    pub fn of(platform: &Platform, component: &ConfiguredComponent) -> Result<Self> {
        let (variables, format) = (Variables::new(platform, component), platform.conventions);
        let stated = |name: &Option<Written<String>>| {
            name.as_ref()
                .map(|it| variables.name(Syntax::NAME, it))
                .transpose()
        };
        let source = stated(&component.package)?.unwrap_or_else(|| component.id.to_owned());
        let runtime = stated(&component.runtime_package)?;
        let (devel, tools) = (
            stated(&component.devel_package)?,
            stated(&component.tools_package)?,
        );

        let mut libraries = Vec::new();
        for (name, soname) in component.libraries.iter() {
            if name.contains(".so") || name.strip_prefix("lib") == Some(component.id) {
                let fault = format!("write the library `{name}` without `lib` and `.so`");
                return Err(Error::new(fault).at(name.origin()));
            }
            let library = Library {
                name: variables.name(Syntax::NAME, name)?,
                soname: variables.name(Syntax::VERSION, soname)?,
            };
            let own = format
                .library_package(&library)
                .filter(|_| runtime.is_none() || !libraries.is_empty());
            libraries.push((library, own.or(runtime.clone()).unwrap_or(source.clone())));
        }

        // A supplier's packages exist when they are named, whatever files we know of.
        let exists = |role: FileUse, name: &Option<String>| {
            component.files.values().any(|file| **file == role)
                || (name.is_some() && component.supplier().is_some())
        };
        let (first, package) = libraries
            .first()
            .map(|(library, package)| (library, package))
            .unzip();
        let main = package.or(runtime.as_ref()).unwrap_or(&source).clone();
        Ok(Self {
            devel: (first.is_some() || exists(FileUse::Devel, &devel))
                .then(|| devel.unwrap_or_else(|| format.devel_package(&source, first))),
            tools: exists(FileUse::Tools, &tools)
                .then(|| tools.unwrap_or_else(|| format.tools_package(&source, &main))),
            runtime: (first.is_some() || exists(FileUse::Runtime, &runtime)).then_some(main),
            source,
            libraries,
        })
    }

    pub fn of_role(&self, role: FileUse) -> Option<&str> {
        match role {
            FileUse::Runtime => self.runtime.as_deref(),
            FileUse::Devel => self.devel.as_deref(),
            FileUse::Tools => self.tools.as_deref(),
            FileUse::Drop => None,
        }
    }

    /// The package of the first of `roles` that has one.
    pub fn first_of(&self, roles: [FileUse; 3]) -> Option<&str> {
        roles.into_iter().find_map(|role| self.of_role(role))
    }

    /// The package that a dependant asks for.
    pub fn for_use(&self, purpose: Use) -> &str {
        use FileUse::{Devel, Runtime, Tools};
        let roles = match purpose {
            Use::Build => [Tools, Devel, Runtime],
            Use::Run => [Tools, Runtime, Devel],
            Use::Link | Use::Public | Use::Jit | Use::Test => [Devel, Tools, Runtime],
        };
        self.first_of(roles).unwrap_or(&self.source)
    }
}
