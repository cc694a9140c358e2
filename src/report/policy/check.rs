//! The gate for CI: lost or unproved protections, careless or stale waivers, and dead rules.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::dead_rules::dead_rules;
use super::reach::{Recipes, recipes};
use crate::catalog::*;
use crate::plan::{Plan, Selection};

/// What the check found.
#[derive(Debug, Serialize)]
pub struct PolicyVerdict {
    /// The version of this format.
    pub schema: SchemaVersion,
    /// What fails the check.
    pub findings: Vec<PolicyFinding>,
    /// The project's rules that act only on flags which no distro has today. They pass.
    pub guards: Vec<String>,
}

/// One fault in the policy.
#[derive(Debug, Serialize)]
pub struct PolicyFinding {
    /// Its kind.
    pub kind: &'static str,
    /// The protection, rule, hook or template.
    pub id: String,
    /// The file that it is in.
    pub file: Option<String>,
    /// The components that it concerns, by distro.
    pub recipes: Recipes,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub fix: String,
}

/// Checks the selected `plans` in every variant that they have, and every rule of the catalog.
/// `failure_kinds` are the names that a rule's `prevents` may have.
pub fn check(
    catalog: &Catalog,
    selection: &Selection,
    plans: &[Plan],
    failure_kinds: &[&str],
) -> Result<PolicyVerdict> {
    let mut findings = lost_protections(plans);
    findings.extend(unproved_protections(plans));
    let dead = dead_rules(catalog, selection, plans)?;
    let mut guards = Vec::new();
    for (id, rule) in catalog.tables.rules.iter() {
        let finding = |kind, message, fix: &str| PolicyFinding {
            kind,
            id: id.to_string(),
            file: Some(id.origin().file.name.clone()),
            recipes: Recipes::new(),
            message,
            fix: fix.to_owned(),
        };
        if let Some(missing) = missing_from_waiver(rule) {
            let fix = "say why, link the failure, limit it with `when.rocm` or `when.compiler_version`, and name the last release that needed it";
            findings.push(finding(
                "incomplete-waiver",
                format!("the waiver has no {missing}"),
                fix,
            ));
        } else if rule.reason.trim().is_empty() {
            findings.push(finding(
                "missing-reason",
                "the rule has no `reason`".to_owned(),
                "say why it is there",
            ));
        }
        for kind in rule
            .prevents
            .iter()
            .filter(|it| !failure_kinds.contains(&it.as_str()))
        {
            let message = format!("`prevents` names `{kind}`, which `diagnose` does not know");
            findings.push(finding(
                "unknown-failure-kind",
                message,
                &format!("use one of {}", failure_kinds.join(", ")),
            ));
        }
        if let Some((verified, latest, later)) = applied_after_verification(id, rule, plans) {
            let message =
                format!("the waiver was verified on ROCm {verified}, and applies to {latest}");
            let fix = format!(
                "build without it; then end its range, or set `verified: {latest}` if it is still needed"
            );
            findings.push(PolicyFinding {
                recipes: later,
                ..finding("stale-waiver", message, &fix)
            });
        }
        let fix = match id.is_project() {
            true => "correct the rule, or delete it".to_owned(),
            false => format!("if that is meant, remove it with `rules: {{{id}: null}}`"),
        };
        match dead.get(id.as_str()) {
            None => {
                guards.extend((id.is_project() && is_guard(catalog, rule)).then(|| id.to_string()))
            }
            Some(None) => {
                let message = "no build in the catalog meets its condition and has anything that it would change";
                findings.push(finding("unmatched-rule", message.to_owned(), &fix));
            }
            Some(Some(rivals)) => {
                let by = match rivals.iter().join(", ") {
                    none if none.is_empty() => "a profile or the project file".to_owned(),
                    rivals => format!("a rule on the same subject ({rivals})"),
                };
                let message = format!(
                    "wherever its condition holds, it changes nothing or is overridden by {by}"
                );
                findings.push(finding("overridden-rule", message, &fix));
            }
        }
    }
    Ok(PolicyVerdict {
        schema: SchemaVersion::CURRENT,
        findings,
        guards,
    })
}

