//! A project's files as they are in a commit.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bstr::ByteSlice;
use git2::{ErrorCode, Object, Oid, Repository};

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

    /// Finds a path, following symlinks as a checkout would, and hands over its object.
    fn with_object<T>(
        &self,
        path: &str,
        take: impl FnOnce(Object) -> GitResult<T>,
    ) -> io::Result<Option<T>> {
        let repository = (self.repository.lock()).unwrap_or_else(PoisonError::into_inner);
        let full = self.folder.join(path);
        let take = |id| take(repository.find_object(id, None)?);
        follow(&repository, self.commit, &full.to_string_lossy())
            .and_then(|id| id.map(take).transpose())
            .map_err(|error| io::Error::other(format!("cannot read `{path}`: {error}")))
    }
}

fn follow(repository: &Repository, commit: Oid, path: &str) -> GitResult<Option<Oid>> {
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
    Ok(trail.pop().map(|(_, id)| id))
}

impl Tree for Revision {
    fn read(&self, path: &str) -> io::Result<Option<Cow<'static, [u8]>>> {
        self.with_object(path, |object| {
            let blob = (object.as_blob()).ok_or(io::Error::from(io::ErrorKind::IsADirectory))?;
            let length = blob.size().min(MAX_FILE_BYTES + 1);
            Ok(blob.content()[..length].to_vec().into())
        })
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = self.with_object(folder, |object| {
            let tree = object.peel_to_tree()?;
            let entries = tree.iter().filter(|it| it.filemode() != mode::SUBMODULE);
            Ok(Vec::from_iter(
                entries.map(|it| it.name_bytes().as_bstr().to_string()),
            ))
        })?;
        let mut names = Vec::new();
        for name in entries.unwrap_or_default() {
            let is_folder = |object: Object| Ok(object.as_tree().is_some());
            if self.with_object(&format!("{folder}/{name}"), is_folder)? != Some(true) {
                names.push(name);
            }
        }
        Ok(names)
    }
}
