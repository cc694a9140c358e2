//! Says why a recipe has each of its flags and GPU targets, and why it lacks others.

use std::fmt::{self, Write};

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use crate::catalog::{BUILT_IN, Catalog, Language, Scope, flag_matches};
use crate::plan::{Dropped, Plan, Protected, Setting};

const WIDTH: usize = 100;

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
    pub flags: Vec<Line>,
    /// The flags and targets that were left out.
    pub dropped: Vec<Line>,
    /// The GPU targets.
    pub targets: Vec<String>,
    /// The options and variables that a rule or the project set.
    pub settings: Vec<Setting>,
    /// The protections that are not on.
    pub unprotected: Vec<String>,
    /// The rules behind the dropped flags, or behind the one flag that was asked about.
    pub rules: IndexMap<String, RuleNote>,
    /// Whether this is about one flag.
    #[serde(skip)]
    about_one_flag: bool,
}

/// A flag or target, and who decided it.
#[derive(Debug, Serialize)]
pub struct Line {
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
}

/// What a rule says for itself.
#[derive(Debug, Serialize)]
pub struct RuleNote {
    /// The file that it is in.
    pub file: String,
    /// Why.
    pub reason: String,
    /// A link, or the test that shows it.
    pub evidence: String,
    /// Whether its condition holds for this plan.
    pub applied: bool,
}

/// Adds a line, or only its language where the same is said of another already.
fn record(lines: &mut Vec<Line>, line: Line) {
    let alike = |known: &&mut Line| {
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
        }
        None => lines.push(line),
    }
}

fn is_project_file(origin: &str) -> bool {
    origin.ends_with(".yaml") && !origin.starts_with(BUILT_IN)
}

fn left_out(dropped: &Dropped, language: Option<Language>) -> Line {
    Line {
        name: dropped.name.clone(),
        languages: language.into_iter().collect(),
        scope: None,
        origin: dropped.by.clone(),
        scoped_by: None,
        reason: Some(dropped.reason.clone()),
    }
}

impl Explanation {
    /// Explains `plan`, or only the flags and targets whose names hold `wanted`.
    pub fn of(catalog: &Catalog, plan: &Plan, wanted: Option<&str>) -> Self {
        let build = &plan.build;
        let is_wanted = |name: &str| wanted.is_none_or(|wanted| name.contains(wanted));
        let (mut flags, mut dropped) = (Vec::new(), Vec::new());
        for set in &build.flags {
            for flag in set.flags.iter().filter(|flag| is_wanted(&flag.flag)) {
                let line = Line {
                    name: flag.flag.clone(),
                    languages: vec![set.language],
                    scope: set.offloads.then_some(flag.scope),
                    origin: flag.added_by.clone().unwrap_or_else(|| "distro".to_owned()),
                    scoped_by: flag.scoped_by.clone(),
                    reason: None,
                };
                record(&mut flags, line);
            }
            for flag in set.dropped.iter().filter(|flag| is_wanted(&flag.name)) {
                record(&mut dropped, left_out(flag, Some(set.language)));
            }
        }
        let lost_targets = build.targets.iter().flat_map(|targets| &targets.dropped);
        dropped.extend(
            lost_targets
                .filter(|target| is_wanted(&target.name))
                .map(|target| left_out(target, None)),
        );

        let all_rules = catalog.rules();
        let mut ids = dropped
            .iter()
            .map(|line| line.origin.as_str())
            .collect_vec();
        ids.extend(
            build
                .protections
                .iter()
                .filter(|_| wanted.is_none())
                .filter_map(|state| state.waiver.as_deref()),
        );
        if let Some(wanted) = wanted {
            ids.extend(
                flags
                    .iter()
                    .flat_map(|line| [Some(line.origin.as_str()), line.scoped_by.as_deref()])
                    .flatten(),
            );
            // With no trace of the flag, the rules that would add it or act on it say why.
            let mentions = all_rules.iter().filter(|(_, rule)| {
                rule.value.add.iter().any(|flag| flag.contains(wanted))
                    || rule
                        .value
                        .matches
                        .iter()
                        .any(|pattern| flag_matches(pattern, wanted))
            });
            ids.extend(
                mentions
                    .filter(|_| flags.is_empty() && dropped.is_empty())
                    .map(|(id, _)| *id),
            );
        }
        let note = |id: &str| {
            let rule = all_rules.get(id)?;
            let note = RuleNote {
                file: rule.origin.file.clone(),
                reason: rule.value.reason.trim().to_owned(),
                evidence: rule.value.evidence.trim().to_owned(),
                applied: build.rules.iter().any(|applied| applied == id),
            };
            Some((id.to_owned(), note))
        };
        let rules = ids.into_iter().filter_map(note).collect();

        // A project's rule is known by its file as well as by its id.
        let name_file = |origin: &mut String| {
            if let Some(rule) = all_rules
                .get(origin.as_str())
                .filter(|rule| rule.origin.is_project)
            {
                *origin = format!("{origin} in {}", rule.origin);
            }
        };
        let settings = build
            .stages
            .iter()
            .flat_map(|stage| &stage.options)
            .chain(&build.env);
        let mut settings = (settings.filter(|setting| {
            is_wanted(&setting.name)
                && (wanted.is_some()
                    || all_rules.contains_key(setting.origin.as_str())
                    || is_project_file(&setting.origin))
        }))
        .unique_by(|setting| &setting.name)
        .cloned()
        .collect_vec();
        settings
            .iter_mut()
            .for_each(|setting| name_file(&mut setting.origin));
        flags
            .iter_mut()
            .flat_map(|line| [Some(&mut line.origin), line.scoped_by.as_mut()])
            .flatten()
            .for_each(name_file);

        let compilers = build
            .flags
            .iter()
            .map(|set| format!("{} {}", set.compiler, set.compiler_version))
            .unique();
        let facts = [
            format!("ROCm {}", plan.release),
            build.variant.to_string(),
            format!("hardening {}", plan.hardening),
        ];
        let lacking = build
            .protections
            .iter()
            .filter(|state| wanted.is_none() && (state.lost || state.state == Protected::Waived));
        Self {
            component: plan.component.clone(),
            distro: plan.distro.clone(),
            heading: facts.into_iter().chain(compilers).join(", "),
            targets: build
                .targets
                .iter()
                .flat_map(|targets| &targets.list)
                .filter(|id| is_wanted(id))
                .cloned()
                .collect(),
            unprotected: lacking
                .map(|state| match &state.waiver {
                    Some(waiver) => format!("{} is waived by {waiver}", state.id),
                    None => format!("{} is lost, with no waiver", state.id),
                })
                .collect(),
            about_one_flag: wanted.is_some(),
            flags,
            dropped,
            settings,
            rules,
        }
    }
}

