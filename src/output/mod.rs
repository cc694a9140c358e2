//! Brings an output folder in line with rendered recipes.
//!
//! 1. `layout` gives each file its place, and refuses names that would lead elsewhere.
//! 2. `survey` reads what is there, asks the `manifest` whether it is ours, carries the packager's
//!    `history` over in an `update`, and has each changed file written aside.
//! 3. Once every recipe is known to be good, `commit` renames them into place, so that an error or
//!    a kill leaves each file either old or new.

mod commit;
mod diff;
mod disk;
mod error;
mod history;
mod layout;
mod manifest;
mod run;
mod summary;
mod survey;
mod update;

use std::path::Path;

pub use diff::{Difference, between as diff_between};
pub use disk::replace_file;
pub use error::{Error, HistoryError};
pub use history::Bump;
pub use layout::Layout;
pub use run::{check, write};
pub use summary::Summary;

/// Where and how recipes are written.
#[derive(Debug, Clone)]
pub struct Request<'a> {
    /// The output folder.
    pub folder: &'a Path,
    /// How recipes are arranged in it.
    pub layout: Layout,
    /// Overwrite edited and foreign files. The packager's history is kept all the same.
    pub force: bool,
    /// A changelog entry to add to each recipe.
    pub bump: Option<Bump>,
    /// Write nothing, and only find the differences.
    pub only_check: bool,
}
