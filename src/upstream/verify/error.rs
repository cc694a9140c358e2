//! Why a recipe could not be verified.

use std::path::PathBuf;

use crate::upstream::git::GitError;

/// What keeps `verify` from judging a recipe.
#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    /// No tarball, folder or clone is at hand.
    #[error("there is no source of {component}: {why}")]
    NoSource {
        /// The component.
        component: String,
        /// Where it was looked for, and how to give it.
        why: String,
    },
    /// A tarball or a folder cannot be unpacked or copied.
    #[error("{}: {cause}", path.display())]
    Unreadable {
        /// The tarball or folder.
        path: PathBuf,
        /// What went wrong.
        cause: std::io::Error,
    },
    /// A program or package that the check runs is missing.
    #[error("this machine lacks {0}")]
    NotInstalled(String),
    /// CMake's answer is not as its manual says.
    #[error("cannot read CMake's file API, which needs CMake 3.21 or later: {0}")]
    FileApi(#[from] serde_json::Error),
    /// The profiles have a fault that the plan did not show.
    #[error(transparent)]
    Catalog(#[from] crate::catalog::Error),
    /// A clone cannot be read.
    #[error(transparent)]
    Git(#[from] GitError),
    /// The work folder cannot be used.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub type VerifyResult<T> = Result<T, VerifyError>;
