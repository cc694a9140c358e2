//! Pins the tags of a selection to commits and Nix tree hashes, in the lock file.
//!
//! `release` finds the tag of a release that has no profile, `wanted` lists what the plans fetch, and
//! this module hashes it, one repository at a time. The `file` is replaced after each tree, so an
//! interrupted run loses at most the tree in hand.

mod error;
mod file;
mod release;
mod request;
mod source;
mod wanted;

use std::path::Path;

use indicatif::ProgressBar;
use itertools::Itertools;

pub use error::LockError;
pub use request::LockRequest;
pub use source::TagSource;

use crate::catalog::{Catalog, Folder, Version};
use crate::plan::Selection;
use crate::upstream::git;
use file::LockFile;
use wanted::{Wanted, WantedTree};

/// What a run did.
#[derive(Debug, Default)]
pub struct LockSummary {
    /// The trees that were hashed.
    pub pinned: usize,
    /// The trees that were in the lock file already.
    pub kept: usize,
    /// The repositories that could not be pinned.
    pub failures: Vec<LockError>,
}

/// Brings the lock file up to date. A repository that fails does not keep the others from being pinned.
pub fn lock(
    mut catalog: Catalog,
    request: &LockRequest,
    source: &mut TagSource,
    status: &ProgressBar,
) -> Result<LockSummary, LockError> {
    let say = |line: String| status.suspend(|| eprintln!("{line}"));
    let mut file = LockFile::new(request.root, &catalog);
    for version in release::without_profile(&catalog, request)? {
        let facts_of = release::name(&mut catalog, &version, request, source)?;
        file.start(&version, &catalog);
        say(format!(
            "note: rocsmith has no profile of ROCm {version}, so its recipes use the facts of {facts_of}"
        ));
    }
    let selection = Selection::new(&catalog, request.choices)?;
    let wanted = wanted::list(&mut catalog, &selection)?;

    let mut run = LockRun {
        file,
        source,
        status,
        request,
        summary: LockSummary::default(),
    };
    for (number, tag) in (1..).zip(&wanted) {
        status.set_message("looking up the tag");
        say(format!(
            "[{number}/{}] {} {}",
            wanted.len(),
            tag.repository,
            tag.tag
        ));
        if let Err(error) = run.pin(tag) {
            let is_fatal = error.would_repeat();
            run.summary.failures.push(error);
            if is_fatal {
                break;
            }
        }
    }
    run.source.clean_up(request.root)?;
    Ok(run.summary)
}

/// Pins a tarball's SHA-256 in the lock file of the project in `root`, which is read afresh.
pub fn pin_tarball(
    root: &Path,
    release: &Version,
    url: &str,
    sha256: &str,
) -> Result<(), LockError> {
    let _turn = crate::output::take_turn(root)?;
    let catalog = Catalog::load(Box::new(Folder(root.to_owned())))?;
    Ok(LockFile::new(root, &catalog).pin_tarball(release, url, sha256)?)
}

struct LockRun<'a> {
    file: LockFile,
    source: &'a mut TagSource,
    status: &'a ProgressBar,
    request: &'a LockRequest<'a>,
    summary: LockSummary,
}

impl LockRun<'_> {
    fn pin(&mut self, wanted: &Wanted) -> Result<(), LockError> {
        let (release, key) = (&wanted.release, &wanted.key);
        let (repository, tag) = (&wanted.repository, &wanted.tag);
        let in_repository = |cause| LockError::Repository(repository.clone(), cause);
        let commit = (self.source.commit_of(repository, tag)).map_err(in_repository)?;
        let moved_from = (wanted.commit.as_ref()).filter(|pinned| **pinned != commit.to_string());
        let mut trees = wanted.trees.clone();
        match moved_from {
            Some(pinned) if !self.request.refresh => {
                return Err(LockError::Moved {
                    repository: wanted.repository.clone(),
                    tag: wanted.tag.clone(),
                    pinned: pinned.clone(),
                    now: commit,
                });
            }
            // The other components of a monorepo move with it.
            Some(_) => {
                for tree_key in self.file.tree_keys(release, key) {
                    trees
                        .entry(tree_key)
                        .or_insert_with_key(|key| WantedTree::of_key(key));
                }
            }
            None => trees.retain(|tree_key, _| !self.file.has(release, key, tree_key)),
        }
        self.summary.kept += wanted.trees.len().saturating_sub(trees.len());
        if trees.is_empty() {
            return Ok(());
        }

        let clone = (self.source).open(repository, tag, self.request.root, self.status);
        let clone = clone.map_err(in_repository)?;
        let date = clone.date_of(commit).map_err(in_repository)?;
        // A known hash that differs casts doubt on the whole commit, so those trees go first.
        for (tree_key, tree) in trees
            .iter()
            .sorted_by_key(|(_, it)| it.known_hash.is_none())
        {
            self.status.set_message(format!("hashing {tree_key}"));
            self.status.force_draw();
            let hash = (clone.require_folder(commit, &tree.subdir))
                .and_then(|()| git::tree_hash(&clone, commit, &tree.sparse));
            let hash = match (hash, &tree.known_hash) {
                (Err(git::GitError::Unpredictable { .. }), Some(known)) if moved_from.is_none() => {
                    known.clone()
                }
                (Err(cause), _) => {
                    self.summary.failures.push(in_repository(cause));
                    continue;
                }
                (Ok(found), Some(known)) if found != *known && !self.request.refresh => {
                    return Err(LockError::HashDiffers {
                        tree_key: tree_key.clone(),
                        tag: wanted.tag.clone(),
                        found,
                        known: known.clone(),
                    });
                }
                (Ok(hash), _) => hash,
            };
            self.file.pin(wanted, commit, &date, tree_key, hash)?;
            self.summary.pinned += 1;
        }
        Ok(())
    }
}
