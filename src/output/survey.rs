//! Compares the output folder with the recipes, and changes no file in it.

use bstr::ByteSlice;
use foldhash::HashSet;
use itertools::Itertools;

use super::disk::{Folder, Found, Reader};
use super::history::{Entry, Spec};
use super::layout::Placed;
use super::manifest::{Files, Manifest, Mark, Marks, Part};
use super::update::{self, Earlier, Update};
use super::{Difference, Error, Layout, Request, Summary, commit, diff};
use crate::format::{FileRole, Recipe};

/// Everything that a run has to do.
pub(super) struct Survey {
    pub recipes: Vec<RecipeFolder>,
}

/// The folder of one recipe, which may be one that has vanished.
#[derive(Default)]
pub(super) struct RecipeFolder {
    /// Relative to the output folder.
    pub path: String,
    pub files: Vec<Generated>,
    pub stale: Vec<Stale>,
    /// In a check, of each file that would change. Else of each that must not be overwritten.
    differences: Vec<Difference>,
    /// How many specs could not take the bump's entry.
    without_entry: usize,
}

/// What a run that writes knows of a generated file.
pub(super) struct Generated {
    /// Relative to the recipe's folder.
    pub path: String,
    /// If it changes, the path that is renamed into place, from the output folder.
    pub moved: Option<String>,
    pub marks: Vec<Mark>,
    pub bump_mark: Option<Mark>,
}

/// A file in the manifest that no recipe holds any more.
pub(super) struct Stale {
    /// Relative to the output folder.
    pub path: String,
    pub fate: Fate,
}

pub(super) enum Fate {
    AlreadyGone,
    /// Wholly ours, with this content.
    Remove(Vec<u8>),
    /// Ours but for its history. It stays, and so does our record of it.
    KeepHistory,
    /// Edited. It is the packager's from now on.
    Disown,
}

pub(super) struct Surveyor<'a> {
    pub request: &'a Request<'a>,
    pub state: Folder,
    pub bump: Option<Entry>,
    pub manifest: Manifest,
}

static NO_MARKS: Marks = Marks::new();
static NO_FILES: Files = Files::new();

impl Survey {
    pub fn files(&self) -> impl Iterator<Item = &Generated> {
        self.recipes.iter().flat_map(|recipe| &recipe.files)
    }

    fn stale(&self) -> impl Iterator<Item = &Stale> {
        self.recipes.iter().flat_map(|recipe| &recipe.stale)
    }

    pub fn differences(&self) -> impl Iterator<Item = &Difference> {
        self.recipes.iter().flat_map(|recipe| &recipe.differences)
    }

    pub fn removals(&self) -> impl Iterator<Item = Difference> {
        self.stale().filter_map(|Stale { path, fate }| match fate {
            Fate::Remove(bytes) => Some(Difference {
                path: path.clone(),
                diff: diff::between(path, Some(bytes), None),
            }),
            _ => None,
        })
    }

    pub fn summary(&self) -> Summary {
        let written = self.files().filter(|file| file.moved.is_some()).count();
        let mut summary = Summary {
            written,
            unchanged: self.files().count() - written,
            without_entry: self.recipes.iter().map(|it| it.without_entry).sum(),
            ..Summary::default()
        };
        for stale in self.stale() {
            match stale.fate {
                Fate::AlreadyGone => {}
                Fate::Remove(_) => summary.removed += 1,
                Fate::KeepHistory | Fate::Disown => summary.kept.push(stale.path.clone()),
            }
        }
        summary
    }
}

