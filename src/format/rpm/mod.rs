//! A spec file: how rpm spells a plan's packages and paths.

mod conventions;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;
use tera::Context;

use super::switches;
use super::template::Engine;
use super::view::{below, patch_files, wholly_dropped};
pub use conventions::RpmConventions;

use super::recipe::{File, FileRole};
use crate::catalog::{FileUse, Result};
use crate::plan::{Dependency, InstalledPath, Package, Plan, Switch};

const TEMPLATE: &str = "rpm/spec.tera";

/// The macro by which hooks and `file_lines` find the component's folder in its tarball.
pub const SOURCE_FOLDER: &str = "%{source_folder}";

/// Folders below the top ones that belong to the system, so that no package of ours may own them.
const SYSTEM_FOLDERS: &[&str] = &[
    "etc/ld.so.conf.d",
    "etc/profile.d",
    "lib/cmake",
    "lib/pkgconfig",
    "share/bash-completion",
    "share/cmake",
    "share/doc",
    "share/licenses",
    "share/man",
    "share/pkgconfig",
];

#[derive(Serialize)]
struct Subpackage<'a> {
    name: &'a str,
    /// What follows `%package` and `%files`: nothing for the main package, else a space and a name.
    argument: String,
    role: FileUse,
    summary: &'a str,
    description: &'a str,
    license: &'a str,
    siblings: &'a [String],
    needs: &'a [Dependency],
    replaces: &'a [String],
    provides: &'a [String],
    is_header_only: bool,
    is_described: bool,
    any_arch: bool,
    fields: &'a [(String, String)],
    /// The `%bcond` that it is built with.
    switch: Option<String>,
    files: Vec<String>,
}

#[derive(Serialize)]
struct LicenseFile<'a> {
    original: &'a str,
    path: String,
}

/// The spec.
pub fn files(engine: &Engine, plan: &Plan, mut context: Context) -> Result<Vec<File>> {
    let mut packages = (plan.possible_packages().map(|it| subpackage(plan, it))).collect_vec();
    let dropped = wholly_dropped(plan, path, &mut context).into_iter();
    let dropped = dropped.map(|file| path(plan, &file.relative()));
    let for_any_arch = packages.iter().filter(|it| it.any_arch).map(|it| it.name);
    context.insert("any_arch_packages", &for_any_arch.collect_vec());
    context.insert(
        "optional_packages",
        &packages.split_off(plan.packages.len()),
    );
    context.insert("packages", &packages);
    context.insert("fields", &plan.fields);
    let lines = plan.possible_packages().flat_map(|it| &it.file_lines);
    let mut code = plan.hooks.values().chain(lines);
    context.insert(
        "names_source_folder",
        &code.any(|it| it.contains(SOURCE_FOLDER)),
    );
    context.insert("dropped_files", &dropped.collect_vec());
    switches::extend_context(plan, bcond, &mut context);
    context.insert("license_files", &license_files(plan));
    context.insert("private_libraries", &private_libraries(plan));
    let mut files = patch_files(plan, "", &mut context);
    context.insert("patch_options", &[(); 0]);
    // The built-in spec applies each patch as it was written, so dist-git needs no second copy.
    if !engine.is_replaced(TEMPLATE) {
        let originals = plan.patches.iter().map(|patch| patch.original.as_ref());
        let options =
            originals.map(|it| it.map(|it| format!("-p{} -d {}", it.strip, it.directory)));
        context.insert("patch_options", &options.collect_vec());
        context.insert("patches", &plan.patches);
        for (file, patch) in files.iter_mut().zip(&plan.patches) {
            file.path.clone_from(&patch.file_name);
            file.bytes
                .clone_from(patch.original.as_ref().map_or(&patch.bytes, |it| &it.bytes));
        }
    }
    if let Some(cut) = plan.archives.first().and_then(|it| it.cut.as_ref()) {
        let options = cut.tar_options().into_iter();
        context.insert(
            "tar_options",
            &options.map(|it| format!("'{it}'")).collect_vec(),
        );
        let (template, name) = (
            "rpm/generate-tarball.tera",
            "generate-tarball.sh".to_owned(),
        );
        files.push(engine.file(template, &context, name, FileRole::Script)?);
    }
    let name = format!("{}.spec", plan.source_package);
    files.insert(0, engine.file(TEMPLATE, &context, name, FileRole::RpmSpec)?);
    Ok(files)
}

fn bcond(_: &Plan, switch: &Switch) -> String {
    switch.name.replace('-', "_")
}

