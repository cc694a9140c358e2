//! `rocsmith order`.

use std::num::NonZeroUsize;

use itertools::Itertools;

use super::report::{Outcome, print, print_json};
use super::selection::SelectionArgs;
use crate::catalog::SchemaVersion;
use crate::plan::Selection;
use crate::report::order::{self, Order};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum OrderFormat {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
    /// A Mermaid flowchart
    Mermaid,
    /// A CI matrix, as one line of JSON
    Matrix,
    /// Source RPMs for `mock --chain`, as shell patterns
    Mock,
    /// Packages for a chain build in Koji, with `:` between waves
    Koji,
}

#[derive(clap::Args)]
pub struct OrderArgs {
    /// Order these and all that they need [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// The format of the order
    #[arg(long, value_enum, default_value_t)]
    format: OrderFormat,
    /// With --format matrix: only this wave, counted from 1
    #[arg(long, value_name = "N")]
    wave: Option<NonZeroUsize>,
    /// With --format koji: each package's repository, with @package@ for its name
    #[arg(long, value_name = "URL")]
    scm_url: Option<String>,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: OrderArgs) -> anyhow::Result<Outcome> {
    anyhow::ensure!(
        args.wave.is_none() || args.format == OrderFormat::Matrix,
        "--wave goes with --format matrix"
    );
    anyhow::ensure!(
        args.scm_url.is_none() || args.format == OrderFormat::Koji,
        "--scm-url goes with --format koji"
    );
    let workspace = args.selection.load(&args.components)?;
    let (catalog, selection) = (&workspace.catalog, &workspace.selection);
    let managed = Selection::new(catalog, &args.selection.choices)?.components;
    let orders = order::orders(catalog, selection, workspace.resolve()?, &managed)?;
    match args.format {
        OrderFormat::Text => print(&order::text(&orders))?,
        OrderFormat::Json => print_json(&serde_json::json!({
            "schema": SchemaVersion::CURRENT,
            "rocm": selection.rocm,
            "distros": orders,
        }))?,
        OrderFormat::Mermaid => print(&order::mermaid(&orders))?,
        OrderFormat::Matrix => print(&order::matrix(&orders, args.wave.map(NonZeroUsize::get)))?,
        OrderFormat::Mock => print(&order::mock(&orders)?)?,
        OrderFormat::Koji => print(&order::koji(&orders, args.scm_url.as_deref())?)?,
    }
    orders.iter().for_each(print_notes);
    Ok(Outcome::Clean)
}

fn print_notes(order: &Order) {
    let distro = &order.distro;
    if !order.unmanaged.is_empty() {
        let ids = order.unmanaged.join(", ");
        eprintln!("note: not managed, so {distro} must have them already: {ids}");
    }
    let refused = order.jobs().filter(|(_, job)| job.refusal.is_some());
    let refused = refused.map(|(_, job)| &job.component).join(", ");
    if !refused.is_empty() {
        eprintln!("note: `rocsmith generate` refuses these on {distro}, and says why: {refused}");
    }
}
