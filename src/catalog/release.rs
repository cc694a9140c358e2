//! What a profile or the lock file can say about a ROCm release.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::{Result, ensure, fault};
use super::layer::{Mergeable, Named, Stated};
use super::profile::Profile;
use super::project::SchemaVersion;
use super::syntax::Syntax;
use super::version::Version;
use super::written::ReadStated;

/// The lock file's name, beside the project file.
pub const LOCK_FILE: &str = "rocsmith.lock";

/// What is known about a release.
#[derive(Debug, Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Release {
    /// The git tag of its repositories.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Stated<String>,
    /// The day it came out, as `YYYY-MM-DD`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Stated<String>,
    /// The major version of AMD's LLVM.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llvm: Option<Version>,
    /// Whether the monorepos have an archive for each project.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_archives: Option<bool>,
    /// The SHA-256 of each tarball, by `owner/name`, by `owner/name/project`, or by its address.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub sha256: Named<String>,
    /// The Nix hash of each tree, by `owner/name`, or by `owner/name:folder,folder` if sparse. `+submodules` follows where the tree holds those.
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
    pub schema: Option<SchemaVersion>,
    /// What was pinned, by release.
    pub releases: Named<Release>,
}

/// A release, with its profile and its entry of the lock file merged.
#[derive(Debug)]
pub struct KnownRelease {
    /// The release.
    pub version: Version,
    /// The release whose settings apply: itself, or the nearest earlier one with a profile.
    pub profile: Version,
    /// Its tag and hashes.
    pub own: Release,
    /// Its date, or else that of `profile`.
    pub date: Stated<String>,
    /// The major version of AMD's LLVM in it, or else in `profile`.
    pub llvm: Option<Version>,
}

impl KnownRelease {
    pub(super) fn of(
        version: &Version,
        (profile, files): (&Version, &[Profile<Release>]),
        locked: Option<&Release>,
    ) -> Self {
        let mut written = Release::default();
        files.iter().for_each(|file| written.merge(file.layer()));
        let (date, llvm) = (written.date.clone(), written.llvm.clone());
        let written = Some(written).filter(|_| profile == version);
        let mut own = written.unwrap_or_default();
        locked.inspect(|locked| own.merge(locked));
        Self {
            version: version.clone(),
            profile: profile.clone(),
            date: own.date.clone().or(date),
            llvm: own.llvm.clone().or(llvm),
            own,
        }
    }
}

impl Release {
    fn merge(&mut self, later: &Self) {
        let Self {
            tag,
            date,
            llvm,
            project_archives,
            sha256,
            trees,
            commits,
        } = later.clone();
        self.tag = tag.or(self.tag.take());
        self.date = date.or(self.date.take());
        self.llvm = llvm.or(self.llvm.take());
        self.project_archives = project_archives.or(self.project_archives);
        self.sha256.merge(&sha256);
        self.trees.merge(&trees);
        self.commits.merge(&commits);
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.tag.read(|tag| Syntax::PATH.check(tag))?;
        self.date.read(|date| {
            let day = date.parse::<jiff::civil::Date>();
            day.map_err(|_| fault!("the `date` {date:?} is not a day as YYYY-MM-DD"))
        })?;
        (self.sha256.values()).try_for_each(|hash| hash.read(|it| check_hex(it, 64)))?;
        (self.commits.values()).try_for_each(|hash| hash.read(|it| check_hex(it, 40)))?;
        (self.trees.values()).try_for_each(|hash| hash.read(|it| check_tree_hash(it)))
    }
}

pub fn check_hex(hash: &str, digits: usize) -> Result<()> {
    let is_digit = |c: char| c.is_ascii_digit() || ('a'..='f').contains(&c);
    ensure!(
        hash.len() == digits && hash.chars().all(is_digit),
        "`{hash}` is not a hash of {digits} lower-case hex digits"
    );
    Ok(())
}

pub fn check_tree_hash(hash: &str) -> Result<()> {
    let digest = hash
        .strip_prefix("sha256-")
        .map(|it| BASE64_STANDARD.decode(it));
    ensure!(
        matches!(digest, Some(Ok(digest)) if digest.len() == 32),
        "`{hash}` is not a Nix hash: `sha256-` and 44 base64 characters"
    );
    Ok(())
}
