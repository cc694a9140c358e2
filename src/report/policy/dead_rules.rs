//! Finds the rules that can never act, by resolving the plans that their conditions describe.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::catalog::*;
use crate::format::conventions;
use crate::plan::{self, GpuTable, Plan, Selection};

/// The system's prefix, and one that is not. Conditions tell no more apart.
const PREFIXES: [&str; 2] = ["/usr", "/opt/prefix"];

/// Conditions ask only whether a stack has a suffix.
const SUFFIX: &str = "1";

/// The rules that decide nothing. For one whose condition does hold somewhere, these are the rules
/// on the same subject that held there too.
pub type DeadRules<'a> = Map<&'a str, Option<BTreeSet<String>>>;

/// The rules that are in force neither in the selected `plans`, nor in others that they describe.
pub fn dead_rules<'a>(
    catalog: &'a Catalog,
    selection: &Selection,
    plans: &[Plan],
) -> Result<DeadRules<'a>> {
    let rules = &catalog.tables.rules;
    let mut dead: DeadRules = rules.keys().map(|id| (id, None)).collect();
    strike_off(&mut dead, rules, plans);
    let mut tried = Vec::new();
    for (id, rule) in rules.iter() {
        if !dead.contains_key(id.as_str()) {
            continue;
        }
        for other in candidates(catalog, selection, rule)? {
            if dead.contains_key(id.as_str()) && !tried.contains(&other) {
                // A selection that cannot be resolved, say for a GPU that its compiler lacks, builds nothing.
                let planned = plan::resolve(catalog, &other, conventions);
                strike_off(&mut dead, rules, &planned.map_or(Vec::new(), |it| it.plans));
                tried.push(other);
            }
        }
    }
    Ok(dead)
}

fn strike_off(dead: &mut DeadRules, rules: &Named<Rule>, plans: &[Plan]) {
    let presets = plans.iter().flat_map(|plan| &plan.presets);
    for review in presets
        .map(|it| &it.review)
        .unique_by(|it| (&it.matched, &it.in_force))
    {
        dead.retain(|id, _| review.in_force.iter().all(|other| **other != *id));
        let matched = review
            .matched
            .iter()
            .filter_map(|id| Some((id.as_str(), rules.get(id)?)));
        for (id, rule) in matched.clone() {
            let rivals = matched
                .clone()
                .filter(|(other, it)| *other != id && share_a_subject(rule, it));
            if let Some(known) = dead.get_mut(id) {
                known
                    .get_or_insert_default()
                    .extend(rivals.map(|(other, _)| other.to_owned()));
            }
        }
    }
}

fn share_a_subject(a: &Rule, b: &Rule) -> bool {
    let flags = |rule: &Rule| [&*rule.matches, &*rule.add, &*rule.waives].concat();
    iproduct!(flags(a), flags(b)).any(|(a, b)| flag_matches(&a, &b) || flag_matches(&b, &a))
        || a.setting_names()
            .any(|name| b.setting_names().contains(&name))
}

