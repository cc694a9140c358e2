//! Catches a project's file that would otherwise be ignored in silence.

use super::source::Source;
use super::*;

const PROFILE_FOLDERS: [&str; 5] = ["components", "distros", "patches", "policy", "releases"];

/// Whether a folder without a project file has profiles or templates of ours.
pub fn has_own_files(source: &Source) -> Result<bool> {
    let profiles = PROFILE_FOLDERS.map(|name| (format!("profiles/{name}"), ".yaml"));
    let templates = PackageFormat::ALL
        .iter()
        .map(|name| (format!("templates/{name}"), ".tera"));
    for (folder, ending) in profiles.into_iter().chain(templates) {
        let names = source.tree.list(&folder).map_err(Error::new)?;
        if names.iter().any(|name| name.ends_with(ending)) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn check_folder_names(source: &Source) -> Result<()> {
    let names = source.tree.folders("profiles").map_err(Error::new)?;
    let is_stray = |name: &&String| !name.starts_with('.') && !PROFILE_FOLDERS.contains(&&***name);
    match names.iter().find(is_stray) {
        Some(name) => {
            Err(Error::unknown("folder", name, PROFILE_FOLDERS).at(format!("profiles/{name}")))
        }
        None => Ok(()),
    }
}

/// A template outside the built-in folders, or with a built-in one's name and another ending.
pub fn check_template_names(source: &Source) -> Result<()> {
    let folders = source.tree.folders("templates").map_err(Error::new)?;
    let folders = folders.iter().map(|name| format!("templates/{name}"));
    for folder in folders.chain(["templates".to_owned()]) {
        let mut built_in = Embedded.list(&folder).map_err(Error::new)?;
        built_in.retain(|name| name.ends_with(".tera"));
        for name in source.tree.list(&folder).map_err(Error::new)? {
            let stray = |help: &str| {
                Err(Error::new("this template would not be read")
                    .help(help)
                    .at(format!("{folder}/{name}")))
            };
            if built_in.is_empty() && name.ends_with(".tera") {
                let formats = PackageFormat::ALL.iter().join(", ");
                return stray(&format!("move it to the folder of its format: {formats}"));
            }
            let same_stem = |known: &&String| known.split('.').next() == name.split('.').next();
            if let Some(known) = built_in.iter().find(same_stem)
                && !name.contains(".tera")
            {
                return stray(&format!("rename it to {known}"));
            }
        }
    }
    Ok(())
}
