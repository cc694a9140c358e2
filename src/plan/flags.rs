//! Each language's flags: the distro's after the filter, and then what rules add.

use std::cell::OnceCell;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use itertools::Itertools;

use super::filter::{Action, Filter, Step};
use super::judge::{CommandLine, Judge};
use super::model::{Dropped, Flag, FlagSet, ProtectionState};
use super::protections::{Baseline, states};
use super::rules::{LanguageCompiler, RankedRule};
use crate::catalog::*;

/// All that decides the flags of a build.
#[derive(PartialEq, Eq, Hash)]
pub struct FlagInputs {
    pub languages: Vec<LanguageInputs>,
    /// The rules that change flags, weakest first.
    pub rules: Vec<RankedRule>,
    pub baseline: Baseline,
    /// Whether the compiler adds the distro's flags by itself.
    pub is_wrapped: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LanguageInputs {
    pub compiler: LanguageCompiler,
    /// The distro's flags as its profile records them.
    pub recorded: Arc<[String]>,
    /// Code that gives them at build time.
    pub live: Option<String>,
}

/// The flags of a build, and what they mean for the protections.
pub struct ResolvedFlags {
    pub sets: Vec<Arc<FlagSet>>,
    pub protections: Vec<ProtectionState>,
    /// The rules that concern some language.
    pub matched: Vec<Written<String>>,
    /// Those that changed something, or would if some flag turned up or went away.
    pub in_force: Vec<Written<String>>,
}

/// Most components have the same flags, and deciding them for each would more than double the time of `generate`.
#[derive(Default)]
pub struct FlagCache(Mutex<HashMap<FlagInputs, Arc<ResolvedFlags>>>);

impl FlagCache {
    pub fn resolve(&self, inputs: FlagInputs, judge: &Judge) -> Result<Arc<ResolvedFlags>> {
        let known = || self.0.lock().expect("no holder panics");
        if let Some(flags) = known().get(&inputs) {
            return Ok(flags.clone());
        }
        let (mut sets, mut matched, mut in_force) = (Vec::new(), Vec::new(), Vec::new());
        let mut waivers = Vec::new();
        for language in &inputs.languages {
            let rules = inputs
                .rules
                .iter()
                .filter(|rule| concerns(rule, &language.compiler, judge));
            let rules = rules.collect_vec();
            let mut list = FlagList {
                filter: Filter::new(
                    &rules,
                    &language.recorded,
                    judge,
                    language.compiler.offloads(),
                )?,
                offloads: language.compiler.offloads(),
                flags: Vec::new(),
                line: OnceCell::new(),
                dropped: Vec::new(),
                in_force: &mut in_force,
                baseline: &inputs.baseline,
                judge,
            };
            sets.push(Arc::new(list.complete(
                &rules,
                language,
                inputs.is_wrapped,
            )?));
            matched.extend(rules.iter().map(|rule| rule.id.clone()));
            waivers.push(rules);
        }
        let flags = Arc::new(ResolvedFlags {
            protections: states(judge, &inputs.baseline, &sets, &waivers),
            matched: matched.into_iter().unique().collect(),
            in_force: in_force.into_iter().unique().collect(),
            sets,
        });
        Ok(known().entry(inputs).or_insert(flags).clone())
    }
}

/// Whether the rule is about the flags of this language.
fn concerns(rule: &Rule, compiler: &LanguageCompiler, judge: &Judge) -> bool {
    let mut protections = rule.waives.iter().chain(&rule.protects).peekable();
    let is_for_language = match &rule.when.language {
        Some(languages) => languages.contains(&compiler.language),
        None if protections.peek().is_some() => {
            protections.any(|id| judge.protection(id).languages.contains(&compiler.language))
        }
        None => compiler.language != Language::Link,
    };
    is_for_language && compiler.meets(&rule.when)
}

/// One language's flags, while they are being decided.
struct FlagList<'a> {
    filter: Filter<'a>,
    offloads: bool,
    flags: Vec<Flag>,
    /// `flags` as a command line, until they change.
    line: OnceCell<CommandLine>,
    dropped: Vec<Dropped>,
    in_force: &'a mut Vec<Written<String>>,
    baseline: &'a Baseline,
    judge: &'a Judge,
}

