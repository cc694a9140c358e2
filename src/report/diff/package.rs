//! Compares what is shipped: sonames, packages, their files and their dependencies.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::change::{Change, ChangeKind, Class};
use super::delta::{Delta, Table, in_component, rows, with_diff};
use crate::catalog::{FileUse, Use};
use crate::plan::{Dependency, InstalledPath, Library, Package, Plan};

const NOT_PACKAGED: &str = "not packaged";

pub fn compare(delta: &mut Delta) {
    let bumped = compare_sonames(delta);
    delta.table(Class::Packages, |plan| {
        let in_source = |files: &[String]| files.iter().map(|it| in_component(plan, it)).join(" ");
        rows([
            ("source package", plan.source_package.clone()),
            ("version", plan.version.clone()),
            ("prefix", plan.prefix.iter().join("")),
            ("suffix", plan.suffix.iter().join("")),
            ("architectures", plan.arches.iter().join(" ")),
            ("licence", plan.about.license.clone()),
            ("licence files", in_source(&plan.about.license_files)),
            ("documents", in_source(&plan.about.doc_files)),
        ])
    });
    compare_names(delta, &bumped);
    for mut change in delta.between(Class::Packages, &contents(delta.old), &contents(delta.new)) {
        // The formats split packages differently, and a new file is one change for all of them.
        (change.new).take_if(|role| change.old.is_none() && role != NOT_PACKAGED);
        delta.changes.push(change);
    }
    compare_dependencies(delta);
    delta.table(Class::Packages, relations);

    delta.field(Class::Other, "maintainer", |plan| {
        Some(plan.maintainer.clone())
    });
    delta.field(Class::Other, "format", |plan| Some(plan.format.to_string()));
    delta.part(Class::Other, "summary", |plan| &plan.about.summary);
    delta.part(Class::Other, "description", |plan| &plan.about.description);
    delta.part(Class::Other, "copyright", |plan| &plan.about.copyright);
    delta.part(Class::Other, "the usage test", |plan| &plan.usage);
    delta.table(Class::Other, |plan| settings(plan, false));
    let (old, new) = (code(delta.old), code(delta.new));
    let changes = delta.between(Class::Hooks, &old, &new).into_iter();
    (delta.changes).extend(changes.map(|change| with_diff(change, &old, &new)));
}

/// The hooks of a recipe that only the new side has.
pub fn new_hooks(plan: &Plan) -> Vec<Change> {
    let (none, hooks) = (Table::new(), hooks(plan));
    let changes = Change::in_tables(Class::Hooks, &none, &hooks).into_iter();
    changes
        .map(|change| with_diff(change, &none, &hooks))
        .collect()
}

fn code(plan: &Plan) -> Table {
    hooks(plan)
        .into_iter()
        .chain(settings(plan, true))
        .collect()
}

fn hooks(plan: &Plan) -> Table {
    let row = |(point, code): (_, &String)| (format!("hook {point}"), code.clone());
    plan.hooks.iter().map(row).collect()
}

/// The distro's settings that are code, or else those that are one plain word, such as a suite.
fn settings(plan: &Plan, are_code: bool) -> Table {
    let is_code =
        |value: &str| value.contains(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c));
    (plan.settings.iter())
        .filter(|(_, value)| is_code(value) == are_code)
        .map(|(name, value)| (format!("setting {name}"), value.clone()))
        .collect()
}

fn libraries(plan: &Plan) -> impl Iterator<Item = &Library> {
    plan.packages.iter().flat_map(|package| &package.libraries)
}

/// Returns the libraries whose soname changed.
fn compare_sonames(delta: &mut Delta) -> BTreeSet<String> {
    let [old, new] = [delta.old, delta.new].map(|plan| -> Table {
        let row = |library: &Library| (format!("lib{}.so", library.name), library.soname.clone());
        libraries(plan).map(row).collect()
    });
    let mut bumped = BTreeSet::new();
    for mut change in Change::in_tables(Class::Sonames, &old, &new) {
        match change.kind {
            ChangeKind::Added => change.class = Class::Packages,
            _ => drop(bumped.insert(change.subject.clone())),
        }
        delta.changes.push(change);
    }
    bumped
}

