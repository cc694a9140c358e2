//! Prints plans as recipes.
//!
//! Templates choose nothing. `view` hands them a plan, each format's module names its files and
//! spells its paths, and `escape` keeps text from being read as code.

mod deb;
mod engine;
pub mod escape;
mod filters;
mod flags;
mod guard;
mod nix;
mod presets;
mod rpm;
mod source;
mod view;

use itertools::Itertools;
use rayon::prelude::*;
use tera::Context;

use crate::catalog::{Catalog, Error, PackageFormat, Result};
use crate::output::{File, FileRole, Recipe};
use crate::plan::Plan;
use engine::Engine;

/// How much of a recipe to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The whole recipe, with its patches and CMake presets.
    Recipe,
    /// Only the flags and GPU targets, for a hand-written recipe to include.
    FlagsOnly,
}

/// Renders each plan that has no refusal, in order, and then the files that a distro's recipes share.
pub fn render(catalog: &Catalog, plans: &[Plan], mode: Mode) -> Result<Vec<Recipe>> {
    let plans = plans.iter().filter(|plan| plan.refusal.is_none());
    let plans = plans.collect_vec();
    let formats = plans.iter().map(|plan| plan.format).unique();
    let engine = Engine::load(catalog, &formats.collect_vec())?;

    let one = |plan: &&Plan| {
        let within = |error: Error| error.within(format!("{} on {}", plan.component, plan.distro));
        let files = files(&engine, plan, mode).map_err(within)?;
        Ok(recipe(plan, Some(plan.component.clone()), files))
    };
    let mut recipes = match plans.len() {
        ..PLANS_WORTH_THREADS => plans.iter().map(one).collect::<Result<Vec<_>>>()?,
        // The search starts again in order after a fault, so that the same one is always named.
        _ => (plans.par_iter().map(one).collect::<Result<_>>())
            .or_else(|_| plans.iter().map(one).collect())?,
    };

    if mode == Mode::Recipe {
        let nix_plans = plans.iter().filter(|p| p.format == PackageFormat::Nix);
        for plan in nix_plans.unique_by(|plan| &plan.distro) {
            recipes.push(recipe(plan, None, nix::shared_files(&engine, plan)?));
        }
    }
    Ok(recipes)
}

/// Fewer plans than this are rendered before a pool of threads would have started.
const PLANS_WORTH_THREADS: usize = 8;

fn files(engine: &Engine, plan: &Plan, mode: Mode) -> Result<Vec<File>> {
    let mut context = view::context(plan)?;
    if plan.format == PackageFormat::Nix {
        nix::extend_context(plan, &mut context)?;
    }
    let mut files = match mode {
        Mode::Recipe => whole_recipe(engine, plan, context)?,
        Mode::FlagsOnly => vec![flag_block(engine, plan.format, &context)?],
    };
    // A template that has nothing to say leaves no file.
    files.retain(|file| !file.bytes.is_empty());
    Ok(files)
}

fn whole_recipe(engine: &Engine, plan: &Plan, context: Context) -> Result<Vec<File>> {
    let (mut files, patch_folder) = match plan.format {
        PackageFormat::Rpm => (rpm::files(engine, plan, context)?, ""),
        PackageFormat::Deb => (deb::files(engine, plan, context)?, "debian/patches/"),
        PackageFormat::Nix => (nix::files(engine, plan, context)?, ""),
    };
    files.extend(plan.patches.iter().map(|patch| File {
        path: [patch_folder, &patch.file_name].concat(),
        bytes: patch.bytes.clone(),
        role: FileRole::Plain,
    }));
    files.push(presets::file(engine, plan)?);
    Ok(files)
}

fn flag_block(engine: &Engine, format: PackageFormat, context: &Context) -> Result<File> {
    let path = match format {
        PackageFormat::Rpm => "rocsmith-flags.inc",
        PackageFormat::Deb => "debian/rocsmith-flags.mk",
        PackageFormat::Nix => "rocsmith-flags.nix",
    };
    let template = format!("{format}/flags-only.tera");
    engine.file(&template, context, path, FileRole::FlagBlock)
}

fn recipe(plan: &Plan, component: Option<String>, files: Vec<File>) -> Recipe {
    Recipe {
        distro: plan.distro.clone(),
        component,
        source_package: plan.source_package.clone(),
        version: plan.version.clone(),
        maintainer: plan.maintainer.clone(),
        date: plan.date.clone(),
        files,
    }
}
