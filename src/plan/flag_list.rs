//! Builds one language's list of flags: the distro's, filtered, and then what the rules add.

use std::sync::Arc;

use itertools::Itertools;

use super::filter::{Action, Filter, Step, scope_word};
use super::flags::{Coverage, LanguageFlags};
use super::model::{Dropped, Flag, FlagSet};
use super::rules::{Active, LanguageCompiler, Rank, contradiction};
use super::stack::{Member, Stack};
use super::variables::Variables;
use crate::catalog::*;

struct Addition<'a> {
    flags: Vec<&'a str>,
    scope: Option<Scope>,
    /// The flag that these go with.
    beside: Option<&'a str>,
    protects: Option<&'a Protection>,
    protected_by_default: bool,
    by: &'a str,
    rank: Rank,
}

pub struct FlagList<'s, 'a> {
    stack: &'s Stack<'a>,
    member: &'s Member<'a>,
    compiler: LanguageCompiler<'a>,
    rules: &'s [Active<'a>],
    filter: Filter<'a>,
    additions: Vec<Addition<'a>>,
    flags: Vec<Flag>,
    dropped: Vec<Dropped>,
}

fn by_default(member: &Member<'_>, protection: &str) -> bool {
    let given = member.distro.get(|distro| &distro.compiler_protections);
    given.is_some_and(|ids| ids.iter().any(|id| id == protection))
}

fn words(flags: &[Flag]) -> impl Iterator<Item = &str> {
    flags.iter().flat_map(|flag| {
        scope_word(flag.scope)
            .into_iter()
            .chain([flag.flag.as_str()])
    })
}

fn on_host(flags: &[Flag]) -> impl Iterator<Item = &str> {
    flags
        .iter()
        .filter(|flag| flag.scope != Scope::Device)
        .map(|flag| flag.flag.as_str())
}

