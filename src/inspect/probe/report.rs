//! What a probe found.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::driver::Identity;
use crate::catalog::Language;
use crate::plan::Plan;
use crate::terminal::visible;

/// The kinds of result. Those from `Limited` on are notes, not findings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// The compiler cannot build the program, even with none of the flags.
    NotTried,
    /// A flag causes an error or a warning.
    Refused,
    /// A flag or protection is accepted, and does not arrive.
    NoEffect,
    /// Hardening changes the GPU code.
    GpuCodeChanged,
    /// The compiler cannot build for a GPU target.
    Target,
    /// The program builds with what a rule takes out for the compiler's sake.
    Unneeded,
    /// The distro's live flags differ from the profile's record.
    Drift,
    /// A flag arrives, and the toolchain keeps it from part of its work.
    Limited,
    /// A waiver is needed still.
    StillNeeded,
    /// A waiver is not about the compiler, so a small program cannot judge it.
    NotJudged,
    /// The profile expects another version of the compiler.
    OtherVersion,
}

/// One result, and the plans that it holds for.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// Its kind.
    pub kind: Kind,
    /// The flag, protection, target or rule.
    pub subject: String,
    /// What was seen.
    pub message: String,
    /// The distros.
    pub distros: BTreeSet<String>,
    /// The languages.
    pub languages: BTreeSet<Language>,
    /// The components.
    pub components: BTreeSet<String>,
}

/// The result of a probe.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    /// The version of this format.
    pub version: u32,
    /// The compiler.
    pub compiler: Identity,
    /// How many distinct sets of flags were tried.
    pub flag_sets: usize,
    /// How many times the compiler ran.
    pub commands: usize,
    /// What needs a change.
    pub findings: Vec<Finding>,
    /// What is only worth knowing.
    pub notes: Vec<Finding>,
}

impl Report {
    pub(super) fn new(compiler: Identity) -> Self {
        Self {
            version: 1,
            compiler,
            flag_sets: 0,
            commands: 0,
            findings: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        kind: Kind,
        subject: String,
        message: String,
        plan: &Plan,
        language: Language,
    ) {
        let list = match kind >= Kind::Limited {
            true => &mut self.notes,
            false => &mut self.findings,
        };
        let is_same =
            |it: &Finding| it.kind == kind && it.subject == subject && it.message == message;
        let place = list.iter().position(is_same).unwrap_or(list.len());
        if place == list.len() {
            list.push(Finding {
                kind,
                subject,
                message,
                distros: BTreeSet::new(),
                languages: BTreeSet::new(),
                components: BTreeSet::new(),
            });
        }
        list[place].distros.insert(plan.distro.clone());
        list[place].languages.insert(language);
        list[place].components.insert(plan.component.clone());
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let components = match self.components.len() {
            ..=3 => self.components.iter().join(", "),
            count => format!("{count} components"),
        };
        let distros = self.distros.iter().join(", ");
        let languages = self.languages.iter().join(", ");
        let (kind, subject) = (self.kind, visible(&self.subject));
        writeln!(
            out,
            "{kind}: {subject} ({distros}; {languages}; {components})"
        )?;
        writeln!(out, "    {}", visible(&self.message))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for finding in &self.findings {
            write!(out, "{finding}")?;
        }
        for note in &self.notes {
            write!(out, "note, {note}")?;
        }
        let Identity {
            path,
            family,
            major,
        } = &self.compiler;
        let (sets, findings) = (self.flag_sets, self.findings.len());
        writeln!(
            out,
            "{path} is {family} {major}. Flag sets tried: {sets}. Findings: {findings}."
        )
    }
}
