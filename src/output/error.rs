//! What can stop a run, each with its way out.

use std::fmt::Write;
use std::path::PathBuf;

use super::Difference;

/// Why the output folder could not be written or checked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Files that rocsmith did not write, or that were edited since, are in the way.
    #[error("{}", refusal(.0))]
    Refused(Vec<Difference>),
    /// A name would lead out of its folder, or cannot be recorded.
    #[error(
        "{0:?} cannot be a name in the output folder: it must be relative, without control characters, \
         and no part of it may be empty, `.`, `..` or `.git`, or begin with `.rocsmith-`"
    )]
    UnsafeName(String),
    /// Two generated files want the same place.
    #[error("{0} would be generated twice; give one of the two another name")]
    Duplicate(String),
    /// Something other than the expected file or folder is at a path.
    #[error("{} is {found}, where rocsmith needs {needed}; move it away", .path.display())]
    Obstacle {
        /// Where it is.
        path: PathBuf,
        /// What it is.
        found: &'static str,
        /// What should be there.
        needed: &'static str,
    },
    /// A clone holds one distro's recipe, but several distros were selected.
    #[error("--layout dist-git writes one distro at a time, not {}; choose one with --distro", .0.join(", "))]
    SeveralDistros(Vec<String>),
    /// Source packages have no clone to write into.
    #[error(
        "--layout dist-git writes into existing clones, and {} has none named {}; \
         clone them there, or name only the components that you have cloned",
        .folder.display(), .packages.join(", ")
    )]
    MissingClones {
        /// The output folder.
        folder: PathBuf,
        /// The source packages.
        packages: Vec<String>,
    },
    /// The manifest is damaged.
    #[error(
        "{}:{line}: not a line of a rocsmith manifest; restore the file, or delete it: \
         the next run adopts every file that matches its recipe",
        .path.display()
    )]
    BadManifest {
        /// The manifest.
        path: PathBuf,
        /// The first bad line, from 1.
        line: usize,
    },
    /// The manifest comes from a later rocsmith.
    #[error("{} has format version {version}, which this rocsmith does not know; upgrade rocsmith", .path.display())]
    NewerManifest {
        /// The manifest.
        path: PathBuf,
        /// Its format version.
        version: u32,
    },
    /// The message of a bump cannot go into a changelog.
    #[error(
        "the message of --bump must hold some text, and no control character but newline and tab"
    )]
    BadMessage,
    /// A date cannot go into a changelog.
    #[error(
        "{0:?} is no date for a changelog; write it as 2026-05-04 or 2026-05-04T12:00:00Z, \
         in the years 1990 to 2999"
    )]
    BadDate(String),
    /// The packager's release or changelog cannot be carried on.
    #[error("{}: {problem}", .path.display())]
    History {
        /// The spec or changelog.
        path: PathBuf,
        /// What is wrong with it.
        problem: HistoryError,
    },
    /// The file system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Why a release or changelog cannot be carried on.
#[derive(Debug, thiserror::Error)]
pub enum HistoryError {
    /// Users would not be offered the new package.
    #[error(
        "the version would fall from {old} to {new}, so the package would not be an upgrade; \
         select a later release, or use another --out, or put a higher epoch and {new} into this file yourself"
    )]
    VersionFalls {
        /// The version on disk.
        old: String,
        /// The recipe's version.
        new: String,
    },
    /// Changelogs must be in order.
    #[error("--date is before the newest changelog entry; give {earliest} or later")]
    DateFalls {
        /// The first day that would do.
        earliest: String,
    },
    /// A tag is given under conditions, of which none can be kept.
    #[error("there are several `{0}:` lines, and only one can be kept; delete the others")]
    SeveralTags(&'static str),
    /// A replaced template has no place for the packager's release.
    #[error("the template gives the spec no `Release:` line; add one")]
    NoReleaseTag,
    /// The release or epoch depends on a part of the spec that would be overwritten.
    #[error(
        "`Release:` or `Epoch:` uses %{{{0}}}, which the generated spec does not define; \
         write its value into that line, or define it in a hook"
    )]
    LostMacro(String),
    /// The release has no number to raise.
    #[error("the release `{0}` has no number that rocsmith can raise; begin it with one")]
    NoNumber(String),
    /// The newest entry of a Debian changelog cannot be read.
    #[error(
        "the first line must have the form `NAME (VERSION) SUITE; urgency=medium`, but is {0:?}"
    )]
    BadHeading(String),
}

/// So that a missing manifest does not bury the advice under hundreds of diffs.
const DIFFS_SHOWN: usize = 10;

fn refusal(conflicts: &[Difference]) -> String {
    let mut text = String::from(
        "nothing was written, because these files were edited, or are not in .rocsmith-manifest:\n",
    );
    for conflict in conflicts {
        let _ = writeln!(text, "  {}", conflict.path);
    }
    text.push_str("\nGenerating would change them like this");
    if conflicts.len() > DIFFS_SHOWN {
        let _ = write!(text, " (the first {DIFFS_SHOWN}; --check shows all)");
    }
    text.push_str(":\n");
    for conflict in conflicts.iter().take(DIFFS_SHOWN) {
        text.push_str(&conflict.diff);
    }
    text + "\nA change of your own belongs in rocsmith.yaml, under `components: ID:` as `hooks`, \
            `options` or `patches`.\n--force overwrites these files, and keeps Release, Epoch and the changelog."
}
