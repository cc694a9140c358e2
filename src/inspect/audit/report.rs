//! What an audit says about one file.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use strum::{Display, EnumIter, IntoEnumIterator};

use super::gpu::{GpuCode, GpuText};

/// A protection that can be read from a built file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Display, EnumIter)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FileCheck {
    /// The segment that becomes read-only after relocation.
    Relro,
    /// Every symbol is bound at load time.
    BindNow,
    /// A program loads at any address.
    Pie,
    /// The stack is not executable.
    NxStack,
    /// Stack canaries.
    StackProtector,
    /// glibc's checked functions.
    Fortify,
    /// libstdc++'s assertions.
    Assertions,
    /// Landing pads for CET or BTI.
    Cfi,
    /// The run path names no folder that a user could fill.
    Rpath,
}

/// What a file proves about one [`FileCheck`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FileVerdict {
    /// The protection is there.
    Pass,
    /// The protection is absent.
    Fail,
    /// The file cannot tell.
    Unknown,
    /// The protection means nothing for this kind of file.
    NotApplicable,
}

/// What a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum BinaryKind {
    /// A host executable.
    Program,
    /// A host shared library.
    Library,
    /// A relocatable host object.
    Object,
    /// Debug information that was split from a host file.
    DebugInfo,
    /// A GPU code object, or a bundle of them.
    GpuCode,
}

/// Something that a file should have and lacks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FileFinding {
    /// The name of a [`FileCheck`], or `gpu-targets`.
    pub check: String,
    /// What is wrong.
    pub message: String,
}

/// A verdict and what it rests on.
pub(super) type Judgement = (FileVerdict, String);

/// The audit of one file.
#[derive(Debug, Clone, Serialize)]
pub struct FileReport {
    /// The file, or `CONTAINER:MEMBER`.
    pub path: String,
    /// What it is.
    pub kind: BinaryKind,
    /// The verdict of every check.
    pub checks: BTreeMap<FileCheck, FileVerdict>,
    /// What each verdict rests on.
    pub evidence: BTreeMap<FileCheck, String>,
    /// The folders of its run path, in order.
    pub run_path: Vec<String>,
    /// The target ids that it holds GPU code for.
    pub gpu_targets: BTreeSet<String>,
    /// Each target's code objects in file order, if [`AuditOptions::gpu_text`] asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu_text: Option<BTreeMap<String, Vec<GpuText>>>,
    /// Where it falls short of the floor, or of the plan that it was held against.
    pub findings: Vec<FileFinding>,
    /// The checks that fail and are no finding, with the plan's reason.
    pub excused: BTreeMap<FileCheck, String>,
}

impl FileReport {
    pub(super) fn new(
        path: &str,
        kind: BinaryKind,
        run_path: Vec<String>,
        gpu: GpuCode,
        judge: impl Fn(FileCheck) -> Judgement,
    ) -> Self {
        let mut report = Self {
            path: path.to_owned(),
            kind,
            checks: BTreeMap::new(),
            evidence: BTreeMap::new(),
            run_path,
            gpu_targets: gpu.targets,
            gpu_text: gpu.text,
            findings: Vec::new(),
            excused: BTreeMap::new(),
        };
        for check in FileCheck::iter() {
            report.record(check, judge(check));
        }
        report
    }

    /// The report of a file that no host rule applies to.
    pub(super) fn without_host_code(path: &str, kind: BinaryKind, gpu: GpuCode) -> Self {
        let judge = |_| (FileVerdict::NotApplicable, "holds no host code".into());
        Self::new(path, kind, Vec::new(), gpu, judge)
    }

    /// Sets a check's verdict, which is a finding if it is `fail`.
    pub(super) fn record(&mut self, check: FileCheck, (verdict, evidence): Judgement) {
        let name = check.to_string();
        self.findings.retain(|finding| finding.check != name);
        if verdict == FileVerdict::Fail {
            self.findings.push(FileFinding {
                check: name,
                message: evidence.clone(),
            });
        }
        self.checks.insert(check, verdict);
        self.evidence.insert(check, evidence);
    }
}
