//! Puts back what a rule took out for a compiler's sake, to see whether this one needs that.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Kind;
use super::trial::{Accepted, Found, Trial, units};
use crate::catalog::{Catalog, Language, Scope, flag_matches};
use crate::plan::{Flag, FlagSet};

/// What a probe needs of the catalog's policy.
pub struct Policy {
    /// Each protection's languages, and the flags that turn it on.
    protections: BTreeMap<String, (Vec<Language>, Vec<String>)>,
    /// The rules that a small program can judge: those that blame the compiler.
    about_the_compiler: BTreeSet<String>,
}

impl Policy {
    pub fn new(catalog: &Catalog) -> Self {
        let protections = catalog.protections().into_iter().map(|(id, entry)| {
            let protection = entry.value;
            (
                id.to_owned(),
                (protection.languages.to_vec(), protection.on.to_vec()),
            )
        });
        let rules = catalog.rules().into_iter().filter(|(_, entry)| {
            let (when, waives) = (&entry.value.when, !entry.value.waives.is_empty());
            let blames = when.compiler_version.is_some() || waives && when.compiler.is_some();
            blames && when.variant.is_none()
        });
        Self {
            protections: protections.collect(),
            about_the_compiler: rules.map(|(id, _)| id.to_owned()).collect(),
        }
    }

    pub fn covers(&self, protection: &str, language: Language) -> bool {
        (self.protections.get(protection)).is_some_and(|(its, _)| its.contains(&language))
    }

    /// Whether `flag` turns a protection on.
    pub fn hardens(&self, flag: &str) -> bool {
        let mut patterns = self.protections.values().flat_map(|(_, on)| on);
        patterns.any(|pattern| flag_matches(pattern, flag))
    }

    fn flag_for(&self, protection: &str, language: Language) -> Option<&String> {
        let (_, on) = self.protections.get(protection)?;
        let literal = on.iter().find(|flag| !flag.ends_with('*'));
        literal.filter(|_| self.covers(protection, language))
    }
}

impl Trial<'_> {
    pub fn try_without_waivers(&self, accepted: &Accepted, found: &mut Vec<Found>) {
        let protections = self.plan.build.protections.iter();
        let waivers = protections
            .filter_map(|it| it.waiver.as_ref())
            .collect_vec();
        let sets = [Some(self.set), self.link_set()];
        let drops = (sets.iter().flatten()).flat_map(|set| &set.dropped);
        for rule in waivers
            .iter()
            .copied()
            .chain(drops.map(|it| &it.by))
            .unique()
        {
            if !self.policy.about_the_compiler.contains(rule) {
                if waivers.contains(&rule) {
                    let message = "its condition is not about the compiler".into();
                    found.push((Kind::NotJudged, rule.clone(), message));
                }
                continue;
            }
            let [compile, link] =
                sets.map(|set| set.map_or(Vec::new(), |it| self.taken_out(rule, it)));
            let restored = compile.iter().chain(&link).map(|it| &it.flag).join(" ");
            if restored.is_empty() {
                continue;
            }
            found.push(match self.build_with(rule, accepted, &compile, &link) {
                Ok(()) => (
                    Kind::Unneeded,
                    rule.clone(),
                    format!("the test program builds with {restored}"),
                ),
                Err(complaint) => (Kind::StillNeeded, rule.clone(), complaint),
            });
        }
    }

    fn waived_by<'s>(&'s self, rule: &'s str) -> impl Iterator<Item = &'s str> {
        let protections = self.plan.build.protections.iter();
        let waived = protections.filter(move |it| it.waiver.as_deref() == Some(rule));
        waived.map(|it| it.id.as_str())
    }

    /// The flags that `set` would have without `rule`, kept from the GPU as all hardening is.
    fn taken_out(&self, rule: &str, set: &FlagSet) -> Vec<Flag> {
        let dropped = set.dropped.iter().filter(|it| it.by == rule);
        let mut flags = dropped.map(|it| &it.name).collect_vec();
        if flags.is_empty() {
            let flag_for = |protection| self.policy.flag_for(protection, set.language);
            flags.extend(self.waived_by(rule).filter_map(flag_for));
        }
        let is_scoped = set.offloads && set.language != Language::Link;
        let flag = |flag: &String| Flag {
            flag: flag.clone(),
            scope: if is_scoped { Scope::Host } else { Scope::Both },
            added_by: None,
            scoped_by: None,
        };
        flags.into_iter().map(flag).collect()
    }

    fn build_with(
        &self,
        rule: &str,
        accepted: &Accepted,
        compile: &[Flag],
        link: &[Flag],
    ) -> Result<(), String> {
        let restored = units(compile);
        if let Some((.., complaint)) = restored.iter().find_map(|it| self.lost_in_its_scope(it)) {
            return Err(complaint);
        }
        let compile = [&accepted.compile[..], &restored].concat();
        let link = [&accepted.link[..], &units(link)].concat();
        let object = self.compile(&compile, &accepted.gpu)?;
        let program = self
            .link(&object.file, &compile, &link, &accepted.gpu)?
            .audit()?;
        if let Some(evidence) = self.waived_by(rule).find_map(|it| self.lacks(it, &program)) {
            return Err(format!("in the test program: {evidence}"));
        }
        if self.changes_gpu_code(&compile, &accepted.gpu)? {
            return Err("the GPU code changes without it".into());
        }
        Ok(())
    }
}