fn subpackage<'a>(plan: &Plan, package: &'a Package) -> Subpackage<'a> {
    let argument = match package.name.strip_prefix(&plan.source_package) {
        Some("") => String::new(),
        Some(suffix) if suffix.starts_with('-') => format!(" {}", &suffix[1..]),
        _ => format!(" -n {}", package.name),
    };
    let is_devel = package.role == FileUse::Devel;
    let folders = owned_folders(plan, package).into_iter();
    let libraries = package.library_paths("{,.*}");
    let files = (folders.map(|folder| format!("%dir {}", path(plan, &folder))))
        .chain(libraries.map(|library| path(plan, &library)))
        .chain(package.files.iter().map(|file| file_entry(plan, file)))
        .chain(
            (package.excluded.iter()).map(|file| format!("%exclude {}", listed_path(plan, file))),
        );
    Subpackage {
        name: &package.name,
        argument,
        role: package.role,
        summary: &package.summary,
        description: &package.description,
        license: &package.license,
        siblings: &package.siblings,
        needs: &package.needs,
        replaces: &package.replaces,
        provides: &package.provides,
        is_header_only: is_devel && package.libraries.is_empty() && package.siblings.is_empty(),
        is_described: package.is_described,
        any_arch: package.any_arch,
        fields: &package.fields,
        switch: switches::of_package(plan, package).map(|it| bcond(plan, it)),
        files: files.chain(package.file_lines.clone()).unique().collect(),
    }
}

/// `%license` keeps only a file's last name, so files that share one are copied to longer ones.
fn license_files(plan: &Plan) -> Vec<LicenseFile<'_>> {
    let originals = &plan.about.license_files;
    let uses = originals.iter().counts_by(|path| path.rsplit('/').next());
    let files = originals.iter().map(|original| LicenseFile {
        original,
        path: match uses[&original.rsplit('/').next()] {
            1 => original.clone(),
            _ => original.replace('/', "-"),
        },
    });
    files.collect()
}

fn file_entry(plan: &Plan, file: &InstalledPath) -> String {
    let mark = if file.folder == "etc" {
        "%config(noreplace) "
    } else {
        ""
    };
    [mark, &listed_path(plan, file)].concat()
}

fn listed_path(plan: &Plan, file: &InstalledPath) -> String {
    let relative = file.relative();
    // rpm compresses manual pages.
    let is_page = relative.starts_with("share/man/") && !relative.ends_with('*');
    path(plan, &relative) + if is_page { "*" } else { "" }
}

/// A path from the prefix, as a spec writes it.
fn path(plan: &Plan, relative: &str) -> String {
    if plan.prefix.is_some() {
        return below("%{install_prefix}", relative.trim_start_matches("./"));
    }
    match relative.split_once('/').unwrap_or((relative, "")) {
        (".", rest) => below("%{_prefix}", rest),
        ("bin", rest) => below("%{_bindir}", rest),
        ("etc", rest) => below("%{_sysconfdir}", rest),
        ("include", rest) => below("%{_includedir}", rest),
        ("lib", rest) => below("%{_libdir}", rest),
        ("libexec", rest) => below("%{_libexecdir}", rest),
        ("share", rest) => match rest.strip_prefix("man/") {
            Some(page) => below("%{_mandir}", page),
            None => below("%{_datadir}", rest),
        },
        _ => below("%{_prefix}", relative),
    }
}

/// The folders above a package's files that would else be left behind when it is removed.
fn owned_folders(plan: &Plan, package: &Package) -> BTreeSet<String> {
    let libraries = package.libraries.iter().map(|_| "lib/".to_owned());
    // `./lib` is the prefix's own `lib`, which under a prefix of ours is the library folder too.
    let relative = |file: &InstalledPath| match plan.prefix {
        Some(_) => file.relative().trim_start_matches("./").to_owned(),
        None => file.relative(),
    };
    let paths = libraries
        .chain(package.files.iter().map(relative))
        .collect_vec();
    let is_ours = |folder: &&str| {
        let folder = &folder.trim_start_matches("./");
        let is_system = SYSTEM_FOLDERS.contains(folder)
            || ["share/man/", "share/bash-completion/"]
                .iter()
                .any(|top| folder.starts_with(top));
        plan.prefix.is_some() || (folder.contains('/') && !is_system)
    };
    (paths.iter())
        .flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]))
        .chain([""])
        .filter(is_ours)
        .filter(|folder| !paths.iter().any(|path| path == folder))
        .map(str::to_owned)
        .collect()
}

/// An extended regular expression for the names of the libraries that no package offers.
fn private_libraries(plan: &Plan) -> String {
    let names = plan.possible_packages().flat_map(|package| {
        let own = package.libraries.iter().map(|library| &library.name);
        own.chain(&package.private_libraries)
    });
    (names.sorted().dedup())
        .map(|name| name.replace('.', "[.]").replace('+', "[+]"))
        .join("|")
}