/// Writes `text` after `label`, folded to the screen.
fn paragraph(f: &mut impl Write, label: &str, text: &str) -> fmt::Result {
    let indent = " ".repeat(label.chars().count().min(24));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    writeln!(f, "{}", textwrap::fill(text, options))
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} on {}: {}", self.component, self.distro, self.heading)?;
        let mut groups = IndexMap::<_, Vec<&str>>::new();
        for line in &self.flags {
            let scoped_by = line
                .scoped_by
                .as_ref()
                .filter(|by| **by != line.origin && line.scope != Some(Scope::Both));
            let origin = scoped_by.map_or(line.origin.clone(), |by| {
                format!("{}, scoped by {by}", line.origin)
            });
            let place = (
                line.languages.iter().join(","),
                line.scope.map_or("", Scope::as_str),
            );
            groups.entry((place, origin)).or_default().push(&line.name);
        }
        let width = groups
            .keys()
            .map(|((languages, _), _)| languages.len())
            .max()
            .unwrap_or(0);
        for (((languages, scope), origin), flags) in &groups {
            paragraph(
                f,
                &format!("  {languages:width$}  {scope:6}  "),
                &format!("{}  [{origin}]", flags.join(" ")),
            )?;
        }
        if !self.targets.is_empty() {
            paragraph(f, "GPU targets: ", &self.targets.join(" "))?;
        }
        for setting in &self.settings {
            writeln!(
                f,
                "set: {}={}  [{}]",
                setting.name,
                setting.value.value(),
                setting.origin
            )?;
        }
        self.unprotected
            .iter()
            .try_for_each(|line| writeln!(f, "protection: {line}"))?;

        let mut dropped = IndexMap::<_, Vec<&str>>::new();
        for line in &self.dropped {
            dropped
                .entry((&line.origin, &line.reason))
                .or_default()
                .push(&line.name);
        }
        for ((origin, reason), names) in &dropped {
            let reason = reason
                .as_ref()
                .filter(|_| !self.rules.contains_key(*origin));
            let reason = reason.map_or(String::new(), |reason| format!(": {reason}"));
            paragraph(
                f,
                "dropped: ",
                &format!("{}  [{origin}]{reason}", names.join(" ")),
            )?;
        }
        let is_unknown = self.flags.is_empty()
            && self.dropped.is_empty()
            && self.targets.is_empty()
            && self.settings.is_empty();
        if self.about_one_flag && is_unknown {
            writeln!(
                f,
                "not here: it is not among the distro's recorded flags, and no rule adds it to this recipe"
            )?;
        }
        for (id, note) in &self.rules {
            let file = if self.about_one_flag || !note.file.starts_with(BUILT_IN) {
                format!(" ({})", note.file)
            } else {
                String::new()
            };
            let state = if note.applied {
                ""
            } else {
                ", of no effect here"
            };
            paragraph(
                f,
                "rule ",
                &format!(
                    "{id}{file}{state}: {} Evidence: {}",
                    note.reason, note.evidence
                ),
            )?;
        }
        Ok(())
    }
}
