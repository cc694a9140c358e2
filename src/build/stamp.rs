//! Tells which packages are current, by a hash of all that goes into each.

use std::collections::HashMap;
use std::io;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::request::BuildRequest;
use crate::catalog::Linkage;
use crate::format::{FileRole, Recipe};
use crate::plan::Plan;
use crate::report::order::{Job, Order, RecipeSet};

/// The file beside a package's products that holds its stamp.
pub const STAMP_FILE: &str = "stamp";

/// One package of the order.
pub struct Task<'a> {
    /// Its wave.
    pub wave: usize,
    /// Its place in the order.
    pub job: &'a Job,
    /// Its plan.
    pub plan: &'a Plan,
    /// The hash of its recipe, its sources, the code that is compiled in, and the sonames that it links.
    pub stamp: String,
    /// Whether it was built with that stamp.
    pub is_current: bool,
}

/// The tasks of `order`. They follow the same rules as `order --affected-by`.
pub fn tasks<'a>(
    request: &BuildRequest,
    (stack, order): (&'a RecipeSet, &'a Order),
    recipes: &[Recipe],
) -> io::Result<Vec<Task<'a>>> {
    let (mut stamps, mut tasks) = (HashMap::<_, String>::new(), Vec::new());
    for (wave, job) in order.jobs() {
        let (id, options) = (&job.component, &request.options);
        let (plan, mut hasher) = (&stack.plans[id], Sha256::new());
        let mut add = |bytes: &[u8]| hasher.update(Sha256::digest(bytes));
        add(options.into.as_deref().unwrap_or_default().as_bytes());
        add(options.chroot.as_deref().unwrap_or_default().as_bytes());
        for archive in &plan.archives {
            add(archive.sha256.as_deref().unwrap_or_default().as_bytes());
        }

        // The folder has the packager's changelog and own files, but a dry run has not updated it.
        let recipe = recipes
            .iter()
            .filter(|it| it.component.as_ref() == Some(id));
        let (presets, files): (Vec<_>, Vec<_>) =
            (recipe.flat_map(|it| &it.files)).partition(|it| it.role == FileRole::Presets);
        files.iter().for_each(|file| add(&file.bytes));
        let folder = request.recipes.join(id);
        for entry in WalkDir::new(&folder)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            let name = entry.path().strip_prefix(&folder).unwrap_or(entry.path());
            if entry.file_type().is_file() && presets.iter().all(|it| *name != *it.path) {
                add(name.as_os_str().as_encoded_bytes());
                add(&fs_err::read(entry.path())?);
            }
        }

        for it in plan
            .ingredients
            .iter()
            .filter(|_| request.builder.is_some())
        {
            let Some(provider) = it.built_by.as_ref().and_then(|id| stack.plans.get(id)) else {
                continue;
            };
            match it.linkage {
                Linkage::SharedLibrary => provider
                    .sonames(&it.id)
                    .iter()
                    .for_each(|it| add(it.as_bytes())),
                _ => add(stamps
                    .get(&provider.component)
                    .map_or(b"", |it| it.as_bytes())),
            }
        }
        let stamp = hex::encode(hasher.finalize());
        let recorded = fs_err::read_to_string(request.products(id).join(STAMP_FILE));
        let is_current = recorded.is_ok_and(|it| it.trim() == stamp);
        stamps.insert(id, stamp.clone());
        tasks.push(Task {
            wave,
            job,
            plan,
            stamp,
            is_current,
        });
    }
    Ok(tasks)
}
