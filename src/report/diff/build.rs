//! Compares CMake options, the environment, GPU targets and presets.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::change::{Change, ChangeKind, Class};
use super::delta::{Delta, Table, in_component, rows, without_subdir};
use crate::plan::{Plan, Preset, Switch, Targets, Text, processor_of};

pub fn compare(delta: &mut Delta) {
    let class = Class::Options;
    delta.table(class, |plan| {
        rows([
            ("toolchain", plan.toolchain.to_string()),
            ("variant", plan.build.variant.to_string()),
            ("generator", plan.build.generator.to_string()),
            ("test option", plan.test_option.iter().join("")),
            ("MB per job", plan.build.memory_per_job.iter().join("")),
        ])
    });
    delta.table(class, options);
    delta.table(class, switches);
    delta.table(class, |plan| {
        let env = plan.build.env.iter();
        env.map(|set| (format!("${}", set.name), shown(plan, &set.value)))
            .collect()
    });
    delta.table_of_texts(class, |plan| {
        let checks = plan.build.checks.iter().map(|check| {
            let command = check.command.iter().map(|word| shown(plan, word)).join(" ");
            (format!("check {}", check.name), command)
        });
        checks.collect()
    });
    compare_targets(delta);
}

/// A value as the recipe writes it, without the folder that a monorepo adds.
fn shown(plan: &Plan, text: &Text) -> String {
    match text.code().as_str() {
        "" => "\"\"".to_owned(),
        value => without_subdir(plan, value),
    }
}

fn takes_targets(plan: &Plan, option: &str) -> bool {
    let targets = plan.build.targets.as_ref();
    targets.is_some_and(|targets| targets.variables.iter().any(|name| name == option))
}

fn options(plan: &Plan) -> Table {
    let mut table = Table::new();
    for stage in &plan.build.stages {
        let whose = match stage.component == plan.component {
            true => String::new(),
            false => format!("{}'s ", stage.component),
        };
        let folder = in_component(plan, &stage.cmake_dir).to_owned();
        table.insert(format!("{whose}CMake folder"), folder);
        for option in &stage.options {
            let value = match takes_targets(plan, &option.name) {
                true => "the GPU targets".to_owned(),
                false => shown(plan, &option.value),
            };
            table.insert(format!("{whose}{}", option.name), value);
        }
    }
    table
}

fn switches(plan: &Plan) -> Table {
    let row = |switch: &Switch| {
        let options = switch.options.values().flatten();
        let options = options.map(|it| format!("{}={}", it.name, shown(plan, &it.value)));
        let (usual, other) = if switch.is_on {
            ("on", "off")
        } else {
            ("off", "on")
        };
        let value = format!("{usual}; when {other}, {}", options.unique().join(" "));
        (format!("switch {}", switch.name), value)
    };
    plan.switches.iter().map(row).collect()
}

fn compare_targets(delta: &mut Delta) {
    let (old, new) = (&delta.old.build.targets, &delta.new.build.targets);
    let differences = |list: fn(&Targets) -> &[String]| {
        let [old, new] = [old, new].map(|targets| {
            let names = targets.iter().flat_map(list);
            names.map(|name| (name.as_str(), "")).collect()
        });
        Change::in_tables(Class::Targets, &old, &new)
    };
    let built = differences(|targets| &targets.list);
    let mut accepted = differences(|targets| targets.accepted.as_deref().unwrap_or_default());
    // A processor brings its `:xnack` and `:sramecc` forms along.
    let said: BTreeSet<_> = (built.iter().chain(&accepted))
        .map(|change| change.subject.clone())
        .collect();
    accepted.retain(|change| {
        let processor = processor_of(&change.subject);
        !built.contains(change) && (processor == change.subject || !said.contains(processor))
    });
    for mut change in built {
        if change.kind == ChangeKind::Removed {
            change.class = Class::DroppedTargets;
        }
        delta.changes.push(change);
    }

    let (Some(old), Some(new)) = (old, new) else {
        return;
    };
    match (&old.accepted, &new.accepted) {
        (None, Some(_)) => delta.note(Class::Targets, "accepts only some targets now"),
        (Some(_), None) => delta.note(Class::Targets, "accepts any target now"),
        _ => {
            for mut change in accepted {
                change.subject.insert_str(0, "the optional target ");
                delta.changes.push(change);
            }
        }
    }
    let [old, new] = [old, new].map(|targets| {
        rows([
            ("fallback target", targets.fallback.iter().join("")),
            ("the distro's own list", targets.live.iter().join("")),
        ])
    });
    let changes = delta.between(Class::Targets, &old, &new);
    delta.changes.extend(changes);
}

/// Reports what a preset changes beyond the preset of the recipe's own variant.
pub fn compare_presets(delta: &mut Delta) {
    let (old, new) = (delta.old, delta.new);
    if old.presets == new.presets {
        return;
    }
    delta.table(Class::Options, |plan| {
        let name = |preset: &Preset| (format!("preset {}", preset.variant), String::new());
        plan.presets.iter().map(name).collect()
    });
    let changed = |delta: &Delta, after: &Preset| {
        let before = (old.presets.iter()).find(|before| before.variant == after.variant);
        before.map_or_else(BTreeSet::new, |before| changed_words(delta, before, after))
    };
    let own = (new.presets.iter()).find(|preset| preset.variant == new.build.variant);
    let explained = own.map(|own| changed(delta, own)).unwrap_or_default();
    for preset in &new.presets {
        let words = changed(delta, preset);
        for name in words.difference(&explained).map(|(name, _)| name).dedup() {
            let note = format!("{name} changed in the preset {}", preset.variant);
            delta.note(Class::Options, note);
        }
    }
}

/// Each option or variable, with each word that only one of the presets has in it.
fn changed_words(delta: &Delta, old: &Preset, new: &Preset) -> BTreeSet<(String, String)> {
    fn settings(preset: &Preset) -> impl Iterator<Item = &(String, String)> {
        preset.options.iter().chain(&preset.env)
    }
    let words = |plan: &Plan, own: &Preset, other: &Preset, carry: &dyn Fn(&str) -> String| {
        let mut words = BTreeSet::new();
        for setting @ (name, value) in settings(own) {
            if !takes_targets(plan, name) && !settings(other).contains(setting) {
                let value = carry(&without_subdir(plan, value));
                words.extend(value.split(' ').map(|word| (name.clone(), word.to_owned())));
            }
        }
        words
    };
    let before = words(delta.old, old, new, &|value| delta.carried_over(value));
    &before ^ &words(delta.new, new, old, &str::to_owned)
}