/// Matches packages by name, and then by what they hold.
fn compare_names(delta: &mut Delta, bumped: &BTreeSet<String>) {
    let mut added = delta.new.packages.iter().collect_vec();
    let mut take = |is_wanted: &dyn Fn(&Package) -> bool| {
        let index = added.iter().position(|new| is_wanted(new))?;
        Some(added.remove(index))
    };
    let mut gone = delta.old.packages.iter().collect_vec();
    gone.retain(|old| take(&|new| delta.follows(&old.name, &new.name)).is_none());
    // A package with libraries is named after the first one.
    let library = |package: &Package| {
        let first = (package.libraries.first()).filter(|_| package.role == FileUse::Runtime);
        first.map(|library| format!("lib{}.so", library.name))
    };
    for old in gone {
        let class = match library(old).is_some_and(|name| bumped.contains(&name)) {
            true => Class::Sonames,
            false => Class::Packages,
        };
        match take(&|new| new.role == old.role && library(new) == library(old)) {
            Some(heir) => delta.value(class, "package", Some(&old.name), Some(&heir.name)),
            None => delta.presence(
                Class::Packages,
                &format!("package {}", old.name),
                true,
                false,
            ),
        }
    }
    for new in added {
        delta.presence(
            Class::Packages,
            &format!("package {}", new.name),
            false,
            true,
        );
    }
}

/// Each installed path with the kind of package that it goes to, and the packages taken over.
fn contents(plan: &Plan) -> Table {
    let path = |file: &InstalledPath| format!("{}/{}", file.folder, file.rest);
    let mut table = Table::new();
    for package in plan.possible_packages() {
        table.extend((package.files.iter()).map(|file| (path(file), package.role.to_string())));
        let replaced = package.replaces.iter();
        table.extend(replaced.map(|name| (format!("takeover of {name}"), String::new())));
    }
    table.extend((plan.dropped_files.iter()).map(|file| (path(file), NOT_PACKAGED.into())));
    table
}

/// What `packages` says beyond files.
fn relations(plan: &Plan) -> Table {
    let mut table = Table::from_iter(plan.fields.iter().cloned());
    for package in plan.possible_packages() {
        let mut add = |what: &str, value: &str| {
            let row = table.entry(format!("{what} of {}", package.name));
            row.and_modify(|it| *it += &format!(", {value}"))
                .or_insert_with(|| value.to_owned());
        };
        package
            .fields
            .iter()
            .for_each(|(name, code)| add(name, code));
        package
            .provides
            .iter()
            .for_each(|name| add("Provides", name));
        package.switch.iter().for_each(|name| add("switch", name));
        package
            .file_lines
            .iter()
            .for_each(|line| add("file lines", line));
        package.any_arch.then(|| add("architecture", "any"));
    }
    table
}

fn dependencies(plan: &Plan) -> BTreeMap<&str, Vec<&Dependency>> {
    let of_packages = plan.packages.iter().flat_map(|package| &package.needs);
    let mut by_id = BTreeMap::<_, Vec<_>>::new();
    let of_switches = plan.switches.iter().flat_map(|switch| &switch.needs);
    for need in itertools::chain!(
        &plan.build_needs,
        &plan.test_needs,
        of_switches,
        of_packages
    ) {
        by_id.entry(need.id.as_str()).or_default().push(need);
    }
    by_id
}

/// By id, so that a new dependency is one change however the distros name it.
fn compare_dependencies(delta: &mut Delta) {
    let (old, new) = (dependencies(delta.old), dependencies(delta.new));
    let listed = |needs: &[&Dependency], get: fn(&Dependency) -> Option<&str>| {
        let values = needs.iter().filter_map(|need| get(need));
        Some(values.sorted().dedup().join(" and ")).filter(|list| !list.is_empty())
    };
    for id in old.keys().merge(new.keys()).dedup() {
        let (old, new) = (old.get(id), new.get(id));
        if old == new {
            continue;
        }
        if let (None, Some(new)) = (old, new) {
            let first_use = new.iter().map(|need| need.purpose).min();
            delta.value(Class::Dependencies, id, None, first_use.map(Use::as_str));
            continue;
        }
        let mut aspect = |subject: &str, get: fn(&Dependency) -> Option<&str>| {
            let [old, new] = [old, new].map(|needs| listed(needs?, get));
            let is_same = old == new;
            delta.value(Class::Dependencies, subject, old.as_deref(), new.as_deref());
            is_same
        };
        if aspect(id, |need| Some(need.purpose.as_str())) {
            aspect(&format!("package of {id}"), |need| Some(&need.package));
            aspect(&format!("minimum version of {id}"), |need| {
                need.min_version.as_deref()
            });
            aspect(&format!("repository of {id}"), |need| {
                need.repository.as_deref()
            });
        }
    }
}
