//! `rocsmith policy`.

use itertools::Itertools;

use super::report::{Format, Outcome, print, print_json};
use super::selection::SelectionArgs;
use crate::policy;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Exit 1 for a lost protection, an incomplete or stale waiver, or a dead rule
    Check(CheckArgs),
}

#[derive(clap::Args)]
struct CheckArgs {
    /// The components [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// The format of the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    match args.command {
        Command::Check(args) => check(args),
    }
}

fn check(args: CheckArgs) -> anyhow::Result<Outcome> {
    let workspace = args.selection.load(&args.components)?;
    let (catalog, plans) = (&workspace.catalog, workspace.resolve()?.plans);
    let recipes = plans.len();
    let verdict = policy::check(catalog, &workspace.selection, plans)?;
    match args.format {
        Format::Text => print(&verdict.findings.iter().join(""))?,
        Format::Json => print_json(&verdict)?,
    }
    for id in &verdict.guards {
        eprintln!(
            "note: no distro has a flag today that the rule {id} matches; it is taken as a guard against a new one"
        );
    }
    let (rules, findings) = (catalog.rules().len(), verdict.findings.len());
    eprintln!("recipes: {recipes}, rules: {rules}, findings: {findings}");
    Ok(Outcome::from_findings(findings > 0))
}