/// The selections that may meet the rule's condition, the likeliest first: each series of releases on
/// each distro, and there each other choice in turn. Every combination would take minutes.
fn candidates(catalog: &Catalog, selection: &Selection, rule: &Rule) -> Result<Vec<Selection>> {
    let when = &rule.when;
    // A pinned component is at another release than its stack, so the selected one is always tried.
    let releases = [&selection.rocm]
        .into_iter()
        .chain(catalog.release_versions().rev());
    let releases = releases
        .filter(|it| spans(&when.rocm, it) && spans(&when.stack_rocm, it))
        .unique_by(|it| it.series());
    let releases = releases.chain([&selection.rocm]).unique().collect_vec();
    let mut distros = Vec::new();
    for id in catalog.distro_ids() {
        let distro = catalog.distro(id)?;
        let is_named = distro.lineage.iter().any(|id| allows(&when.distro, *id));
        distros.extend((is_named && allows(&when.format, distro.format)).then_some(id));
    }
    let mut targets = target_lists(catalog, rule)?;
    let first = Selection {
        components: match (&when.component, &when.kind) {
            (Some(ids), _) => ids.to_vec(),
            (_, kinds) => catalog.components_of_kinds(kinds.as_deref().unwrap_or_default()),
        },
        hardening: when.hardening.unwrap_or(Hardening::Full),
        arch: when
            .arch
            .iter()
            .flat_map(|all| all.first())
            .copied()
            .next()
            .unwrap_or(Arch::X86_64),
        base: when.base.unwrap_or(Base::Vendor),
        prefix: when
            .prefixed
            .map(|own| PREFIXES[usize::from(own)].to_owned()),
        suffix: (when.suffixed)
            .map_or(selection.suffix.clone(), |it| it.then(|| SUFFIX.to_owned())),
        targets: targets.remove(0),
        ..selection.clone()
    };
    let mut choices = vec![first.clone()];
    choices.extend(Hardening::ALL.iter().map(|&hardening| Selection {
        hardening,
        ..first.clone()
    }));
    choices.extend(Arch::ALL.iter().map(|&arch| Selection {
        arch,
        ..first.clone()
    }));
    choices.extend(Base::ALL.iter().map(|&base| Selection {
        base,
        ..first.clone()
    }));
    choices.extend(PREFIXES.map(|it| Selection {
        prefix: Some(it.to_owned()),
        ..first.clone()
    }));
    choices.extend(targets.into_iter().map(|targets| Selection {
        targets,
        ..first.clone()
    }));

    let all = iproduct!(
        choices.iter().enumerate(),
        releases.iter().enumerate(),
        &distros
    );
    // The whole stack is slow to resolve, so its other choices are tried at one release only.
    let few = all.filter(|((choice, _), (release, _), _)| {
        *choice == 0 || *release == 0 || !first.components.is_empty()
    });
    let selections = few.map(|((_, choice), (_, rocm), distro)| Selection {
        distros: vec![distro.to_string()],
        rocm: (*rocm).clone(),
        ..choice.clone()
    });
    Ok(selections.collect())
}

/// Lists of GPUs that meet the rule's condition on targets, or that may miss those of its rivals.
fn target_lists(catalog: &Catalog, rule: &Rule) -> Result<Vec<Option<Vec<String>>>> {
    let asks = |rule: &Rule| rule.when.target.is_some() || rule.when.target_count.is_some();
    let mut rivals = catalog
        .tables
        .rules
        .values()
        .filter(|it| share_a_subject(rule, it));
    if !asks(rule) && !rivals.any(|it| asks(it)) {
        return Ok(vec![None]);
    }
    let (table, newest) = (GpuTable::new(catalog), Version::of_major(u32::MAX.into()));
    let all = table
        .gpus
        .keys()
        .copied()
        .filter(|it| table.gpus[it].llvm.contains(&newest))
        .collect_vec();
    let wanted = rule
        .when
        .target
        .as_ref()
        .map_or(Ok(all.clone()), |names| table.processors(names))?;
    let counts =
        (1..=all.len()).filter(|it| spans(&rule.when.target_count, &Version::of_major(*it as u64)));
    let of_each_family = wanted
        .iter()
        .unique_by(|it| table.gpus[**it].sets.first())
        .enumerate();
    let lists = of_each_family.flat_map(|(index, first)| {
        let ordered = [first]
            .into_iter()
            .chain(&all)
            .unique()
            .map(ToString::to_string);
        let counts = counts.clone().take(if index == 0 { 4 } else { 1 });
        counts.map(move |count| Some(ordered.clone().take(count).collect()))
    });
    let mut lists = lists.collect_vec();
    lists.insert(if asks(rule) { lists.len() } else { 0 }, None);
    Ok(lists)
}
