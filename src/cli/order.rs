//! `rocsmith order`.

use std::num::NonZeroUsize;

use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::diff::sides;
use super::report::{Outcome, print, print_json};
use super::selection::{SelectionArgs, ours};
use crate::catalog::{SchemaVersion, Version, names_in};
use crate::plan::{Choices, Selection, component_ids};
use crate::report::diff;
use crate::report::order::{self, Causes, Order, RecipeSet};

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
    /// List only what must be rebuilt after a change to this component, set or header-only library
    #[arg(long, value_name = "COMPONENT", conflicts_with = "changed")]
    affected_by: Vec<String>,
    /// List only what must be rebuilt between two revisions of the project, or two ROCm releases
    #[arg(long, value_name = "OLD..NEW")]
    changed: Option<String>,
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
    let (rocm, orders) = match &args.changed {
        Some(range) => changed_orders(range, &args)?,
        None => orders(&args)?,
    };
    match args.format {
        OrderFormat::Text => print(&order::text(&orders))?,
        OrderFormat::Json => print_json(&serde_json::json!({
            "schema": SchemaVersion::CURRENT,
            "rocm": rocm,
            "distros": orders,
        }))?,
        OrderFormat::Mermaid => print(&order::mermaid(&orders))?,
        OrderFormat::Matrix => print(&order::matrix(&orders, args.wave.map(NonZeroUsize::get)))?,
        OrderFormat::Mock => print(&order::mock(&orders)?)?,
        OrderFormat::Koji => print(&order::koji(&orders, args.scm_url.as_deref())?)?,
    }
    if matches!(args.format, OrderFormat::Mock | OrderFormat::Koji) {
        let waves = orders.iter().flat_map(|order| &order.waves);
        (waves.flat_map(|jobs| order::reasons(jobs))).for_each(|line| eprintln!("{line}"));
    }
    let is_rebuild = args.changed.is_some() || !args.affected_by.is_empty();
    (orders.iter()).for_each(|order| print_notes(order, is_rebuild));
    Ok(Outcome::Clean)
}

fn orders(args: &OrderArgs) -> anyhow::Result<(Version, Vec<Order>)> {
    let mut workspace = args.selection.load(&args.components)?;
    let (mut causes, catalog) = (Causes::default(), &workspace.catalog);
    for name in names_in(&args.affected_by) {
        causes
            .changed
            .extend(match catalog.tables.linkage.get(name) {
                Some(_) => vec![name.to_owned()],
                None => component_ids(catalog, &[name])?,
            });
    }
    let order = |stack: &RecipeSet| match args.affected_by.is_empty() {
        true => stack.order(),
        false => stack.rebuild_order(&causes),
    };
    let orders = workspace
        .stacks(&args.selection)?
        .iter()
        .map(order)
        .try_collect()?;
    Ok((workspace.selection.rocm, orders))
}

fn changed_orders(range: &str, args: &OrderArgs) -> anyhow::Result<(Version, Vec<Order>)> {
    let choices = Choices {
        with_needs: true,
        ..args.selection.choices.clone()
    };
    let releases = range.split("..").map(str::to_owned).collect_vec();
    let is_release = |word: &String| regex_is_match!(r"^\d+\.\d+\.\d+$", word);
    let [old, new] = match releases.len() == 2 && releases.iter().all(is_release) {
        true => sides::of_releases(&[releases, args.components.clone()].concat(), &choices)?,
        false => sides::of_revisions(range, &args.components, &choices)?,
    };
    let mut causes = diff::causes((&old.catalog, &old.plans), (&new.catalog, &new.plans))?;
    let managed = Selection::new(
        &new.catalog,
        &Choices {
            with_needs: false,
            ..new.choices
        },
    )?;
    let named = names_in(&args.components);
    let named = named.flat_map(|name| component_ids(&new.catalog, &[name]).unwrap_or_default());
    let stacks = RecipeSet::of_each_distro(new.plans, &ours(&managed, named))?;
    let order = |it: &RecipeSet| it.rebuild_order(&causes.remove(&it.distro).unwrap_or_default());
    Ok((managed.rocm, stacks.iter().map(order).try_collect()?))
}

pub fn print_notes(order: &Order, is_rebuild: bool) {
    let (distro, ids) = (&order.distro, order.unmanaged.join(", "));
    match is_rebuild {
        _ if ids.is_empty() => {}
        true => eprintln!("note: stale too on {distro}, but not managed: {ids}"),
        false => eprintln!("note: not managed, so {distro} must have them already: {ids}"),
    }
    let refused = order.jobs().filter(|(_, job)| job.refusal.is_some());
    let refused = refused.map(|(_, job)| &job.component).join(", ");
    if !refused.is_empty() {
        eprintln!("note: `rocsmith generate` refuses these on {distro}, and says why: {refused}");
    }
}