fn lost_protections(plans: &[Plan]) -> Vec<PolicyFinding> {
    let variants = plans
        .iter()
        .flat_map(|plan| plan.presets.iter().map(move |preset| (plan, preset)));
    let losses = variants.flat_map(|(plan, preset)| {
        preset
            .review
            .lost
            .iter()
            .map(move |id| (id, (plan, preset.variant)))
    });
    let finding = |(id, builds): (&String, Vec<(&Plan, Variant)>)| {
        let doubts = builds.iter().flat_map(|(plan, _)| &plan.build.doubts);
        let culprits = doubts
            .filter(|it| it.loses.contains(id))
            .map(|it| &it.subject)
            .unique()
            .join(" and ");
        let variants = builds
            .iter()
            .map(|(_, variant)| variant)
            .unique()
            .join(", ");
        let (cause, fix) = match culprits.is_empty() {
            true => (
                "the flags lose it".to_owned(),
                "`rocsmith explain COMPONENT` shows the flag at fault; scope it to the host",
            ),
            false => (
                format!("{culprits} takes it away"),
                "change flags with `flags` or a rule instead",
            ),
        };
        PolicyFinding {
            kind: "lost-protection",
            id: id.clone(),
            file: None,
            message: format!("it is asked for, but {cause} with no waiver (variants: {variants})"),
            fix: format!("{fix}, or add a rule with `waives: {id}`"),
            recipes: recipes(builds.iter().map(|(plan, _)| *plan)),
        }
    };
    losses
        .into_group_map()
        .into_iter()
        .sorted_by_key(|(id, _)| *id)
        .map(finding)
        .collect()
}

fn unproved_protections(plans: &[Plan]) -> impl Iterator<Item = PolicyFinding> {
    let doubts = plans
        .iter()
        .flat_map(|plan| plan.build.doubts.iter().map(move |doubt| (doubt, plan)));
    let open = doubts.filter(|(doubt, _)| doubt.loses.is_empty());
    let by_doubt = open
        .map(|(it, plan)| ((&it.name, &it.subject, &it.file), plan))
        .into_group_map();
    by_doubt.into_iter().sorted_by_key(|(key, _)| *key).map(|((name, subject, file), plans)| PolicyFinding {
        kind: "unproved-protection",
        id: name.clone(),
        file: Some(file.clone()),
        recipes: recipes(plans),
        message: format!("{subject} can change the flags, so the plan proves no protection"),
        fix: format!("check a build with `rocsmith audit`, and then add a rule with `vouches_for: {name}` and a `reason`"),
    })
}

fn missing_from_waiver(rule: &Rule) -> Option<String> {
    let is_shipped = allows(&rule.when.variant, Variant::Release);
    let has_range = rule.when.rocm.is_some() || rule.when.compiler_version.is_some();
    let parts = [
        ("`reason`", rule.reason.trim().is_empty()),
        ("`evidence`", rule.evidence.trim().is_empty()),
        ("range", is_shipped && !has_range),
        ("`verified`", is_shipped && rule.verified.is_none()),
    ];
    let missing = parts
        .iter()
        .filter(|(_, is_missing)| *is_missing && !rule.waives.is_empty());
    Some(missing.map(|(part, _)| part).join(", no ")).filter(|text| !text.is_empty())
}

/// The release that a waiver was verified on, the latest that it applies to, and the later recipes.
fn applied_after_verification<'a>(
    id: &String,
    rule: &'a Rule,
    plans: &'a [Plan],
) -> Option<(&'a Version, &'a Version, Recipes)> {
    let verified = rule.verified.as_ref().filter(|_| !rule.waives.is_empty())?;
    // What was verified is that one compiler, whatever the release.
    if (rule.when.compiler_version.iter()).any(Range::is_one_major) {
        return None;
    }
    let applies = |plan: &&Plan| {
        plan.build.applies(id) || plan.presets.iter().any(|it| it.review.waivers.contains(id))
    };
    let later = plans
        .iter()
        .filter(|plan| plan.release > *verified)
        .filter(applies);
    Some((
        verified,
        later.clone().map(|plan| &plan.release).max()?,
        recipes(later),
    ))
}

/// Whether the rule's `match` or `when.flag` fits no flag that a distro records or anything adds.
fn is_guard(catalog: &Catalog, rule: &Rule) -> bool {
    let groups = catalog
        .distro_layers()
        .flat_map(|layer| &layer.flags)
        .flat_map(Named::values);
    let added = catalog
        .tables
        .rules
        .values()
        .flat_map(|it| it.replace.iter().chain([&it.add]));
    let own = catalog
        .possible_layers(None)
        .into_iter()
        .flat_map(|it| it.flags.iter().chain(&it.link_flags));
    let known = groups
        .map(|group| &*group.words)
        .chain(added)
        .flat_map(|flags| flags.iter().map(String::as_str));
    let mut known = known.chain(own.flat_map(Named::keys));
    let patterns = rule.matches.iter().chain(&rule.when.flag).collect_vec();
    !patterns.is_empty() && !known.any(|flag| patterns.iter().any(|it| flag_matches(it, flag)))
}

impl fmt::Display for PolicyFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.iter().map(|file| format!(" in {file}")).join("");
        writeln!(f, "{}: {}{file}: {}", self.kind, self.id, self.message)?;
        for (distro, components) in &self.recipes {
            writeln!(f, "  {distro}: {}", components.iter().join(", "))?;
        }
        writeln!(f, "  fix: {}", self.fix)
    }
}
