//! Shares a source package's files out among its binary packages.

use itertools::Itertools;

use super::about::{description, line};
use super::model::{Dependency, InstalledPath, Package, Unsaved};
use super::names::PackageNames;
use super::needs::{linked_components, on_component};
use super::platform::Platform;
use super::variables::Variables;
use crate::catalog::FileUse::{Devel, Runtime, Tools};
use crate::catalog::*;

/// The binary packages of one source package.
#[derive(Default)]
pub struct Packages {
    pub by_name: Map<String, Package>,
    pub dropped_files: Vec<InstalledPath>,
}

impl Package {
    /// An empty package of `component`.
    pub(super) fn new(name: &str, component: &ConfiguredComponent, role: FileUse) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            component: component.id().to_owned(),
            role,
            summary: line("summary", &component.summary)?,
            description: description(&component.description, &component.summary)?,
            license: line("license", &component.license)?,
            libraries: Vec::new(),
            files: Vec::new(),
            siblings: Vec::new(),
            needs: Vec::new(),
            private_libraries: Vec::new(),
            replaces: Vec::new(),
            provides: Vec::new(),
            excluded: Vec::new(),
            is_described: false,
            any_arch: false,
            fields: Vec::new(),
            file_lines: Vec::new(),
            switch: None,
        })
    }
}

impl Packages {
    /// Adds one component's packages. `needs` are its resolved dependencies.
    pub fn add(
        &mut self,
        platform: &Platform,
        component: &ConfiguredComponent,
        needs: &[Dependency],
    ) -> Result<()> {
        let names = &PackageNames::of(platform, component)?;
        let library_packages = names
            .libraries
            .iter()
            .map(|(_, package)| (package.as_str(), Runtime));
        let others = [Runtime, Tools, Devel]
            .into_iter()
            .filter_map(|role| Some((names.of_role(role)?, role)));
        for (name, role) in library_packages.chain(others) {
            if !self.by_name.contains_key(name) {
                (self.by_name).insert(name.to_owned(), Package::new(name, component, role)?);
            }
        }
        self.add_files(Variables::new(platform, component), names)?;
        self.add_needs(component, names, needs);
        if platform.prefix.is_some() {
            self.add_private_libraries(platform, component, names)?;
        }
        self.add_replaced(platform, component, names)
    }

    fn add_files(&mut self, variables: Variables, names: &PackageNames) -> Result<()> {
        for (library, package) in &names.libraries {
            for holder in [package].into_iter().chain(&names.devel).unique() {
                self.by_name[holder].libraries.push(library.clone());
            }
        }
        let runtime = names
            .libraries
            .iter()
            .map(|(_, package)| package)
            .chain(&names.runtime);
        for package in runtime.cartesian_product(names.devel.iter().chain(&names.tools)) {
            self.by_name[package.1].siblings.push(package.0.clone());
        }
        // A CMake package may import the programs, and then fails to load without them.
        if let (Some(devel), Some(tools)) = (&names.devel, &names.tools)
            && names.libraries.is_empty()
        {
            self.by_name[devel].siblings.push(tools.clone());
        }
        for (name, role) in variables.component.virtual_packages.iter() {
            if let Some(package) = names.first_of([**role, Runtime, Devel]) {
                self.by_name[package]
                    .provides
                    .push(variables.name(Syntax::CAPABILITY, name)?);
            }
        }
        for (written, role) in variables.component.files.iter() {
            let path = installed_path(variables, written)?;
            match names.of_role(**role) {
                Some(package) => self.by_name[package].files.push(path),
                None if self.dropped_files.contains(&path) => {}
                None => self.dropped_files.push(path),
            }
        }
        Ok(())
    }

    fn add_needs(
        &mut self,
        component: &ConfiguredComponent,
        names: &PackageNames,
        needs: &[Dependency],
    ) {
        for need in needs {
            let roles = match need.purpose {
                Use::Public => [Devel, Tools, Runtime],
                // Interpreters and other outside programs serve the tools, not the library.
                Use::Run
                    if need.built_by.is_none()
                        && !(need.is_component && need.min_version.is_some()) =>
                {
                    [Tools, Runtime, Devel]
                }
                Use::Run | Use::Jit => [Runtime, Tools, Devel],
                Use::Build | Use::Link | Use::Test => continue,
            };
            if let Some(package) = names.first_of(roles) {
                self.require(component, package, need.clone());
            }
        }
    }

