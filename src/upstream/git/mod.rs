//! Reads git repositories without a checkout: a project's revisions, and upstream's tags.

mod attributes;
mod error;
mod export;
mod mirror;
mod nar;
mod revision;
mod upstream;

pub use error::{Error, Result};
pub use git2::Oid;
pub use mirror::{LocalClone, Mirror};
pub use nar::tree_hash;
pub use revision::{Revision, Revisions};
pub use upstream::{Received, Upstream};

/// The modes that git gives the entries of a tree, other than a plain file.
mod mode {
    pub const FOLDER: i32 = 0o040_000;
    pub const EXECUTABLE: i32 = 0o100_755;
    pub const SYMLINK: i32 = 0o120_000;
    pub const SUBMODULE: i32 = 0o160_000;
}
