//! Why something cannot be pinned.

use crate::catalog::{self, LOCK_FILE, Version};
use crate::upstream::git::{self, Oid};

/// A release, tag or tree that cannot be pinned.
#[derive(Debug, thiserror::Error)]
#[allow(
    missing_docs,
    reason = "the messages say what each variant and field is"
)]
pub enum LockError {
    #[error("{0}: {1}")]
    Repository(String, git::GitError),

    #[error(
        "{repository}: the tag `{tag}` has moved: it was pinned at {pinned}, and is now at {now}\n  \
         help: read what changed between the two; `--refresh` then pins the new commit"
    )]
    Moved {
        repository: String,
        tag: String,
        pinned: String,
        now: Oid,
    },

    #[error(
        "{tree_key} at `{tag}` hashes to {found}, but its known hash is {known}\n  \
         help: this is not the source that was released under that tag; compare it with upstream's, \
         and use `--refresh` only if you trust it"
    )]
    HashDiffers {
        tree_key: String,
        tag: String,
        found: String,
        known: String,
    },

    #[error(
        "found no tag for ROCm {version}: tried {tags} in {repositories}\n  \
         help: `--tag NAME` gives another; a mirror may need `git fetch --tags`"
    )]
    NoReleaseTag {
        version: Version,
        tags: String,
        repositories: String,
    },

    #[error(
        "`--tag` is for a new release, and this one has the tag `{0}` already\n  help: a new release's tag is in {LOCK_FILE}; take its entry out to start again"
    )]
    TagIsKnown(String),

    #[error(
        "{repository} is used at both `{first}` and `{second}` in one release\n  \
         help: give one of the components its `tag` in rocsmith.yaml"
    )]
    TwoTags {
        repository: String,
        first: String,
        second: String,
    },

    #[error(transparent)]
    Catalog(#[from] catalog::Error),

    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl LockError {
    /// Whether every other repository would fail in the same way, each after its own wait.
    pub(super) fn would_repeat(&self) -> bool {
        match self {
            Self::Repository(_, cause) => {
                matches!(
                    cause,
                    git::GitError::Unreachable { .. } | git::GitError::Io(_)
                )
            }
            other => matches!(other, Self::Io(_)),
        }
    }
}
