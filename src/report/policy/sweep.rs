//! Looks through every stack that the catalog can describe for one where a rule is in force.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use crate::catalog::*;
use crate::plan::{Selection, Standing, Survey};

/// The system's prefix, and one that is not. Conditions tell no more apart.
const PREFIXES: [&str; 2] = ["/usr", "/opt/prefix"];

/// The rules among `ids` that are in force nowhere, and how far each gets.
pub fn dead_rules<'a>(
    catalog: &'a Catalog,
    selection: &Selection,
    ids: Vec<&'a str>,
) -> Result<BTreeMap<&'a str, Standing>> {
    let (rules, survey) = (catalog.rules(), Survey::new(catalog));
    let mut open: BTreeMap<_, _> = ids
        .into_iter()
        .map(|id| (id, Standing::Unmatched))
        .collect();
    // A pinned component is at another release than its stack, so the selected one is always tried.
    let others = catalog.release_versions().rev();
    let releases = [&selection.rocm].into_iter().chain(others).unique();
    for (rocm, distro) in releases.cartesian_product(catalog.distro_ids().collect_vec()) {
        let lineage = catalog.distro(distro)?.0;
        let may_hold = |id: &str, stack: &Selection| {
            let when = &rules[id].value.when;
            (*rocm == selection.rocm || spans(&when.rocm, rocm))
                && lineage.iter().any(|id| allows(&when.distro, id.as_str()))
                && allows(&when.arch, stack.arch)
                && when.base.is_none_or(|base| base == stack.base)
                && when.hardening.is_none_or(|level| level == stack.hardening)
        };
        let stacks = stacks(selection, rocm);
        // Most rules are settled by the first stack; only the others are worth threads.
        for stacks in [&stacks[..1], &stacks[1..]] {
            let try_stack = |stack: &Selection| {
                let ids = open.keys().copied().filter(|id| may_hold(id, stack));
                survey.standings(stack, distro, &ids.collect_vec())
            };
            let found: Vec<Result<Vec<_>>> = stacks.par_iter().map(try_stack).collect();
            for standings in found {
                for (id, standing) in standings? {
                    open.entry(id).or_default().merge(standing);
                }
            }
            open.retain(|_, standing| *standing != Standing::InForce);
        }
        if open.is_empty() {
            break;
        }
    }
    Ok(open)
}

/// Every way to choose a distro's stack at one release.
fn stacks(selection: &Selection, rocm: &Version) -> Vec<Selection> {
    let choices = iproduct!(Hardening::ALL.iter().rev(), Arch::ALL, Base::ALL, PREFIXES);
    let stack = |(&hardening, &arch, &base, prefix): (_, _, _, &str)| Selection {
        rocm: rocm.clone(),
        prefix: Some(prefix.to_owned()),
        targets: None,
        hardening,
        arch,
        base,
        ..selection.clone()
    };
    choices.map(stack).collect()
}