    pub fn require(&mut self, component: &ConfiguredComponent, package: &str, need: Dependency) {
        let package = &mut self.by_name[package];
        if need.built_by.as_deref() == component.built_by() {
            package.siblings.push(need.package);
        } else if package
            .needs
            .iter()
            .all(|known| known.package != need.package)
        {
            package.needs.push(need);
        }
    }

    /// Under a prefix no package offers its sonames, so what is linked is required by name.
    fn add_private_libraries(
        &mut self,
        platform: &Platform,
        component: &ConfiguredComponent,
        names: &PackageNames,
    ) -> Result<()> {
        let holders = names
            .runtime
            .iter()
            .chain(&names.tools)
            .unique()
            .collect_vec();
        for provider in linked_components(platform, component)?
            .into_iter()
            .chain([component])
        {
            for (library, package) in &PackageNames::of(platform, provider)?.libraries {
                for holder in &holders {
                    if provider.id() != component.id() {
                        self.require(
                            component,
                            holder,
                            on_component(platform, provider, package.clone(), Use::Run)?,
                        );
                    }
                    if provider.built_by().is_some() {
                        self.by_name[*holder]
                            .private_libraries
                            .push(library.name.clone());
                    }
                }
            }
        }
        Ok(())
    }

    fn add_replaced(
        &mut self,
        platform: &Platform,
        component: &ConfiguredComponent,
        names: &PackageNames,
    ) -> Result<()> {
        // Each release has a prefix of its own, so an earlier one's packages stay installed.
        if platform.prefix.is_some() {
            return Ok(());
        }
        for (old, role) in component.takes_over.iter() {
            old.read(|name| Syntax::NAME.check(name))?;
            if let Some(new) = names.of_role(**role) {
                self.by_name[new].replaces.push(old.to_string());
            }
        }
        for id in component.replaces.keys() {
            let old = platform.component(id)?;
            let had_it = |release: &&Version| {
                **release < component.release.version
                    && old.releases.iter().all(|range| range.contains(release))
            };
            let Some(last) = platform.catalog.release_versions().rfind(had_it) else {
                continue;
            };
            let old = platform.configure(old.id(), platform.catalog.release(last)?.into())?;
            let old = PackageNames::of(platform, &old)?;
            for roles in [
                [Runtime, Tools, Devel],
                [Devel, Runtime, Tools],
                [Tools, Runtime, Devel],
            ] {
                let has_own_package =
                    |(it, _): &(_, _)| platform.conventions.library_package(it).is_some();
                let stays = roles[0] == Runtime && old.libraries.iter().any(has_own_package);
                if let (Some(old), Some(new), false) =
                    (old.of_role(roles[0]), names.first_of(roles), stays)
                {
                    self.by_name[new].replaces.push(old.to_owned());
                }
            }
        }
        Ok(())
    }

    /// The packages, those with libraries first.
    pub fn finish(self) -> Vec<Package> {
        let names = self.by_name.keys().cloned().collect_vec();
        let tidy = |mut package: Package| {
            package.siblings = package
                .siblings
                .into_iter()
                .unique()
                .filter(|name| *name != package.name)
                .collect();
            package.replaces = package
                .replaces
                .into_iter()
                .unique()
                .filter(|name| !names.contains(name))
                .collect();
            package
        };
        self.by_name
            .into_values()
            .map(tidy)
            .sorted_by_key(|package| package.role != Runtime)
            .collect()
    }
}

/// An entry of `files`, with its variables filled in.
pub fn installed_path(variables: Variables, written: &Written<String>) -> Result<InstalledPath> {
    written.read(|_| split_path(&variables.name(Syntax::GLOB, written)?, written))
}

fn split_path(path: &str, written: &str) -> Result<InstalledPath> {
    Syntax::GLOB.check_relative(path)?;
    ensure!(
        !path.starts_with("usr/"),
        "`{path}` is relative to the prefix, so leave out `usr/`"
    );
    let Some((folder, rest)) = path.trim_end_matches('/').split_once('/') else {
        let error = fault!("`{path}` would claim a whole shared folder");
        return Err(error.help(format!("name what is in it, or write `{path}/*`")));
    };
    Ok(InstalledPath {
        folder: folder.to_owned(),
        rest: rest.to_owned(),
        written: Unsaved(written.to_owned()),
    })
}
