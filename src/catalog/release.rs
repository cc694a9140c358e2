//! What a profile or the lock file can say about a ROCm release.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::layer::Named;
use super::version::Version;

/// The lock file's name, beside the project file.
pub const LOCK_FILE: &str = "rocsmith.lock";

/// One layer of facts about a release.
#[derive(Debug, Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Release {
    /// The git tag of its repositories.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    /// The day it came out, as `YYYY-MM-DD`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The major version of AMD's LLVM.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llvm: Option<Version>,
    /// Whether the monorepos have an archive for each project.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_archives: Option<bool>,
    /// The SHA-256 of each tarball, by `owner/name`, or by `owner/name/project`.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub sha256: Named<String>,
    /// The Nix hash of each tree, by `owner/name`, or by `owner/name:folder,folder` if sparse.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub trees: Named<String>,
    /// The commit that the tag named, by `owner/name`.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub commits: Named<String>,
}

/// The lock file.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Lock {
    /// The version of this file's format.
    pub schema: Option<super::project::SchemaVersion>,
    /// What was pinned, by release.
    pub releases: Named<Release>,
}
