//! The result, for programs and as text.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use serde::Serialize;

use super::signatures::Signature;

/// Stands for a finding's flags or targets in a signature's texts.
const SUBJECT: &str = "{it}";
const WIDTH: usize = 100;
const LABEL_WIDTH: usize = 18;

/// What a log says about its failure.
#[derive(Debug, PartialEq, Serialize)]
pub struct Diagnosis {
    /// The version of this format.
    pub version: u32,
    /// The known failures, likeliest root cause first.
    pub findings: Vec<Finding>,
    /// The first error that was not recognised, unless it comes after the first finding.
    pub first_error: Option<UnknownError>,
}

/// One known failure, however often the log repeats it.
#[derive(Debug, PartialEq, Serialize)]
pub struct Finding {
    /// The kind of failure, as policy rules name it in `prevents`.
    pub kind: String,
    /// The id of the signature that matched.
    pub signature: String,
    /// The number of the first line that shows it, from 1.
    pub line: u64,
    /// That line.
    pub text: String,
    /// How many lines show it.
    pub count: u64,
    /// Whether the line can have other causes too.
    pub suspected: bool,
    /// The cause, in plain words.
    pub cause: String,
    /// The fix, as raw flags or options.
    pub fix: String,
    /// The fix as a piece of `rocsmith.yaml`, where a setting can make it.
    pub setting: Option<String>,
    /// What generated recipes do about it unasked.
    pub by_default: Option<String>,
    /// A public report of this kind of failure.
    pub evidence: String,
}

/// An error that no signature explains.
#[derive(Debug, PartialEq, Serialize)]
pub struct UnknownError {
    /// Its line number, from 1.
    pub line: u64,
    /// The line.
    pub text: String,
    /// The next few lines.
    pub context: Vec<String>,
}

impl UnknownError {
    pub(super) fn new(line: u64, text: String) -> Self {
        Self {
            line,
            text,
            context: Vec::new(),
        }
    }
}

impl Diagnosis {
    pub(super) fn new(findings: Vec<Finding>, first_error: Option<UnknownError>) -> Self {
        Self {
            version: 1,
            findings,
            first_error,
        }
    }
}

impl Finding {
    pub(super) fn new(
        id: &str,
        signature: &Signature,
        line: u64,
        text: String,
        count: u64,
        subjects: &[String],
    ) -> Self {
        let listed = subjects.join(", ");
        Self {
            kind: signature.kind.clone(),
            signature: id.to_owned(),
            line,
            text,
            count,
            suspected: signature.suspected,
            cause: signature.cause.replace(SUBJECT, &listed),
            fix: signature.fix.replace(SUBJECT, &listed),
            setting: signature
                .setting
                .as_deref()
                .map(|yaml| fill_setting(yaml, subjects)),
            by_default: signature.by_default.clone(),
            evidence: signature.evidence.clone(),
        }
    }
}

/// A line that names the subject is a map entry, so each subject gets one of its own.
fn fill_setting(yaml: &str, subjects: &[String]) -> String {
    let fill = |line: &str| match line.contains(SUBJECT) {
        true => subjects
            .iter()
            .map(|subject| line.replace(SUBJECT, subject))
            .join(""),
        false => line.to_owned(),
    };
    yaml.split_inclusive('\n').map(fill).collect()
}

impl Display for Diagnosis {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}", self.findings.iter().format("\n"))?;
        let Some(error) = &self.first_error else {
            if self.findings.is_empty() {
                writeln!(
                    out,
                    "No known failure was recognised, and no error line was found."
                )?;
            }
            return Ok(());
        };
        let lead = match self.findings.is_empty() {
            true => "No known failure was recognised. The first error is",
            false => "\nAn earlier error was not recognised, and may be the real cause. It is",
        };
        writeln!(out, "{lead} on line {}:", error.line)?;
        let mut lines = [&error.text].into_iter().chain(&error.context);
        lines.try_for_each(|line| writeln!(out, "  {line}"))
    }
}

impl Display for Finding {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}, on line {}", self.kind, self.line)?;
        if self.count > 1 {
            write!(out, " and {} more", self.count - 1)?;
        }
        writeln!(out, ":\n  {}\n", self.text)?;
        let cause = if self.suspected {
            "Suspected cause"
        } else {
            "Cause"
        };
        field(out, cause, wrap(&self.cause))?;
        field(out, "Fix", wrap(&self.fix))?;
        if let Some(setting) = &self.setting {
            field(out, "rocsmith.yaml", setting.lines())?;
        }
        if let Some(by_default) = &self.by_default {
            field(out, "Generated recipes", wrap(by_default))?;
        }
        field(out, "Evidence", [&self.evidence])
    }
}

fn field(out: &mut Formatter, label: &str, lines: impl IntoIterator<Item: Display>) -> fmt::Result {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    (labels.zip(lines)).try_for_each(|(label, line)| writeln!(out, "  {label:LABEL_WIDTH$} {line}"))
}

/// Breaks only at spaces, so that a flag can be copied whole.
fn wrap(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace()
        .map(str::to_owned)
        .coalesce(
            |line, word| match LABEL_WIDTH + 3 + line.len() + word.len() < WIDTH {
                true => Ok(format!("{line} {word}")),
                false => Err((line, word)),
            },
        )
}
