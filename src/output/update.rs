//! Decides what becomes of one file: what it should hold, and whether what it holds is ours.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::history::{self, HistoryError, NewEntry, OldHistory, SplitSpec};
use super::manifest::{Mark, MarkedPart};
use crate::format::{File, FileRole, Recipe};

/// A file in the output folder, and what the manifest says of it.
pub struct EarlierFile<'a> {
    pub bytes: &'a [u8],
    pub marks: BTreeSet<Mark>,
}

/// What to do with a recorded file that no recipe holds any more.
#[derive(Clone, Copy, PartialEq)]
pub enum StaleAction {
    /// It is wholly ours.
    Remove,
    /// It is ours but for its history. It stays, and so does our record of it.
    Keep,
    /// It is the packager's from now on.
    Disown,
}

impl EarlierFile<'_> {
    fn has(&self, part: MarkedPart, bytes: &[u8]) -> bool {
        self.marks.contains(&Mark::new(part, bytes))
    }

    /// Whether one part of the file is as it was recorded, or as it is rendered now.
    fn is_ours(&self, file: &File, part: fn(FileRole, &[u8]) -> Mark) -> bool {
        let mark = part(file.role, self.bytes);
        self.marks.contains(&mark) || mark == part(file.role, &file.bytes)
    }

    /// `written` is the new content of its folder, which may have taken its history over.
    pub fn when_stale(&self, written: &[&[u8]]) -> StaleAction {
        let spec = SplitSpec::of(self.bytes);
        if self.has(MarkedPart::File, self.bytes) {
            StaleAction::Remove
        } else if !self.has(MarkedPart::Body, &spec.body()) {
            StaleAction::Disown
        } else if self.has(MarkedPart::History, &spec.history())
            || written.iter().any(|new| new.contains_str(spec.entries()))
        {
            StaleAction::Remove
        } else {
            StaleAction::Keep
        }
    }
}

/// The rendered file, with the packager's history in it.
pub fn wanted(
    file: &File,
    recipe: &Recipe,
    earlier: Option<&EarlierFile>,
    bump: Option<&NewEntry>,
) -> Result<Vec<u8>, HistoryError> {
    if !has_history(file) {
        return Ok(file.bytes.clone());
    }
    let earlier = earlier.filter(|earlier| !earlier.bytes.trim_ascii().is_empty());
    if bump.is_none() && earlier.is_some_and(|old| old.bytes == file.bytes) {
        return Ok(file.bytes.clone());
    }
    // A killed run may have got this far already.
    let bump = bump
        .filter(|bump| earlier.is_none_or(|old| !old.marks.contains(&bump_mark(bump, old.bytes))));
    let old = earlier.map(|old| OldHistory {
        bytes: old.bytes,
        // With `%autorelease`, a hand-written spec may have the same history as a generated one.
        is_generated: old.is_ours(file, history_part) && !conflicts(file, old)
            || old.marks.contains(&history_part(file.role, old.bytes)),
    });
    match bump.is_none() && old.as_ref().is_none_or(|old| old.is_generated) {
        true => Ok(file.bytes.clone()),
        false => history::carry(file, old, recipe, bump),
    }
}

/// Whether the file in place holds something that is neither ours nor carried over.
pub fn conflicts(file: &File, old: &EarlierFile) -> bool {
    // A file may have had another role when it was written.
    !(file.role == FileRole::DebianChangelog
        || old.has(MarkedPart::File, old.bytes)
        || old.is_ours(file, generated_part))
}

/// What the manifest says of a file once it is written. It never vouches for a packager's history.
pub fn marks(file: &File, written: &[u8]) -> Vec<Mark> {
    let (role, rendered) = (file.role, &file.bytes);
    let generated = (role != FileRole::DebianChangelog).then(|| generated_part(role, rendered));
    let history = (has_history(file) && written == rendered).then(|| history_part(role, rendered));
    generated.into_iter().chain(history).collect()
}

/// What a component's `imported` records of a file. A new release or changelog entry does not change it.
pub fn imported_hash(path: &str, bytes: &[u8]) -> String {
    let role = match path.ends_with(".spec") {
        true => FileRole::RpmSpec,
        false => FileRole::Plain,
    };
    generated_part(role, bytes).hash()
}

/// The mark by which a repeated run sees that a file already has the bump's entry.
pub fn bump_mark(bump: &NewEntry, bytes: &[u8]) -> Mark {
    let message = bump.lines.join("\n");
    Mark::new(
        MarkedPart::Bump,
        &[message.as_bytes(), b"\0", bytes].concat(),
    )
}

pub fn has_history(file: &File) -> bool {
    matches!(file.role, FileRole::RpmSpec | FileRole::DebianChangelog)
}

/// Whether the file is a spec that takes its entries from commit messages.
pub fn has_autochangelog(file: &File, written: &[u8]) -> bool {
    file.role == FileRole::RpmSpec && SplitSpec::of(written).has_autochangelog()
}

fn generated_part(role: FileRole, bytes: &[u8]) -> Mark {
    match role {
        FileRole::RpmSpec => Mark::new(MarkedPart::Body, &SplitSpec::of(bytes).body()),
        _ => Mark::new(MarkedPart::File, bytes),
    }
}

fn history_part(role: FileRole, bytes: &[u8]) -> Mark {
    match role {
        FileRole::RpmSpec => Mark::new(MarkedPart::History, &SplitSpec::of(bytes).history()),
        _ => Mark::new(MarkedPart::File, bytes),
    }
}
