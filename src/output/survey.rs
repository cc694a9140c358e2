//! Compares the output folder with the recipes, and changes nothing in it.

use std::collections::HashSet;

use itertools::Itertools;

use super::diff::{self, Difference};
use super::disk::{self, FileOnDisk};
use super::error::OutputError;
use super::examination::{Examination, Examiner, FileChange, Update, is_imported};
use super::history::NewEntry;
use super::inputs::ProjectInputs;
use super::layout::{self, PlacedRecipe};
use super::manifest::{self, Manifest, Mark, MarkedPart, OWN_FOLDER};
use super::request::OutputRequest;
use super::summary::WriteSummary;
use super::update::StaleAction;
use crate::catalog::Layout;
use crate::format::{FileRole, Recipe};
use crate::parallel::in_parallel;

/// Everything that a run has to do.
pub struct FolderSurvey<'a> {
    known: Examiner<'a>,
    /// The files to write, and then those to remove.
    pub changes: Vec<FileChange>,
    /// The changes that would destroy something which is not ours.
    pub conflicts: Vec<Difference>,
    pub stored_manifest: Option<FileOnDisk>,
    /// Vouches for both the old and the new content, while the files are being replaced.
    pub interim_manifest: Manifest,
    /// What stays in the output folder's own manifest.
    pub final_manifest: Manifest,
    /// The changes to the manifests inside clones.
    pub clone_manifests: Vec<FileChange>,
    pub summary: WriteSummary,
}

impl<'a> FolderSurvey<'a> {
    pub fn of(recipes: &[Recipe], request: &'a OutputRequest<'a>) -> Result<Self, OutputError> {
        let placed = layout::place(recipes, request)?;
        let (stored_manifest, mut recorded) = read_manifest(request, manifest::FILE_NAME)?;
        let (mut clones, mut summary) = (Vec::new(), WriteSummary::default());
        for recipe in placed.iter().filter(|_| request.layout == Layout::DistGit) {
            (summary.unlisted_tarballs).extend(recipe.unlisted_tarballs(request.folder));
            let path = recipe.manifest_in_clone();
            if path != format!("{OWN_FOLDER}/{}", manifest::FILE_NAME) {
                let (old, mut own) = read_manifest(request, &path)?;
                own.hand_over(OWN_FOLDER, &mut recorded, &recipe.folder);
                clones.push((&recipe.folder, path, old));
            }
        }
        let known = Examiner {
            request,
            inputs: ProjectInputs::new(request.inputs, request.folder),
            bump: request.bump.as_ref().map(NewEntry::from_bump).transpose()?,
            recorded,
        };
        let files = placed
            .iter()
            .flat_map(|it| it.files.iter().map(move |file| (it, file)));
        let files = files.collect_vec();
        let examined = in_parallel(&files, |(recipe, file)| known.examine(recipe, file))?;
        let mut survey = Self {
            changes: Vec::new(),
            conflicts: Vec::new(),
            stored_manifest,
            interim_manifest: known.recorded.clone(),
            final_manifest: known.recorded.clone(),
            clone_manifests: Vec::new(),
            summary,
            known,
        };
        let mut history_errors = Vec::new();
        for ((recipe, file), examination) in files.into_iter().zip(examined) {
            match examination {
                Examination::Input => survey.add_input(&recipe.folder, &file.path),
                Examination::Stuck(path, error) => history_errors.push((path, error)),
                Examination::Ours(update) => survey.add_generated(recipe, &file.path, *update)?,
            }
        }
        if !history_errors.is_empty() {
            return Err(OutputError::History(history_errors));
        }
        for (folder, name) in survey.stale_files(&placed) {
            survey.add_stale(&folder, &name)?;
        }
        for (folder, path, old) in clones {
            let mut own = Manifest::default();
            (survey.final_manifest).hand_over(folder, &mut own, OWN_FOLDER);
            let change = FileChange {
                path,
                old,
                new: Some(own.to_bytes()),
                ..FileChange::default()
            };
            if change.changes_anything() {
                survey.clone_manifests.push(change);
            }
        }
        Ok(survey)
    }

    /// A clone changes branch and discards work behind the manifest's back, so earlier content stays ours.
    fn remembers(&self) -> bool {
        self.known.request.layout == Layout::DistGit
    }

    /// The file is the user's, even if an earlier run recorded it.
    fn add_input(&mut self, folder: &str, name: &str) {
        self.interim_manifest.forget(folder, name);
        self.final_manifest.forget(folder, name);
        self.summary.unchanged += 1;
    }

