//! Tries a plan's flags and GPU targets on a real compiler.
//!
//! That a compiler accepts a flag proves little: clang takes any misspelling after `-Xarch_host` in
//! silence. So each set of flags builds a small program, and [`crate::inspect::audit`] reads the result.
//! The programs are never run.

mod driver;
mod effects;
mod error;
mod live;
mod report;
mod trial;
mod waivers;

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;

use crate::catalog::{Catalog, Language};
use crate::plan::Plan;
use driver::Driver;
pub use driver::Identity;
pub use error::ProbeError;
pub use live::LiveFlags;
pub use report::{Finding, Kind, Report};
use trial::Trial;

/// Tries each distinct set of flags in `plans` that is meant for the family of `compiler`.
pub fn probe(
    compiler: &Path,
    catalog: &Catalog,
    plans: &[Plan],
    live: Option<&LiveFlags>,
) -> Result<Report, ProbeError> {
    let driver = Driver::new(compiler)?;
    let trials = (plans.iter())
        .flat_map(|plan| plan.build.flags.iter().map(move |set| (plan, set)))
        .filter(|(_, set)| set.compiler == driver.identity.family)
        .filter(|(_, set)| !matches!(set.language, Language::Link | Language::Asm))
        .map(|(plan, set)| Trial {
            driver: &driver,
            catalog,
            plan,
            set,
        })
        .collect_vec();
    if trials.is_empty() {
        return Err(ProbeError::NothingToTry(driver.identity.family));
    }
    // Components share most of their flags, and the driver runs no command twice.
    let results: Vec<_> = trials.par_iter().map(Trial::run).collect();

    let mut report = Report::new(driver.identity.clone());
    let mut sets = HashSet::new();
    for (trial, findings) in trials.iter().zip(results) {
        if !findings.iter().any(|(kind, ..)| *kind == Kind::NotTried) {
            sets.insert((trial.set.language, trial.words()));
        }
        for (kind, subject, message) in findings {
            report.add(kind, subject, message, trial.plan, trial.set.language);
        }
        if trial.set.compiler_version != driver.identity.major {
            let planned = format!("{} {}", trial.set.compiler, trial.set.compiler_version);
            let message = "the profile expects this compiler".into();
            report.add(
                Kind::OtherVersion,
                planned,
                message,
                trial.plan,
                trial.set.language,
            );
        }
    }
    report.flag_sets = sets.len();
    report.commands = driver.runs();
    if let Some(live) = live {
        live.compare(plans, &mut report);
    }
    report.findings.sort_by_key(|finding| finding.kind);
    report.notes.sort_by_key(|finding| finding.kind);
    Ok(report)
}
