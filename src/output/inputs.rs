//! Tells whether a path is one of the project's own files, under whatever name.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use walkdir::WalkDir;

/// The real paths of the files and folders that recipes are made from.
pub struct ProjectInputs(HashSet<PathBuf>);

impl ProjectInputs {
    pub fn new(paths: &[PathBuf]) -> Self {
        // A symlink in an input folder makes its target an input too.
        let inside = (paths.iter()).flat_map(|path| WalkDir::new(path).follow_links(true));
        let linked = inside.flatten().filter(|entry| entry.path_is_symlink());
        let all = paths.iter().cloned().chain(linked.map(|it| it.into_path()));
        Self(all.map(|path| real_path(&path)).collect())
    }

    /// Whether `path` is an input, or would be one if it were written.
    pub fn contains(&self, path: &Path) -> bool {
        real_path(path).ancestors().any(|it| self.0.contains(it))
    }
}

/// Resolves the symlinks in as much of a path as exists.
fn real_path(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let resolve = |start: &Path| {
        let (real, rest) = (start.canonicalize().ok()?, path.strip_prefix(start).ok()?);
        Some(real.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or(path)
}
