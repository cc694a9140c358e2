//! `rocsmith policy`.

use itertools::Itertools;

use super::report::{Format, Outcome, print, print_json};
use super::selection::SelectionArgs;
use crate::report::policy::{self, PolicyReport};

#[derive(clap::Args)]
pub struct PolicyArgs {
    #[command(subcommand)]
    command: PolicyCommand,
}

#[derive(clap::Subcommand)]
enum PolicyCommand {
    /// Show each recipe's protections and GPU targets, and why and where each rule applies
    Report(Options<ReportFormat>),
    /// Exit 1 for a lost or unproved protection, an incomplete or stale waiver, or a rule with no effect
    Check(Options<Format>),
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum ReportFormat {
    /// For a terminal
    #[default]
    Text,
    /// For a review or a wiki
    Markdown,
    /// For programs
    Json,
    /// One page that needs no other file
    Html,
}

#[derive(clap::Args)]
struct Options<F: clap::ValueEnum + Default + Send + Sync + 'static> {
    /// The components [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// The format of the result
    #[arg(long, value_enum, default_value_t)]
    format: F,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: PolicyArgs) -> anyhow::Result<Outcome> {
    match args.command {
        PolicyCommand::Report(args) => report(args),
        PolicyCommand::Check(args) => check(args),
    }
}

fn report(args: Options<ReportFormat>) -> anyhow::Result<Outcome> {
    let workspace = args.selection.load(&args.components)?;
    let plans = workspace.resolve()?;
    let report = PolicyReport::of(&workspace.catalog, &workspace.selection, &plans);
    match args.format {
        ReportFormat::Text => print(&policy::text(&report))?,
        ReportFormat::Markdown => print(&policy::markdown(&report))?,
        ReportFormat::Json => print_json(&report)?,
        ReportFormat::Html => print(&policy::html(&report)?)?,
    }
    Ok(Outcome::Clean)
}

fn check(args: Options<Format>) -> anyhow::Result<Outcome> {
    let workspace = args.selection.load(&args.components)?;
    let catalog = &workspace.catalog;
    let plans = workspace.resolve()?;
    let recipes = plans.len();
    let verdict = policy::check(
        catalog,
        &workspace.selection,
        &plans,
        &Vec::from_iter(crate::inspect::diagnose::kinds()),
    )?;
    match args.format {
        Format::Text => print(&verdict.findings.iter().join(""))?,
        Format::Json => print_json(&verdict)?,
    }
    for id in &verdict.guards {
        eprintln!(
            "note: no distro has a flag today that the rule {id} matches; it is taken as a guard against a new one"
        );
    }
    let (rules, findings) = (catalog.tables.rules.keys().count(), verdict.findings.len());
    eprintln!("recipes: {recipes}, rules: {rules}, findings: {findings}");
    Ok(Outcome::from_findings(findings > 0))
}
