//! Holds built files against a plan, in place of the floor.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use strum::IntoEnumIterator;
use walkdir::WalkDir;

use super::error::Problem;
use super::gpu::AuditOptions;
use super::input::{self, Audit, audit_paths};
use super::report::{BinaryKind, FileCheck, FileFinding, FileReport, FileVerdict};
use super::{commands, run_path};
use crate::plan::{Plan, Protected, Targets};

/// As [`audit_paths`], but against `plan`. A named file of no built format is read as a
/// compilation database or a verbose build log.
pub fn audit_against(paths: &[PathBuf], options: AuditOptions, plan: &Plan) -> Audit {
    let mut audit = audit_paths(paths, options);
    for file in &mut audit.files {
        file.hold_against(plan);
    }
    require_gpu_code(&mut audit.files, plan);
    for error in std::mem::take(&mut audit.errors) {
        let named = (paths.iter()).find(|path| path.display().to_string() == error.path);
        match (&error.problem, named) {
            (Problem::Empty, Some(path)) if !plan.binaries && holds_a_file(path) => {}
            (Problem::Foreign, Some(path)) => {
                let build = &plan.build;
                match input::open(path).and_then(|data| commands::check(&error.path, &data, build))
                {
                    Ok(report) => audit.commands.push(report),
                    Err(problem) => audit.errors.push(problem.at(&error.path)),
                }
            }
            _ => audit.errors.push(error),
        }
    }
    audit
}

/// A component that installs only headers or scripts has no code to show, but it has files.
fn holds_a_file(path: &Path) -> bool {
    (WalkDir::new(path).into_iter().flatten()).any(|entry| entry.file_type().is_file())
}

/// Not every library of a component has kernels, but one of them must, or a file of GPU code beside it.
fn require_gpu_code(files: &mut [FileReport], plan: &Plan) {
    let Some(targets) = &plan.build.targets else {
        return;
    };
    let is_planned =
        |file: &FileReport| targets.list.iter().any(|id| file.gpu_targets.contains(id));
    if (files.iter()).any(|file| file.kind == BinaryKind::GpuCode && is_planned(file)) {
        return;
    }
    let libraries = plan.packages.iter().flat_map(|package| &package.libraries);
    let names = libraries
        .map(|it| &it.name)
        .chain([&plan.component])
        .collect_vec();
    let is_own = |file: &FileReport| {
        let file_name = file.path.rsplit('/').next().unwrap_or_default();
        (names.iter()).any(|name| file_name.starts_with(&format!("lib{name}")))
    };
    let mut libraries = (files.iter_mut())
        .filter(|file| file.kind == BinaryKind::Library || file.path.contains(".a:"))
        .collect_vec();
    // Another component's library in the same folder proves nothing.
    if libraries.iter().any(|file| is_own(file)) {
        libraries.retain(|file| is_own(file));
    }
    if libraries.iter().all(|file| file.gpu_targets.is_empty())
        && let Some(first) = libraries.first_mut()
    {
        first.expect_targets(targets);
    }
}

impl FileReport {
    /// Drops the findings that `plan` accounts for, and adds those about its targets and run path.
    pub fn hold_against(&mut self, plan: &Plan) {
        if matches!(self.kind, BinaryKind::Program | BinaryKind::Library) {
            self.expect_run_path(plan);
        }
        for check in FileCheck::iter() {
            let name = check.to_string();
            let planned = plan.build.protection(&name);
            let excuse = match planned.map(|it| (it.state, &it.waiver)) {
                _ if self.checks[&check] != FileVerdict::Fail => continue,
                Some((_, Some(rule))) => format!("waived by {rule}"),
                Some((Protected::Off, _)) => "the plan does not ask for it".into(),
                _ => continue,
            };
            self.findings.retain(|finding| finding.check != name);
            self.excused.insert(check, excuse);
        }
        // Not every file of a component has kernels, and a file of GPU code is often for one GPU.
        if let Some(targets) = &plan.build.targets
            && !self.gpu_targets.is_empty()
            && self.kind != BinaryKind::GpuCode
        {
            self.expect_targets(targets);
        }
    }

    fn expect_run_path(&mut self, plan: &Plan) {
        let options = plan.build.options();
        let values = options.filter(|option| option.name == "CMAKE_INSTALL_RPATH");
        let values = values.map(|option| option.value.value()).join(";");
        let planned = values.split([';', ':']).filter(|it| !it.is_empty());
        let planned = planned.unique().collect_vec();
        let mut missing = (planned.iter()).filter(|&it| !self.run_path.iter().any(|own| own == it));
        let missing = missing.join(", ");
        let allowed = [planned, Vec::from_iter(plan.prefix.as_deref())].concat();
        let judgement = match run_path::judge(&self.run_path, &allowed) {
            (FileVerdict::Pass, _) if !missing.is_empty() => {
                (FileVerdict::Fail, format!("lacks the planned {missing}"))
            }
            judgement => judgement,
        };
        self.record(FileCheck::Rpath, judgement);
    }

    fn expect_targets(&mut self, targets: &Targets) {
        let planned: BTreeSet<_> = targets.list.iter().cloned().collect();
        let differences = [
            ("no code for the planned", &planned - &self.gpu_targets),
            ("code for the unplanned", &self.gpu_targets - &planned),
        ];
        for (what, ids) in differences.iter().filter(|(_, ids)| !ids.is_empty()) {
            self.findings.push(FileFinding {
                check: "gpu-targets".into(),
                message: format!("{what} {}", ids.iter().join(", ")),
            });
        }
    }
}
