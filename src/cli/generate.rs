//! `rocsmith generate`.

use std::path::PathBuf;

use itertools::Itertools;

use super::report::{Format, Outcome, print, print_json};
use super::selection::SelectionArgs;
use crate::format::{Mode, render};
use crate::output::{self, Bump, Difference, Layout, Request};

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// The components [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// The output folder [default: the project's `out`, or out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write nothing; show how the folder differs, and exit 1 if it does
    #[arg(long, conflicts_with_all = ["force", "bump"])]
    check: bool,
    /// Overwrite files that were edited, or that rocsmith did not write
    #[arg(long)]
    force: bool,
    /// How recipes are arranged in the output folder
    #[arg(long, value_enum, default_value_t)]
    layout: Layout,
    /// Write only the flag and target block, for a hand-written recipe to include
    #[arg(long, conflicts_with = "bump")]
    flags_only: bool,
    /// Add a changelog entry
    #[arg(long, value_name = "MESSAGE")]
    bump: Option<String>,
    /// The entry's date, as YYYY-MM-DD or RFC 3339 [default: now]
    #[arg(long, requires = "bump")]
    date: Option<String>,
    /// The format of --check's report
    #[arg(long, value_enum, default_value_t, requires = "check")]
    format: Format,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: GenerateArgs) -> anyhow::Result<Outcome> {
    let workspace = args.selection.load(&args.components)?;
    let (catalog, selection) = (&workspace.catalog, &workspace.selection);
    let out = catalog.project().value.out.as_deref().unwrap_or("out");
    let folder = args.out.unwrap_or_else(|| workspace.root.join(out));
    let request = Request {
        folder: &folder,
        layout: args.layout,
        force: args.force,
        bump: args.bump.map(|message| Bump {
            message,
            date: args.date,
        }),
        only_check: args.check,
    };
    let mode = match args.flags_only {
        true => Mode::FlagsOnly,
        false => Mode::Recipe,
    };
    let plans = workspace.resolve()?;
    let recipes = render(catalog, &plans, mode)?;
    let refused = plans
        .iter()
        .filter(|plan| plan.refusal.is_some())
        .collect_vec();
    for plan in &refused {
        let (component, distro, reason) = (
            &plan.component,
            &plan.distro,
            plan.refusal.iter().format(""),
        );
        eprintln!("error: no recipe for {component} on {distro}: {reason}");
    }
    if recipes.is_empty() && !refused.is_empty() {
        return Ok(Outcome::Failed);
    }

    let mut complete_distros = selection.distros.clone();
    complete_distros.retain(|id| {
        !selection.components_named
            && !args.flags_only
            && refused.iter().all(|plan| plan.distro != *id)
    });
    let outcome = if args.check {
        report(
            &output::check(&recipes, &request, &complete_distros)?,
            args.format,
        )?
    } else {
        let summary = output::write(&recipes, &request, &complete_distros)?;
        eprintln!("{}: {summary}", folder.display());
        Outcome::Clean
    };
    Ok(match refused.is_empty() {
        true => outcome,
        false => Outcome::Failed,
    })
}

fn report(differences: &[Difference], format: Format) -> anyhow::Result<Outcome> {
    match format {
        Format::Json => print_json(&serde_json::json!({ "differences": differences }))?,
        Format::Text => print(
            &differences
                .iter()
                .map(|difference| &difference.diff)
                .join(""),
        )?,
    }
    if !differences.is_empty() {
        eprintln!(
            "{} files differ; `rocsmith generate` brings them up to date",
            differences.len()
        );
    }
    Ok(Outcome::from_findings(!differences.is_empty()))
}
