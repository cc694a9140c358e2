//! Compares one generated file with what is in its place.

use super::diff::{self, Difference};
use super::disk::{self, FileOnDisk};
use super::error::OutputError;
use super::history::{HistoryError, NewEntry};
use super::inputs::ProjectInputs;
use super::layout::PlacedRecipe;
use super::manifest::{Manifest, Mark};
use super::request::OutputRequest;
use super::takeover::Replacement;
use super::update::{self, EarlierFile};
use crate::format::{File, FileRole};

/// A file to write or to remove.
#[derive(Default)]
pub struct FileChange {
    /// Relative to the output folder.
    pub path: String,
    pub old: Option<FileOnDisk>,
    pub new: Option<Vec<u8>>,
    pub is_script: bool,
    /// It holds the packager's history, which no run could bring back.
    pub is_irreplaceable: bool,
}

impl FileChange {
    pub fn old_bytes(&self) -> Option<&[u8]> {
        self.old.as_ref().map(|old| old.bytes.as_slice())
    }

    fn cannot_run(&self) -> bool {
        self.is_script && self.old.as_ref().is_some_and(|old| !old.is_executable())
    }

    pub fn changes_anything(&self) -> bool {
        self.old_bytes() != self.new.as_deref() || self.cannot_run()
    }

    pub fn difference(&self) -> Difference {
        let mode = self.cannot_run().then(|| diff::made_executable(&self.path));
        let content = diff::between(&self.path, self.old_bytes(), self.new.as_deref());
        Difference {
            path: self.path.clone(),
            diff: mode.unwrap_or_default() + &content,
        }
    }
}

/// What becomes of a generated file.
pub enum Examination {
    /// One of the project's own files is there, with the same content.
    Input,
    /// The history of the file at this path cannot be carried over.
    Stuck(String, HistoryError),
    /// It is ours to write.
    Ours(Box<Update>),
}

pub struct Update {
    /// `None` if the file is up to date.
    pub change: Option<FileChange>,
    /// Whether the change would destroy something that is not ours.
    pub is_conflict: bool,
    pub replaced: Replacement,
    pub marks: Vec<Mark>,
    pub bump_mark: Option<Mark>,
    /// Whether a bump adds no entry, since the spec takes them from commit messages.
    pub lacks_entry: bool,
}

/// What a run knows of the output folder before it looks at the files.
pub struct Examiner<'a> {
    pub request: &'a OutputRequest<'a>,
    pub inputs: ProjectInputs,
    pub bump: Option<NewEntry>,
    pub recorded: Manifest,
}

impl Examiner<'_> {
    pub fn earlier<'b>(&self, folder: &str, name: &str, bytes: &'b [u8]) -> EarlierFile<'b> {
        let marks = self.recorded.marks(folder, name);
        EarlierFile { bytes, marks }
    }

    pub fn examine(&self, placed: &PlacedRecipe, file: &File) -> Result<Examination, OutputError> {
        let (folder, name) = (&placed.folder, &file.path);
        let path = format!("{folder}/{name}");
        let full_path = self.request.folder.join(&path);
        let old = disk::read(self.request.folder, &path);
        if self.inputs.contains(&path, &old) {
            return match fs_err::read(&full_path).is_ok_and(|bytes| bytes == file.bytes) {
                true => Ok(Examination::Input),
                false => Err(OutputError::OnInput(full_path)),
            };
        }

        let old = old?;
        let renamed = match (&old, file.role) {
            (None, FileRole::RpmSpec) => self.spec_under_old_name(folder, name)?,
            _ => None,
        };
        let in_place = (old.as_ref()).map(|old| self.earlier(folder, name, &old.bytes));
        let renamed = (renamed.as_ref()).map(|(name, old)| self.earlier(folder, name, &old.bytes));
        let foreign = (in_place.as_ref())
            .filter(|old| old.bytes != file.bytes && update::conflicts(file, old));
        let is_conflict = foreign.is_some_and(|old| !is_imported(placed, name, old.bytes));
        let carry = || {
            let place = self.request.folder.join(folder);
            let replaced =
                foreign.map(|old| Replacement::of(placed.recipe, (file, old.bytes), &place));
            let replaced = replaced.transpose()?.flatten().unwrap_or_default();
            let history = (replaced.history.as_ref()).map(|it| self.earlier(folder, name, it));
            let earlier = history.as_ref().or(in_place.as_ref()).or(renamed.as_ref());
            let wanted = update::wanted(file, placed.recipe, earlier, self.bump.as_ref())?;
            Ok((wanted, replaced))
        };
        let (wanted, replaced) = match carry() {
            Ok(carried) => carried,
            Err(error) => return Ok(Examination::Stuck(full_path.display().to_string(), error)),
        };

        let bump = self.bump.as_ref().filter(|_| update::has_history(file));
        Ok(Examination::Ours(Box::new(Update {
            marks: update::marks(file, &wanted),
            bump_mark: bump.map(|bump| update::bump_mark(bump, &wanted)),
            lacks_entry: bump.is_some() && update::has_autochangelog(file, &wanted),
            change: Some(FileChange {
                path,
                old,
                is_irreplaceable: wanted != file.bytes,
                new: Some(wanted),
                is_script: file.role == FileRole::Script,
            })
            .filter(FileChange::changes_anything),
            is_conflict,
            replaced,
        })))
    }

    /// When a source package is renamed, its history moves to the new spec.
    fn spec_under_old_name(
        &self,
        folder: &str,
        new_name: &str,
    ) -> Result<Option<(String, FileOnDisk)>, OutputError> {
        let specs = self.recorded.specs_in(folder);
        for name in specs.filter(|name| *name != new_name) {
            if let Some(spec) = disk::read(self.request.folder, &format!("{folder}/{name}"))? {
                return Ok(Some((name.to_owned(), spec)));
            }
        }
        Ok(None)
    }
}

/// Whether `import` read the file with this content.
pub fn is_imported(placed: &PlacedRecipe, name: &str, bytes: &[u8]) -> bool {
    let imported = placed.recipe.takeover.imported.get(name);
    imported.is_some_and(|hash| *hash == update::imported_hash(name, bytes))
}
