//! Puts back what a rule took out for a compiler's sake, to see whether this one needs that.

use itertools::Itertools;

use super::report::Kind;
use super::trial::{Accepted, Found, Trial};
use crate::catalog::{Language, Scope, as_one_word};
use crate::plan::{Flag, FlagSet};

impl Trial<'_> {
    pub fn covers(&self, protection: &str, language: Language) -> bool {
        let known = self.catalog.tables.protections.get(protection);
        known.is_some_and(|it| it.languages.contains(&language))
    }

    /// Whether `flag` turns a protection on.
    pub fn hardens(&self, flag: &str) -> bool {
        let judge = &self.plan.build.judge;
        judge.protections().any(|(id, _)| judge.turns_on(id, flag))
    }

    /// A small program can judge only the rules that blame the compiler.
    fn blames_the_compiler(&self, id: &str) -> bool {
        self.catalog.tables.rules.get(id).is_some_and(|rule| {
            let blames = rule.when.compiler_version.is_some()
                || !rule.waives.is_empty() && rule.when.compiler.is_some();
            blames && rule.when.variant.is_none()
        })
    }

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
            .chain(drops.map(|it| &it.by.name))
            .unique()
        {
            if !self.blames_the_compiler(rule) {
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
        let dropped = set.dropped.iter().filter(|it| it.by.name == rule);
        let mut flags = dropped.map(|it| &it.name).collect_vec();
        if flags.is_empty() {
            let flag_for = |id| {
                let mut on = self.plan.build.judge.protection(id).on.iter();
                on.find(|flag| !flag.ends_with('*') && self.covers(id, set.language))
            };
            flags.extend(self.waived_by(rule).filter_map(flag_for));
        }
        let is_scoped = set.offloads && set.language != Language::Link;
        let flag = |flag: &String| Flag {
            flag: as_one_word(flag).unwrap_or(flag.clone()),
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
        let restored = compile.iter().collect_vec();
        if let Some((.., complaint)) = restored.iter().find_map(|it| self.lost_in_its_scope(it)) {
            return Err(complaint);
        }
        let compile = [&accepted.compile[..], &restored].concat();
        let link = [&accepted.link[..], &link.iter().collect_vec()].concat();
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
