//! Adds what `packages` says to the packages that a component's roles give.

use gix_attributes::glob::wildmatch;
use itertools::Itertools;

use super::about::{description, line};
use super::license;
use super::model::{InstalledPath, Package};
use super::names::PackageNames;
use super::needs::dependencies;
use super::packages::{Packages, installed_path};
use super::variables::Variables;
use crate::catalog::*;

/// Whether all that `narrow` names lies in what `wide` names.
pub fn covers(wide: &str, narrow: &str) -> bool {
    let mode = wildmatch::Mode::NO_MATCH_SLASH_LITERAL;
    let ends = narrow.match_indices('/').map(|(end, _)| end);
    (ends.chain([narrow.len()])).any(|end| wildmatch(wide.into(), narrow[..end].into(), mode))
}

fn line_of_code(variables: Variables, code: &Written<String>) -> Result<String> {
    code.read(|it| one_line(it.trim()))?;
    Ok(variables.code(code)?.trim().to_owned())
}

/// Tags or fields, each with its code.
pub fn fields(variables: Variables, stated: &Named<String>) -> Result<Vec<(String, String)>> {
    let field = |(name, code): (&Written<String>, _)| {
        name.read(|it| Syntax::FIELD.check(it))?;
        Ok((name.to_string(), line_of_code(variables, code)?))
    };
    stated.iter().map(field).collect()
}

impl Packages {
    /// Adds one component's own packages, after those of every stage's roles.
    pub fn add_own(&mut self, variables: Variables) -> Result<()> {
        let component = variables.component;
        if component.packages.is_empty() {
            return Ok(());
        }
        let names = PackageNames::of(variables.platform, component)?;
        let mut own = Vec::new();
        for (written, stated) in component.packages.iter() {
            let name = names.of_own(variables, written)?;
            stated.read(|stated| self.describe(variables, &name, stated))?;
            own.push((name, stated));
        }
        for (name, stated) in own {
            stated.read(|stated| self.relate(variables, (&names, &name), stated))?;
            if let Some(files) = &stated.files {
                files.read_each(|it| self.claim(&name, installed_path(variables, it)?))?;
            }
        }
        // An exclusion in rpm or debhelper has no exceptions.
        for package in self
            .by_name
            .values()
            .filter(|_| !variables.platform.conventions.has_store())
        {
            for (outer, inner) in package.excluded.iter().cartesian_product(&package.files) {
                let (name, outer, inner) = (&package.name, outer.relative(), inner.relative());
                ensure!(
                    !covers(&outer, &inner),
                    "{name} cannot have both `{inner}` and what lies around `{outer}`, which another package takes",
                    "name that package's files more closely"
                );
            }
        }
        Ok(())
    }

    fn describe(&mut self, variables: Variables, name: &str, own: &OwnPackage) -> Result<()> {
        let (component, is_new) = (variables.component, !self.by_name.contains_key(name));
        if is_new {
            let package = Package::new(name, component, FileUse::Tools)?;
            self.by_name.insert(name.to_owned(), package);
        }
        let package = &mut self.by_name[name];
        if own.summary.is_some() {
            (package.summary, package.is_described) = (line("summary", &own.summary)?, true);
        }
        if own.description.is_some() {
            package.description = description(&own.description, &own.summary)?;
        }
        if let Some(stated) = &own.license {
            let licenses = &variables.platform.catalog.tables.licenses;
            stated.read(|it| license::terms(licenses, it.trim()))?;
            package.license = line("license", &own.license)?;
        }
        if let Some(role) = &own.role {
            role.read(|role| {
                ensure!(
                    *role != FileUse::Drop && (is_new || *role == package.role),
                    "the package `{name}` cannot have the role `{role}`"
                );
                Ok(())
            })?;
            package.role = **role;
        }
        if let Some(switch) = &own.switch {
            let known = &component.switches;
            switch.read(|switch| {
                ensure!(
                    is_new || package.switch.is_some(),
                    "`{name}` is always built, so it cannot have a switch",
                    "give what the switch adds a package of its own, with its libraries under `files`"
                );
                (known.get(switch)).ok_or_else(|| Error::unknown("switch", switch, known.keys()))
            })?;
            package.switch = Some(switch.to_string());
        }
        package.any_arch |= own.any_arch;
        ensure!(
            !package.any_arch || package.libraries.is_empty(),
            "`{name}` holds a library, so it cannot have `any_arch`"
        );
        Ok(())
    }

