//! What there is to say about one plan.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use crate::catalog::{Language, Named, Rule, Scope, flag_matches};
use crate::plan::{Build, Decider, Dropped, Plan, Protected, Setting};

/// One plan, as far as it concerns flags, targets and the project's own changes.
#[derive(Debug, Serialize)]
pub struct Explanation {
    /// The main component.
    pub component: String,
    /// The distro.
    pub distro: String,
    /// The release, variant, compilers and hardening level.
    pub heading: String,
    /// The flags that reach a compiler.
    pub flags: Vec<FlagLine>,
    /// The flags and targets that were left out.
    pub dropped: Vec<FlagLine>,
    /// The GPU targets.
    pub targets: Vec<String>,
    /// Each linked component that cannot be built for some of them, with those.
    pub lacking_below: Vec<String>,
    /// The options and variables that a rule or the project set.
    pub settings: Vec<Setting>,
    /// The protections that are not on.
    pub unprotected: Vec<String>,
    /// The rules behind the dropped flags, or behind the one flag that was asked about.
    pub rules: IndexMap<String, RuleNote>,
    /// Whether this is about one flag.
    #[serde(skip)]
    pub(super) about_one_flag: bool,
}

/// A flag or target, and who decided it.
#[derive(Debug, Serialize)]
pub struct FlagLine {
    /// The flag or target.
    pub name: String,
    /// The languages; none for a target.
    pub languages: Vec<Language>,
    /// The passes that it reaches, where there are GPU passes.
    pub scope: Option<Scope>,
    /// `distro`, a rule or a file.
    pub origin: String,
    /// The rule that chose the scope.
    pub scoped_by: Option<String>,
    /// Why it was left out.
    pub reason: Option<String>,
    /// Who added or dropped it; `None` for a flag of the distro's.
    #[serde(skip)]
    pub added_by: Option<Decider>,
    /// Who chose the scope.
    #[serde(skip)]
    pub scope_rule: Option<Decider>,
}

/// What a rule says for itself.
#[derive(Debug, Serialize)]
pub struct RuleNote {
    /// The file that it is in.
    pub file: String,
    /// Whether that is the user's.
    #[serde(skip)]
    pub is_project: bool,
    /// Why.
    pub reason: String,
    /// A link, or the test that shows it.
    pub evidence: String,
    /// Whether its condition holds for this plan.
    pub applied: bool,
}

/// Adds a line, or only its language where the same is said of another already.
fn record(lines: &mut Vec<FlagLine>, line: FlagLine) {
    let alike = |known: &&mut FlagLine| {
        (&known.name, &known.origin) == (&line.name, &line.origin)
            && (known.scope == line.scope || known.scope.is_none() || line.scope.is_none())
    };
    match lines.iter_mut().find(alike) {
        Some(known) => {
            known.languages = known
                .languages
                .iter()
                .chain(&line.languages)
                .copied()
                .dedup()
                .collect();
            known.scope = known.scope.or(line.scope);
            known.scoped_by = known.scoped_by.take().or(line.scoped_by);
            known.scope_rule = known.scope_rule.take().or(line.scope_rule);
        }
        None => lines.push(line),
    }
}

fn left_out(dropped: &Dropped, language: Option<Language>) -> FlagLine {
    FlagLine {
        name: dropped.name.clone(),
        languages: language.into_iter().collect(),
        scope: None,
        origin: dropped.by.name.clone(),
        added_by: Some(dropped.by.clone()),
        scope_rule: None,
        scoped_by: None,
        reason: Some(dropped.reason.clone()),
    }
}

/// The flags that reach a compiler, and the flags and targets that were left out.
pub fn lines(build: &Build, is_wanted: impl Fn(&str) -> bool) -> (Vec<FlagLine>, Vec<FlagLine>) {
    let (mut flags, mut dropped) = (Vec::new(), Vec::new());
    for set in &build.flags {
        for flag in set.flags.iter().filter(|flag| is_wanted(&flag.flag)) {
            let line = FlagLine {
                name: flag.flag.clone(),
                languages: vec![set.language],
                scope: set.offloads.then_some(flag.scope),
                origin: flag
                    .added_by
                    .as_ref()
                    .map_or("distro".to_owned(), Decider::in_full),
                added_by: flag.added_by.clone(),
                scope_rule: flag.scoped_by.clone(),
                scoped_by: flag.scoped_by.as_ref().map(Decider::in_full),
                reason: None,
            };
            record(&mut flags, line);
        }
        for flag in set.dropped.iter().filter(|flag| is_wanted(&flag.name)) {
            record(&mut dropped, left_out(flag, Some(set.language)));
        }
    }
    let lost_targets = build.targets.iter().flat_map(|targets| &targets.dropped);
    let lost_targets = lost_targets.filter(|target| is_wanted(&target.name));
    dropped.extend(lost_targets.map(|target| left_out(target, None)));
    (flags, dropped)
}

