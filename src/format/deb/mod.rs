//! A `debian/` folder: its files, and how Debian spells a plan's packages and paths.

mod conventions;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use tera::Context;

use super::switches;
use super::template::Engine;
use super::view::{below, patch_files, wholly_dropped};
pub use conventions::DebConventions;

use super::recipe::{File, FileRole};
use crate::catalog::{Arch, FileUse, Language, Result};
use crate::plan::{Dependency, InstalledPath, Package, Plan, Switch};

/// Each file of `debian/` that a source package has once, and its template.
const FILES: &[(&str, &str, FileRole)] = &[
    ("README.source", "readme-source", FileRole::Plain),
    ("changelog", "changelog", FileRole::DebianChangelog),
    ("control", "control", FileRole::Plain),
    ("copyright", "copyright", FileRole::Plain),
    ("edit-source", "edit-source", FileRole::Script),
    ("not-installed", "not-installed", FileRole::Plain),
    ("patches/series", "series", FileRole::Plain),
    ("rules", "rules", FileRole::Script),
    ("source/format", "format", FileRole::Plain),
    ("tests/control", "tests-control", FileRole::Plain),
    ("tests/find-package", "find-package", FileRole::Script),
    ("upstream/metadata", "metadata", FileRole::Plain),
    ("watch", "watch", FileRole::Plain),
];

/// Each file that a binary package has, by its ending.
const PACKAGE_FILES: [&str; 2] = ["install", "lintian-overrides"];

#[derive(Serialize)]
struct BinaryPackage<'a> {
    name: &'a str,
    role: FileUse,
    summary: &'a str,
    description: &'a str,
    architecture: String,
    is_coinstallable: bool,
    siblings: &'a [String],
    needs: &'a [Dependency],
    replaces: &'a [String],
    provides: Vec<String>,
    is_described: bool,
    /// The user's fields, by name.
    fields: BTreeMap<String, String>,
    /// The build profiles that it is built with.
    profiles: Option<String>,
    files: Vec<String>,
    excluded: Vec<String>,
}

#[derive(Serialize)]
struct DroppedFile {
    path: String,
    /// A package takes a folder or pattern that may hold it, so `not-installed` is not enough.
    is_in_package: bool,
}

/// The whole folder.
pub fn files(engine: &Engine, plan: &Plan, mut context: Context) -> Result<Vec<File>> {
    let packages = (plan.possible_packages().map(|it| binary_package(plan, it))).collect_vec();
    let for_any_arch = packages.iter().filter(|it| it.architecture == "all");
    context.insert(
        "any_arch_packages",
        &for_any_arch.map(|it| it.name).collect_vec(),
    );
    let packages = packages
        .iter()
        .map(tera::Value::from_serializable)
        .collect_vec();
    let dropped = wholly_dropped(plan, path, &mut context).into_iter();
    let dropped = dropped.map(|file| dropped_file(plan, file));
    let compiler = (Language::Cxx.compiler_option()).and_then(|name| plan.build.option(name));
    let first_target = plan
        .build
        .targets
        .as_ref()
        .and_then(|targets| targets.list.first());
    let (usual, optional) = packages.split_at(plan.packages.len());
    context.insert_value("packages", usual.into());
    context.insert_value("optional_packages", optional.into());
    context.insert("fields", &fields(&plan.fields));
    switches::extend_context(plan, profile, &mut context);
    context.insert("dropped_files", &dropped.collect_vec());
    context.insert(
        "test_compiler",
        &compiler.map(|option| option.value.value()),
    );
    context.insert("test_target", &first_target);

    let mut files = patch_files(plan, "debian/patches/", &mut context);
    let file = |context: &Context, path: &str, template: &str, role| {
        engine.file(
            &format!("deb/{template}.tera"),
            context,
            format!("debian/{path}"),
            role,
        )
    };
    for &(path, template, role) in FILES {
        files.push(file(&context, path, template, role)?);
    }
    for (package, view) in plan.possible_packages().zip(packages) {
        context.insert_value("package", view);
        for ending in PACKAGE_FILES {
            files.push(file(
                &context,
                &format!("{}.{ending}", package.name),
                ending,
                FileRole::Plain,
            )?);
        }
    }
    Ok(files)
}

