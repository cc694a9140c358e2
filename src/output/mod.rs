//! Brings an output folder in line with rendered recipes.
//!
//! 1. `layout` gives each file its place, and refuses names that would lead elsewhere.
//! 2. `survey` has an `examination` read each file. That keeps clear of the project's `inputs`, asks the
//!    `manifest` whether a file is ours, and carries the packager's `history` over in an `update`.
//!    A `takeover` first reads the recipe that someone else wrote.
//! 3. Once every recipe is known to be good, `commit` makes all the changes, or none.

mod commit;
mod diff;
mod disk;
mod error;
mod examination;
mod history;
mod inputs;
mod layout;
mod manifest;
mod request;
mod summary;
mod survey;
mod takeover;
mod update;

use itertools::Itertools;

pub use diff::{Difference, between as diff_between};
pub use disk::{if_found, replace_file, take_turn};
pub use error::OutputError;
pub use history::{Bump, HistoryError, author_from_environment};
pub use layout::usual_layout;
pub use request::OutputRequest;
pub use summary::WriteSummary;
pub use update::imported_hash;

pub use crate::catalog::Layout;

use crate::format::Recipe;
use examination::FileChange;
use survey::FolderSurvey;

/// Puts the recipes in place, and removes what is left of earlier ones. An error changes nothing.
pub fn write(recipes: &[Recipe], request: &OutputRequest) -> Result<WriteSummary, OutputError> {
    let folder = commit::LockedFolder::open(request)?;
    let survey = FolderSurvey::of(recipes, request)?;
    if !request.force && !survey.conflicts.is_empty() {
        return Err(OutputError::Refused(
            survey.conflicts,
            survey.summary.vanished,
        ));
    }
    folder.commit(&survey)?;
    Ok(survey.summary)
}

/// What [`write()`] would change, sorted by path.
pub fn check(recipes: &[Recipe], request: &OutputRequest) -> Result<Vec<Difference>, OutputError> {
    let lock = disk::open_folder(request.folder)?;
    lock.iter().try_for_each(|lock| lock.lock_shared())?;
    let survey = FolderSurvey::of(recipes, request)?;
    let differences = survey.changes.iter().map(FileChange::difference);
    Ok(differences
        .filter(|difference| !difference.diff.is_empty())
        .sorted_by(|a, b| a.path.cmp(&b.path))
        .collect())
}
