//! Catches a project's file or name that would otherwise be ignored in silence.

use itertools::Itertools;

use super::contents::Catalog;
use super::distro::DistroLayer;
use super::error::{Error, Result};
use super::files::Files;
use super::layer::Mergeable;
use super::profile::Profile;
use super::tree::{Embedded, Tree};
use super::vocabulary::PackageFormat;
use super::written::Written;

const PROFILE_FOLDERS: [&str; 5] = ["components", "distros", "patches", "policy", "releases"];

/// Whether a folder without a project file has profiles or templates of ours.
pub fn has_own_files(files: &Files) -> Result<bool> {
    let profiles = PROFILE_FOLDERS.map(|name| (format!("profiles/{name}"), ".yaml"));
    let templates = (PackageFormat::ALL.iter()).map(|name| (format!("templates/{name}"), ".tera"));
    for (folder, ending) in profiles.into_iter().chain(templates) {
        if files.names(&folder)?.iter().any(|it| it.ends_with(ending)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn subfolders(files: &Files, folder: &str) -> Result<Vec<String>> {
    let names = files.tree.folders(folder).map_err(Error::new)?.into_iter();
    let shown = names.filter(|name| !name.starts_with('.'));
    Ok(shown.map(|name| format!("{folder}/{name}")).collect())
}

/// A misspelt folder of `profiles/`, or a profile in a subfolder of the right one.
pub fn check_profile_folders(files: &Files) -> Result<()> {
    for folder in subfolders(files, "profiles")? {
        let name = folder.trim_start_matches("profiles/");
        if !PROFILE_FOLDERS.contains(&name) {
            return Err(Error::unknown("folder", name, PROFILE_FOLDERS).in_file(&folder));
        }
        let mut below = match files.is_project && name != "patches" {
            true => subfolders(files, &folder)?,
            false => Vec::new(),
        };
        while let Some(deeper) = below.pop() {
            if let Some((_, file)) = files.yaml_files(&deeper)?.first() {
                let error = Error::new("a profile in a subfolder would not be read");
                let help = format!("move it to {folder}/");
                return Err(error.help(help).in_file(&file.name));
            }
            below.extend(subfolders(files, &deeper)?);
        }
    }
    Ok(())
}

/// A template outside the built-in folders, or with a built-in one's name and another ending.
pub fn check_template_names(files: &Files) -> Result<()> {
    let mut folders = vec!["templates".to_owned()];
    while let Some(folder) = folders.pop() {
        folders.extend(subfolders(files, &folder)?);
        let mut built_in = Embedded.list(&folder).map_err(Error::new)?;
        built_in.retain(|name| name.ends_with(".tera"));
        for name in files.names(&folder)? {
            let same_stem = |known: &&String| known.split('.').next() == name.split('.').next();
            let help = match built_in.iter().find(same_stem) {
                Some(known) if !name.contains(".tera") => format!("rename it to {known}"),
                None if built_in.is_empty() && name.ends_with(".tera") => {
                    let formats = PackageFormat::ALL.iter().join(", ");
                    format!("move it to the folder of its format: {formats}")
                }
                _ => continue,
            };
            let error = Error::new("this template would not be read").help(help);
            return Err(error.in_file(&format!("{folder}/{name}")));
        }
    }
    Ok(())
}

/// A name under `variables` or `externals` that nothing uses, and that is nearly a built-in one.
/// `texts` are those of all the project's files.
pub fn check_distro_names(catalog: &Catalog, texts: &[&str]) -> Result<()> {
    fn names(file: &Written<DistroLayer>) -> impl Iterator<Item = &Written<String>> {
        DistroLayer::with_cases(file).into_iter().flat_map(|layer| {
            let variables = layer.variables.iter().flat_map(Mergeable::mentions);
            let externals = layer.externals.iter().flat_map(Mergeable::mentions);
            variables.chain(externals).map(|(name, _)| name)
        })
    }
    let files = catalog.distros.values().flatten();
    let own = Vec::from_iter(files.clone().filter_map(Profile::if_own).flat_map(names));
    if own.is_empty() {
        return Ok(());
    }
    let built_in = files.map(Profile::layer).filter(|it| !it.is_project());
    let built_in = built_in.flat_map(names).map(|it| it.as_str()).collect_vec();
    let is_separator = |c: char| !c.is_alphanumeric() && !"-_".contains(c);
    let words = texts.iter().flat_map(|it| it.split(is_separator)).counts();
    let definitions = own.iter().counts_by(|name| name.as_str());
    for name in own.iter().filter(|it| !built_in.contains(&it.as_str())) {
        let is_unused = words.get(name.as_str()) == definitions.get(name.as_str());
        let is_near = |known: &&&str| known.len() > 3 && strsim::osa_distance(known, name) == 1;
        if let Some(known) = built_in.iter().find(is_near).filter(|_| is_unused) {
            return Err(Error::new(format!("nothing uses `{name}`"))
                .help(format!("did you mean `{known}`? If not, delete it"))
                .at(name.origin()));
        }
    }
    Ok(())
}
