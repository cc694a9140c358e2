//! What a component's packages are called.

use super::model::Library;
use super::platform::Platform;
use super::variables::Variables;
use crate::catalog::*;

/// The names of one component's packages. A role with no files has none.
pub struct PackageNames {
    pub source: String,
    /// The source package's name without a parallel stack's suffix.
    stem: String,
    /// Each library, with its package.
    pub libraries: Vec<(Library, String)>,
    pub runtime: Option<String>,
    pub devel: Option<String>,
    pub tools: Option<String>,
}

impl PackageNames {
    pub fn of(platform: &Platform, component: &ConfiguredComponent) -> Result<Self> {
        let (variables, format) = (Variables::new(platform, component), platform.conventions);
        let stated = |name| variables.optional_name(Syntax::NAME, name);
        let source = stated(&component.package)?.unwrap_or_else(|| component.id().to_owned());
        let runtime = stated(&component.runtime_package)?;
        let (devel, tools) = (
            stated(&component.devel_package)?,
            stated(&component.tools_package)?,
        );

        let mut moved = Map::default();
        for (package, own) in component.packages.iter() {
            for (all, name) in
                (own.libraries.iter()).flat_map(|all| all.iter().map(move |it| (all, it)))
            {
                let name = Written::new(name.clone(), all.origin());
                moved.insert(name, variables.name(Syntax::NAME, package)?);
            }
        }
        let mut libraries = Vec::new();
        for (name, soname) in component.libraries.iter() {
            ensure_at!(
                name,
                !name.contains(".so") && name.strip_prefix("lib") != Some(component.id()),
                "write the library `{name}` without `lib` and `.so`"
            );
            let library = Library {
                name: variables.name(Syntax::NAME, name)?,
                soname: variables.name(Syntax::VERSION, soname)?,
            };
            let own = format
                .library_package(&library)
                .filter(|_| runtime.is_none() || !libraries.is_empty());
            let package = moved.swap_remove(name.as_str());
            // In a store, the CMake package finds the libraries only in its own output.
            let package = package
                .filter(|_| !format.has_store())
                .or(own)
                .or(runtime.clone());
            libraries.push((library, package.unwrap_or(source.clone())));
        }
        if let Some(name) = moved.keys().next() {
            let known = component.libraries.keys();
            return Err(Error::unknown("library", name, known).at(name.origin()));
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
        let mut names = Self {
            devel: (first.is_some() || exists(FileUse::Devel, &devel))
                .then(|| devel.unwrap_or_else(|| format.devel_package(&source, first))),
            tools: exists(FileUse::Tools, &tools)
                .then(|| tools.unwrap_or_else(|| format.tools_package(&source, &main))),
            runtime: (first.is_some() || exists(FileUse::Runtime, &runtime)).then_some(main),
            stem: source.clone(),
            source,
            libraries,
        };
        let roles = [&mut names.runtime, &mut names.devel, &mut names.tools];
        let of_libraries = names.libraries.iter_mut().map(|(_, package)| package);
        for name in (roles.into_iter().flatten().chain(of_libraries)).chain([&mut names.source]) {
            add_suffix(variables, &names.stem, name);
        }
        Ok(names)
    }

    /// The name of an entry of `packages`, which may place `@suffix@` itself.
    pub fn of_own(&self, variables: Variables, written: &Written<String>) -> Result<String> {
        let mut name = variables.name(Syntax::NAME, written)?;
        if !written.contains("@suffix@") {
            add_suffix(variables, &self.stem, &mut name);
        }
        Ok(name)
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

/// In a parallel stack, puts the suffix after the source package's name, or before the ending that
/// says what a package holds: `rocblas7.2-devel` and `rocm-hip7.2-devel`.
fn add_suffix(variables: Variables, source: &str, name: &mut String) {
    let suffix = variables.platform.suffix;
    let Some(suffix) = suffix.filter(|_| variables.component.supplier().is_none()) else {
        return;
    };
    let after_source = name.strip_prefix(source).filter(|it| it.starts_with('-'));
    let ending = ["-devel", "-dev", "-static"]
        .into_iter()
        .find(|it| name.ends_with(it));
    let place = name.len() - after_source.or(ending).map_or(0, str::len);
    let runs_together = name[..place].ends_with(|c: char| c.is_ascii_digit())
        || !suffix.starts_with(|c: char| c.is_ascii_digit());
    name.insert_str(
        place,
        &[if runs_together { "-" } else { "" }, suffix].concat(),
    );
}
