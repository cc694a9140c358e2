//! A `debian/` folder: its files, and how Debian spells a plan's packages and paths.

mod conventions;

use itertools::Itertools;
use serde::Serialize;
use tera::Context;

use super::template::Engine;
use super::view::{below, patch_files, relative};
pub use conventions::DebConventions;

use super::recipe::{File, FileRole};
use crate::catalog::{Arch, FileUse, Language, Result};
use crate::plan::{Dependency, InstalledPath, Package, Plan};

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
    files: Vec<String>,
}

#[derive(Serialize)]
struct DroppedFile {
    path: String,
    /// A package takes a folder or pattern that may hold it, so `not-installed` is not enough.
    is_in_package: bool,
}

/// The whole folder.
pub fn files(engine: &Engine, plan: &Plan, mut context: Context) -> Result<Vec<File>> {
    let packages = plan
        .packages
        .iter()
        .map(|package| binary_package(plan, package));
    let packages = packages.map(|package| tera::Value::from_serializable(&package));
    let packages = packages.collect_vec();
    let dropped = plan
        .dropped_files
        .iter()
        .map(|file| dropped_file(plan, file));
    let compiler = (Language::Cxx.compiler_option()).and_then(|name| plan.build.option(name));
    let first_target = plan
        .build
        .targets
        .as_ref()
        .and_then(|targets| targets.list.first());
    context.insert_value("packages", packages.as_slice().into());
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
    for (package, view) in plan.packages.iter().zip(packages) {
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

fn binary_package<'a>(plan: &Plan, package: &'a Package) -> BinaryPackage<'a> {
    let libraries = package.libraries.iter().map(|library| match package.role {
        FileUse::Devel => format!("lib/lib{}.so", library.name),
        _ => format!("lib/lib{}.so.{}*", library.name, library.soname),
    });
    let files = libraries
        .chain(package.files.iter().map(relative))
        .collect_vec();
    let in_libdir = |file: &String| file.starts_with("lib/");
    let architecture = match !plan.binaries && !files.iter().any(in_libdir) {
        true => "all".to_owned(),
        false => plan.arches.iter().map(|arch| arch_name(*arch)).join(" "),
    };
    BinaryPackage {
        name: &package.name,
        role: package.role,
        summary: &package.summary,
        description: &package.description,
        architecture,
        is_coinstallable: plan.prefix.is_none() && !files.is_empty() && files.iter().all(in_libdir),
        siblings: &package.siblings,
        needs: &package.needs,
        replaces: &package.replaces,
        files: files.iter().map(|file| path(plan, file)).collect(),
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
    let mut kept = plan.packages.iter().flat_map(|package| &package.files);
    DroppedFile {
        path: path(plan, &relative(file)),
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