    fn relate(
        &mut self,
        variables: Variables,
        (names, name): (&PackageNames, &str),
        own: &OwnPackage,
    ) -> Result<()> {
        let (platform, component) = (variables.platform, variables.component);
        if let Some(needs) = &own.needs {
            needs.read_each(|need| {
                let role = FileUse::ALL.iter().find(|role| role.as_str() == **need);
                let sibling = match role {
                    Some(role) => names.of_role(*role).map(str::to_owned),
                    None => Some(names.of_own(variables, need)?),
                };
                match sibling.filter(|it| self.by_name.contains_key(it)) {
                    Some(sibling) => self.by_name[name].siblings.push(sibling),
                    None => {
                        let purpose = match self.by_name[name].role {
                            FileUse::Devel => Use::Public,
                            _ => Use::Run,
                        };
                        for it in dependencies(platform, component, need, purpose)? {
                            self.require(component, name, it);
                        }
                    }
                }
                Ok(())
            })?;
        }
        let package = &mut self.by_name[name];
        for provided in &own.provides {
            (package.provides).push(variables.name(Syntax::CAPABILITY, provided)?);
        }
        // Under a prefix, the system's packages stay installed.
        for earlier in own.takes_over.iter().filter(|_| platform.prefix.is_none()) {
            earlier.read_each(|it| Syntax::NAME.check(&**it).map(drop))?;
            package.replaces.extend(earlier.iter().cloned());
        }
        package.fields.extend(fields(variables, &own.fields)?);
        for code in &own.file_lines {
            package.file_lines.push(line_of_code(variables, code)?);
        }
        Ok(())
    }

    /// Gives `path` to the package `name`, and takes it from wherever it was.
    fn claim(&mut self, name: &str, path: InstalledPath) -> Result<()> {
        let pattern = path.relative();
        for (other, package) in self.by_name.iter().filter(|(other, _)| *other != name) {
            let mut held = package.library_paths("");
            if let Some(library) = held.find(|it| covers(&pattern, it)) {
                return Err(fault!(
                    "`{pattern}` takes {library} from {other}",
                    "move a library with the package's `libraries`"
                ));
            }
        }
        self.dropped_files.retain(|it| *it != path);
        let (mut excluded, is_always_built) = (Vec::new(), self.by_name[name].switch.is_none());
        for (_, package) in self.by_name.iter_mut().filter(|(other, _)| *other != name) {
            let had = package.files.len();
            package.files.retain(|it| *it != path);
            // Other recipes still ask for a package that has lost its last file.
            if had > 0
                && package.files.is_empty()
                && package.libraries.is_empty()
                && is_always_built
            {
                package.siblings.push(name.to_owned());
            }
            let (wider, others): (Vec<_>, Vec<_>) =
                (package.files.iter()).partition(|it| covers(&it.relative(), &pattern));
            let narrower = others
                .into_iter()
                .filter(|it| covers(&pattern, &it.relative()));
            excluded.extend(narrower.cloned());
            package
                .excluded
                .extend((!wider.is_empty()).then(|| path.clone()));
        }
        let package = &mut self.by_name[name];
        package.excluded.retain(|it| *it != path);
        package.excluded.extend(excluded);
        if !package.files.contains(&path) {
            package.files.push(path);
        }
        Ok(())
    }
}

/// For a dropped path, the packaged ones inside it.
pub fn kept_inside<'a>(
    dropped: &InstalledPath,
    packages: impl IntoIterator<Item = &'a Package>,
) -> Vec<&'a InstalledPath> {
    let (dropped, files) = (
        dropped.relative(),
        packages.into_iter().flat_map(|it| &it.files),
    );
    files
        .filter(|it| covers(&dropped, &it.relative()))
        .collect_vec()
}
