//! Reads git repositories without a checkout: a project's revisions, and upstream's tags.

mod attributes;
mod error;
mod export;
mod mirror;
mod mode;
mod nar;
mod revision;
mod upstream;

pub use error::{GitError, GitResult};
pub use git2::Oid;
pub use mirror::{LocalClone, Mirror};
pub use nar::tree_hash;
pub use revision::{Revision, Revisions};
pub use upstream::Upstream;
