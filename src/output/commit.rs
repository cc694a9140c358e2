//! Carries out a survey, in an order that is safe to interrupt anywhere.
//!
//! Everything that needs space is written aside first, so a full disk changes nothing.
//! Then come only renames and removals: a manifest that vouches for both the old and the new
//! content, the files, and the final manifest. A new folder moves into place in one rename.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use fs_err::os::unix::fs::OpenOptionsExt;
use itertools::Itertools;
use rayon::prelude::*;

use super::disk::{Found, if_found};
use super::layout::folders_above;
use super::manifest::{self, Manifest, Part};
use super::survey::{Fate, RecipeFolder, Survey};
use super::update::Update;
use super::{Layout, Request};

/// Mirrors the part of the output folder that changes.
const STAGING: &str = ".rocsmith-staging";
/// Waits outside the staging folder, so that putting it in place can be the very last step.
const FINAL_MANIFEST: &str = ".rocsmith-manifest-final";

/// The caller holds the folder's lock. `recorded` is the parsed form of `old_text`.
pub(super) fn commit(
    survey: &Survey,
    request: &Request,
    recorded: &Manifest,
    old_text: &[u8],
) -> io::Result<()> {
    remove_leftovers(request.folder)?;
    apply(survey, request, recorded, old_text).inspect_err(|_| {
        // The first error is the one to report, and the next run tries this again.
        let _ = remove_leftovers(request.folder);
    })
}

fn remove_leftovers(root: &Path) -> io::Result<()> {
    if_found(fs_err::remove_dir_all(root.join(STAGING)))?;
    if_found(fs_err::remove_file(root.join(FINAL_MANIFEST)))?;
    Ok(())
}

fn apply(
    survey: &Survey,
    request: &Request,
    recorded: &Manifest,
    old_text: &[u8],
) -> io::Result<()> {
    let (root, staging) = (request.folder, request.folder.join(STAGING));
    let moves: BTreeSet<_> = survey
        .updates()
        .filter(|update| update.changes())
        .map(moved_part)
        .collect();
    let (ahead, after) = manifests(survey, request.layout, recorded);
    let final_text = if moves.is_empty() {
        Some(after.to_text()).filter(|text| text.as_bytes() != old_text)
    } else {
        (after != ahead).then(|| after.to_text())
    };

    if let Some(text) = &final_text {
        create(&root.join(FINAL_MANIFEST), text.as_bytes(), false)?;
    }
    if !moves.is_empty() {
        fs_err::create_dir(&staging)?;
        create(
            &staging.join(manifest::FILE_NAME),
            ahead.to_text().as_bytes(),
            false,
        )?;
        survey
            .recipes
            .par_iter()
            .try_for_each(|recipe| stage(recipe, &staging))?;
        for path in [manifest::FILE_NAME].into_iter().chain(moves) {
            fs_err::rename(staging.join(path), root.join(path))?;
        }
        fs_err::remove_dir_all(&staging)?;
    }
    survey
        .recipes
        .iter()
        .try_for_each(|recipe| remove_stale(recipe, request))?;
    if final_text.is_some() {
        fs_err::rename(root.join(FINAL_MANIFEST), root.join(manifest::FILE_NAME))?;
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
