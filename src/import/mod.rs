//! Turns a hand-written recipe into the YAML that makes ours keep what it has.
//!
//! 1. `clone` reads their recipe, and `identify` finds its component and release.
//! 2. Each step holds one part of it against our recipe, and adds the difference to the `draft`, which then
//!    generates ours anew. A step whose YAML is refused is taken back, and reported.
//! 3. What the last recipe still lacks is reported too.

mod clone;
mod debian;
mod draft;
mod files;
mod flags;
mod identify;
mod options;
mod patches;
mod profile;
mod prose;
mod relations;
mod rpm;
mod switches;

use std::path::Path;

use anyhow::Result;

pub use draft::ImportReport;
pub use profile::PendingProject;

use crate::catalog::PackageFormat;
use crate::plan::Choices;
use clone::PackageClone;

/// Imports the recipe at `path`, and adds the files that this takes to `project`.
pub fn import(
    path: &Path,
    choices: &Choices,
    project: &mut PendingProject,
) -> Result<ImportReport> {
    let catalog = project.catalog()?;
    let (selection, format, macros) = identify::distro(&catalog, choices)?;
    let mut theirs = PackageClone::read(path, format, &macros)?;
    let prefix = identify::draft(&theirs, (&catalog, selection.clone()), project)?
        .plan
        .prefix;
    theirs.recipe.install_under(prefix.as_deref());
    let mut draft = identify::draft(&theirs, (&catalog, selection), project)?;

    draft.step("its package names and version", files::names)?;
    match format {
        PackageFormat::Rpm => rpm::carry(&mut draft)?,
        _ => debian::carry(&mut draft)?,
    }
    draft.step("the files that it leaves out", files::withdraw)?;
    draft.step("its file lists", files::lists)?;
    draft.step("its summary and description", prose::of_source)?;
    draft.step("the descriptions of its packages", prose::of_packages)?;
    draft.step("its home page", prose::homepage)?;
    draft.step("its dependencies and other tags", relations::carry)?;

    let mut lost = theirs.recipe.missing_from(&draft.ours);
    if draft.plan.version != theirs.recipe.version {
        let (old, new) = (&theirs.recipe.version, &draft.plan.version);
        lost.push(format!("the version {old}, which becomes {new}"));
    }
    for ours in &draft.ours.packages {
        let Some(package) = theirs.recipe.package(&ours.name) else {
            let note = format!("the recipe also builds {}", ours.name);
            draft.report.notes.push(note);
            continue;
        };
        let files = package.files_missing_from(ours).map(|it| &it.code);
        lost.extend(files.map(|it| format!("{it} in {}", package.name)));
    }
    draft.report.lost.extend(lost);
    let report;
    (*project, report) = draft.finish()?;
    Ok(report)
}
