//! The gate for CI: lost protections, careless or stale waivers, and dead rules.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::sweep::dead_rules;
use super::{Recipes, recipes};
use crate::catalog::*;
use crate::plan::{self, Plan, Selection, Standing};

/// What the check found.
#[derive(Debug, Serialize)]
pub struct Verdict {
    /// The version of this format.
    pub schema: SchemaVersion,
    /// What fails the check.
    pub findings: Vec<Finding>,
    /// The project's rules that act only on flags which no distro has today. They pass.
    pub guards: Vec<String>,
}

/// The kinds of finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// The distro or the level asks for a protection, and a build lacks it with no waiver.
    LostProtection,
    /// A waiver lacks its reason, evidence, range or verified release.
    IncompleteWaiver,
    /// A waiver applies to a later release than it was verified on.
    StaleWaiver,
    /// A rule's condition holds for nothing that it could change.
    UnmatchedRule,
    /// Wherever a rule's condition holds, something else decides.
    OverriddenRule,
}

/// One fault in the policy.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// Its kind.
    pub kind: Kind,
    /// The protection or rule.
    pub id: String,
    /// The rule's file.
    pub file: Option<String>,
    /// The components that it concerns, by distro.
    pub recipes: Recipes,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub fix: String,
}

/// What the check reads of a plan.
pub struct Checked {
    component: String,
    distro: String,
    release: Version,
    variant: Variant,
    other_variants: Vec<Variant>,
    /// The protections that it loses.
    lost: Vec<String>,
    /// The rules that have an effect on it.
    rules: Vec<String>,
}

impl Checked {
    /// Keeps that much of `plan`.
    pub fn of(plan: Plan) -> Self {
        let (build, variants) = (plan.build, plan.presets.iter().map(|preset| preset.variant));
        let lost = build.protections.into_iter().filter(|state| state.lost);
        Self {
            component: plan.component,
            distro: plan.distro,
            release: plan.release,
            variant: build.variant,
            other_variants: variants.filter(|other| *other != build.variant).collect(),
            lost: lost.map(|state| state.id).collect(),
            rules: build.rules,
        }
    }

    fn place(&self) -> (&str, &str) {
        (&self.distro, &self.component)
    }
}

/// Checks the selected `plans` in every variant that they have, and every rule of the catalog.
pub fn check(catalog: &Catalog, selection: &Selection, plans: Vec<Checked>) -> Result<Verdict> {
    let rules = catalog.rules();
    let plans = with_other_variants(catalog, selection, plans)?;
    let mut findings = lost_protections(&plans);
    for (id, rule) in (rules.iter()).filter(|(_, rule)| !rule.value.waives.is_empty()) {
        findings.extend(incomplete_waiver(id, *rule));
        findings.extend(stale_waiver(id, *rule, &plans));
    }

    let applied = plans.iter().flat_map(|plan| &plan.rules);
    let applied: BTreeSet<&str> = applied.map(String::as_str).collect();
    let mut idle = rules.keys().copied().collect_vec();
    idle.retain(|id| !applied.contains(id));
    let dead = dead_rules(catalog, selection, idle.clone())?;
    findings.extend((dead.iter()).map(|(id, standing)| dead_rule(id, rules[id], standing)));

    idle.retain(|id| rules[id].origin.is_project && !dead.contains_key(id));
    Ok(Verdict {
        schema: SchemaVersion::CURRENT,
        guards: guards(catalog, &idle)?,
        findings,
    })
}

fn with_other_variants(
    catalog: &Catalog,
    selection: &Selection,
    mut plans: Vec<Checked>,
) -> Result<Vec<Checked>> {
    let mut wanted = BTreeMap::<_, Vec<String>>::new();
    for plan in &plans {
        for variant in &plan.other_variants {
            let components = wanted.entry((*variant, plan.distro.clone()));
            components.or_default().push(plan.component.clone());
        }
    }
    for ((variant, distro), components) in wanted {
        let other = Selection {
            distros: vec![distro],
            components,
            variant,
            ..selection.clone()
        };
        plans.extend(plan::resolve_into(catalog, &other, |plan| Ok(Checked::of(plan)))?.plans);
    }
    Ok(plans)
}

fn lost_protections(plans: &[Checked]) -> Vec<Finding> {
    let mut losses = IndexMap::<&str, Vec<&Checked>>::new();
    for plan in plans {
        for id in &plan.lost {
            losses.entry(id).or_default().push(plan);
        }
    }
    let finding = |(id, plans): (&str, Vec<&Checked>)| Finding {
        kind: Kind::LostProtection,
        id: id.to_owned(),
        file: None,
        message: format!(
            "it is asked for, but the flags lose it with no waiver (variants: {})",
            plans.iter().map(|plan| plan.variant).unique().join(", ")
        ),
        fix: format!(
            "`rocsmith explain COMPONENT` shows the flag at fault; scope it to the host, or add a rule with `waives: {id}`"
        ),
        recipes: recipes(plans.into_iter().map(Checked::place)),
    };
    losses.into_iter().map(finding).collect()
}

