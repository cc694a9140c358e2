//! What it takes to replace a recipe that rocsmith did not write.

use std::path::Path;

use super::disk::if_found;
use super::history::{self, HistoryError, SplitSpec};
use crate::existing::{debian, is_generated, spec};
use crate::format::{File, FileRole, Recipe};

/// The file that says which packages a recipe has, other than a spec.
const CONTROL: &str = "debian/control";

/// A hand-written recipe, held against the generated one.
#[derive(Default)]
pub struct Replacement {
    /// The packages, patches and Provides that only the old one has.
    pub vanishing: Vec<String>,
    /// For a spec, its history with rpm's conditions and macros decided.
    pub history: Option<Vec<u8>>,
    /// Its files that the new recipe lacks, and that debhelper or dpkg would still act on.
    pub leftovers: Vec<String>,
}

impl Replacement {
    /// `None` unless `file` is its recipe's main file, and someone else wrote the `old` one in `folder`.
    pub fn of(
        recipe: &Recipe,
        (file, old): (&File, &[u8]),
        folder: &Path,
    ) -> Result<Option<Self>, HistoryError> {
        if old.trim_ascii().is_empty() || is_generated(old) && !SplitSpec::of(old).repeats_a_tag() {
            return Ok(None);
        }
        let unsure = |error: anyhow::Error| HistoryError::Unsure(format!("{error:#}"));
        if file.role != FileRole::RpmSpec {
            let found = (file.path == CONTROL).then(|| Self::of_debian(recipe, folder));
            return found.transpose().map_err(unsure);
        }
        history::require_plain_changelog(old)?;
        let read = |bytes| spec::read(bytes, folder, &recipe.takeover.macros).map_err(unsure);
        let (theirs, ours) = (read(old)?, read(&file.bytes)?);
        Ok(Some(Self {
            vanishing: theirs.missing_from(&ours),
            history: Some(history::plain_history(old, [&theirs, &ours])?),
            ..Self::default()
        }))
    }

    fn of_debian(recipe: &Recipe, folder: &Path) -> anyhow::Result<Self> {
        let theirs = debian::read(&|path| if_found(fs_err::read(folder.join(path))))?;
        let ours = debian::read(&|path| Ok(recipe.bytes_of(path).map(<[u8]>::to_vec)))?;
        let mut paths = vec!["debian/patches/series".to_owned()];
        for entry in fs_err::read_dir(folder.join("debian"))? {
            paths.push(format!("debian/{}", entry?.file_name().display()));
        }
        // A package that a hook adds gets its files from the packager's own list.
        let is_for_a_hook = |path: &str| {
            let mut packages = ours.packages.iter();
            packages.any(|it| path == format!("debian/{}.install", it.name))
        };
        paths.retain(|path| {
            debian::is_superseded(path) && recipe.bytes_of(path).is_none() && !is_for_a_hook(path)
        });
        paths.sort();
        Ok(Self {
            vanishing: theirs.missing_from(&ours),
            leftovers: paths,
            ..Self::default()
        })
    }
}
