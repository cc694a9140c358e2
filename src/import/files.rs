//! Gives our recipe their packages, each with the files that they list.

use anyhow::Result;
use itertools::Itertools;
use lazy_regex::{regex_captures, regex_is_match, regex_replace_all};
use serde_json::Value;

use super::draft::{Draft, literal, push};
use crate::catalog::{FileUse, Syntax, Written};
use crate::existing::{ExistingPackage, FileLine};
use crate::format::SOURCE_FOLDER;
use crate::plan::{Package, covers};

/// Every recipe drops what upstream installs here, unless theirs packages some of it.
const DOCUMENTS: &str = "share/doc";

/// Whether two patterns may name the same file.
pub fn overlap(a: &str, b: &str) -> bool {
    covers(a, b) || covers(b, a)
}

/// The first of their packages with a pattern that `fits`.
fn holder<'a>(draft: &Draft<'a>, fits: impl Fn(&str) -> bool) -> Option<&'a ExistingPackage> {
    let has_it = |file: &FileLine| file.path.as_deref().is_some_and(&fits);
    (draft.theirs.recipe.packages.iter()).find(|package| package.files.iter().any(has_it))
}

/// Their package with a library, whatever its soname.
fn library_holder<'a>(draft: &Draft<'a>, name: &str) -> Option<&'a ExistingPackage> {
    let stem = format!("lib/lib{name}");
    holder(draft, |it| {
        it.split_once(".so.")
            .is_some_and(|(start, _)| covers(start, &stem))
    })
}

pub fn names(draft: &mut Draft) -> Result<()> {
    let (theirs, plan) = (&draft.theirs.recipe, draft.plan.clone());
    if theirs.name != plan.source_package {
        draft.case()["package"] = draft.plain_name(&theirs.name).into();
        draft.carried("the name", [&theirs.name]);
    }
    if theirs.version != plan.version {
        let scheme = theirs.version.replace(&plan.release.to_string(), "@rocm@");
        draft.case()["version"] = scheme.clone().into();
        draft.carried("the version scheme", [scheme]);
    }
    let mut entries = theirs.packages.iter().flat_map(|it| &it.files);
    if entries.any(|it| regex_is_match!(r"share/doc|datadir./doc|docdir", &it.code)) {
        draft.case()["files"][DOCUMENTS] = Value::Null;
    }
    // Our further packages give way to theirs, which are written out in full.
    let has_others = (theirs.packages.iter()).any(|it| draft.ours.package(&it.name).is_none());
    let optional = plan.switches.iter().flat_map(|it| &it.packages);
    for package in plan.packages.iter().chain(optional.filter(|_| has_others)) {
        let name = draft.plain_name(&package.name);
        let layers = draft.catalog.possible_layers(Some(&package.component));
        let entries = layers
            .iter()
            .flat_map(|it| &it.packages)
            .flat_map(|it| it.iter());
        let is_ours = |key: &&Written<String>| {
            !key.is_project() && covers(&regex_replace_all!("@[^@]+@", key, "*"), &name)
        };
        let keys = entries.map(|(key, _)| key).filter(is_ours);
        for key in keys.map(ToString::to_string).collect_vec() {
            let case = draft.case_of(&package.component);
            case["packages"][key] = Value::Null;
            if let Some(switch) = &package.switch {
                case["switches"][switch] = Value::Null;
            }
        }
    }
    let is_renamed = |it: &&Package| !it.is_described && theirs.package(&it.name).is_none();
    for package in plan.packages.iter().filter(is_renamed) {
        let mut paths = package.files.iter().map(|it| it.relative());
        let successor = paths.find_map(|ours| holder(draft, |it| overlap(it, &ours)));
        let is_with_libraries = package.role == FileUse::Runtime && !package.libraries.is_empty();
        if let Some(successor) = successor.filter(|_| !is_with_libraries) {
            let (key, name) = (format!("{}_package", package.role), &successor.name);
            draft.case_of(&package.component)[key] = draft.plain_name(name).into();
            draft.carried("the name", [name]);
        }
    }
    Ok(())
}

/// Takes out of our packages what theirs do not have, and moves each library to where they have it.
pub fn withdraw(draft: &mut Draft) -> Result<()> {
    let (theirs, plan) = (&draft.theirs.recipe, draft.plan.clone());
    let commands = plan
        .hooks
        .get("rpm.install")
        .or(plan.hooks.get("deb.install"));
    // What their commands move must still be there when they run.
    let is_used = |draft: &Draft, path: &str| {
        let (_, rest) = path.split_once('/').unwrap_or_default();
        let name = format!("/{}", rest.split(['*', '?']).next().unwrap_or_default());
        let mut lines = commands.iter().flat_map(|it| it.lines());
        holder(draft, |it| overlap(it, path)).is_some()
            || lines.any(|line| line.contains(&name) && !regex_is_match!(r"^\s*rm -r?f", line))
    };
    for package in &plan.packages {
        let id = &package.component;
        for file in &package.files {
            let path = file.relative();
            if holder(draft, |it| it == path).is_none() {
                let fate = (!is_used(draft, &path)).then_some("drop");
                draft.case_of(id)["files"][&*file.written] = fate.into();
            }
        }
        for library in package
            .libraries
            .iter()
            .filter(|_| package.role != FileUse::Devel)
        {
            let name = &library.name;
            let Some(holder) = library_holder(draft, name) else {
                draft.case_of(id)["libraries"][name] = Value::Null;
                let pattern = format!("lib/lib{name}.so*");
                if self::holder(draft, |it| overlap(it, &pattern)).is_none() {
                    draft.case_of(id)["files"][pattern] = "drop".into();
                }
                continue;
            };
            let mut stated = holder.files.iter().filter_map(|file| {
                let (_, stem, soname) = regex_captures!(r"/lib([^/]+)\.so\.(\d+)", &file.code)?;
                (stem == name).then_some(soname)
            });
            let major = library.soname.split('.').next();
            if let Some(soname) = stated.next_back().filter(|it| Some(*it) != major) {
                draft.case_of(id)["libraries"][name] = soname.into();
            }
            if holder.name != package.name {
                let place = draft.plain_name(&holder.name);
                push(&mut draft.package_of(id, &place)["libraries"], name.clone());
            }
        }
    }
    for file in &plan.dropped_files {
        let path = file.relative();
        let is_raw = |it: &FileLine| it.path.is_none() && it.code.contains(&file.rest);
        let in_raw_line = theirs.packages.iter().flat_map(|it| &it.files).any(is_raw);
        if path != DOCUMENTS && (in_raw_line || is_used(draft, &path)) {
            draft.case()["files"][&*file.written] = Value::Null;
        }
    }
    Ok(())
}

