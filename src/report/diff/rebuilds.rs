//! From what differs to what must be rebuilt.

use std::collections::BTreeMap;

use super::change::{Change, Class};
use super::pairs::successors;
use super::report::DiffReport;
use crate::catalog::{Catalog, PackageFormat, Result};
use crate::plan::Plan;
use crate::report::order::Causes;

/// What has changed on each distro, between two catalogs with their plans.
pub fn causes(
    (old_catalog, old): (&Catalog, &[Plan]),
    (new_catalog, new): (&Catalog, &[Plan]),
) -> Result<BTreeMap<String, Causes>> {
    let mut restyled = Vec::new();
    for format in PackageFormat::ALL {
        let old = old_catalog.templates(format.as_str())?;
        let new = new_catalog.templates(format.as_str())?;
        let is_same = (old.values().map(|it| &it.text)).eq(new.values().map(|it| &it.text));
        restyled.extend((!is_same).then_some(*format));
    }
    // No package is built from the presets.
    let recipe = |plan: &Plan| Plan {
        presets: Vec::new(),
        ..plan.clone()
    };
    let mut causes = BTreeMap::<_, Causes>::new();
    for (old, new) in successors(old, new) {
        if restyled.contains(&new.format) || old.map(recipe) != Some(recipe(new)) {
            let causes = causes.entry(new.distro.clone()).or_default();
            causes.add_recipe(old, new);
        }
    }
    Ok(causes)
}

/// Adds the recipes that are the same on both sides, and stale all the same.
pub fn add_rebuilds(report: &mut DiffReport, causes: &BTreeMap<String, Causes>, new: &[Plan]) {
    for (distro, causes) in causes {
        let plans = new.iter().filter(|plan| plan.distro == *distro);
        let mut rebuilds = causes.rebuilds(plans.clone());
        for plan in plans.filter(|plan| !causes.changed.contains(&plan.component)) {
            let reasons = rebuilds.remove(&plan.component).into_iter().flatten();
            report.add_unpaired(
                plan,
                reasons
                    .map(|it| Change::note(Class::Rebuilds, it))
                    .collect(),
            );
        }
    }
}
