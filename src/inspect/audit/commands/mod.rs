//! Checks that each planned flag is on each compile and link line, and that no later flag undoes it.

mod losses;
mod read;

use std::fmt;
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::error::Problem;
use super::text;
use crate::catalog::Language;
use crate::plan::{Build, CommandLine};
use crate::terminal::visible;
use losses::PlannedLine;
pub use losses::{Losses, Undone};
use read::CompilerCall;

/// Options after which a compiler writes no code for the CPU.
const NO_HOST_CODE: [&str; 10] = [
    "-E",
    "-M",
    "-MM",
    "-###",
    "-fsyntax-only",
    "--genco",
    "--cuda-device-only",
    "--offload-device-only",
    "-cc1",
    "-cc1as",
];

/// The check of one compilation database or build log.
#[derive(Debug, Clone, Serialize)]
pub struct CommandReport {
    /// The database or log.
    pub path: String,
    /// How many source files were checked.
    pub compiles: usize,
    /// How many link lines were checked.
    pub links: usize,
    /// The steps that differ from the plan.
    pub findings: Vec<StepFinding>,
}

/// A compile or link step that differs from the plan.
#[derive(Debug, Clone, Serialize)]
pub struct StepFinding {
    /// The source file, or the output of a link.
    pub file: String,
    /// Its language, or `link`.
    pub language: Language,
    /// Its line in a log.
    pub line: Option<usize>,
    /// How it differs.
    #[serde(flatten)]
    pub losses: Losses,
}

pub(super) fn check(path: &str, data: &[u8], build: &Build) -> Result<CommandReport, Problem> {
    let planned = build
        .flags
        .iter()
        .map(|set| (set.language, PlannedLine::new(build, set)));
    let planned: IndexMap<_, _> = planned.collect();
    let steps: Vec<_> = (read::commands(data)?.par_iter())
        .filter(|command| builds_host_code(command))
        .flat_map_iter(|command| steps(command, &planned))
        .collect();
    if steps.is_empty() {
        return Err(Problem::Unsupported(
            "neither a built file, nor a compilation database or log with a compiler's command line"
                .into(),
        ));
    }
    let links = steps.iter().filter(|it| it.language == Language::Link);
    let links = links.count();
    Ok(CommandReport {
        path: path.to_owned(),
        compiles: steps.len() - links,
        links,
        findings: (steps.into_iter())
            .filter(|step| step.losses.count() > 0)
            .collect(),
    })
}

fn builds_host_code(command: &CompilerCall) -> bool {
    let is_for_gpu = |word: &String| word.trim_start_matches("--target=").starts_with("amdgcn-");
    let is_cmakes_own = |output: &str| output.contains("cmTC_");
    !command.has_any(&NO_HOST_CODE)
        && !command.words.iter().any(is_for_gpu)
        && !command.value_of("-o").is_some_and(is_cmakes_own)
}

/// Each source that `command` compiles, and what it links.
fn steps(command: &CompilerCall, planned: &IndexMap<Language, PlannedLine>) -> Vec<StepFinding> {
    let actual = CommandLine::parse(command.words.iter().map(String::as_str));
    let has_target = (command.words.iter()).any(|word| word.starts_with("--offload-arch="));
    let mut steps = sources(command);
    if let Some(output) = command.value_of("-o")
        && !command.has_any(&["-c", "-S", "-r"])
    {
        steps.push((output, Language::Link));
    }
    let step = |(file, language): (&str, Language)| {
        // A command line does not show which of CMake's two languages a HIP source was given to.
        let candidates = match language {
            Language::Hip => &[Language::Hip, Language::Cxx][..],
            _ => &[language],
        };
        let offloads = language == Language::Hip || language == Language::Cxx && has_target;
        let losses = (candidates.iter())
            .filter_map(|language| planned.get(language))
            .map(|planned| planned.losses(&actual, offloads))
            .min_by_key(Losses::count);
        let mut losses = losses.unwrap_or(Losses {
            unplanned: true,
            ..Losses::default()
        });
        if command.has_any(&["-shared"]) {
            losses.missing.retain(|flag| flag != "-pie");
        }
        StepFinding {
            file: file.to_owned(),
            language,
            line: command.line,
            losses,
        }
    };
    steps.into_iter().map(step).collect()
}

fn sources(command: &CompilerCall) -> Vec<(&str, Language)> {
    const NAME_OTHER_FILES: [&str; 6] = ["-o", "-MF", "-MT", "-MQ", "-include", "-I"];
    let mut forced = None;
    let mut sources = Vec::new();
    for (previous, word) in command.words.iter().tuple_windows() {
        let named = (previous == "-x").then_some(word.as_str());
        if let Some(name) = named.or(word.strip_prefix("-x")) {
            forced = language_named(name);
        } else if !word.starts_with('-') && !NAME_OTHER_FILES.contains(&previous.as_str()) {
            let extension = Path::new(word).extension().and_then(|it| it.to_str());
            let language = extension.and_then(language_named);
            sources.extend(language.map(|language| (word.as_str(), forced.unwrap_or(language))));
        }
    }
    sources
}

/// The language of an extension, or of a name after `-x`.
fn language_named(name: &str) -> Option<Language> {
    match name {
        "c" => Some(Language::C),
        "c++" | "cpp" | "cc" | "cxx" | "C" => Some(Language::Cxx),
        "hip" | "cu" => Some(Language::Hip),
        "s" | "S" | "assembler" | "assembler-with-cpp" => Some(Language::Asm),
        _ => ["f", "for", "f77", "f90", "f95", "f03", "f08"]
            .contains(&name.to_lowercase().as_str())
            .then_some(Language::Fortran),
    }
}

impl fmt::Display for CommandReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (path, compiles, links) = (visible(&self.path), self.compiles, self.links);
        writeln!(out, "{path} (compiles: {compiles}, links: {links})")?;
        if self.findings.is_empty() {
            text::line(out, "pass", "every planned flag is on every line")?;
        }
        let mut alike: IndexMap<_, Vec<_>> = IndexMap::new();
        for step in &self.findings {
            alike.entry(&step.losses).or_default().push(step);
        }
        for (losses, steps) in alike {
            let mut fail = |what: String| text::line(out, "FAIL", &what);
            if losses.unplanned {
                fail("the plan has no flags for this language".into())?;
            }
            if !losses.missing.is_empty() {
                fail(format!("missing: {}", losses.missing.join(" ")))?;
            }
            for Undone { flag, by } in &losses.undone {
                fail(format!("{flag} is undone by {by}"))?;
            }
            if !losses.reach_gpu.is_empty() {
                fail(format!(
                    "not kept from GPU code: {}",
                    losses.reach_gpu.join(" ")
                ))?;
            }
            for step in steps {
                let line = step
                    .line
                    .map(|it| format!(", line {it}"))
                    .unwrap_or_default();
                text::line(
                    out,
                    "    in",
                    &format!("{} ({}{line})", step.file, step.language),
                )?;
            }
        }
        Ok(())
    }
}
