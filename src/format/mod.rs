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
mod recipe;
mod rpm;
mod source;
mod view;

use std::sync::OnceLock;

use itertools::Itertools;
use tera::Context;

pub use recipe::{File, FileRole, Recipe};

use crate::catalog::{Catalog, Error, PackageFormat, Result};
use crate::parallel::in_parallel;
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
    let renderer = Renderer::new(catalog, plans.iter().map(|plan| plan.format), mode);
    renderer.compile()?;
    let rendered = in_parallel(&plans, |plan| {
        let within = |error: Error| error.within(format!("{} on {}", plan.component, plan.distro));
        renderer.render(plan).map_err(within)
    })?;
    let (mut recipes, shared): (Vec<_>, Vec<_>) = rendered.into_iter().unzip();
    recipes.extend(renderer.shared_recipes(shared.into_iter().flatten())?);
    Ok(recipes)
}

/// Renders plans one by one, from any thread.
pub struct Renderer<'a> {
    catalog: &'a Catalog,
    formats: Vec<PackageFormat>,
    mode: Mode,
    engine: OnceLock<Result<Engine>>,
}

/// What the files that a distro's recipes share are made from. Any of its plans has it.
pub struct Shared {
    without_files: Recipe,
    context: Context,
}

impl<'a> Renderer<'a> {
    /// A renderer for plans of these formats.
    pub fn new(
        catalog: &'a Catalog,
        formats: impl IntoIterator<Item = PackageFormat>,
        mode: Mode,
    ) -> Self {
        Self {
            catalog,
            formats: formats.into_iter().unique().collect(),
            mode,
            engine: OnceLock::new(),
        }
    }

    /// Compiles the templates, which the first plan would otherwise wait for.
    pub fn compile(&self) -> Result<()> {
        self.engine().map(drop)
    }

    fn engine(&self) -> Result<&Engine> {
        let load = || Engine::load(self.catalog, &self.formats);
        self.engine.get_or_init(load).as_ref().map_err(Error::clone)
    }

    /// Renders a plan that has no refusal.
    pub fn render(&self, plan: &Plan) -> Result<(Recipe, Option<Shared>)> {
        let recipe = |component, files| Recipe {
            distro: plan.distro.clone(),
            source_package: plan.source_package.clone(),
            version: plan.version.clone(),
            maintainer: plan.maintainer.clone(),
            date: plan.date.clone(),
            component,
            files,
        };
        let files = files(self.engine()?, plan, self.mode)?;
        let shares_files = plan.format == PackageFormat::Nix && self.mode == Mode::Recipe;
        let shared = shares_files.then(|| Shared {
            without_files: recipe(None, Vec::new()),
            context: nix::shared_context(plan),
        });
        Ok((recipe(Some(plan.component.clone()), files), shared))
    }

    /// Renders the shared files once for each distro.
    pub fn shared_recipes(&self, all: impl IntoIterator<Item = Shared>) -> Result<Vec<Recipe>> {
        let distro = |shared: &Shared| shared.without_files.distro.clone();
        let recipe = |shared: Shared| {
            Ok(Recipe {
                files: nix::shared_files(self.engine()?, &shared.context)?,
                ..shared.without_files
            })
        };
        all.into_iter().unique_by(distro).map(recipe).collect()
    }
}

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
