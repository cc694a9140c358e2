//! Holds the compile and link lines against the plan's flags and GPU targets.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Value, json};

use super::model::{BuiltTarget, CodeModel, Fragment};
use super::run::CmakeRun;
use crate::catalog::Language;
use crate::inspect::audit::{AuditOptions, StepFinding, audit_against};
use crate::plan::processor_of;
use crate::upstream::cmake::CmakeWalk;
use crate::upstream::verify::error::VerifyResult;
use crate::upstream::verify::report::{Fault, Topic};
use crate::upstream::verify::subject::{Examined, cmake_name};
use crate::upstream::verify::{calls, options};

const TARGET_OPTIONS: [&str; 3] = ["--offload-arch=", "--amdgpu-target=", "--cuda-gpu-arch="];

/// `is_explained` says that a finding already tells why flags are lost.
pub fn faults(
    subject: &Examined,
    run: &CmakeRun,
    model: &CodeModel,
    walk: &CmakeWalk,
    is_explained: bool,
) -> VerifyResult<Vec<Fault>> {
    let lines = model
        .targets
        .iter()
        .enumerate()
        .flat_map(|(index, target)| lines(model, index, target));
    let lines = lines.collect_vec();
    if lines.is_empty() {
        return Ok(Vec::new());
    }
    let database = run.build.join("rocsmith-commands.json");
    let entries = lines
        .iter()
        .map(|line| json!({"file": "", "arguments": line}));
    fs_err::write(&database, Value::from_iter(entries).to_string())?;
    let audit = audit_against(&[database], AuditOptions::default(), subject.plan);

    let steps = audit.commands.iter().flat_map(|report| &report.findings);
    let steps = steps.filter(|step| step.losses.unplanned || !is_explained);
    let mut faults = (steps.unique_by(|step| (step.language, &step.losses)))
        .filter_map(|step| loss(subject, run, model, step))
        .collect_vec();
    let unread = audit
        .errors
        .iter()
        .map(|it| format!("the compile lines are not checked: {}", it.problem));
    faults.extend(unread.map(|message| Fault::doubt(Topic::Flags, message)));
    faults.extend(wrong_targets(subject, walk, &lines));
    Ok(faults)
}

/// A line for each group of sources that are compiled alike, and the link line. Their files are
/// named after `index`.
fn lines(model: &CodeModel, index: usize, target: &BuiltTarget) -> Vec<Vec<String>> {
    let line = |language: &str, fragments: &[Fragment], rest: Vec<String>| {
        let words = fragments
            .iter()
            .flat_map(|it| shlex::split(&it.text).unwrap_or_default());
        Some(itertools::chain![[model.compilers.get(language)?.clone()], words, rest].collect())
    };
    let compiles = target.compile_groups.iter().filter_map(|group| {
        let extension = match group.language.as_str() {
            "ASM" => "S".to_owned(),
            "Fortran" => "f90".to_owned(),
            name => name.to_lowercase(),
        };
        let defines = group.defines.iter().map(|it| format!("-D{}", it.text));
        let mut line: Vec<_> = line(
            &group.language,
            &group.compile_command_fragments,
            vec!["-c".into(), format!("{index}.{extension}")],
        )?;
        line.splice(1..1, defines);
        Some(line)
    });
    let link = target.link.as_ref().and_then(|link| {
        let shared = target
            .kind
            .ends_with("LIBRARY")
            .then(|| "-shared".to_owned());
        let rest = shared
            .into_iter()
            .chain(["-o".to_owned(), index.to_string()]);
        line(&link.language, &link.command_fragments, rest.collect())
    });
    compiles.chain(link).collect()
}

fn loss(
    subject: &Examined,
    run: &CmakeRun,
    model: &CodeModel,
    step: &StepFinding,
) -> Option<Fault> {
    let target = model
        .targets
        .get(step.file.split('.').next()?.parse::<usize>().ok()?)?;
    let (name, language, losses) = (&target.name, step.language, &step.losses);
    let fault = |message: String| Fault::new(Topic::Flags, message).at(target.place.clone());
    if losses.unplanned {
        let planned = subject.plan.build.flags.iter().map(|set| set.language);
        let used = model
            .targets
            .iter()
            .flat_map(|it| &it.compile_groups)
            .map(|it| it.language.as_str());
        let used = used.filter_map(|name| {
            Language::ALL
                .iter()
                .find(|it| cmake_name(**it) == Some(name))
        });
        let all = planned
            .chain(used.copied())
            .filter(|it| *it != Language::Link)
            .sorted()
            .dedup();
        let mend = subject.mend(json!({"languages": all.map(Language::as_str).join(" ")}));
        let message =
            format!("{name} has sources in {language}, for which the recipe sets no flags");
        return Some(fault(message).mended_by(mend));
    }
    let Some(undone) = losses.undone.first() else {
        let lost = losses.missing.iter().chain(&losses.reach_gpu).join(" ");
        return Some(fault(format!(
            "these flags do not reach {name} as planned ({language}): {lost}"
        )));
    };
    let (flag, by) = (&undone.flag, &undone.by);
    let place = calls::written_at(subject, by, run.calls.iter());
    let why = format!("It undoes the distro's {flag}.");
    let mend = place
        .as_ref()
        .and_then(|it| calls::remove_flag(subject, it, by, ("keep-flags", &why)));
    let fault = fault(format!(
        "upstream's {by} undoes {flag} in {name} ({language})"
    ));
    Some(fault.at(place.or(target.place.clone())).mended_by(mend))
}

fn wrong_targets(subject: &Examined, walk: &CmakeWalk, lines: &[Vec<String>]) -> Option<Fault> {
    let plan = subject.plan;
    let targets = plan
        .build
        .targets
        .as_ref()
        .filter(|_| plan.build.stages.first() == Some(subject.stage))?;
    let words = lines.iter().flatten();
    let used = words.filter_map(|word| TARGET_OPTIONS.iter().find_map(|it| word.strip_prefix(it)));
    let used: BTreeSet<_> = used.map(processor_of).collect();
    let planned: BTreeSet<_> = targets.list.iter().map(|id| processor_of(id)).collect();
    if used == planned {
        return None;
    } else if used.is_empty() {
        let message =
            "no compile line that CMake writes names a GPU, so the targets are not checked";
        return Some(Fault::doubt(Topic::Gpu, message));
    }
    let mend = match used.is_subset(&planned) {
        true => Some(subject.mend(json!({"supported_targets": used.iter().join(" ")}))),
        false => options::targets_variable(subject, walk),
    };
    let (used, planned) = (used.iter().join(", "), planned.iter().join(", "));
    let message = format!("upstream compiles for {used}, and the recipe asks for {planned}");
    Some(Fault::new(Topic::Gpu, message).mended_by(mend))
}
