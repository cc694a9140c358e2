//! Decides what becomes of one generated file.

use std::borrow::Cow;

use super::disk::Found;
use super::history::{self, Entry, Spec};
use super::manifest::{Mark, Marks, Part};
use super::{Difference, HistoryError, diff};
use crate::format::{File, FileRole, Recipe};

/// A generated file, and what is in its place.
pub(super) struct Update<'a> {
    /// Relative to the output folder.
    pub path: &'a str,
    pub file: &'a File,
    pub found: Found,
    /// The rendered file, with the packager's history in it.
    pub wanted: Cow<'a, [u8]>,
}

/// The file that an update takes its history from, and what the manifest says of it.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    pub bytes: &'a [u8],
    pub marks: &'a Marks,
}

impl Earlier<'_> {
    pub fn has(&self, part: Part, bytes: &[u8]) -> bool {
        self.marks.contains(&Mark::new(part, bytes))
    }
}

/// The content that a file should have.
pub(super) fn wanted<'a>(
    file: &'a File,
    recipe: &Recipe,
    earlier: Option<Earlier>,
    bump: Option<&Entry>,
) -> Result<Cow<'a, [u8]>, HistoryError> {
    let rendered = Cow::Borrowed(file.bytes.as_slice());
    if !has_history(file) {
        return Ok(rendered);
    }
    let earlier = earlier.filter(|earlier| !earlier.bytes.trim_ascii().is_empty());
    // A killed run may have got this far already.
    let bump = bump
        .filter(|bump| earlier.is_none_or(|old| !old.marks.contains(&bump_mark(bump, old.bytes))));
    if bump.is_none()
        && earlier.is_none_or(|old| old.bytes == file.bytes || history_is_untouched(file, old))
    {
        return Ok(rendered);
    }
    let old = earlier.map(|earlier| earlier.bytes);
    Ok(Cow::Owned(match file.role {
        FileRole::RpmSpec => history::rpm::carry(&file.bytes, old, recipe, bump)?,
        _ => history::debian::carry(&file.bytes, old, recipe, bump)?,
    }))
}

/// Whether the file in place holds something that is neither ours nor carried over.
pub(super) fn conflicts(file: &File, old: Earlier) -> bool {
    if old.bytes == file.bytes || file.role == FileRole::DebianChangelog {
        return false;
    }
    // A file may have had another role when it was written.
    !(old.has(Part::File, old.bytes) || {
        let mark = generated_part(file.role, old.bytes);
        old.marks.contains(&mark) || mark == generated_part(file.role, &file.bytes)
    })
}

fn history_is_untouched(file: &File, old: Earlier) -> bool {
    let mark = history_part(file.role, old.bytes);
    old.marks.contains(&mark) || mark == history_part(file.role, &file.bytes)
}

fn has_history(file: &File) -> bool {
    matches!(file.role, FileRole::RpmSpec | FileRole::DebianChangelog)
}

fn generated_part(role: FileRole, bytes: &[u8]) -> Mark {
    match role {
        FileRole::RpmSpec => Mark::new(Part::Body, &Spec::split(bytes).body()),
        _ => Mark::new(Part::File, bytes),
    }
}

fn history_part(role: FileRole, bytes: &[u8]) -> Mark {
    match role {
        FileRole::RpmSpec => Mark::new(Part::History, &Spec::split(bytes).history()),
        _ => Mark::new(Part::File, bytes),
    }
}

fn bump_mark(bump: &Entry, bytes: &[u8]) -> Mark {
    Mark::new(
        Part::Bump,
        &[bump.lines.join("\n").as_bytes(), b"\0", bytes].concat(),
    )
}

impl Update<'_> {
    pub fn is_script(&self) -> bool {
        self.file.role == FileRole::Script
    }

    fn cannot_run(&self) -> bool {
        self.is_script()
            && matches!(
                self.found,
                Found::File {
                    executable: false,
                    ..
                }
            )
    }

    pub fn changes(&self) -> bool {
        self.found.bytes() != Some(&self.wanted) || self.cannot_run()
    }

    /// How much of the path has to be renamed into place: all, or up to its outermost new folder.
    pub fn moved_length(&self) -> usize {
        match self.found {
            Found::File { .. } => self.path.len(),
            Found::Nothing { missing } => missing,
        }
    }

    /// Whether the file is a spec that takes its entries from commit messages.
    pub fn has_autochangelog(&self) -> bool {
        self.file.role == FileRole::RpmSpec && Spec::split(&self.wanted).has_autochangelog()
    }

    pub fn difference(&self) -> Difference {
        let mode = self.cannot_run().then(|| diff::made_executable(self.path));
        let content = diff::between(self.path, self.found.bytes(), Some(&self.wanted));
        Difference {
            path: self.path.to_owned(),
            diff: mode.unwrap_or_default() + &content,
        }
    }

    /// What the manifest says of the file once it is written. It never vouches for a packager's history.
    pub fn marks(&self) -> impl Iterator<Item = Mark> + use<> {
        let (role, rendered) = (self.file.role, &self.file.bytes);
        let generated = (role != FileRole::DebianChangelog).then(|| generated_part(role, rendered));
        let untouched = has_history(self.file) && *self.wanted == **rendered;
        generated
            .into_iter()
            .chain(untouched.then(|| history_part(role, rendered)))
    }

    /// The mark by which a repeated run sees that this file already has the bump's entry.
    pub fn bump_mark(&self, bump: &Entry) -> Option<Mark> {
        has_history(self.file).then(|| bump_mark(bump, &self.wanted))
    }
}
