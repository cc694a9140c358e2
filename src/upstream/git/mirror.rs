//! Local clones of upstream's repositories.

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use fs_err::os::unix::fs::OpenOptionsExt;
use git2::{ErrorCode, Oid, Repository, TreeWalkMode, TreeWalkResult};

use super::error::{GitError, GitResult};
use super::export::{self, ExportStep};
use super::mode;

/// A folder of clones, bare or not, each at `NAME` or `OWNER/NAME`.
pub struct Mirror(pub PathBuf);

impl Mirror {
    /// Opens the clone of `owner/name`. Case and a final `.git` do not count, as on GitHub.
    pub fn clone_of(&self, repository: &str) -> GitResult<LocalClone> {
        let (owner, name) = repository.split_once('/').unwrap_or(("", repository));
        for parent in child(&self.0, owner)?.iter().chain([&self.0]) {
            if let Some(folder) = child(parent, name)? {
                match Repository::open(&folder) {
                    // ROCm/ROCm is an owner's folder as well as a repository's name.
                    Err(error) if error.code() == ErrorCode::NotFound => {}
                    opened => return Ok(LocalClone(opened?)),
                }
            }
        }
        Err(GitError::NoClone {
            folder: self.0.clone(),
            repository: repository.to_owned(),
        })
    }
}

fn child(parent: &Path, name: &str) -> GitResult<Option<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs_err::read_dir(parent)? {
        let entry = entry?;
        let file_name = entry.file_name().to_string_lossy().into_owned();
        let stem = file_name.strip_suffix(".git").unwrap_or(&file_name);
        if stem.eq_ignore_ascii_case(name) && entry.path().is_dir() {
            found.push((stem != name, entry.path()));
        }
    }
    Ok(found.into_iter().min().map(|(_, path)| path))
}

/// Refuses a name that would lead out of its folder. git itself writes none.
fn entry_name(name: &[u8]) -> std::io::Result<&OsStr> {
    let name = OsStr::from_bytes(name);
    (Path::new(name).file_name().filter(|last| *last == name))
        .ok_or_else(|| std::io::Error::other(format!("a tree has an entry named {name:?}")))
}

/// One local repository.
pub struct LocalClone(pub(super) Repository);

impl LocalClone {
    /// The commit that a tag names.
    pub fn commit_of(&self, tag: &str) -> GitResult<Oid> {
        match self.0.find_reference(&format!("refs/tags/{tag}")) {
            Err(error) if error.code() == ErrorCode::NotFound => Err(GitError::TagNotFetched {
                folder: self.0.workdir().unwrap_or(self.0.path()).to_owned(),
                tag: tag.to_owned(),
                shallow: self.0.is_shallow(),
            }),
            found => Ok(found?.peel_to_commit()?.id()),
        }
    }

    /// The day of a commit in UTC, as `YYYY-MM-DD`.
    pub fn date_of(&self, commit: Oid) -> GitResult<String> {
        let seconds = self.0.find_commit(commit)?.time().seconds();
        let time = jiff::Timestamp::from_second(seconds).map_err(std::io::Error::other)?;
        Ok(time.strftime("%F").to_string())
    }

    /// The tree of a folder in a commit; `.` is its top.
    fn folder(&self, commit: Oid, folder: &str) -> GitResult<git2::Tree<'_>> {
        let top = self.0.find_commit(commit)?.tree()?;
        if folder == "." {
            return Ok(top);
        }
        match top.get_path(Path::new(folder)) {
            Ok(entry) if entry.filemode() == mode::FOLDER => Ok(self.0.find_tree(entry.id())?),
            Err(error) if error.class() != git2::ErrorClass::Tree => Err(error.into()),
            _ => Err(GitError::NoFolder(folder.to_owned())),
        }
    }

    /// Fails unless the commit has this folder.
    pub fn require_folder(&self, commit: Oid, folder: &str) -> GitResult<()> {
        self.folder(commit, folder).map(drop)
    }

    /// Writes a commit's files under `to`, as a tarball has them; with `sparse`, only those folders.
    pub fn write_out(&self, commit: Oid, sparse: &[String], to: &Path) -> GitResult<()> {
        let mut folder = to.to_owned();
        fs_err::create_dir(&folder)?;
        for step in export::list(&self.0, &self.folder(commit, ".")?, sparse)? {
            match step {
                ExportStep::Enter(name) => {
                    folder.push(entry_name(&name)?);
                    fs_err::create_dir(&folder)?;
                }
                ExportStep::Leave => drop(folder.pop()),
                ExportStep::Blob(blob) => {
                    let name = blob.path.rsplit(|byte| *byte == b'/').next();
                    let path = folder.join(entry_name(name.unwrap_or_default())?);
                    let content = self.0.find_blob(blob.id)?;
                    if blob.mode == mode::SYMLINK {
                        fs_err::os::unix::fs::symlink(OsStr::from_bytes(content.content()), path)?;
                    } else {
                        let mode = if blob.mode == mode::EXECUTABLE {
                            0o755
                        } else {
                            0o644
                        };
                        let mut options = fs_err::OpenOptions::new();
                        let mut file =
                            options.write(true).create_new(true).mode(mode).open(path)?;
                        file.write_all(content.content())?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The `wanted` files under a folder: their paths from there, and their content.
    pub fn files(
        &self,
        commit: Oid,
        folder: &str,
        wanted: impl Fn(&str) -> bool,
    ) -> GitResult<Vec<(String, Vec<u8>)>> {
        let mut found = Vec::new();
        let top = self.folder(commit, folder)?;
        top.walk(TreeWalkMode::PreOrder, |parent, entry| {
            let path = format!("{parent}{}", String::from_utf8_lossy(entry.name_bytes()));
            let is_file = !matches!(
                entry.filemode(),
                mode::FOLDER | mode::SYMLINK | mode::SUBMODULE
            );
            if is_file && wanted(&path) {
                found.push((path, entry.id()));
            }
            TreeWalkResult::Ok
        })?;
        let read = |(path, id)| Ok((path, self.0.find_blob(id)?.content().to_vec()));
        found.into_iter().map(read).collect()
    }
}
