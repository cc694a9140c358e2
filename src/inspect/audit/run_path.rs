//! Judges a run path: whoever can write to one of its folders can run code in the program.

use std::path::{Component, Path};

use itertools::Itertools;

use super::report::{FileVerdict, Judgement};

/// Where packages install libraries.
const INSTALL_ROOTS: [&str; 7] = [
    "/usr",
    "/lib",
    "/lib64",
    "/opt",
    "/nix/store",
    "/gnu/store",
    "/run/opengl-driver",
];
/// Folders below those in which packages are built.
const BUILD_ROOTS: [&str; 2] = ["/usr/src", "/usr/tmp"];

/// Fails a folder that is neither beside the file, nor below an install root or one of `planned`.
pub(super) fn judge(folders: &[String], planned: &[&str]) -> Judgement {
    let names = (folders.iter())
        .filter(|folder| !is_safe(folder, planned))
        .map(|folder| match folder.as_str() {
            "" => "the working folder (an empty entry)",
            folder => folder,
        })
        .join(", ");
    if !names.is_empty() {
        let evidence = format!("loads libraries from outside the installed tree: {names}");
        (FileVerdict::Fail, evidence)
    } else if folders.is_empty() {
        (FileVerdict::Pass, "has no run path".into())
    } else {
        (FileVerdict::Pass, format!("run path {}", folders.join(":")))
    }
}

fn is_safe(folder: &str, planned: &[&str]) -> bool {
    if Path::new(folder).starts_with("$ORIGIN") || Path::new(folder).starts_with("${ORIGIN}") {
        return true;
    }
    let mut path = std::path::PathBuf::new();
    for part in Path::new(folder).components() {
        match part {
            Component::ParentDir if path.pop() => {}
            part => path.push(part),
        }
    }
    let is_below = |roots: &[&str]| roots.iter().any(|root| path.starts_with(root));
    path.is_absolute() && (is_below(planned) || is_below(&INSTALL_ROOTS) && !is_below(&BUILD_ROOTS))
}
