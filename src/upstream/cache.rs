//! Where downloaded tarballs are kept.

use std::path::PathBuf;

use crate::plan::Archive;

/// The place of an archive's tarball, whether or not it is there. `None` without a home folder.
pub fn cached_tarball(archive: &Archive) -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = (chosen.filter(|folder| folder.is_absolute()))
        .or_else(|| Some(std::env::home_dir()?.join(".cache")))?;
    Some(cache.join("rocsmith/sources").join(&archive.file_name))
}