/// The build profile that turns a switch away from its default.
fn profile(plan: &Plan, switch: &Switch) -> String {
    if let Some(stated) = &switch.build_profile {
        return stated.clone();
    }
    // Debian's own profile for leaving out packages of tests.
    if switch.is_on && switch.name == "test" {
        return "noinsttest".to_owned();
    }
    let negation = if switch.is_on { "no" } else { "" };
    format!("pkg.{}.{negation}{}", plan.source_package, switch.name)
}

/// rpm's names with brackets, such as `bundled(fmt)`, have no place in Debian.
fn provided(capability: &str) -> Option<String> {
    match capability.split_once('=') {
        _ if capability.contains('(') => None,
        Some((name, version)) => Some(format!("{} (= {})", name.trim(), version.trim())),
        None => Some(capability.to_owned()),
    }
}

/// Field names are the same in any case, and several packages' entries may give one.
fn fields(stated: &[(String, String)]) -> BTreeMap<String, String> {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..].to_lowercase();
    let by_name = stated.iter().map(|(name, code)| {
        let name = name
            .split_inclusive('-')
            .map(capitalised)
            .collect::<String>();
        (name, code.trim_end_matches(','))
    });
    let joined = by_name.into_group_map().into_iter();
    joined.map(|(name, all)| (name, all.join(", "))).collect()
}

fn binary_package<'a>(plan: &Plan, package: &'a Package) -> BinaryPackage<'a> {
    let files = package
        .library_paths("*")
        .chain(package.files.iter().map(InstalledPath::relative))
        .collect_vec();
    let in_libdir = |file: &String| file.starts_with("lib/");
    let architecture = match package.any_arch || !plan.binaries && !files.iter().any(in_libdir) {
        true => "all".to_owned(),
        false => plan.arches.iter().map(|arch| arch_name(*arch)).join(" "),
    };
    BinaryPackage {
        name: &package.name,
        role: package.role,
        summary: &package.summary,
        description: &package.description,
        architecture,
        is_coinstallable: plan.prefix.is_none()
            && package.file_lines.is_empty()
            && !files.is_empty()
            && files.iter().all(in_libdir),
        siblings: &package.siblings,
        needs: &package.needs,
        replaces: &package.replaces,
        provides: package
            .provides
            .iter()
            .filter_map(|it| provided(it))
            .collect(),
        is_described: package.is_described,
        fields: fields(&package.fields),
        profiles: switches::of_package(plan, package).map(|switch| {
            let negation = if switch.is_on { "!" } else { "" };
            format!("<{negation}{}>", profile(plan, switch))
        }),
        files: (files.iter().map(|file| path(plan, file)))
            .chain(package.file_lines.iter().cloned())
            .collect(),
        excluded: (package.excluded.iter())
            .map(|it| path(plan, &it.relative()))
            .collect(),
    }
}

fn arch_name(arch: Arch) -> &'static str {
    match arch {
        Arch::X86_64 => "amd64",
        Arch::Aarch64 => "arm64",
    }
}

fn dropped_file(plan: &Plan, file: &InstalledPath) -> DroppedFile {
    let may_hold = |kept: &InstalledPath| {
        let fixed_start = kept.rest.split(['*', '?']).next().unwrap_or_default();
        kept.folder == file.folder && file.rest.starts_with(fixed_start)
    };
    let mut kept = plan.possible_packages().flat_map(|package| &package.files);
    DroppedFile {
        path: path(plan, &file.relative()),
        is_in_package: kept.any(may_hold),
    }
}

/// A path from the prefix, as debhelper's files write it.
fn path(plan: &Plan, relative: &str) -> String {
    match (
        &plan.prefix,
        relative.split_once('/').unwrap_or((relative, "")),
    ) {
        (Some(prefix), _) => below(prefix.trim_matches('/'), relative.trim_start_matches("./")),
        (None, ("lib", rest)) => below("usr/lib/${DEB_HOST_MULTIARCH}", rest),
        (None, ("etc", _)) => relative.to_owned(),
        (None, (".", rest)) => below("usr", rest),
        (None, _) => below("usr", relative),
    }
}
