//! A project's files as they are in a commit.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use git2::{ErrorCode, Oid, Repository, TreeEntry};

use super::error::{GitError, GitResult};
use super::mode;
use crate::catalog::{MAX_FILE_BYTES, Tree};

/// As in Linux.
const MAX_SYMLINKS: usize = 40;

/// The two sides of a range.
pub struct Revisions {
    /// The earlier side.
    pub old: Revision,
    /// The later side; `None` for the working folder.
    pub new: Option<Revision>,
}

impl Revisions {
    /// Reads `OLD..NEW`, `OLD...NEW` or `OLD` as `git diff` does, in the repository around `folder`.
    ///
    /// Each side's top is the nearest folder, from `folder` upwards, that has the file `marker`.
    pub fn parse(range: &str, folder: &Path, marker: &str) -> GitResult<Self> {
        let repository = Repository::discover(folder).map_err(|error| GitError::NoRepository {
            folder: folder.to_owned(),
            reason: error.message().to_owned(),
        })?;
        let shallow = repository.is_shallow();
        let commit = |name: &str| {
            let name = if name.is_empty() { "HEAD" } else { name };
            match repository.revparse_single(name) {
                Err(error)
                    if matches!(error.code(), ErrorCode::NotFound | ErrorCode::InvalidSpec) =>
                {
                    Err(GitError::NoRevision {
                        name: name.to_owned(),
                        shallow,
                    })
                }
                found => Ok(found?.peel_to_commit()?.id()),
            }
        };
        let (old, new) = match (range.split_once("..."), range.split_once("..")) {
            (Some((old, new)), _) => {
                let tip = commit(new)?;
                let base = repository.merge_base(commit(old)?, tip);
                let base = base.map_err(|_| GitError::NoAncestor {
                    old: old.to_owned(),
                    new: new.to_owned(),
                    shallow,
                })?;
                (base, Some(tip))
            }
            (_, Some((old, new))) => (commit(old)?, Some(commit(new)?)),
            _ => (commit(range)?, None),
        };

        let inside = repository
            .workdir()
            .and_then(|top| folder.strip_prefix(top).ok());
        let open = |commit| Revision::open(repository.path(), commit, inside, marker);
        Ok(Self {
            old: open(old)?,
            new: new.map(open).transpose()?,
        })
    }
}

/// One folder of one commit.
pub struct Revision {
    repository: Mutex<Repository>,
    commit: Oid,
    /// From the top of the repository.
    folder: PathBuf,
}

impl Revision {
    fn open(git_folder: &Path, commit: Oid, start: Option<&Path>, marker: &str) -> GitResult<Self> {
        let mut revision = Self {
            repository: Mutex::new(Repository::open(git_folder)?),
            commit,
            folder: PathBuf::new(),
        };
        let start = start.unwrap_or(Path::new(""));
        for folder in start.ancestors() {
            revision.folder = folder.to_owned();
            if revision.read(marker)?.is_some() {
                return Ok(revision);
            }
        }
        revision.folder = start.to_owned();
        Ok(revision)
    }

    /// The start of the commit's id.
    pub fn short_id(&self) -> String {
        format!("{:.10}", self.commit.to_string())
    }

    /// Finds a path, following symlinks as a checkout would, and hands over its mode and id.
    fn with_entry<T>(
        &self,
        path: &str,
        take: impl FnOnce(&Repository, i32, Oid) -> GitResult<Option<T>>,
    ) -> io::Result<Option<T>> {
        let repository = (self.repository.lock()).unwrap_or_else(PoisonError::into_inner);
        let full = self.folder.join(path);
        let found = follow(&repository, self.commit, &full.to_string_lossy());
        found
            .and_then(|entry| entry.map_or(Ok(None), |(mode, id)| take(&repository, mode, id)))
            .map_err(|error| io::Error::other(format!("cannot read `{path}`: {error}")))
    }
}

fn follow(repository: &Repository, commit: Oid, path: &str) -> GitResult<Option<(i32, Oid)>> {
    let refuse = |why: &str| Err(io::Error::other(why).into());
    let mut trail = vec![(mode::FOLDER, repository.find_commit(commit)?.tree_id())];
    let mut ahead: Vec<String> = path.rsplit('/').map(str::to_owned).collect();
    let mut symlinks = 0;
    while let Some(part) = ahead.pop() {
        let Some(&(mode::FOLDER, parent)) = trail.last() else {
            return Ok(None);
        };
        match part.as_str() {
            "" | "." => {}
            ".." if trail.len() == 1 => return refuse("it leads out of the repository"),
            ".." => drop(trail.pop()),
            name => {
                let parent = repository.find_tree(parent)?;
                let Some(entry) = parent.get_name(name) else {
                    return Ok(None);
                };
                match entry.filemode() {
                    mode::SUBMODULE => return refuse("it is in a submodule"),
                    mode::SYMLINK if symlinks == MAX_SYMLINKS => {
                        return refuse("its symlinks form a loop");
                    }
                    mode::SYMLINK => {
                        symlinks += 1;
                        let target = repository.find_blob(entry.id())?;
                        let target = String::from_utf8_lossy(target.content());
                        if target.starts_with('/') {
                            return refuse("it leads out of the repository");
                        }
                        ahead.extend(target.rsplit('/').map(str::to_owned));
                    }
                    mode => trail.push((mode, entry.id())),
                }
            }
        }
    }
    Ok(trail.pop())
}

impl Tree for Revision {
    fn read(&self, path: &str) -> io::Result<Option<Cow<'static, [u8]>>> {
        self.with_entry(path, |repository, mode, id| {
            if mode == mode::FOLDER {
                return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
            }
            let blob = repository.find_blob(id)?;
            let length = blob.size().min(MAX_FILE_BYTES + 1);
            Ok(Some(blob.content()[..length].to_vec().into()))
        })
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = self.with_entry(folder, |repository, _, id| {
            let tree = repository.find_tree(id)?;
            let name = |entry: &TreeEntry| String::from_utf8_lossy(entry.name_bytes()).into_owned();
            let entries = tree.iter().map(|entry| (name(&entry), entry.filemode()));
            Ok(Some(entries.collect::<Vec<_>>()))
        })?;
        let mut names = Vec::new();
        for (name, mode) in entries.unwrap_or_default() {
            let mode = match mode {
                mode::SYMLINK => {
                    self.with_entry(&format!("{folder}/{name}"), |_, mode, _| Ok(Some(mode)))?
                }
                mode => Some(mode),
            };
            if !matches!(mode, Some(mode::FOLDER | mode::SUBMODULE)) {
                names.push(name);
            }
        }
        Ok(names)
    }
}