/// The options and variables that hold `wanted`, or else those that a rule or the project set.
fn settings(build: &Build, rules: &Named<Rule>, wanted: Option<&str>) -> Vec<Setting> {
    let is_shown = |setting: &&Setting| match wanted {
        Some(wanted) => setting.name.contains(wanted),
        None => rules.get(&setting.origin.name).is_some() || setting.origin.origin.file.is_project,
    };
    let shown = build.options().chain(&build.env).filter(is_shown);
    let named = |setting: &Setting| Setting {
        origin: Decider::new(&setting.origin.in_full(), &setting.origin.origin),
        ..setting.clone()
    };
    shown
        .unique_by(|setting| &setting.name)
        .map(named)
        .collect()
}

fn unprotected(build: &Build) -> Vec<String> {
    let states = build.protections.iter();
    let lacking = states.filter(|state| state.lost || state.state == Protected::Waived);
    let sentences = lacking.map(|state| match &state.waiver {
        Some(waiver) => format!("{} is waived by {waiver}", state.id),
        None => format!("{} is lost, with no waiver", state.id),
    });
    let doubts = build
        .doubts
        .iter()
        .map(|it| format!("{} in {} can change the flags", it.subject, it.file));
    sentences.chain(doubts).collect()
}

fn heading(plan: &Plan) -> String {
    let facts = [
        format!("ROCm {}", plan.release),
        plan.build.variant.to_string(),
        format!("hardening {}", plan.hardening),
    ];
    let sets = plan.build.flags.iter();
    let compilers = sets.map(|set| format!("{} {}", set.compiler, set.compiler_version));
    facts.into_iter().chain(compilers.unique()).join(", ")
}

impl Explanation {
    /// Explains `plan`, or only the flags and targets whose names hold `wanted`.
    pub fn of(rules: &Named<Rule>, plan: &Plan, wanted: Option<&str>) -> Self {
        let build = &plan.build;
        let is_wanted = |name: &str| wanted.is_none_or(|wanted| name.contains(wanted));
        let (flags, dropped) = lines(build, is_wanted);
        let targets = build.targets.iter().flat_map(|targets| &targets.list);
        let mut explanation = Self {
            component: plan.component.clone(),
            distro: plan.distro.clone(),
            heading: heading(plan),
            targets: targets.filter(|id| is_wanted(id)).cloned().collect(),
            lacking_below: (build.targets.iter().filter(|_| wanted.is_none()))
                .flat_map(|it| &it.lacking_below)
                .map(|(id, lacking)| format!("{id} cannot be built for {}", lacking.join(" ")))
                .collect(),
            settings: settings(build, rules, wanted),
            unprotected: wanted.map_or_else(|| unprotected(build), |_| Vec::new()),
            about_one_flag: wanted.is_some(),
            rules: IndexMap::new(),
            flags,
            dropped,
        };
        explanation.rules = explanation.rule_notes(build, rules, wanted);
        explanation
    }

    fn rule_notes(
        &self,
        build: &Build,
        rules: &Named<Rule>,
        wanted: Option<&str>,
    ) -> IndexMap<String, RuleNote> {
        let mut ids = self.dropped.iter().map(|line| &*line.origin).collect_vec();
        match wanted {
            None => ids.extend(build.waivers()),
            // With no trace of the flag, the rules that would add it or act on it say why.
            Some(wanted) if self.flags.is_empty() && self.dropped.is_empty() => {
                let mentions = |rule: &Rule| {
                    rule.add.iter().any(|flag| flag.contains(wanted))
                        || (rule.matches.iter()).any(|pattern| flag_matches(pattern, wanted))
                };
                ids.extend(
                    rules
                        .iter()
                        .filter(|(_, rule)| mentions(rule))
                        .map(|(id, _)| id.as_str()),
                );
            }
            Some(_) => {
                for line in &self.flags {
                    ids.extend(
                        line.added_by
                            .iter()
                            .chain(&line.scope_rule)
                            .map(|it| it.name.as_str()),
                    );
                }
            }
        }
        let note = |id: &str| {
            let rule = rules.get(id)?;
            let note = RuleNote {
                file: rule.origin().file.name.clone(),
                is_project: rule.is_project(),
                reason: rule.reason.trim().to_owned(),
                evidence: rule.evidence.trim().to_owned(),
                applied: build.applies(id),
            };
            Some((id.to_owned(), note))
        };
        ids.into_iter().filter_map(note).collect()
    }
}
