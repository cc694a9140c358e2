//! Finds the distro, the component and the release that a recipe is for.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use lazy_regex::{regex, regex_captures};

use super::clone::PackageClone;
use super::draft::Draft;
use super::profile::PendingProject;
use crate::catalog::{Catalog, Distro, PackageFormat, Version};
use crate::existing::spec::HIDDEN;
use crate::format::conventions;
use crate::plan::{self, Choices, Selection};

/// The selection, with its one distro's format and rpm macros.
pub fn distro(
    catalog: &Catalog,
    choices: &Choices,
) -> Result<(Selection, PackageFormat, BTreeMap<String, String>)> {
    let selection = Selection::new(catalog, choices)?;
    let [id] = &selection.distros[..] else {
        bail!("say with --distro which distro the recipe is for");
    };
    let distro = catalog.distro(id)?;
    let settings = Distro::of(distro.layers.iter().map(|layer| &***layer));
    let stated = (settings.macros.iter()).map(|(name, it)| (name.to_string(), it.to_string()));
    // The macro for the distro's GPUs stays a macro, so that its list is not taken for the package's own.
    let gpus = (settings.live_targets.iter())
        .filter_map(|code| regex_captures!(r"^%\{(\w+)\}$", code))
        .map(|(code, name)| (name.to_owned(), code.replace('%', HIDDEN)));
    Ok((selection, distro.format, stated.chain(gpus).collect()))
}

/// A draft with our recipe for the same component and release.
pub fn draft<'a>(
    theirs: &'a PackageClone,
    (catalog, mut selection): (&Catalog, Selection),
    project: &PendingProject,
) -> Result<Draft<'a>> {
    let recipe = &theirs.recipe;
    selection.with_needs = false;
    selection.components.clear();
    let id = component(&recipe.name, catalog, &selection)?;
    selection.components.push(id.clone());

    // A compiler has the release in its `Release:`, or in its source's address.
    let places = ["Release", "Source0", "Source"].map(|tag| recipe.tags.get(tag));
    let places = [&*recipe.version]
        .into_iter()
        .chain(places.into_iter().flatten());
    let named = places.flat_map(|text| regex!(r"\d+\.\d+\.\d+").find_iter(text));
    let named: Vec<Version> = named.filter_map(|it| it.as_str().parse().ok()).collect();
    let known = named.iter().find(|it| catalog.release(it).is_ok());
    let around = named.first().and_then(|version| {
        let later = catalog.release_versions().find(|it| *it > version);
        Some([catalog.profile_for(version)?, later?])
    });
    let candidates = known.map(|it| vec![it]).or(around.map(Vec::from));
    let candidates = candidates.with_context(|| {
        format!(
            "its version {} is no release of ROCm that rocsmith knows; `rocsmith lock --rocm VERSION` pins a new one",
            recipe.version
        )
    })?;

    let pinned = catalog.pinned_release(&id)?.map(|it| it.version);
    let start = |release: &Version| {
        let usual = pinned.as_ref().unwrap_or(&selection.rocm);
        ensure!(
            pinned.is_none() || usual == release,
            "the recipe is at {release}, and the project pins {id} to {usual}"
        );
        let pin = (usual != release).then(|| release.clone());
        Draft::new(theirs, project.clone(), (selection.clone(), pin))
    };
    let mut draft = start(candidates[0]).or_else(|error| start(candidates.get(1).ok_or(error)?))?;
    if known.is_none() {
        let note = format!(
            "rocsmith has no profile of ROCm {}, so the recipe has the settings of {}",
            named[0], draft.plan.release
        );
        draft.report.notes.push(note);
    }
    Ok(draft)
}

fn component(name: &str, catalog: &Catalog, all: &Selection) -> Result<String> {
    let plain = name.strip_suffix(all.suffix.as_deref().unwrap_or_default());
    let unknown = match catalog.component_id(plain.unwrap_or(name)) {
        Ok(id) => {
            // The name may be an alias of one of the recipe's later stages.
            let one = Selection {
                components: vec![id.to_owned()],
                ..all.clone()
            };
            let plans = plan::resolve(catalog, &one, conventions)
                .into_iter()
                .flat_map(|it| it.plans);
            let main = plans.filter(|it| it.source_package == name).last();
            return Ok(main.map_or(id.to_owned(), |it| it.component));
        }
        Err(unknown) => unknown,
    };
    let plans = plan::resolve(catalog, all, conventions)?.plans.into_iter();
    match plans.filter(|it| it.source_package == name).at_most_one() {
        Ok(Some(plan)) => Ok(plan.component),
        _ if name.ends_with(|c: char| c.is_ascii_digit()) => {
            bail!("{unknown}\n  a package of a parallel stack needs --suffix")
        }
        _ => bail!(
            "{unknown}\n  to import another package, first add it as a component with a `kind`, as the manual's page on the project file shows"
        ),
    }
}