impl<'a> FlagList<'a> {
    fn complete(
        &mut self,
        rules: &[&'a RankedRule],
        inputs: &LanguageInputs,
        is_wrapped: bool,
    ) -> Result<FlagSet> {
        self.in_force
            .extend(self.filter.rules().map(|rule| rule.id.clone()));
        let wrap = wrap(rules)?;
        if let Some((rule, (before, _))) = wrap {
            self.in_force.push(rule.id.clone());
            self.push(before, (Scope::Both, None), Some(rule))?;
        }
        let distro_start = self.flags.len();
        let mut replaced = Vec::new();
        for flag in inputs.recorded.iter() {
            match self.filter.step_for(flag) {
                Some(step) if matches!(step.action, Action::Replace(_)) => {
                    replaced.push((flag, *step))
                }
                _ => self.push(flag, self.filter.scope_of(flag, true), None)?,
            }
        }
        let distro_end = self.flags.len();
        for (flag, step) in replaced {
            self.replace(flag, step)?;
        }
        let adding = rules.iter().filter(|rule| !rule.add.is_empty());
        for rule in adding.sorted_by_key(|rule| rule.when.flag.is_some()) {
            self.add(rule)?;
        }
        if let Some((rule, (_, after))) = wrap {
            self.push(after, (Scope::Both, None), Some(rule))?;
        }

        // A wrapper adds the distro's own flags, and without live flags the recipe spells them out.
        let is_spelt_out = inputs.live.is_none() && !is_wrapped;
        let words = |flags: &[Flag]| {
            flags
                .iter()
                .flat_map(Flag::words)
                .map(str::to_owned)
                .collect()
        };
        let LanguageCompiler {
            language,
            family,
            version,
        } = &inputs.compiler;
        Ok(FlagSet {
            language: *language,
            variable: language.flags_variable().to_owned(),
            compiler: *family,
            compiler_version: version.major(),
            offloads: self.offloads,
            before: words(&self.flags[..distro_start]),
            live: inputs.live.clone(),
            filter: inputs
                .live
                .iter()
                .flat_map(|_| self.filter.for_recipe(&inputs.recorded))
                .collect(),
            after: words(
                &self.flags[if is_spelt_out {
                    distro_start
                } else {
                    distro_end
                }..],
            ),
            recorded: inputs.recorded.clone(),
            flags: std::mem::take(&mut self.flags),
            dropped: std::mem::take(&mut self.dropped),
        })
    }

    fn push(
        &mut self,
        flag: &str,
        (scope, scoped_by): (Scope, Option<&RankedRule>),
        added_by: Option<&RankedRule>,
    ) -> Result<()> {
        let flag = match (scope.word(), scoped_by) {
            (Some(word), Some(rule)) => as_one_word(flag).ok_or_else(|| {
                fault!(
                    "`{flag}` cannot be kept to one pass, since `{word}` takes one word",
                    "give it the scope `both`"
                )
                .at(rule.id.origin())
            })?,
            _ => flag.to_owned(),
        };
        self.line.take();
        self.flags.push(Flag {
            added_by: added_by.map(RankedRule::decider),
            scoped_by: scoped_by.map(RankedRule::decider),
            flag,
            scope,
        });
        Ok(())
    }

    fn replace(&mut self, flag: &str, Step { rule, action, .. }: Step) -> Result<()> {
        self.dropped.push(Dropped {
            name: flag.to_owned(),
            by: rule.decider(),
            reason: rule.reason.trim().to_owned(),
        });
        if let Action::Replace(flags) = action {
            for flag in flags {
                self.push(flag, self.filter.scope_of(flag, true), Some(rule))?;
            }
        }
        Ok(())
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|known| known.flag == flag)
    }

    fn add(&mut self, rule: &'a RankedRule) -> Result<()> {
        let is_given = |id: &String| {
            let words = || self.flags.iter().flat_map(Flag::words);
            let line = self.line.get_or_init(|| self.baseline.line(words()));
            self.baseline.gives(self.judge, id, line)
        };
        let waits = rule.when.flag.as_ref().is_some_and(|flag| !self.has(flag))
            || rule.protects.as_ref().is_some_and(is_given);
        let is_useless = rule.scope == Some(Scope::Device) && !self.offloads;
        for flag in rule.add.iter().filter(|_| !is_useless) {
            let veto = self.filter.veto(flag, rule.rank).copied();
            let is_new =
                veto.is_none_or(|step| step.action != Action::Replace(&[])) && !self.has(flag);
            self.in_force
                .extend((is_new || waits && veto.is_none()).then(|| rule.id.clone()));
            match (veto, rule.scope) {
                _ if waits => {}
                (Some(step), _) => self.replace(flag, step)?,
                (_, Some(_)) if !self.offloads => {
                    self.push(flag, (Scope::Both, None), Some(rule))?
                }
                (_, Some(scope)) => self.push(flag, (scope, Some(rule)), Some(rule))?,
                (_, None) => self.push(flag, self.filter.scope_of(flag, false), Some(rule))?,
            }
        }
        Ok(())
    }
}

/// The rule that puts two flags around all the others, and those flags.
fn wrap<'a>(rules: &[&'a RankedRule]) -> Result<Option<(&'a RankedRule, &'a (String, String))>> {
    let mut wraps = (rules.iter().rev()).filter_map(|&rule| Some((rule, rule.wrap.as_ref()?)));
    let Some((winner, wrap)) = wraps.next() else {
        return Ok(None);
    };
    match wraps.find(|(other, other_wrap)| other.rank == winner.rank && *other_wrap != wrap) {
        Some((other, _)) => Err(winner.contradicts(other, "wrap")),
        None => Ok(Some((winner, wrap))),
    }
}
