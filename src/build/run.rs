//! Starts each package's commands, and judges how they end.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;

use super::builder::Builder;
use super::request::BuildRequest;
use super::script::script;
use super::stamp::{STAMP_FILE, Task};
use crate::catalog::Catalog;
use crate::inspect::audit::{AuditOptions, Problem, audit_against};
use crate::inspect::diagnose::{Diagnosis, diagnose};
use crate::plan::{Plan, Selection};

/// What became of a package.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PackageState {
    /// An earlier run built it.
    Current,
    /// This run built it.
    Built,
    /// Its build failed.
    Failed,
    /// It needs one that failed.
    Skipped,
}

/// One line of the report.
#[derive(Debug, Serialize)]
pub struct PackageOutcome {
    /// The main component.
    pub component: String,
    /// What became of it.
    pub state: PackageState,
    /// The log of its latest build.
    pub log: PathBuf,
    /// Why it failed.
    pub diagnosis: Option<Diagnosis>,
    /// What the audit of its products found.
    pub audit: Vec<String>,
}

impl PackageOutcome {
    /// Whether its packages are there.
    pub fn is_finished(&self) -> bool {
        matches!(self.state, PackageState::Current | PackageState::Built)
    }
}

/// Builds what is not current. A failure stops only the packages that need the failed one.
///
/// Each builder gets the empty file `lock` as its input, so that one which outlives us keeps the next run out.
pub fn run(
    request: &BuildRequest,
    tasks: &[Task],
    (catalog, selection): (&Catalog, &Selection),
    lock: &File,
) -> Result<Vec<PackageOutcome>> {
    let is_remote = request.builder.is_some_and(Builder::is_remote);
    let mut outcomes = Vec::<PackageOutcome>::new();
    // A service gets a whole wave at once.
    for batch in tasks.chunk_by(|a, b| is_remote && a.wave == b.wave) {
        let mut started = Vec::new();
        for task in batch {
            let id = &task.plan.component;
            let label = format!(
                "[{}/{}] {id}",
                outcomes.len() + started.len() + 1,
                tasks.len()
            );
            let log = request.folder.join(format!("logs/{id}.log"));
            let mut unfinished = outcomes.iter().filter(|it| !it.is_finished());
            let is_blocked = unfinished.any(|it| task.job.needs.iter().contains(&it.component));
            // Only Nix knows whether nixpkgs has changed.
            let is_settled = task.is_current && request.builder != Some(Builder::Nix);
            let link = request.products(id).join("result").read_link().ok();
            let child = (!is_blocked && !is_settled).then(|| {
                eprintln!("{label}: started; the log is {}", log.display());
                start(&script(request, task)?, &log, lock)
            });
            started.push((task, label, log, link, child.transpose()?));
        }
        for (task, label, log, link, child) in started {
            let (id, mut diagnosis) = (&task.plan.component, None);
            let products = request.products(id);
            let state = match child.map(|it| wait(it, &log)).transpose()? {
                None if task.is_current => PackageState::Current,
                None => PackageState::Skipped,
                Some(true) => {
                    fs_err::remove_dir_all(request.folder.join("work").join(id))?;
                    match link.is_some() && link == products.join("result").read_link().ok() {
                        true => PackageState::Current,
                        false => PackageState::Built,
                    }
                }
                Some(false) => {
                    let selection = Selection {
                        components: vec![id.clone()],
                        components_named: true,
                        with_needs: false,
                        ..selection.clone()
                    };
                    diagnosis = Some(diagnose(catalog, &selection, fs_err::File::open(&log)?)?);
                    PackageState::Failed
                }
            };
            eprintln!("{label}: {state}");
            let mut outcome = PackageOutcome {
                component: id.clone(),
                state,
                log,
                diagnosis,
                audit: Vec::new(),
            };
            if outcome.is_finished() && request.builder.is_some() && !is_remote {
                outcome.audit = audit(&products, task.plan)?;
            }
            outcomes.push(outcome);
        }
    }
    Ok(outcomes)
}

fn start(script: &str, log: &Path, lock: &File) -> Result<Child> {
    if log.exists() {
        fs_err::rename(log, log.with_extension("log.old"))?;
    }
    let log = fs_err::File::create(log)?.into_file();
    let mut shell = Command::new("sh");
    shell
        .args(["-exc", script])
        .stdin(lock.try_clone()?)
        .stdout(log.try_clone()?)
        .stderr(log);
    shell.spawn().context("cannot start sh")
}

/// Whether the commands succeed. Meanwhile a terminal shows the log's last line.
fn wait(mut child: Child, log: &Path) -> Result<bool> {
    let style = ProgressStyle::with_template("  {elapsed_precise} {wide_msg}")?;
    let (status, log) = (
        ProgressBar::new_spinner().with_style(style),
        fs_err::File::open(log)?.into_file(),
    );
    while !status.is_hidden() && child.try_wait()?.is_none() {
        let mut tail = [0; 1024];
        let length = log.read_at(&mut tail, log.metadata()?.len().saturating_sub(1024))?;
        let tail = String::from_utf8_lossy(&tail[..length]);
        status.set_message(
            tail.lines()
                .last()
                .unwrap_or_default()
                .replace(char::is_control, " "),
        );
        std::thread::sleep(Duration::from_millis(200));
    }
    status.finish_and_clear();
    Ok(child.wait()?.success())
}

fn audit(products: &Path, plan: &Plan) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in fs_err::read_dir(products)? {
        let path = entry?.path();
        if !path.ends_with(STAMP_FILE) && !path.ends_with("debug") {
            paths.push(fs_err::canonicalize(path)?);
        }
    }
    paths.sort();
    let audit = audit_against(&paths, AuditOptions { gpu_text: false }, plan);
    let files = audit.files.iter().filter(|it| !it.findings.is_empty());
    // A package of headers may stand beside those with code.
    let errors = (audit.errors.iter())
        .filter(|it| audit.files.is_empty() || !matches!(it.problem, Problem::Empty));
    Ok(files
        .map(ToString::to_string)
        .chain(errors.map(ToString::to_string))
        .collect())
}