impl Finding {
    fn of_rule(kind: Kind, id: &str, rule: Entry<'_, Rule>, message: String, fix: &str) -> Self {
        Self {
            kind,
            id: id.to_owned(),
            file: Some(rule.origin.file.clone()),
            recipes: Recipes::new(),
            message,
            fix: fix.to_owned(),
        }
    }
}

fn incomplete_waiver(id: &str, waiver: Entry<'_, Rule>) -> Option<Finding> {
    let (rule, when) = (waiver.value, &waiver.value.when);
    let is_shipped = allows(&when.variant, Variant::Release);
    let has_range = when.rocm.is_some() || when.compiler_version.is_some();
    let parts = [
        ("`reason`", rule.reason.trim().is_empty()),
        ("`evidence`", rule.evidence.trim().is_empty()),
        ("range", is_shipped && !has_range),
        ("`verified`", is_shipped && rule.verified.is_none()),
    ];
    let missing = parts.iter().filter(|(_, is_missing)| *is_missing);
    let missing = missing.map(|(part, _)| part).join(", no ");
    let fix = "say why, link the failure, limit it with `when.rocm` or `when.compiler_version`, and name the last release that needed it";
    let message = format!("the waiver has no {missing}");
    (!missing.is_empty())
        .then(|| Finding::of_rule(Kind::IncompleteWaiver, id, waiver, message, fix))
}

fn stale_waiver(id: &str, waiver: Entry<'_, Rule>, plans: &[Checked]) -> Option<Finding> {
    let verified = waiver.value.verified.as_ref()?;
    let applies = |plan: &&Checked| plan.rules.iter().any(|rule| rule == id);
    let later = plans.iter().filter(|plan| plan.release > *verified);
    let later = later.filter(applies).collect_vec();
    let latest = later.iter().map(|plan| &plan.release).max()?;
    let message = format!("the waiver was verified on ROCm {verified}, and applies to {latest}");
    let fix = format!(
        "build without it; then end its range, or set `verified: {latest}` if it is still needed"
    );
    Some(Finding {
        recipes: recipes(later.into_iter().map(Checked::place)),
        ..Finding::of_rule(Kind::StaleWaiver, id, waiver, message, &fix)
    })
}

fn dead_rule(id: &str, rule: Entry<'_, Rule>, standing: &Standing) -> Finding {
    let (kind, message) = match standing {
        Standing::Overridden(rivals) if rivals.is_empty() => (
            Kind::OverriddenRule,
            "wherever its condition holds, it changes nothing, or a profile or the project file overrides it".to_owned(),
        ),
        Standing::Overridden(rivals) => (
            Kind::OverriddenRule,
            format!(
                "wherever its condition holds, it changes nothing or is overridden (rules on the same subject: {})",
                rivals.iter().join(", ")
            ),
        ),
        _ => (
            Kind::UnmatchedRule,
            "no build in the catalog meets its condition and has anything that it would change".to_owned(),
        ),
    };
    let fix = match rule.origin.is_project {
        true => "correct the rule, or delete it".to_owned(),
        false => format!("if that is meant, remove it with `rules: {{{id}: null}}`"),
    };
    Finding::of_rule(kind, id, rule, message, &fix)
}

/// Those of `ids` whose `match` or `when.flag` fits no flag that a distro records or a rule brings in.
fn guards(catalog: &Catalog, ids: &[&str]) -> Result<Vec<String>> {
    let rules = catalog.rules();
    let mut flags = Vec::new();
    for rule in rules.values().map(|rule| rule.value) {
        flags.extend(
            rule.replace
                .iter()
                .chain([&rule.add])
                .flat_map(|words| words.iter()),
        );
    }
    let mut layers = Vec::new();
    for id in catalog.distro_ids() {
        layers.extend(catalog.distro(id)?.1.0.iter().map(|file| file.value));
    }
    while let Some(layer) = layers.pop() {
        flags.extend(layer.flags.iter().flat_map(|(_, group)| &*group.words));
        layers.extend(&layer.cases);
    }
    let is_known = |pattern: &String| flags.iter().any(|flag| flag_matches(pattern, flag));
    let guards = ids.iter().filter(|id| {
        let rule = rules[**id].value;
        let patterns = || rule.matches.iter().chain(&rule.when.flag);
        patterns().next().is_some() && !patterns().any(is_known)
    });
    Ok(guards.map(|&id| id.to_owned()).collect())
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.iter().map(|file| format!(" in {file}")).join("");
        writeln!(f, "{}: {}{file}: {}", self.kind, self.id, self.message)?;
        for (distro, components) in &self.recipes {
            writeln!(f, "  {distro}: {}", components.iter().join(", "))?;
        }
        writeln!(f, "  fix: {}", self.fix)
    }
}
