//! The order to build recipes in: waves, each of which needs only the waves before it.
//!
//! A recipe follows every recipe that has a package in its build root: its build needs, and what
//! those need in order to be installed. Needs of tests do not count, since recipes run no tests
//! unless asked.

mod formats;
mod graph;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

pub use formats::{koji, matrix, mermaid, mock, text};

use crate::catalog::{self, Catalog, PackageFormat};
use crate::plan::{self, Plan, Selection};
use graph::Graph;

/// Why there is no order, or none in the format that was asked for.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A plan could not be resolved.
    #[error(transparent)]
    Catalog(#[from] catalog::Error),
    /// Recipes need each other.
    #[error(
        "the build needs on {distro} form a cycle: {}\n  {}\n  help: remove one of these needs by setting it to null in the component's `needs`",
        components.join(" -> "),
        steps.join("\n  ")
    )]
    Cycle {
        /// The distro.
        distro: String,
        /// The components, with the first one again at the end.
        components: Vec<String>,
        /// The packages behind each step.
        steps: Vec<String>,
    },
    /// A package is needed that nothing builds or supplies.
    #[error("{component} is needed on {distro}, but has no recipe: {reason}")]
    NoRecipe {
        /// The distro.
        distro: String,
        /// The needed component.
        component: String,
        /// Why it has no recipe.
        reason: String,
    },
    /// A chain build takes the specs of one distro.
    #[error("a chain build is for one distro with RPM recipes; choose it with --distro")]
    NotOneRpmDistro,
    /// Koji could not use the address.
    #[error(
        "{0:?} is not one word with `://` and `@package@`, such as git+https://HOST/rpms/@package@.git#BRANCH"
    )]
    BadAddress(String),
    /// Koji refuses a chain with no `:` in it.
    #[error("there is only one wave, which Koji's chain-build refuses; use `koji build`")]
    OneWave,
}

/// The build order on one distro.
#[derive(Debug, Serialize)]
pub struct Order {
    /// The distro's id.
    pub distro: String,
    /// Its recipe format.
    pub format: PackageFormat,
    /// The waves. The jobs of one can run in parallel.
    pub waves: Vec<Vec<Job>>,
    /// Needed components that the project does not manage, whose packages must exist already.
    pub unmanaged: Vec<String>,
}

/// The build of one recipe.
#[derive(Debug, Serialize)]
pub struct Job {
    /// The main component, which names the recipe's folder.
    pub component: String,
    /// The distro's name for the source package.
    pub source_package: String,
    /// The package's version.
    pub version: String,
    /// Every job that must be done first, however indirectly.
    pub needs: BTreeSet<String>,
    /// Those of `needs` that no other of them needs.
    pub after: Vec<String>,
    /// Why `generate` writes no recipe for it.
    pub refusal: Option<String>,
}

/// Orders the `wanted` plans and all that they need, for each distro that has any.
///
/// Of the needed components only the `managed` ones get a job; empty means all.
pub fn orders(
    catalog: &Catalog,
    selection: &Selection,
    wanted: Vec<Plan>,
    managed: &[String],
) -> Result<Vec<Order>, Error> {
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
        let graph = Graph::new(&plans, &jobs);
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
) -> Result<(), Error> {
    loop {
        let needs = plans.values().flat_map(|plan| {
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
        let planned = plan::resolve(catalog, &missing)?;
        let absent = planned.absent.into_iter().next();
        plans.extend(by_component(planned.plans));
        if let Some(id) = (missing.components.iter()).find(|id| !plans.contains_key(*id)) {
            return Err(Error::NoRecipe {
                distro: distro.to_owned(),
                component: id.clone(),
                reason: absent.map_or("it is `part_of` another".into(), |absent| absent.reason),
            });
        }
    }
}
