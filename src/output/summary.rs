//! The counts that `generate` ends with.

use std::fmt;

/// What a run did. It prints as one line.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub struct WriteSummary {
    /// Files that are new or changed.
    pub written: usize,
    /// Files that were already right.
    pub unchanged: usize,
    /// Files of ours that no recipe holds any more.
    pub removed: usize,
    /// Files that no recipe holds any more, left in place because they hold the packager's work.
    pub kept: Vec<String>,
    /// Specs that got no entry from a bump, because `%autochangelog` takes theirs from git.
    pub without_entry: usize,
    /// What the hand-written recipes had and the generated ones lack, each after its source package.
    pub vanished: Vec<String>,
    /// The tarballs that a clone's `sources` lacks, after their source package.
    pub unlisted_tarballs: Vec<String>,
}

impl fmt::Display for WriteSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (written, unchanged, removed) = (self.written, self.unchanged, self.removed);
        let (kept, specs) = (self.kept.join(", "), self.without_entry);
        write!(
            f,
            "{written} written, {unchanged} unchanged, {removed} removed"
        )?;
        if !kept.is_empty() {
            write!(
                f,
                "; no longer generated, but kept for your changes: {kept}"
            )?;
        }
        if specs > 0 {
            write!(
                f,
                "; {specs} with %autochangelog, whose entry is your commit message"
            )?;
        }
        if !self.vanished.is_empty() {
            let vanished = self.vanished.join("\n  ");
            write!(
                f,
                "\nThe old recipes had these, which are gone:\n  {vanished}"
            )?;
        }
        if !self.unlisted_tarballs.is_empty() {
            let tarballs = self.unlisted_tarballs.join("\n  ");
            write!(
                f,
                "\nGet these new tarballs with `rocsmith fetch`, and add them to `sources`, \
                 as `fedpkg new-sources` does:\n  {tarballs}"
            )?;
        }
        Ok(())
    }
}