/// Adds the packages and the entries that ours lack.
pub fn lists(draft: &mut Draft) -> Result<()> {
    for package in &draft.theirs.recipe.packages {
        let empty = ExistingPackage::default();
        let ours = draft.ours.package(&package.name);
        let missing = package
            .files_missing_from(ours.unwrap_or(&empty))
            .collect_vec();
        if ours.is_none() {
            draft.package(&package.name)["summary"] = package.summary.clone().into();
            draft.carried("the package", [&package.name]);
        }
        for file in &missing {
            list(draft.package(&package.name), file);
        }
        let what = format!("files of {}", package.name);
        draft.carried(&what, missing.iter().map(|it| &it.code));
    }
    Ok(())
}

/// Adds one line of a file list to an entry of `packages`.
pub fn list(entry: &mut Value, file: &FileLine) {
    // A pattern for libraries may take in some of ours, which `files` would refuse.
    let is_plain = |it: &&String| {
        Syntax::GLOB.check_relative(it).is_ok() && it.contains('/') && !it.contains(".so")
    };
    let of_source = regex_captures!(r"^(%doc|%license) ([^%/].*)", &file.code);
    match (file.path.as_ref().filter(is_plain), of_source) {
        (Some(path), _) => push(&mut entry["files"], path.clone()),
        (_, Some((_, kind, name))) => {
            push(
                &mut entry["file_lines"],
                format!("{kind} {SOURCE_FOLDER}/{name}"),
            );
        }
        _ => push(&mut entry["file_lines"], literal(&file.code)),
    }
}

/// Their paths that our recipe neither packages nor drops, so that its build may not install them.
pub fn unknown<'a>(draft: &Draft<'a>) -> Vec<&'a str> {
    let plan = &draft.plan;
    let files = plan
        .packages
        .iter()
        .flat_map(|it| &it.files)
        .chain(&plan.dropped_files);
    let libraries = plan.packages.iter().flat_map(|it| &it.libraries);
    let known = (files.map(|it| it.relative()))
        .chain(libraries.map(|it| format!("lib/lib{}.so*", it.name)))
        .collect_vec();
    let theirs = draft.theirs.recipe.packages.iter().flat_map(|it| &it.files);
    let paths = theirs.filter_map(|it| it.path.as_deref());
    (paths.filter(|path| !known.iter().any(|it| overlap(it, path)))).collect()
}

/// A spec's licence, and the files of its text, which theirs is known to find.
pub fn license(draft: &mut Draft) -> Result<()> {
    let (theirs, plan) = (&draft.theirs.recipe, &draft.plan);
    let has_one_stage = plan.build.stages.len() == 1;
    let first = (plan.packages.first()).and_then(|ours| theirs.package(&ours.name));
    let own = |path: &String| {
        let folder = format!("{}/", plan.archives[0].subdir);
        path.trim_start_matches(&folder).to_owned()
    };
    let ours = [&plan.about.license_files, &plan.about.doc_files];
    let [licenses, docs] = ours.map(|all| all.iter().map(own).sorted().collect_vec());
    for (key, kind, ours) in [
        ("license_files", "%license ", licenses),
        ("doc_files", "%doc ", docs),
    ] {
        let files = first.iter().flat_map(|it| &it.files);
        let names = files.filter_map(|it| {
            Syntax::GLOB
                .check_relative(it.code.strip_prefix(kind)?)
                .ok()
        });
        let names = names.sorted().collect_vec();
        if has_one_stage && !names.is_empty() && ours.iter().any(|it| !names.contains(&it.as_str()))
        {
            draft.case()[key] = names.join(" ").into();
        }
    }
    if let Some(license) = theirs.tags.get("License")
        && Some(license) != draft.ours.tags.get("License")
    {
        // A licence that the distro has named itself has no text that the other formats could use, and
        // `license` would be joined with those of the later stages.
        match license.contains("LicenseRef-") || !has_one_stage {
            true => draft.case()["fields"]["License"] = license.into(),
            false => draft.case()["license"] = license.into(),
        }
        draft.carried("the licence", [license]);
    }
    Ok(())
}
