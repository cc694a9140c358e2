//! `rocsmith sbom`.

use itertools::Itertools;

use super::report::{Outcome, print_json};
use super::selection::SelectionArgs;
use crate::report::sbom::cyclonedx;

#[derive(clap::Args)]
pub struct SbomArgs {
    /// Components or sets [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// Also describe the recipes that these need
    #[arg(long)]
    with_deps: bool,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: SbomArgs) -> anyhow::Result<Outcome> {
    let mut workspace = args.selection.load(&args.components)?;
    workspace.selection.with_needs |= args.with_deps;
    workspace.selection.with_presets = false;
    let plans = workspace.resolve()?;
    print_json(&cyclonedx(&plans))?;
    let archives = plans.iter().flat_map(|plan| &plan.archives);
    let unhashed = archives
        .filter(|it| it.sha256.is_none())
        .map(|it| &it.file_name);
    let unhashed = unhashed.unique().join(", ");
    if !unhashed.is_empty() {
        eprintln!("note: these have no SHA-256 until `rocsmith fetch` pins one: {unhashed}");
    }
    Ok(Outcome::Clean)
}
