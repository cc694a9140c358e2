//! The order to build recipes in: waves, each of which needs only the waves before it.
//!
//! A recipe follows every recipe that has a package in its build root: its build needs, and what
//! those need in order to be installed. Needs of tests do not count, since recipes run no tests
//! unless asked.

mod formats;
mod graph;
mod model;
mod rebuilds;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

pub use formats::{koji, matrix, mermaid, mock, reasons, text};
pub use model::{Job, JobSet, Order, OrderError};
pub use rebuilds::{Causes, Rebuilds};

use crate::catalog::PackageFormat;
use crate::plan::Plan;
use graph::BuildGraph;

/// Some recipes of one distro, with all that they need.
pub struct RecipeSet {
    /// The distro's id.
    pub distro: String,
    /// Its recipe format.
    pub format: PackageFormat,
    /// The plans, by their main components.
    pub plans: BTreeMap<String, Plan>,
    /// Those that are ours to build.
    pub jobs: BTreeSet<String>,
}

impl RecipeSet {
    /// One stack for each distro of `plans`, which must hold every plan that one of them needs.
    ///
    /// A recipe gets a job if it builds one of `ours`; empty means all.
    pub fn of_each_distro(plans: Vec<Plan>, ours: &[String]) -> Result<Vec<Self>, OrderError> {
        let is_ours = |plan: &&Plan| {
            let mut stages = plan.build.stages.iter();
            ours.is_empty() || stages.any(|stage| ours.contains(&stage.component))
        };
        let by_distro = plans
            .into_iter()
            .chunk_by(|it| (it.distro.clone(), it.format));
        let mut stacks = Vec::new();
        for ((distro, format), plans) in &by_distro {
            let plans: BTreeMap<_, _> = plans.map(|it| (it.component.clone(), it)).collect();
            let is_missing = |id: &&str| !plans.contains_key(*id);
            if let Some(id) = plans
                .values()
                .flat_map(Plan::needed_recipes)
                .find(is_missing)
            {
                let component = id.to_owned();
                return Err(OrderError::NoRecipe { distro, component });
            }
            let jobs = plans.values().filter(is_ours);
            stacks.push(Self {
                jobs: jobs.map(|plan| plan.component.clone()).collect(),
                distro,
                format,
                plans,
            });
        }
        Ok(stacks)
    }

    /// The order of all jobs.
    pub fn order(&self) -> Result<Order, OrderError> {
        self.order_of(&self.jobs)
    }

    /// The order of the jobs that `causes` make stale, each with its reasons.
    pub fn rebuild_order(&self, causes: &Causes) -> Result<Order, OrderError> {
        let mut rebuilds = causes.rebuilds(self.plans.values());
        let (stale, unmanaged): (BTreeSet<_>, _) =
            (rebuilds.keys().cloned()).partition(|id| self.jobs.contains(id));
        let mut order = self.order_of(&stale)?;
        order.unmanaged = unmanaged.into_iter().collect();
        for job in order.waves.iter_mut().flatten() {
            job.reasons = rebuilds.remove(&job.component).unwrap_or_default();
        }
        Ok(order)
    }

    fn order_of(&self, jobs: &BTreeSet<String>) -> Result<Order, OrderError> {
        let graph = BuildGraph::new(&self.plans, jobs);
        Ok(Order {
            distro: self.distro.clone(),
            format: self.format,
            waves: graph.waves(&self.distro)?,
            unmanaged: graph.unmanaged(),
        })
    }
}
