//! A `debian/` folder: its files, and how Debian spells a plan's packages and paths.

use itertools::Itertools;
use serde::Serialize;
use tera::Context;

use super::engine::Engine;
use super::view::{below, relative};
use super::{File, FileRole};
use crate::catalog::{Arch, Error, FileUse, Language, Result};
use crate::plan::{Dependency, InstalledPath, Package, Plan};

/// Each file that a source package has once, and its template.
const FILES: &[(&str, &str, FileRole)] = &[
    (
        "debian/changelog",
        "deb/changelog.tera",
        FileRole::DebianChangelog,
    ),
    ("debian/control", "deb/control.tera", FileRole::Plain),
    ("debian/copyright", "deb/copyright.tera", FileRole::Plain),
    (
        "debian/not-installed",
        "deb/not-installed.tera",
        FileRole::Plain,
    ),
    ("debian/patches/series", "deb/series.tera", FileRole::Plain),
    ("debian/rules", "deb/rules.tera", FileRole::Script),
    ("debian/source/format", "deb/format.tera", FileRole::Plain),
    (
        "debian/tests/control",
        "deb/tests-control.tera",
        FileRole::Plain,
    ),
    (
        "debian/tests/find-package",
        "deb/find-package.tera",
        FileRole::Script,
    ),
    (
        "debian/upstream/metadata",
        "deb/metadata.tera",
        FileRole::Plain,
    ),
    ("debian/watch", "deb/watch.tera", FileRole::Plain),
];

/// Each file that a binary package has, by its ending.
const PACKAGE_FILES: &[(&str, &str)] = &[
    ("install", "deb/install.tera"),
    ("lintian-overrides", "deb/lintian-overrides.tera"),
];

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
    check_component_tarballs(plan)?;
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

    let mut files = Vec::new();
    for &(path, template, role) in FILES {
        files.push(engine.file(template, &context, path, role)?);
    }
    for (package, view) in plan.packages.iter().zip(packages) {
        context.insert_value("package", view);
        for (ending, template) in PACKAGE_FILES {
            let path = format!("debian/{}.{ending}", package.name);
            files.push(engine.file(template, &context, path, FileRole::Plain)?);
        }
    }
    Ok(files)
}

/// dpkg-source unpacks a component tarball into the folder of its name, and nowhere else.
fn check_component_tarballs(plan: &Plan) -> Result<()> {
    let mut folders = plan
        .archives
        .iter()
        .flat_map(|archive| &archive.unpack_into);
    match folders.find(|folder| folder.contains(|c: char| !c.is_ascii_alphanumeric() && c != '-')) {
        Some(folder) => Err(
            Error::new(format!("`{folder}` cannot name a component tarball"))
                .help("use only letters, digits and -"),
        ),
        None => Ok(()),
    }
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
