//! One run on an output folder, which holds its lock.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use itertools::Itertools;

use super::disk::{self, Folder, Reader};
use super::history::Entry;
use super::layout::{self, Placed};
use super::manifest::{self, Manifest};
use super::survey::{Survey, Surveyor};
use super::{Difference, Error, Request, Summary, commit};
use crate::format::Recipe;

/// A run that has changed no recipe yet. Dropping it leaves the folder as it was.
struct Run<'a> {
    surveyor: Surveyor<'a>,
    /// The manifest as it is stored.
    stored: Vec<u8>,
    // Fields are dropped in order, so a run clears up before the next one starts.
    _leftovers: Option<Leftovers<'a>>,
    _lock: Option<fs_err::File>,
}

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
    fn start(request: &'a Request<'a>) -> Result<Self, Error> {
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

    fn survey(&self, recipes: &[Recipe], complete_distros: &[String]) -> Result<Survey, Error> {
        let request = self.surveyor.request;
        let place = |recipe| Some((recipe, Placed::of(recipe, request.layout)?));
        let (recipes, placed): (Vec<_>, Vec<_>) = recipes.iter().filter_map(place).unzip();
        let generated = layout::check_together(&placed, request)?;
        let pairs = recipes.into_iter().zip(&placed);
        let folders = pairs.map(|(recipe, placed)| self.surveyor.recipe(recipe, placed));
        (self.surveyor).complete(folders.try_collect()?, &generated, complete_distros)
    }
}

/// Puts the recipes in place, and removes what is left of earlier ones.
///
/// `complete_distros` are those whose every component is given. Only there are vanished
/// components removed.
pub fn write(
    recipes: &[Recipe],
    request: &Request,
    complete_distros: &[String],
) -> Result<Summary, Error> {
    let run = Run::start(request)?;
    let survey = run.survey(recipes, complete_distros)?;
    // A run that writes keeps the differences only of the files that it must not overwrite.
    let refused = survey.differences().cloned().collect_vec();
    if !refused.is_empty() {
        return Err(Error::Refused(refused));
    }
    commit::commit(&survey, request, run.surveyor.manifest, &run.stored)?;
    Ok(survey.summary())
}

/// What [`write`] would change, sorted by path.
pub fn check(
    recipes: &[Recipe],
    request: &Request,
    complete_distros: &[String],
) -> Result<Vec<Difference>, Error> {
    let survey = Run::start(request)?.survey(recipes, complete_distros)?;
    let all = survey.differences().cloned().chain(survey.removals());
    Ok(all.sorted_by(|a, b| a.path.cmp(&b.path)).collect())
}
