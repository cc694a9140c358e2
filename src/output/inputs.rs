//! Tells whether a path is one of the project's own files, under whatever name.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use walkdir::WalkDir;

/// The real paths of the files and folders that recipes are made from.
pub struct ProjectInputs {
    real_paths: HashSet<PathBuf>,
    real_output: PathBuf,
}

impl ProjectInputs {
    pub fn new(paths: &[PathBuf], output: &Path) -> Self {
        // A symlink in an input folder makes its target an input too.
        let inside = (paths.iter()).flat_map(|path| WalkDir::new(path).follow_links(true));
        let linked = inside.flatten().filter(|entry| entry.path_is_symlink());
        let all = paths.iter().cloned().chain(linked.map(|it| it.into_path()));
        Self {
            real_paths: all.map(|path| real_path(&path)).collect(),
            real_output: real_path(output),
        }
    }

    /// Whether `path` in the output folder is an input, or would be one if it were written.
    ///
    /// `read` is what [`disk::read`](super::disk::read) gave for it, which fails where a symlink is in the way.
    pub fn contains<T, E>(&self, path: &str, read: &Result<T, E>) -> bool {
        let path = self.real_output.join(path);
        let real = if read.is_ok() { path } else { real_path(&path) };
        real.ancestors().any(|it| self.real_paths.contains(it))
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
