//! `rocsmith plan`.

use super::report::{Outcome, print_json};
use super::selection::VariantArgs;
use crate::catalog::SchemaVersion;
use crate::plan::SavedPlans;

#[derive(clap::Args)]
pub struct PlanArgs {
    /// The components [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// Plans are always JSON; `explain` is their text form
    #[arg(long = "format", value_name = "FORMAT", value_parser = ["json", "text"], hide = true)]
    _format: Option<String>,
    #[command(flatten)]
    selection: VariantArgs,
}

pub fn run(args: PlanArgs) -> anyhow::Result<Outcome> {
    let plans = args.selection.load(&args.components)?.resolve()?;
    print_json(&SavedPlans {
        schema: SchemaVersion::CURRENT,
        plans,
    })?;
    Ok(Outcome::Clean)
}
