//! Where tags are read from.

use std::io;
use std::path::Path;

use indicatif::ProgressBar;

use crate::upstream::git::{GitResult, LocalClone, Mirror, Oid, Upstream};

/// Holds the fetch in hand, beside the lock file. A monorepo is too large for a `/tmp` in memory, and
/// under a fixed name, the next run finds what an interrupted one had fetched.
const FETCH_FOLDER: &str = ".rocsmith-fetch";

/// Local clones, or a server.
pub enum TagSource {
    /// Local clones, which are only read.
    Mirror(Mirror),
    /// A server.
    Upstream(Upstream),
}

impl TagSource {
    pub(super) fn commit_of(&mut self, repository: &str, tag: &str) -> GitResult<Oid> {
        match self {
            Self::Mirror(mirror) => mirror.clone_of(repository)?.commit_of(tag),
            Self::Upstream(upstream) => upstream.commit_of(repository, tag),
        }
    }

    /// A clone that has the tag. It lasts until the next call.
    pub(super) fn open(
        &mut self,
        repository: &str,
        tag: &str,
        root: &Path,
        status: &ProgressBar,
    ) -> GitResult<LocalClone> {
        match self {
            Self::Mirror(mirror) => mirror.clone_of(repository),
            Self::Upstream(upstream) => {
                let folder = root.join(FETCH_FOLDER);
                fs_err::create_dir_all(&folder)?;
                fs_err::write(folder.join(".gitignore"), "*\n")?;
                upstream.fetch(repository, tag, &folder.join("clone.git"), status)
            }
        }
    }

    pub(super) fn clean_up(&self, root: &Path) -> io::Result<()> {
        let folder = root.join(FETCH_FOLDER);
        match folder.exists() {
            true => fs_err::remove_dir_all(folder),
            false => Ok(()),
        }
    }
}
