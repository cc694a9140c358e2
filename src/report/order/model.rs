//! A build order, and why there may be none.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::catalog::{self, PackageFormat};

/// Why there is no order, or none in the format that was asked for.
#[derive(Debug, thiserror::Error)]
pub enum OrderError {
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

impl Order {
    /// Each job with its wave, counted from 1.
    pub fn jobs(&self) -> impl Iterator<Item = (usize, &Job)> {
        let waves = (1..).zip(&self.waves);
        waves.flat_map(|(wave, jobs)| jobs.iter().map(move |job| (wave, job)))
    }
}
