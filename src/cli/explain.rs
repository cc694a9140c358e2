//! `rocsmith explain`.

use itertools::Itertools;

use super::report::{Format, Outcome, print, print_json};
use super::selection::VariantArgs;
use crate::report::explain::Explanation;

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// The component
    component: String,
    /// Say only why this flag, option or GPU target is there, or is not
    #[arg(long, allow_hyphen_values = true)]
    flag: Option<String>,
    /// The report's format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    selection: VariantArgs,
}

pub fn run(args: ExplainArgs) -> anyhow::Result<Outcome> {
    let workspace = args.selection.load(&[args.component])?;
    // A flag may be pasted with the word that scopes it.
    let flag = args.flag.as_deref().map(|flag| {
        flag.trim()
            .trim_start_matches("-Xarch_host ")
            .trim_start_matches("-Xarch_device ")
    });
    let (plans, rules) = (workspace.resolve()?, &workspace.catalog.tables.rules);
    let explanations = plans
        .iter()
        .map(|plan| Explanation::of(rules, plan, flag))
        .collect_vec();
    match args.format {
        Format::Json => print_json(&serde_json::json!({ "recipes": explanations }))?,
        Format::Text => print(&explanations.iter().join("\n"))?,
    }
    Ok(Outcome::Clean)
}
