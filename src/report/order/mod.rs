//! The order to build recipes in: waves, each of which needs only the waves before it.
//!
//! A recipe follows every recipe that has a package in its build root: its build needs, and what
//! those need in order to be installed. Needs of tests do not count, since recipes run no tests
//! unless asked.

mod formats;
mod graph;
mod model;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

pub use formats::{koji, matrix, mermaid, mock, text};
pub use model::{Job, JobSet, Order, OrderError};

use crate::catalog::Catalog;
use crate::plan::{self, Plan, Selection};
use graph::BuildGraph;

/// Orders the `wanted` plans and all that they need, for each distro that has any.
///
/// Of the needed components only the `managed` ones get a job; empty means all.
pub fn orders(
    catalog: &Catalog,
    selection: &Selection,
    wanted: Vec<Plan>,
    managed: &[String],
) -> Result<Vec<Order>, OrderError> {
    let by_distro = wanted.into_iter().chunk_by(|plan| plan.distro.clone());
    let order = |(distro, wanted): (String, _)| {
        let mut plans = by_component(wanted);
        let mut jobs: BTreeSet<String> = plans.keys().cloned().collect();
        add_needed(catalog, selection, &distro, &mut plans)?;
        let is_managed = |plan: &&Plan| {
            let mut stages = plan.build.stages.iter();
            managed.is_empty() || stages.any(|stage| managed.contains(&stage.component))
        };
        jobs.extend((plans.values().filter(is_managed)).map(|plan| plan.component.clone()));
        let graph = BuildGraph::new(&plans, &jobs);
        Ok(Order {
            format: plans.values().next().expect("no group is empty").format,
            waves: graph.waves(&distro)?,
            unmanaged: graph.unmanaged(),
            distro,
        })
    };
    by_distro.into_iter().map(order).collect()
}

fn by_component(plans: impl IntoIterator<Item = Plan>) -> BTreeMap<String, Plan> {
    let entry = |plan: Plan| (plan.component.clone(), plan);
    plans.into_iter().map(entry).collect()
}

/// Adds plans until each one's packages can be built and installed. No other plan is resolved, so
/// a fault in an unrelated component does not get in the way.
fn add_needed(
    catalog: &Catalog,
    selection: &Selection,
    distro: &str,
    plans: &mut BTreeMap<String, Plan>,
) -> Result<(), OrderError> {
    let mut newest = plans.keys().cloned().collect_vec();
    loop {
        let needs = newest.iter().map(|id| &plans[id]).flat_map(|plan| {
            let to_install = plan.packages.iter().flat_map(|package| &package.needs);
            plan.build_needs.iter().chain(to_install)
        });
        let builders = needs.filter_map(|need| need.built_by.as_ref());
        let missing = builders.filter(|id| !plans.contains_key(*id));
        let missing = Selection {
            components: missing.unique().cloned().collect(),
            distros: vec![distro.to_owned()],
            ..selection.clone()
        };
        if missing.components.is_empty() {
            return Ok(());
        }
        let planned = plan::resolve(catalog, &missing, crate::format::conventions)?;
        let absent = planned.absent.into_iter().next();
        newest = (planned.plans.iter().map(|plan| plan.component.clone())).collect();
        plans.extend(by_component(planned.plans));
        if let Some(id) = (missing.components.iter()).find(|id| !plans.contains_key(*id)) {
            return Err(OrderError::NoRecipe {
                distro: distro.to_owned(),
                component: id.clone(),
                reason: absent.map_or("it is `part_of` another".into(), |absent| absent.reason),
            });
        }
    }
}
