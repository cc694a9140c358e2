//! What the user asks `lock` for.

use std::path::Path;

use crate::plan::Choices;

/// What to pin, and where.
pub struct LockRequest<'a> {
    /// The folder of the lock file.
    pub root: &'a Path,
    /// The recipes whose sources are pinned.
    pub choices: &'a Choices,
    /// The tag of a release that has no profile. Default: the forms of the known releases are tried.
    pub tag: Option<&'a str>,
    /// Follow a tag that has moved, and replace a known hash that differs.
    pub refresh: bool,
}
