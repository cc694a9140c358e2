//! What happens to each flag of one language: the one decision behind the plan's flag lists and
//! the filter that recipes run on a distro's live flags.

use std::cmp::Reverse;

use itertools::Itertools;

use super::judge::Judge;
use super::model::FilterStep;
use super::rules::{Rank, RankedRule};
use crate::catalog::*;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action<'a> {
    Scope(Scope),
    /// Take it out, and add these flags, if there are any.
    Replace(&'a [String]),
}

const DROP: Action = Action::Replace(&[]);

#[derive(Debug, Clone, Copy)]
pub struct Step<'a> {
    pattern: &'a str,
    pub action: Action<'a>,
    pub rule: &'a RankedRule,
}

/// The steps for one language, strongest first. None is hidden by a stronger one.
pub struct Filter<'a> {
    steps: Vec<Step<'a>>,
    scopes: Vec<Step<'a>>,
}

/// Whether every flag that matches `narrow` matches `wide`.
fn covers(wide: &str, narrow: &str) -> bool {
    wide == narrow || (wide.ends_with('*') && flag_matches(wide, narrow))
}

fn overlap(a: &str, b: &str) -> bool {
    covers(a, b) || covers(b, a)
}

impl<'a> Filter<'a> {
    pub fn new(
        rules: &[&'a RankedRule],
        recorded: &'a [String],
        judge: &'a Judge,
        offloads: bool,
    ) -> Result<Self> {
        let added = rules
            .iter()
            .flat_map(|rule| rule.replace.iter().chain([&rule.add]));
        let known = recorded.iter().chain(added.flat_map(|flags| flags.iter()));
        let mut all = Vec::new();
        for &rule in rules {
            let action = match (&rule.replace, rule.scope) {
                (Some(flags), _) => Action::Replace(flags),
                (None, Some(scope)) if !rule.drop => Action::Scope(scope),
                _ => DROP,
            };
            let waived = rule.waives.iter().flat_map(|id| {
                let spellings = known.clone().filter(|flag| judge.turns_on(id, flag));
                judge.protection(id).on.iter().chain(spellings)
            });
            let waived = waived.filter(|pattern| !rule.matches.contains(pattern));
            let actions = rule.matches.iter().map(|pattern| (pattern, action));
            let actions = actions.chain(waived.map(|pattern| (pattern, DROP)));
            all.extend(actions.map(|(pattern, action)| Step {
                pattern,
                action,
                rule,
            }));
        }
        all.retain(|step| offloads || !matches!(step.action, Action::Scope(_)));
        let strength = |step: &Step| {
            let length = step.pattern.strip_suffix('*').map_or(usize::MAX, str::len);
            (!step.rule.fallback, step.rule.rank, length)
        };
        all.sort_by_key(|step| Reverse(strength(step)));
        let mut steps = Vec::<Step>::new();
        for step in &all {
            match steps.iter().find(|it| covers(it.pattern, step.pattern)) {
                None => steps.push(*step),
                Some(other) if strength(other) == strength(step) && other.action != step.action => {
                    return Err(step.rule.contradicts(other.rule, step.pattern));
                }
                Some(_) => {}
            }
        }
        all.retain(|step| matches!(step.action, Action::Scope(_)));
        Ok(Self { steps, scopes: all })
    }

    /// The step that decides one of the distro's flags.
    pub fn step_for(&self, flag: &str) -> Option<&Step<'a>> {
        self.steps.iter().find(|it| flag_matches(it.pattern, flag))
    }

    /// The step that replaces or drops a flag which something of `rank` adds.
    pub fn veto(&self, flag: &str, rank: Rank) -> Option<&Step<'a>> {
        let step = self.step_for(flag)?;
        (step.rule.rank >= rank && matches!(step.action, Action::Replace(_))).then_some(step)
    }

    /// The scope of `flag`, and the rule that gives it.
    pub fn scope_of(&self, flag: &str, with_fallback: bool) -> (Scope, Option<&'a RankedRule>) {
        let mut steps = self
            .scopes
            .iter()
            .filter(|step| with_fallback || !step.rule.fallback);
        match steps.find(|step| flag_matches(step.pattern, flag)) {
            Some(Step {
                action: Action::Scope(scope),
                rule,
                ..
            }) => (*scope, Some(rule)),
            _ => (Scope::Both, None),
        }
    }

    /// The rules that have the last word on some flag.
    pub fn rules(&self) -> impl Iterator<Item = &'a RankedRule> {
        self.steps.iter().map(|step| step.rule)
    }

    /// The filter for a recipe, in as few lists as can say it. `recorded` are the distro's flags today.
    pub fn for_recipe(&self, recorded: &[String]) -> Vec<FilterStep> {
        let mut lists = Vec::<(Action, Vec<&str>)>::new();
        for step in self.steps.iter().rev() {
            let mut deciding = recorded.iter().filter_map(|flag| self.step_for(flag));
            let action = match step.action {
                // The recipe appends what replaces a recorded flag.
                Action::Replace([_, ..]) if deciding.any(|it| it.pattern == step.pattern) => DROP,
                Action::Replace([_, ..]) if !step.rule.rank.is_project => continue,
                action => action,
            };
            // A pattern must stand before the first list with a weaker one for the same flags.
            let weaker = |(_, patterns): &(_, Vec<&str>)| {
                patterns.iter().any(|it| overlap(it, step.pattern))
            };
            let limit = lists.iter().position(weaker);
            let changes_nothing = limit.map_or(action == Action::Scope(Scope::Both), |index| {
                lists[index].0 == action && lists[index].1.iter().any(|it| covers(it, step.pattern))
            });
            let mut reachable = lists
                .iter_mut()
                .take(limit.map_or(usize::MAX, |index| index + 1));
            match reachable.find(|(other, _)| *other == action) {
                _ if changes_nothing => {}
                Some((_, patterns)) => patterns.push(step.pattern),
                None => lists.insert(limit.unwrap_or(lists.len()), (action, vec![step.pattern])),
            }
        }
        lists
            .into_iter()
            .map(|(action, patterns)| self.recipe_step(action, patterns))
            .collect()
    }

    fn recipe_step(&self, action: Action, patterns: Vec<&str>) -> FilterStep {
        let scoped = |flag: &String| {
            let words = self
                .scope_of(flag, true)
                .0
                .word()
                .into_iter()
                .chain(flag.split(' '));
            words.map(str::to_owned).collect_vec()
        };
        let (replacement, prefix) = match action {
            Action::Scope(scope) => (None, scope.word().map(str::to_owned)),
            Action::Replace(flags) => (Some(flags.iter().flat_map(scoped).collect()), None),
        };
        FilterStep {
            patterns: patterns.into_iter().map(str::to_owned).sorted().collect(),
            replacement,
            prefix,
            log: false,
        }
    }
}
