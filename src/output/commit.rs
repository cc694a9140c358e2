//! Carries out a survey: wholly, or after an error not at all.
//!
//! Everything that needs space is written aside first, so a full disk changes nothing. Then come
//! only renames and removals, in an order that is safe to kill anywhere: a manifest that vouches
//! for both the old and the new content, the files, and the final manifest. Above clones, which have
//! their own manifests, the last step removes it instead.

use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use fs_err::os::unix::fs::OpenOptionsExt;
use itertools::{Itertools, chain};

use super::disk::{self, if_found};
use super::error::OutputError;
use super::examination::FileChange;
use super::layout::folders_above;
use super::manifest;
use super::request::OutputRequest;
use super::survey::FolderSurvey;
use crate::catalog::Layout;

/// Holds the new content of each change, under its number.
const STAGING: &str = ".rocsmith-staging";
/// Waits outside the staging folder, so that putting it in place can be the very last step.
const FINAL_MANIFEST: &str = ".rocsmith-manifest-final";

/// An output folder that no other run is using. Dropping it clears up.
pub struct LockedFolder<'a> {
    root: &'a Path,
    layout: Layout,
    /// The folders that were made for it, innermost first. They go unless something was written.
    new_folders: Vec<&'a Path>,
    _lock: fs_err::File,
}

impl<'a> LockedFolder<'a> {
    /// Makes the folder and locks it. A second run at the same time waits here.
    pub fn open(request: &OutputRequest<'a>) -> io::Result<Self> {
        let root = request.folder;
        let is_new = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        loop {
            let new_folders = root.ancestors().take_while(is_new).collect_vec();
            if !new_folders.is_empty() {
                fs_err::create_dir_all(root)?;
            }
            // Another run may fail meanwhile, and take its new folder back.
            let Some(lock) = disk::open_folder(root)? else {
                continue;
            };
            lock.lock()?;
            let locked = lock.metadata()?.ino();
            if root.metadata().is_ok_and(|now| now.ino() == locked) {
                remove_leftovers(root)?;
                return Ok(Self {
                    root,
                    layout: request.layout,
                    new_folders,
                    _lock: lock,
                });
            }
        }
    }

    pub fn commit(&self, survey: &FolderSurvey) -> Result<(), OutputError> {
        let interim = FileChange {
            path: manifest::FILE_NAME.to_owned(),
            old: survey.stored_manifest.clone(),
            new: Some(survey.interim_manifest.to_bytes()),
            ..FileChange::default()
        };
        let is_needed = self.layout == Layout::Tree || !survey.final_manifest.is_empty();
        let last = is_needed.then(|| survey.final_manifest.to_bytes());
        let changes = chain!([&interim], &survey.changes, &survey.clone_manifests).collect_vec();
        if changes.len() == 1 && interim.old_bytes() == last.as_deref() {
            return Ok(());
        }
        let staging = self.root.join(STAGING);
        fs_err::create_dir(&staging)?;
        for (number, change) in changes.iter().enumerate() {
            if let Some(bytes) = &change.new {
                let file = create(&staging.join(number.to_string()), bytes, change.is_script)?;
                if change.is_irreplaceable {
                    file.sync_all()?;
                }
            }
        }
        if let Some(last) = &last {
            create(&self.root.join(FINAL_MANIFEST), last, false)?;
        }

        let Err(cause) = self.apply(&changes, is_needed) else {
            return Ok(());
        };
        // The manifest goes back last, so that it stays true even if undoing fails too.
        Err(
            match (changes.iter().rev()).try_for_each(|change| self.undo(change)) {
                Ok(()) => OutputError::Undone(cause),
                Err(second) => OutputError::HalfDone(cause, Box::new(second)),
            },
        )
    }

    fn apply(&self, changes: &[&FileChange], keeps_manifest: bool) -> io::Result<()> {
        let staging = self.root.join(STAGING);
        for (number, change) in changes.iter().enumerate() {
            match change.new {
                Some(_) => {
                    self.make_folders(&change.path)?;
                    fs_err::rename(
                        staging.join(number.to_string()),
                        self.root.join(&change.path),
                    )?;
                }
                None => self.remove(&change.path)?,
            }
        }
        fs_err::remove_dir(staging)?;
        let manifest = self.root.join(manifest::FILE_NAME);
        match keeps_manifest {
            true => fs_err::rename(self.root.join(FINAL_MANIFEST), manifest),
            false => fs_err::remove_file(manifest),
        }
    }

    /// Puts back what the survey found, if the change has been made.
    fn undo(&self, change: &FileChange) -> Result<(), OutputError> {
        match &change.old {
            None => self.remove(&change.path)?,
            Some(_) if disk::read(self.root, &change.path)? == change.old => {}
            Some(old) => {
                let path = self.root.join(&change.path);
                self.make_folders(&change.path)?;
                disk::replace_file(&path, &old.bytes)?;
                fs_err::set_permissions(path, old.permissions.clone())?;
            }
        }
        Ok(())
    }

    fn make_folders(&self, path: &str) -> io::Result<()> {
        let folder = folders_above(path).next_back().unwrap_or_default();
        fs_err::create_dir_all(self.root.join(folder))
    }

    /// Removes a file, and the folders that this leaves empty, other than a clone.
    fn remove(&self, path: &str) -> io::Result<()> {
        if_found(fs_err::remove_file(self.root.join(path)))?;
        for folder in folders_above(path).rev() {
            let is_clone = self.layout == Layout::DistGit && !folder.contains('/');
            // Removing fails as soon as a folder still holds something, which is where to stop.
            if is_clone || if_found(fs_err::remove_dir(self.root.join(folder))).is_err() {
                break;
            }
        }
        Ok(())
    }
}

impl Drop for LockedFolder<'_> {
    fn drop(&mut self) {
        // The run's own error is the one to report, and the next run tries this again.
        let _ = remove_leftovers(self.root);
        let _ = self.new_folders.iter().try_for_each(fs_err::remove_dir);
    }
}

fn remove_leftovers(root: &Path) -> io::Result<()> {
    if_found(fs_err::remove_dir_all(root.join(STAGING)))?;
    if_found(fs_err::remove_file(root.join(FINAL_MANIFEST)))?;
    Ok(())
}

fn create(path: &Path, bytes: &[u8], executable: bool) -> io::Result<fs_err::File> {
    let mode = if executable { 0o777 } else { 0o666 };
    let mut file = fs_err::OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(mode)
        .open(path)?;
    file.write_all(bytes)?;
    Ok(file)
}