    fn add_generated(
        &mut self,
        placed: &PlacedRecipe,
        name: &str,
        update: Update,
    ) -> Result<(), OutputError> {
        let (folder, source) = (&placed.folder, &placed.recipe.source_package);
        let vanished = (update.replaced.vanishing.iter()).map(|it| format!("{source}: {it}"));
        self.summary.vanished.extend(vanished);
        for name in &update.replaced.leftovers {
            self.add_leftover(placed, name)?;
        }

        let interim = self.interim_manifest.marks_mut(folder, name);
        interim.extend(update.marks.iter().chain(&update.bump_mark));
        let remembers = self.remembers();
        let kept = self.final_manifest.marks_mut(folder, name);
        kept.retain(|mark| remembers && mark.part != MarkedPart::Bump);
        kept.extend(update.marks);
        self.summary.without_entry += usize::from(update.lacks_entry);

        let Some(change) = update.change else {
            self.summary.unchanged += 1;
            return Ok(());
        };
        self.conflicts
            .extend(update.is_conflict.then(|| change.difference()));
        self.changes.push(change);
        self.summary.written += 1;
        Ok(())
    }

    /// Records a file of a replaced recipe as ours, so that it goes as a stale one does.
    fn add_leftover(&mut self, placed: &PlacedRecipe, name: &str) -> Result<(), OutputError> {
        let path = format!("{}/{name}", placed.folder);
        let Some(old) = disk::read(self.known.request.folder, &path)? else {
            return Ok(());
        };
        for manifest in [&mut self.known.recorded, &mut self.interim_manifest] {
            let mark = Mark::new(MarkedPart::File, &old.bytes);
            manifest.marks_mut(&placed.folder, name).insert(mark);
        }
        if !is_imported(placed, name, &old.bytes) {
            let diff = diff::between(&path, Some(&old.bytes), None);
            self.conflicts.push(Difference { path, diff });
        }
        Ok(())
    }

    /// The recorded files that their recipe no longer holds, and those of components that have vanished.
    fn stale_files(&self, placed: &[PlacedRecipe]) -> Vec<(String, String)> {
        // A file may have gone over to a recipe in a folder above or below.
        let generated: HashSet<_> = placed.iter().flat_map(PlacedRecipe::paths).collect();
        let is_replaced = |folder: &str| match placed.iter().find(|it| it.folder == folder) {
            Some(recipe) => (recipe.files.iter()).all(|file| file.role != FileRole::FlagBlock),
            None => {
                let distro = folder.split('/').next().unwrap_or_default();
                !self.remembers()
                    && self
                        .known
                        .request
                        .complete_distros
                        .iter()
                        .any(|id| id == distro)
            }
        };
        (self.known.recorded.files())
            .filter(|(folder, name)| !generated.contains(&format!("{folder}/{name}")))
            .filter(|(folder, _)| is_replaced(folder))
            .cloned()
            .collect()
    }

    fn add_stale(&mut self, folder: &str, name: &str) -> Result<(), OutputError> {
        let (root, path) = (self.known.request.folder, format!("{folder}/{name}"));
        let in_folder = |change: &&FileChange| change.path.starts_with(&format!("{folder}/"));
        let written = self.changes.iter().filter(in_folder);
        let written = written.filter_map(|it| it.new.as_deref()).collect_vec();
        let (action, old) = match disk::read(root, &path) {
            ref read if self.known.inputs.contains(&path, read) => (StaleAction::Disown, None),
            Err(OutputError::Obstacle { .. }) => (StaleAction::Disown, None),
            Err(error) => return Err(error),
            Ok(None) => (StaleAction::Remove, None),
            Ok(Some(old)) => {
                let action = self
                    .known
                    .earlier(folder, name, &old.bytes)
                    .when_stale(&written);
                (action, Some(old))
            }
        };
        if action == StaleAction::Disown || (action == StaleAction::Remove && !self.remembers()) {
            self.final_manifest.forget(folder, name);
        }
        if action != StaleAction::Remove {
            self.summary.kept.push(path);
            return Ok(());
        }
        // A file that is gone already may have left an empty folder.
        self.summary.removed += usize::from(old.is_some());
        self.changes.push(FileChange {
            path,
            old,
            ..FileChange::default()
        });
        Ok(())
    }
}

/// The manifest at `path` in the output folder, with the file that it was read from.
fn read_manifest(
    request: &OutputRequest,
    path: &str,
) -> Result<(Option<FileOnDisk>, Manifest), OutputError> {
    let stored = disk::read(request.folder, path)?;
    let parse = |it: &FileOnDisk| Manifest::parse(&it.bytes, request.folder.join(path));
    let manifest = stored.as_ref().map(parse).transpose()?;
    Ok((stored, manifest.unwrap_or_default()))
}
