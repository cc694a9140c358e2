//! Hands each plan to its format.

use itertools::Itertools;

use super::recipe::{File, FileRole, Recipe};
use super::template::Engine;
use super::{deb, nix, presets, rpm, view};
use crate::catalog::{Catalog, PackageFormat, Result};
use crate::parallel::in_parallel;
use crate::plan::{Conventions, Plan};

/// How much of a recipe to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The whole recipe, with its patches and CMake presets.
    Recipe,
    /// Only the flags and GPU targets, for a hand-written recipe to include.
    FlagsOnly,
}

/// What the resolver needs to know of a format.
pub fn conventions(format: PackageFormat) -> &'static dyn Conventions {
    match format {
        PackageFormat::Rpm => &rpm::RpmConventions,
        PackageFormat::Deb => &deb::DebConventions,
        PackageFormat::Nix => &nix::NixConventions,
    }
}

/// Renders each plan that has no refusal, in order, and then the files that a distro's recipes share.
pub fn render(catalog: &Catalog, plans: &[Plan], mode: Mode) -> Result<Vec<Recipe>> {
    let plans = plans.iter().filter(|it| it.refusal.is_none()).collect_vec();
    let engine = Engine::load(catalog, plans.iter().map(|plan| plan.format).unique())?;
    let recipe = |plan: &Plan, component, mut files: Vec<File>| {
        // A template that has nothing to say leaves no file.
        files.retain(|file| !file.bytes.is_empty());
        Recipe {
            distro: plan.distro.clone(),
            stack_folder: plan.stack_folder(),
            source_package: plan.source_package.clone(),
            version: plan.version.clone(),
            maintainer: plan.maintainer.clone(),
            date: plan.date.clone(),
            tarballs: (plan.archives.iter())
                .map(|it| it.cut.as_ref().map_or(&it.file_name, |cut| &cut.file_name))
                .cloned()
                .collect(),
            takeover: plan.takeover.0.clone(),
            component,
            files,
        }
    };
    let mut recipes = in_parallel(&plans, |plan| match files(&engine, plan, mode) {
        Ok(files) => Ok(recipe(plan, Some(plan.component.clone()), files)),
        Err(error) => Err(error.within(format!("{} on {}", plan.component, plan.distro))),
    })?;
    let of_nix = plans.iter().filter(|it| it.format == PackageFormat::Nix);
    for plan in of_nix.unique_by(|plan| plan.stack_folder()) {
        let files = match mode {
            Mode::Recipe => nix::shared_files(&engine, plan)?,
            Mode::FlagsOnly => vec![nix::hardening_overlay(&engine, plan)?],
        };
        recipes.push(recipe(plan, None, files));
    }
    Ok(recipes)
}

fn files(engine: &Engine, plan: &Plan, mode: Mode) -> Result<Vec<File>> {
    let mut context = view::context(plan)?;
    let (whole_recipe, flag_file): (fn(_, _, _) -> _, _) = match plan.format {
        PackageFormat::Rpm => (rpm::files, "rocsmith-flags.inc"),
        PackageFormat::Deb => (deb::files, "debian/rocsmith-flags.mk"),
        PackageFormat::Nix => {
            nix::extend_context(plan, &mut context)?;
            (nix::files, "rocsmith-flags.nix")
        }
    };
    if mode == Mode::FlagsOnly {
        let template = format!("{}/flags-only.tera", plan.format);
        let mut files = vec![engine.file(&template, &context, flag_file, FileRole::FlagBlock)?];
        if plan.format == PackageFormat::Nix && plan.binaries {
            files.push(nix::hardening(engine, plan, context)?);
        }
        return Ok(files);
    }
    let mut files = whole_recipe(engine, plan, context)?;
    files.push(presets::file(engine, plan)?);
    let own_files = &plan.takeover.own_files;
    files.retain(|file| !own_files.contains_key(&file.path));
    files.extend(own_files.iter().map(|(path, bytes)| File {
        path: path.clone(),
        bytes: bytes.clone(),
        role: match bytes.starts_with(b"#!") {
            true => FileRole::Script,
            false => FileRole::Plain,
        },
    }));
    Ok(files)
}
