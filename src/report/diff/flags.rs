//! Compares protections, waivers and compiler flags.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::change::{Change, Class};
use super::delta::{Delta, Table, without_values};
use crate::catalog::{Language, Scope, flag_matches};
use crate::plan::{CommandLine, Flag, FlagSet, Judge, Plan, Protected};

pub fn compare(delta: &mut Delta, judge: &Judge) {
    compare_protections(delta);
    delta
        .changes
        .extend(new_waivers(Some(delta.old), delta.new));
    let new_doubts = delta
        .new
        .build
        .doubts
        .iter()
        .filter(|it| !delta.old.build.doubts.contains(it));
    let notes = new_doubts.map(|it| {
        Change::note(
            Class::Hardening,
            format!("{} can change the flags", it.subject),
        )
    });
    delta.changes.extend(notes);
    delta.field(Class::Flags, "hardening level", |plan| {
        Some(plan.hardening.to_string())
    });
    delta.table(Class::Flags, |plan| {
        let switches = plan.build.wrapper_switches_off.iter();
        switches
            .map(|name| (format!("hardeningDisable {name}"), String::new()))
            .collect()
    });
    if delta.old.build.flags != delta.new.build.flags {
        compare_levels(delta, judge);
        compare_flag_sets(delta);
    }
}

fn compare_protections(delta: &mut Delta) {
    let (old, new) = (delta.old, delta.new);
    let all = old.build.protections.iter().chain(&new.build.protections);
    for id in all.map(|state| &state.id).unique() {
        let [old, new] = [old, new].map(|plan| {
            plan.build
                .protection(id)
                .map_or(Protected::Off, |found| found.state)
        });
        let word = |state| match state {
            Protected::On | Protected::HostOnly => Some("on"),
            Protected::Unproved => Some("unproved"),
            Protected::Waived => Some("waived"),
            Protected::Off => Some("off"),
            Protected::NotApplicable => None,
        };
        match (word(old), word(new)) {
            (old @ Some("on"), new @ Some(_))
            | (old @ Some("unproved"), new @ Some("waived" | "off")) => {
                delta.value(Class::Hardening, id, old, new)
            }
            (old @ Some(_), new @ Some(_)) => delta.value(Class::Flags, id, old, new),
            _ => {}
        }
    }
}

/// Finds a protection that is still on, but whose flag ends in a lower number.
fn compare_levels(delta: &mut Delta, judge: &Judge) {
    for (id, _) in judge.protections() {
        let level = |set: &Arc<FlagSet>| {
            let words = ["-O2"]
                .into_iter()
                .chain(set.flags.iter().flat_map(Flag::words));
            judge.verdict(id, &CommandLine::parse(words), false).level()
        };
        let lowest =
            [delta.old, delta.new].map(|plan| plan.build.flags.iter().filter_map(level).min());
        if let [Some(old), Some(new)] = lowest
            && new < old
        {
            let (old, new) = (old.to_string(), new.to_string());
            delta.value(
                Class::Hardening,
                &format!("level of {id}"),
                Some(&old),
                Some(&new),
            );
        }
    }
}

/// The waivers that take a protection from `new` which they did not take from `old`.
pub fn new_waivers(old: Option<&Plan>, new: &Plan) -> Vec<Change> {
    let waived = (new.build.protections.iter()).filter(|state| state.state == Protected::Waived);
    waived
        .filter(|state| old.and_then(|old| old.build.protection(&state.id)) != Some(state))
        .map(|state| {
            let rule = state.waiver.as_deref().unwrap_or("a rule");
            Change::note(Class::Waivers, format!("{rule} waives {}", state.id))
        })
        .collect()
}

fn compare_flag_sets(delta: &mut Delta) {
    let (old, new) = (&delta.old.build.flags, &delta.new.build.flags);
    delta.table(Class::Flags, |plan| {
        let sets = plan.build.flags.iter();
        sets.map(|set| (format!("the language {}", set.language), String::new()))
            .collect()
    });

    let mut languages_of = BTreeMap::<Change, Vec<Language>>::new();
    for new in new {
        let Some(old) = old.iter().find(|old| old.language == new.language) else {
            continue;
        };
        if old != new {
            for change in compare_flag_set(delta, old, new) {
                languages_of.entry(change).or_default().push(new.language);
            }
        }
    }
    for (mut change, languages) in languages_of {
        let stays_elsewhere = (old.iter().chain(new))
            .filter(|set| !languages.contains(&set.language))
            .any(|set| set.flags.iter().any(|flag| flag.flag == change.subject));
        if stays_elsewhere {
            let variables = languages.iter().map(|language| language.flags_variable());
            change.subject = format!("{} in {}", change.subject, variables.format("/"));
        }
        delta.changes.push(change);
    }
}

fn compare_flag_set(delta: &Delta, old: &FlagSet, new: &FlagSet) -> Vec<Change> {
    let mut changes = delta.between(Class::Flags, &scopes(old), &scopes(new));
    for change in &mut changes {
        change
            .new
            .take_if(|scope| change.old.is_none() && scope == UNSCOPED);
    }

    // The filter matters by itself only for flags that the distro may add later.
    let filter = delta.between(Class::Flags, &filter_steps(old), &filter_steps(new));
    let shows_in_a_flag = |pattern: &str| {
        changes
            .iter()
            .any(|change| flag_matches(pattern, &change.subject))
    };
    let filter = (filter.into_iter())
        .filter(|step| !shows_in_a_flag(&step.subject))
        .map(|step| Change {
            subject: format!("filter for {}", step.subject),
            ..step
        })
        .map(without_values)
        .collect_vec();
    changes.extend(filter);

    let [old, new] = [old, new].map(|set| -> Table {
        let compiler = (set.compiler.to_string(), set.compiler_version.to_string());
        let live = set
            .live
            .clone()
            .map(|code| ("the distro's flags".to_owned(), code));
        live.into_iter().chain([compiler]).collect()
    });
    changes.extend(Change::in_tables(Class::Flags, &old, &new));
    changes
}

const UNSCOPED: &str = "unscoped";

fn scopes(set: &FlagSet) -> Table {
    let mut table = Table::new();
    for flag in &set.flags {
        let scope = match flag.scope {
            Scope::Both => UNSCOPED,
            Scope::Host => "host only",
            Scope::Device => "GPU only",
        };
        let scopes = table.entry(flag.flag.clone()).or_default();
        if !scopes.contains(scope) {
            scopes.extend([if scopes.is_empty() { "" } else { " and " }, scope]);
        }
    }
    table
}

fn filter_steps(set: &FlagSet) -> Table {
    let steps = set.filter.iter().rev().flat_map(|step| {
        let action = format!("{:?}", (&step.replacement, &step.prefix, step.log));
        (step.patterns.iter()).map(move |pattern| (pattern.clone(), action.clone()))
    });
    steps.collect()
}