impl<'s, 'a> FlagList<'s, 'a> {
    pub fn new(
        stack: &'s Stack<'a>,
        member: &'s Member<'a>,
        compiler: LanguageCompiler<'a>,
        rules: &'s [Active<'a>],
        own: impl Iterator<Item = (&'a str, Entry<'a, FlagChoice>)>,
    ) -> Result<Self> {
        let protection = |id: &String| {
            stack
                .shared
                .protections
                .get(id.as_str())
                .map(|entry| entry.value)
        };
        let (mut steps, mut additions) = (Vec::new(), Vec::new());
        for &Active { id, rule, rank, .. } in rules {
            let step = |pattern: &'a String, action| Step {
                pattern,
                action,
                by: id,
                reason: &rule.reason,
                rank,
                is_fallback: rule.fallback,
            };
            let action = match (&rule.replace, rule.scope) {
                (Some(flags), _) => Action::Replace(flags),
                (None, Some(scope)) if !rule.drop => Action::Scope(scope),
                _ => Action::Replace(&[]),
            };
            steps.extend(rule.matches.iter().map(|pattern| step(pattern, action)));
            let waived = rule
                .waives
                .iter()
                .filter_map(protection)
                .flat_map(|waived| waived.on.iter());
            steps.extend(
                waived
                    .filter(|pattern| !rule.matches.contains(pattern))
                    .map(|pattern| step(pattern, Action::Replace(&[]))),
            );
            additions.push(Addition {
                flags: rule.add.iter().map(String::as_str).collect(),
                scope: rule.scope,
                beside: rule.when.flag.as_deref(),
                protects: rule.protects.as_ref().and_then(protection),
                protected_by_default: rule
                    .protects
                    .as_ref()
                    .is_some_and(|id| by_default(member, id)),
                by: id,
                rank,
            });
        }
        for (
            flag,
            Written {
                value: choice,
                origin,
            },
        ) in own
        {
            let rank = Rank {
                is_project: origin.is_project,
                names_components: true,
                is_waiver: false,
            };
            let scope = match choice {
                FlagChoice::Both => Some(Scope::Both),
                FlagChoice::Host => Some(Scope::Host),
                FlagChoice::Device => Some(Scope::Device),
                FlagChoice::Drop => None,
            };
            let by = origin.file.as_str();
            match scope {
                None => steps.push(Step {
                    pattern: flag,
                    action: Action::Replace(&[]),
                    by,
                    reason: "the component's `flags` drop it",
                    rank,
                    is_fallback: false,
                }),
                Some(_) => additions.push(Addition {
                    flags: vec![flag],
                    scope,
                    beside: None,
                    protects: None,
                    protected_by_default: false,
                    by,
                    rank,
                }),
            }
        }
        additions.sort_by_key(|addition| addition.beside.is_some());
        let filter = Filter::new(steps, compiler.offloads())?;
        Ok(Self {
            stack,
            member,
            compiler,
            rules,
            filter,
            additions,
            flags: Vec::new(),
            dropped: Vec::new(),
        })
    }

    fn push(
        &mut self,
        flag: &str,
        (scope, scoped_by): (Scope, Option<&str>),
        added_by: Option<&str>,
    ) {
        self.flags.push(Flag {
            flag: flag.to_owned(),
            scope,
            added_by: added_by.map(str::to_owned),
            scoped_by: scoped_by.map(str::to_owned),
        });
    }

    fn replace(&mut self, flag: &str, step: Step<'a>, replacements: &[String]) {
        self.dropped.push(Dropped {
            name: flag.to_owned(),
            by: step.by.to_owned(),
            reason: step.reason.trim().to_owned(),
        });
        for flag in replacements {
            self.push(flag, self.filter.scope_of(flag, true), Some(step.by));
        }
    }

    fn filter_distro_flag(&mut self, flag: &str) {
        match self.filter.step_for(flag).copied() {
            Some(
                step @ Step {
                    action: Action::Replace(flags),
                    ..
                },
            ) => self.replace(flag, step, flags),
            _ => self.push(flag, self.filter.scope_of(flag, true), None),
        }
    }

    fn add(&mut self, addition: &Addition<'a>) {
        if addition.protects.is_some_and(|given| {
            given.given_by(on_host(&self.flags), addition.protected_by_default)
        }) {
            return;
        }
        if addition
            .beside
            .is_some_and(|other| self.flags.iter().all(|known| known.flag != other))
        {
            return;
        }
        for flag in &addition.flags {
            if let Some(
                step @ Step {
                    action: Action::Replace(flags),
                    ..
                },
            ) = self.filter.veto(flag, addition.rank).copied()
            {
                self.replace(flag, step, flags);
                continue;
            }
            let scope = match (addition.scope, self.compiler.offloads()) {
                (Some(Scope::Device), false) => continue,
                (Some(_), false) => (Scope::Both, None),
                (Some(scope), true) => (scope, Some(addition.by)),
                (None, _) => self.filter.scope_of(flag, false),
            };
            if !self
                .flags
                .iter()
                .any(|known| known.flag == *flag && known.scope == scope.0)
            {
                self.push(flag, scope, Some(addition.by));
            }
        }
    }

    fn wrap(&self) -> Result<Option<(&'a str, &'a (String, String))>> {
        let mut wraps = self
            .rules
            .iter()
            .rev()
            .filter_map(|rule| Some((rule, rule.rule.wrap.as_ref()?)));
        let Some((winner, wrap)) = wraps.next() else {
            return Ok(None);
        };
        match wraps.find(|(other, other_wrap)| other.rank == winner.rank && *other_wrap != wrap) {
            Some((other, _)) => Err(contradiction(other.id, winner.id, "wrap")),
            None => Ok(Some((winner.id, wrap))),
        }
    }

    fn coverage(&self, id: &str, protection: &Protection, recorded: &[String]) -> Coverage {
        let by_default = by_default(self.member, id);
        let is_floor = protection.floor && self.stack.shared.selection.hardening == Hardening::Full;
        let gives = |flag: &Flag| {
            protection
                .on
                .iter()
                .any(|pattern| flag_matches(pattern, &flag.flag))
        };
        let waives = |rule: &&Active<'_>| {
            rule.rule.waives.iter().any(|waived| waived == id)
                && !rule.rule.reason.trim().is_empty()
        };
        Coverage {
            asked_for: is_floor
                || protection.given_by(recorded.iter().map(String::as_str), by_default),
            given: protection.given_by(on_host(&self.flags), by_default),
            host_only: self
                .flags
                .iter()
                .any(|flag| flag.scope == Scope::Host && gives(flag)),
            waiver: self
                .rules
                .iter()
                .rev()
                .find(waives)
                .map(|rule| rule.id.to_owned()),
        }
    }

    fn standing_by(&self) -> Vec<String> {
        let waiting = self.additions.iter().filter(|addition| {
            let is_free = |flag: &&str| self.filter.veto(flag, addition.rank).is_none();
            addition.beside.is_some() && addition.flags.iter().any(is_free)
        });
        let ids = self
            .filter
            .deciders()
            .chain(waiting.map(|addition| addition.by));
        ids.map(str::to_owned).collect()
    }

    pub fn finish(mut self) -> Result<LanguageFlags> {
        let (language, distro) = (self.compiler.language, &self.member.distro);
        let groups = distro
            .map(|distro| &distro.flags)
            .into_values()
            .filter(|group| group.value.languages.contains(&language));
        let recorded = groups
            .flat_map(|group| group.value.words.iter().cloned())
            .collect_vec();
        let live = distro.lookup(|distro| &distro.live_flags, language.as_str());
        let live = live
            .map(|code| Variables::new(self.stack, self.member).code(code))
            .transpose()?;

        let standing_by = self.standing_by();
        let wrap = self.wrap()?;
        if let Some((by, (before, _))) = wrap {
            self.push(before, (Scope::Both, None), Some(by));
        }
        let distro_start = self.flags.len();
        recorded
            .iter()
            .for_each(|flag| self.filter_distro_flag(flag));
        let distro_end = self.flags.len();
        std::mem::take(&mut self.additions)
            .iter()
            .for_each(|addition| self.add(addition));
        if let Some((by, (_, after))) = wrap {
            self.push(after, (Scope::Both, None), Some(by));
        }

        // A wrapper adds the distro's own flags, and without live flags the recipe spells them out.
        let wrapped = distro.is(|distro| &distro.wrapped);
        let spelt_out = self.flags[distro_start..distro_end]
            .iter()
            .filter(|flag| live.is_none() && (!wrapped || flag.added_by.is_some()));
        let last = spelt_out
            .chain(&self.flags[distro_end..])
            .cloned()
            .collect_vec();

        let protections = self
            .stack
            .shared
            .protections
            .iter()
            .map(|(id, protection)| {
                protection
                    .value
                    .languages
                    .contains(&language)
                    .then(|| self.coverage(id, protection.value, &recorded))
            });
        let deciders = self
            .flags
            .iter()
            .flat_map(|flag| flag.added_by.iter().chain(&flag.scoped_by));
        let line = words(&self.flags).join(" ");
        let before = words(&self.flags[..distro_start])
            .map(str::to_owned)
            .collect();
        Ok(LanguageFlags {
            protections: protections.collect(),
            used: deciders
                .chain(self.dropped.iter().map(|dropped| &dropped.by))
                .unique()
                .cloned()
                .collect(),
            standing_by,
            line,
            set: Arc::new(FlagSet {
                language,
                variable: language.flags_variable().to_owned(),
                compiler: self.compiler.family,
                compiler_version: self.compiler.version.major(),
                offloads: self.compiler.offloads(),
                before,
                filter: live
                    .as_ref()
                    .map(|_| self.filter.for_recipe(&recorded))
                    .unwrap_or_default(),
                after: words(&last).map(str::to_owned).collect(),
                live,
                recorded,
                flags: self.flags,
                dropped: self.dropped,
            }),
        })
    }
}
