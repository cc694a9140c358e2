//! `rocsmith import`.

use std::path::PathBuf;

use itertools::Itertools;

use super::report::{Format, Outcome, print, print_json};
use super::selection::{SelectionArgs, project_root};
use crate::catalog::PROJECT_FILE;
use crate::import::{ImportReport, PendingProject, import};
use crate::output::take_turn;

#[derive(clap::Args)]
pub struct ImportArgs {
    /// Specs, debian/ folders, or clones that hold one
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write nothing; print the YAML as well as the report
    #[arg(long)]
    dry_run: bool,
    /// The report's format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: ImportArgs) -> anyhow::Result<Outcome> {
    let mut project = PendingProject {
        root: project_root()?,
        files: Default::default(),
    };
    if !args.dry_run && !project.root.join(PROJECT_FILE).exists() {
        eprintln!(
            "note: no folder from here up has a {PROJECT_FILE}, so profiles/ is written here; `rocsmith init` starts a project"
        );
    }
    let _turn = take_turn(&project.root)?;
    let mut reports = Vec::new();
    for path in &args.paths {
        match import(path, &args.selection.choices, &mut project) {
            Ok(report) => reports.push(report),
            Err(error) => eprintln!("error: {}: {error:#}", path.display()),
        }
    }
    let profiles = (project.files.iter())
        .filter(|(path, _)| path.starts_with("profiles/components/"))
        .map(|(path, bytes)| (path, String::from_utf8_lossy(bytes)));
    if !args.dry_run {
        project.save()?;
        for (path, _) in profiles.clone() {
            eprintln!("wrote {path}");
        }
    }
    match args.format {
        Format::Json => print_json(&serde_json::json!({
            "imports": reports,
            "profiles": profiles.collect::<std::collections::BTreeMap<_, _>>(),
        }))?,
        Format::Text => {
            let shown = profiles.filter(|_| args.dry_run);
            let shown = shown.map(|(path, text)| format!("# {path}\n{text}"));
            print(&reports.iter().map(as_text).chain(shown).join("\n"))?;
        }
    }
    Ok(match reports.len() < args.paths.len() {
        true => Outcome::Failed,
        false => Outcome::from_findings(reports.iter().any(|it| !it.lost.is_empty())),
    })
}

fn as_text(report: &ImportReport) -> String {
    let lists = [
        ("carried over", &report.carried),
        ("notes", &report.notes),
        ("NOT carried over", &report.lost),
    ];
    let lists = lists.iter().filter(|(_, items)| !items.is_empty());
    let mut lists =
        lists.map(|(title, items)| format!("  {title}:\n    {}\n", items.join("\n    ")));
    format!(
        "{}, as the component {}\n{}",
        report.package,
        report.component,
        lists.join("")
    )
}
