//! A build order, and why there may be none.

use std::collections::BTreeSet;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::Serialize;

use crate::catalog::PackageFormat;

/// Why there is no order, or none in the format that was asked for.
#[derive(Debug, thiserror::Error)]
#[allow(
    missing_docs,
    reason = "the messages say what each variant and field is"
)]
pub enum OrderError {
    #[error(
        "the build needs on {distro} form a cycle: {}\n  {}\n  help: remove one of these needs by setting it to null in the component's `needs`",
        components.join(" -> "),
        steps.join("\n  ")
    )]
    Cycle {
        distro: String,
        components: Vec<String>,
        steps: Vec<String>,
    },

    #[error(
        "{component} is needed on {distro}, but has no recipe; `rocsmith plan {component}` says why"
    )]
    NoRecipe { distro: String, component: String },

    #[error("a chain build is for one distro with RPM recipes; choose it with --distro")]
    NotOneRpmDistro,

    #[error(
        "{0:?} is not one word with `://` and `@package@`, such as git+https://HOST/rpms/@package@.git#BRANCH"
    )]
    BadAddress(String),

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
    pub needs: JobSet,
    /// Those of `needs` that no other of them needs.
    pub after: Vec<String>,
    /// Why `generate` writes no recipe for it.
    pub refusal: Option<String>,
    /// Why it must be rebuilt, in an order of rebuilds.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub reasons: BTreeSet<String>,
}

/// Some jobs of one order. They are held as bits, since in a long chain each job needs most others.
#[derive(Debug)]
pub struct JobSet {
    pub(super) ids: Arc<[String]>,
    pub(super) members: FixedBitSet,
}

impl JobSet {
    /// Their components, sorted.
    pub fn iter(&self) -> impl Iterator<Item = &String> {
        self.members.ones().map(|number| &self.ids[number])
    }
}

impl Serialize for JobSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Job {
    /// Its reasons on one line, if it has any.
    pub fn reason(&self) -> Option<String> {
        (!self.reasons.is_empty()).then(|| itertools::join(&self.reasons, "; "))
    }
}

impl Order {
    /// Each job with its wave, counted from 1.
    pub fn jobs(&self) -> impl Iterator<Item = (usize, &Job)> {
        let waves = (1..).zip(&self.waves);
        waves.flat_map(|(wave, jobs)| jobs.iter().map(move |job| (wave, job)))
    }
}