impl Surveyor<'_> {
    fn reader(&self) -> Reader<'_> {
        Reader::new(self.request.folder, self.state)
    }

    fn recorded(&self, folder: &str) -> &Files {
        self.manifest.folders.get(folder).unwrap_or(&NO_FILES)
    }

    /// Surveys one recipe and, unless this is a check, has its changed files written aside.
    pub fn recipe(&self, recipe: &Recipe, placed: &Placed) -> Result<RecipeFolder, Error> {
        if let Some(name) = &placed.unsafe_name {
            return Err(Error::UnsafeName(name.clone()));
        }
        let (updates, conflicts) = self.updates(recipe, placed)?;
        let mut folder = RecipeFolder {
            path: placed.folder.clone(),
            ..RecipeFolder::default()
        };
        let joins = |update: &Update| update.file.role == FileRole::FlagBlock;
        if !updates.iter().any(joins) {
            folder.stale = self.stale(&placed.folder, &placed.paths, &updates)?;
        }
        let changed = updates.iter().filter(|update| update.changes());
        if self.request.only_check {
            folder.differences = changed.map(Update::difference).collect();
            return Ok(folder);
        }
        if !conflicts.is_empty() {
            folder.differences = conflicts;
            return Ok(folder);
        }
        commit::write_aside(&changed.collect_vec(), self.request.folder)?;
        for update in &updates {
            folder.without_entry += usize::from(self.bump.is_some() && update.has_autochangelog());
            folder.files.push(Generated {
                path: update.file.path.clone(),
                moved: (update.changes()).then(|| update.path[..update.moved_length()].to_owned()),
                marks: update.marks().collect(),
                bump_mark: self.bump.as_ref().and_then(|bump| update.bump_mark(bump)),
            });
        }
        Ok(folder)
    }

    /// The update of each file, and those that would destroy something which is not ours.
    fn updates<'a>(
        &self,
        recipe: &'a Recipe,
        placed: &'a Placed,
    ) -> Result<(Vec<Update<'a>>, Vec<Difference>), Error> {
        let (request, recorded) = (self.request, self.recorded(&placed.folder));
        let mut reader = self.reader();
        let (mut updates, mut conflicts) = (Vec::new(), Vec::new());
        for (path, file) in placed.paths.iter().zip(request.layout.files(recipe)) {
            let found = reader.read(path)?;
            let marks = recorded.get(&file.path).unwrap_or(&NO_MARKS);
            let in_place = found.bytes().map(|bytes| Earlier { bytes, marks });
            let renamed = match (in_place, file.role) {
                (None, FileRole::RpmSpec) => self.spec_under_old_name(placed)?,
                _ => None,
            };
            let renamed = (renamed.as_ref()).map(|(bytes, marks)| Earlier { bytes, marks });
            let wanted = update::wanted(file, recipe, in_place.or(renamed), self.bump.as_ref());
            let wanted = wanted.map_err(|problem| Error::History {
                path: request.folder.join(path),
                problem,
            })?;
            let is_refused = !(request.force || request.only_check)
                && in_place.is_some_and(|old| update::conflicts(file, old));
            let update = Update {
                path,
                file,
                found,
                wanted,
            };
            conflicts.extend(is_refused.then(|| update.difference()));
            updates.push(update);
        }
        Ok((updates, conflicts))
    }

    /// Adds the recorded folders of components that a complete distro no longer has.
    pub fn complete(
        &self,
        mut recipes: Vec<RecipeFolder>,
        generated: &HashSet<&str>,
        complete_distros: &[String],
    ) -> Result<Survey, Error> {
        let present: HashSet<_> = recipes.iter().map(|it| it.path.as_str()).collect();
        let has_vanished = |folder: &&String| {
            let distro = folder.split('/').next().unwrap_or_default();
            self.request.layout == Layout::Tree
                && !present.contains(folder.as_str())
                && complete_distros.iter().any(|id| id == distro)
        };
        let vanished = self.manifest.folders.keys().filter(has_vanished);
        for folder in vanished.collect_vec() {
            recipes.push(RecipeFolder {
                path: folder.clone(),
                stale: self.stale(folder, &[], &[])?,
                ..RecipeFolder::default()
            });
        }
        // A file may have gone over to a recipe in a folder above or below.
        for recipe in &mut recipes {
            recipe.stale.retain(|it| !generated.contains(&*it.path));
        }
        Ok(Survey { recipes })
    }

    fn no_longer_generated(
        &self,
        folder: &str,
        generated: &[String],
    ) -> impl Iterator<Item = (String, &Marks)> {
        (self.recorded(folder).iter())
            .map(move |(path, marks)| ([folder, "/", path].concat(), marks))
            .filter(|(path, _)| !generated.contains(path))
    }

    /// When a source package is renamed, its history moves to the new spec.
    fn spec_under_old_name(&self, placed: &Placed) -> Result<Option<(Vec<u8>, &Marks)>, Error> {
        for (path, marks) in self.no_longer_generated(&placed.folder, &placed.paths) {
            if marks.iter().any(|mark| mark.part == Part::Body)
                && let Found::File { bytes, .. } = self.reader().read(&path)?
            {
                return Ok(Some((bytes, marks)));
            }
        }
        Ok(None)
    }

    fn stale(
        &self,
        folder: &str,
        generated: &[String],
        updates: &[Update],
    ) -> Result<Vec<Stale>, Error> {
        let mut reader = self.reader();
        let judge = |(path, marks): (String, _)| {
            let fate = match reader.read(&path) {
                Ok(Found::Nothing { .. }) => Fate::AlreadyGone,
                Ok(Found::File { bytes, .. }) => fate(bytes, marks, updates),
                Err(Error::Obstacle { .. }) => Fate::Disown,
                Err(error) => return Err(error),
            };
            Ok(Stale { path, fate })
        };
        let paths = self.no_longer_generated(folder, generated);
        paths.map(judge).collect()
    }
}

fn fate(bytes: Vec<u8>, marks: &Marks, updates: &[Update]) -> Fate {
    let old = Earlier {
        bytes: &bytes,
        marks,
    };
    if old.has(Part::File, &bytes) {
        return Fate::Remove(bytes);
    }
    let spec = Spec::split(&bytes);
    if !old.has(Part::Body, &spec.body()) {
        return Fate::Disown;
    }
    let took_history = |update: &Update| {
        update.file.role == FileRole::RpmSpec && update.wanted.contains_str(spec.entries())
    };
    if old.has(Part::History, &spec.history()) || updates.iter().any(took_history) {
        return Fate::Remove(bytes);
    }
    Fate::KeepHistory
}
