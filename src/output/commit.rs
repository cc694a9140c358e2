//! Carries out a survey, in an order that is safe to interrupt anywhere.
//!
//! Everything that needs space goes to a staging folder first, so a full disk changes nothing.
//! Then come only renames and removals: a manifest that vouches for both the old and the new
//! content, the files, and the final manifest. A new folder moves into place in one rename.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fs_err::os::unix::fs::OpenOptionsExt;
use itertools::Itertools;
use rayon::prelude::*;

use super::disk::{Found, if_found};
use super::layout::folders_above;
use super::manifest::{self, Manifest, Part};
use super::survey::{Fate, RecipeFolder, Survey};
use super::update::Update;
use super::{Layout, Request};

const STAGING: &str = ".rocsmith-staging";
const MANIFEST_AHEAD: &str = ".rocsmith-manifest-ahead";

/// The staging folder. It mirrors the output folder, and goes away with all that is left in it.
struct Staging(PathBuf);

impl Drop for Staging {
    fn drop(&mut self) {
        // Whatever cannot be removed now, the next run removes or reports.
        let _ = fs_err::remove_dir_all(&self.0);
    }
}

/// The caller holds the folder's lock. `recorded` is the parsed form of `old_text`.
pub(super) fn commit(
    survey: &Survey,
    request: &Request,
    recorded: &Manifest,
    old_text: &[u8],
) -> io::Result<()> {
    let root = request.folder;
    if_found(fs_err::remove_dir_all(root.join(STAGING)))?;
    let (ahead, after) = manifests(survey, request.layout, recorded);
    let moves: BTreeSet<_> = survey
        .updates()
        .filter(|update| update.changes())
        .map(moved_part)
        .collect();
    let ahead = (!moves.is_empty() && ahead != after).then(|| ahead.to_text());
    let after = after.to_text();
    if moves.is_empty() && after.as_bytes() == old_text {
        return survey
            .recipes
            .iter()
            .try_for_each(|recipe| remove_stale(recipe, request));
    }

    fs_err::create_dir(root.join(STAGING))?;
    let staging = Staging(root.join(STAGING));
    survey
        .recipes
        .par_iter()
        .try_for_each(|recipe| stage(recipe, &staging.0))?;
    create(
        &staging.0.join(manifest::FILE_NAME),
        after.as_bytes(),
        false,
    )?;
    if let Some(ahead) = &ahead {
        create(&staging.0.join(MANIFEST_AHEAD), ahead.as_bytes(), false)?;
    }

    let install = |from: &str, to: &str| fs_err::rename(staging.0.join(from), root.join(to));
    // Where the two manifests are the same, one write serves for both.
    let final_goes_first = ahead.is_none() && !moves.is_empty();
    if final_goes_first {
        install(manifest::FILE_NAME, manifest::FILE_NAME)?;
    } else if ahead.is_some() {
        install(MANIFEST_AHEAD, manifest::FILE_NAME)?;
    }
    moves.into_iter().try_for_each(|path| install(path, path))?;
    survey
        .recipes
        .iter()
        .try_for_each(|recipe| remove_stale(recipe, request))?;
    if !final_goes_first {
        install(manifest::FILE_NAME, manifest::FILE_NAME)?;
    }
    Ok(())
}

/// The manifest that holds during the change, and the one that holds after it.
fn manifests<'a>(
    survey: &'a Survey,
    layout: Layout,
    recorded: &Manifest<'a>,
) -> (Manifest<'a>, Manifest<'a>) {
    let new_marks: Vec<Vec<_>> = (survey.recipes.par_iter())
        .map(|recipe| recipe.updates.iter().map(Update::marks).collect())
        .collect();
    // A clone changes branch and discards work behind the manifest's back, so earlier content stays ours.
    let remember = layout == Layout::DistGit;
    let (mut ahead, mut after) = (recorded.clone(), recorded.clone());
    for (recipe, marks) in survey.recipes.iter().zip(new_marks) {
        let folder = recipe.path.as_str();
        for (update, marks) in recipe.updates.iter().zip(marks) {
            let (path, marks) = (update.file.path.as_str(), marks.collect_vec());
            let bumped = survey.bump.as_ref().and_then(|bump| update.bump_mark(bump));
            ahead.add(folder, path, marks.iter().copied().chain(bumped));
            let kept = after.marks_mut(folder, path);
            kept.retain(|mark| remember && mark.part != Part::Bump);
            kept.extend(marks);
        }
        for stale in &recipe.stale {
            match stale.fate {
                Fate::KeepHistory => {}
                Fate::AlreadyGone | Fate::Remove(_) if remember => {}
                _ => after.forget(folder, &stale.path[folder.len() + 1..]),
            }
        }
    }
    (ahead, after)
}

/// What has to be renamed to bring a file into place: itself, or its outermost new folder.
fn moved_part<'a>(update: &'a Update) -> &'a str {
    match update.found {
        Found::File { .. } => &update.path,
        Found::Nothing { missing } => &update.path[..missing],
    }
}

fn stage(recipe: &RecipeFolder, staging: &Path) -> io::Result<()> {
    let changed = recipe
        .updates
        .iter()
        .filter(|update| update.changes())
        .collect_vec();
    let folders: BTreeSet<_> = changed
        .iter()
        .filter_map(|update| folders_above(&update.path).next_back())
        .collect();
    for folder in folders {
        fs_err::create_dir_all(staging.join(folder))?;
    }
    changed.iter().try_for_each(|update| {
        create(
            &staging.join(&update.path),
            &update.wanted,
            update.is_script(),
        )
    })
}

fn create(path: &Path, bytes: &[u8], executable: bool) -> io::Result<()> {
    let mode = if executable { 0o777 } else { 0o666 };
    fs_err::OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(mode)
        .open(path)?
        .write_all(bytes)
}

fn remove_stale(recipe: &RecipeFolder, request: &Request) -> io::Result<()> {
    for stale in &recipe.stale {
        match stale.fate {
            Fate::Remove(_) => fs_err::remove_file(request.folder.join(&stale.path))?,
            Fate::AlreadyGone => {}
            Fate::KeepHistory | Fate::Disown => continue,
        }
        for folder in folders_above(&stale.path).rev() {
            let is_clone = request.layout == Layout::DistGit && folder == recipe.path;
            // Removing fails as soon as a folder still holds something, which is where to stop.
            if is_clone || if_found(fs_err::remove_dir(request.folder.join(folder))).is_err() {
                break;
            }
        }
    }
    Ok(())
}
