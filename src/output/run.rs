//! One run on an output folder, which holds its lock and takes recipes from any thread.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use itertools::Itertools;

use super::disk::{self, Folder, Reader};
use super::history::Entry;
use super::layout::{self, Placed};
use super::manifest::{self, Manifest};
use super::survey::{RecipeFolder, Survey, Surveyor};
use super::{Difference, Error, Request, Summary, commit};
use crate::format::Recipe;

/// A run that has changed no recipe yet. Dropping it leaves the folder as it was.
pub struct Run<'a> {
    surveyor: Surveyor<'a>,
    /// The manifest as it is stored.
    stored: Vec<u8>,
    // Fields are dropped in order, so a run clears up before the next one starts.
    _leftovers: Option<Leftovers<'a>>,
    _lock: Option<fs_err::File>,
}

/// What is left of a recipe once its changed files are written aside. A fault waits in it, so that
/// the same one is reported on every run.
pub struct Taken(Option<(Placed, Result<RecipeFolder, Error>)>);

/// What a run that writes must not leave behind.
struct Leftovers<'a> {
    root: &'a Path,
    /// The folders that the run made, innermost first. They go unless something was written.
    new_folders: Vec<&'a Path>,
}

impl Drop for Leftovers<'_> {
    fn drop(&mut self) {
        // The run's own error is the one to report, and the next run tries this again.
        let _ = commit::remove_leftovers(self.root);
        let _ = self.new_folders.iter().try_for_each(fs_err::remove_dir);
    }
}

/// Makes the folder and locks it. A second run at the same time waits here.
fn lock_to_write(root: &Path) -> io::Result<(Leftovers<'_>, fs_err::File)> {
    let is_new = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    loop {
        let new_folders = root.ancestors().take_while(is_new).collect_vec();
        if !new_folders.is_empty() {
            fs_err::create_dir_all(root)?;
        }
        // Another run may fail meanwhile, and take its new folder back.
        let Some(lock) = disk::if_found(disk::open_folder(root))? else {
            continue;
        };
        lock.lock()?;
        let locked = lock.metadata()?.ino();
        if root.metadata().is_ok_and(|now| now.ino() == locked) {
            commit::remove_leftovers(root)?;
            return Ok((Leftovers { root, new_folders }, lock));
        }
    }
}

impl<'a> Run<'a> {
    /// Locks the folder, and reads its manifest.
    pub fn start(request: &'a Request<'a>) -> Result<Self, Error> {
        let root = request.folder;
        let bump = request.bump.as_ref().map(Entry::from_bump).transpose()?;
        let (leftovers, lock) = match request.only_check {
            true => {
                let lock = disk::if_found(disk::open_folder(root))?;
                lock.iter().try_for_each(|lock| lock.lock_shared())?;
                (None, lock)
            }
            false => lock_to_write(root).map(|(made, lock)| (Some(made), Some(lock)))?,
        };
        let state = match lock.is_some() && fs_err::read_dir(root)?.next().is_some() {
            true => Folder::Present,
            false => Folder::Missing,
        };
        let stored = Reader::new(root, state).read(manifest::FILE_NAME)?;
        Ok(Self {
            surveyor: Surveyor {
                manifest: Manifest::parse(&stored, root)?,
                request,
                state,
                bump,
            },
            stored: stored.bytes().unwrap_or_default().to_vec(),
            _leftovers: leftovers,
            _lock: lock,
        })
    }

    /// Compares a recipe with what is in its place, and writes its changed files aside.
    pub fn take(&self, recipe: &Recipe) -> Taken {
        let placed = Placed::of(recipe, self.surveyor.request.layout);
        Taken(placed.map(|placed| {
            let folder = self.surveyor.recipe(recipe, &placed);
            (placed, folder)
        }))
    }

    fn survey(&self, taken: Vec<Taken>, complete_distros: &[String]) -> Result<Survey, Error> {
        let (placed, folders): (Vec<_>, Vec<_>) = taken.into_iter().filter_map(|it| it.0).unzip();
        let generated = layout::check_together(&placed, self.surveyor.request)?;
        let folders = folders.into_iter().try_collect()?;
        (self.surveyor).complete(folders, &generated, complete_distros)
    }

    /// Puts the recipes in place, and removes what is left of earlier ones.
    ///
    /// `complete_distros` are those whose every component was taken. Only there are vanished
    /// components removed.
    pub fn commit(self, taken: Vec<Taken>, complete_distros: &[String]) -> Result<Summary, Error> {
        let request = self.surveyor.request;
        assert!(!request.only_check, "a check has written nothing aside");
        let survey = self.survey(taken, complete_distros)?;
        // A run that writes keeps the differences only of the files that it must not overwrite.
        let refused = survey.differences().cloned().collect_vec();
        if !refused.is_empty() {
            return Err(Error::Refused(refused));
        }
        commit::commit(&survey, request, self.surveyor.manifest, &self.stored)?;
        Ok(survey.summary())
    }

    /// What a run that writes would change, sorted by path.
    pub fn differences(
        self,
        taken: Vec<Taken>,
        complete_distros: &[String],
    ) -> Result<Vec<Difference>, Error> {
        let survey = self.survey(taken, complete_distros)?;
        let all = survey.differences().cloned().chain(survey.removals());
        Ok(all.sorted_by(|a, b| a.path.cmp(&b.path)).collect())
    }
}
