//! Matches old plans with new ones, and compares each pair.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde_json::Value;

use super::change::{Change, Class};
use super::delta::Delta;
use super::report::DiffReport;
use super::{build, flags, package, source};
use crate::catalog::Catalog;
use crate::plan::{Judge, Plan};

/// Each new plan, with the old plan that it continues: its own, or that of its earlier name.
pub fn successors<'a>(old: &'a [Plan], new: &'a [Plan]) -> Vec<(Option<&'a Plan>, &'a Plan)> {
    let by_place = |plans: &'a [Plan]| -> BTreeMap<_, _> {
        let places = plans.iter().map(|plan| (&plan.distro, &plan.component));
        places.zip(plans).collect()
    };
    let (old, current) = (by_place(old), by_place(new));
    let earlier = |plan: &'a Plan| {
        let gone = (plan.replaces.iter()).filter(|id| !current.contains_key(&(&plan.distro, *id)));
        let mut names = std::iter::once(&plan.component).chain(gone);
        names.find_map(|id| old.get(&(&plan.distro, id)).copied())
    };
    new.iter().map(|plan| (earlier(plan), plan)).collect()
}

/// Compares two sets of plans. `names` say what they are, and `catalog` which flags are protections.
pub fn compare(names: [String; 2], old: &[Plan], new: &[Plan], catalog: &Catalog) -> DiffReport {
    let judge = Judge::new(catalog);
    let pairs = successors(old, new);
    let found: Vec<_> = (pairs.par_iter())
        .map(|&(old, new)| match old {
            Some(old) => changes(old, new, &judge),
            None => arrival(new),
        })
        .collect();

    let mut report = DiffReport {
        names,
        ..Default::default()
    };
    for ((old, plan), changes) in pairs.iter().zip(found) {
        match old {
            Some(_) => report.add(plan, changes),
            None => report.add_unpaired(plan, changes),
        }
    }
    let continued: BTreeSet<_> = (pairs.iter())
        .filter_map(|(old, _)| old.map(|old| (&old.distro, &old.component)))
        .collect();
    for plan in old {
        if !continued.contains(&(&plan.distro, &plan.component)) {
            report.add_unpaired(plan, vec![departure(plan, new)]);
        }
    }
    report
}

fn arrival(plan: &Plan) -> Vec<Change> {
    let mut changes = flags::new_waivers(None, plan);
    changes.extend(package::new_hooks(plan));
    changes.push(Change::note(Class::Components, "new"));
    if plan.refusal.is_some() {
        changes.push(Change::note(Class::Components, REFUSED));
    }
    changes
}

fn departure(plan: &Plan, new: &[Plan]) -> Change {
    let heir = new.iter().find(|other| {
        let stages = other.build.stages.iter().map(|stage| &stage.component);
        other.distro == plan.distro
            && stages
                .chain(&other.replaces)
                .any(|id| *id == plan.component)
    });
    match heir {
        Some(heir) => Change::note(Class::Components, format!("merged into {}", heir.component)),
        None => Change::note(Class::Removed, "removed"),
    }
}

const REFUSED: &str = "no recipe can be written; `generate` says why";

fn changes(old: &Plan, new: &Plan, judge: &Judge) -> Vec<Change> {
    if old == new {
        return Vec::new();
    }
    let mut delta = Delta::new(old, new);
    if old.component != new.component {
        delta.note(Class::Components, format!("renamed from {}", old.component));
    }
    match (&old.refusal, &new.refusal) {
        (None, Some(_)) => delta.note(Class::Removed, REFUSED),
        (Some(_), None) => delta.note(Class::Components, "has a recipe now"),
        _ => {}
    }
    source::compare(&mut delta);
    package::compare(&mut delta);
    build::compare(&mut delta);
    flags::compare(&mut delta, judge);
    build::compare_presets(&mut delta);

    // What is left is order, comments and the like. It can still change a file.
    if delta.changes.is_empty() {
        let json = |plan| serde_json::to_value(plan).expect("a plan's keys are strings");
        let mut paths = BTreeSet::new();
        differing_paths(&json(old), &json(new), "plan", &mut paths);
        for path in paths {
            delta.note(Class::Other, format!("{path} changed"));
        }
    }
    delta.changes
}

fn differing_paths(old: &Value, new: &Value, path: &str, paths: &mut BTreeSet<String>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            for ((key, old), new) in old.iter().zip(new.values()) {
                differing_paths(old, new, &format!("{path}.{key}"), paths);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (old, new) in old.iter().zip(new) {
                differing_paths(old, new, path, paths);
            }
        }
        _ => drop(paths.insert(path.to_owned())),
    }
}
