//! A rule as the report shows it.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::reach::{Recipes, recipes};
use crate::catalog::*;
use crate::plan::Plan;
use crate::terminal::flattened;

/// The most components that a summary of a rule's reach names for one distro.
const MAX_NAMED: usize = 4;

/// What a rule does, why, and to which recipes.
#[derive(Debug, Serialize)]
pub struct RuleEntry<'a> {
    pub id: &'a str,
    /// `evidence`, where that is a web address.
    pub link: Option<String>,
    /// `reason`, `evidence`, `when`, `does`, `verified` and `file`, each as one line.
    #[serde(flatten)]
    pub facts: IndexMap<&'static str, String>,
    /// The selected recipes that it has an effect on.
    pub reach: Recipes,
    pub reach_summary: String,
}

impl<'a> RuleEntry<'a> {
    pub fn of(id: &'a str, rule: &Written<Rule>, reached: &[&Plan], all: &Recipes) -> Self {
        let reach = recipes(reached.iter().copied());
        let facts = IndexMap::from([
            ("reason", flattened(&rule.reason)),
            ("evidence", flattened(&rule.evidence)),
            ("when", flattened(&condition(&rule.when))),
            ("does", flattened(&actions(rule))),
            ("verified", rule.verified.iter().join("")),
            ("file", flattened(&rule.origin().file.name)),
        ]);
        Self {
            id,
            link: Some(facts["evidence"].clone()).filter(|text| is_web_address(text)),
            reach_summary: summary(&reach, all),
            facts,
            reach,
        }
    }

    /// The facts that it has, and then its reach.
    pub fn lines(&self) -> impl Iterator<Item = (&str, &str)> {
        let facts = self.facts.iter().map(|(name, text)| (*name, text.as_str()));
        let facts = facts.filter(|(_, text)| !text.is_empty());
        facts.chain([("reach", self.reach_summary.as_str())])
    }
}

fn is_web_address(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#@&+,;=%".contains(c);
    (text.starts_with("https://") || text.starts_with("http://")) && text.chars().all(is_plain)
}

fn condition(when: &When) -> String {
    fn words(value: &Value) -> String {
        match value {
            Value::Array(items) => items.iter().map(words).join(" or "),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }
    let keys = serde_json::json!(when);
    let keys = keys.as_object().into_iter().flatten();
    let given = keys.filter(|(_, value)| !value.is_null());
    match given
        .map(|(key, value)| format!("{key} {}", words(value)))
        .join("; ")
    {
        none if none.is_empty() => "always".to_owned(),
        condition => condition,
    }
}

fn actions(rule: &Rule) -> String {
    fn names<V>(map: &Named<V>) -> String {
        map.entries().map(|(name, _)| name).join(", ")
    }
    let settings = [&rule.options, &rule.env, &rule.tools]
        .into_iter()
        .flat_map(Named::entries);
    let mut settings =
        settings.map(|(name, value)| format!("{name}={}", value.as_ref().map_or("null", |it| it)));
    let on_matches = match (&rule.replace, rule.scope) {
        (Some(flags), _) => format!("puts {} in place of", flags.join(" ")),
        (None, Some(scope)) if !rule.drop => format!("gives the scope {scope} to"),
        _ => "drops".to_owned(),
    };
    let adds = match rule.scope {
        Some(scope) => format!("adds, with the scope {scope},"),
        None => "adds".to_owned(),
    };
    let wrap = rule.wrap.iter().map(|(a, b)| format!("{a} {b}")).join("");
    let actions = [
        ("waives", rule.waives.join(", ")),
        (&on_matches, rule.matches.join(" ")),
        (&adds, rule.add.join(" ")),
        ("only where the flags lack", rule.protects.iter().join("")),
        ("wraps the flags in", wrap),
        ("gives GPU targets", rule.target_feature.iter().join("")),
        ("sets", settings.join(" ")),
        ("changes the need for", names(&rule.needs)),
        ("vouches for", rule.vouches_for.join(", ")),
        ("checks", names(&rule.checks)),
        (
            "sets a job's megabytes to",
            rule.memory_per_job.iter().join(""),
        ),
    ];
    let given = actions.iter().filter(|(_, what)| !what.is_empty());
    given
        .map(|(verb, what)| format!("{verb} {what}"))
        .join("; ")
}

fn summary(reach: &Recipes, all: &Recipes) -> String {
    if reach.is_empty() {
        return "none of the selected recipes".to_owned();
    }
    let mut distros = reach.iter().map(|(distro, components)| {
        let all = all[distro].len();
        match components.len() {
            ..=MAX_NAMED => format!("{distro}: {}", components.iter().join(", ")),
            count => format!("{distro}: {count} of {all}"),
        }
    });
    distros.join("; ")
}
