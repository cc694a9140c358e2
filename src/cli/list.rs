//! `rocsmith list`.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::report::{Format, Outcome, print, print_json, table};
use super::selection::{SelectionArgs, Workspace};
use crate::catalog::{Component, Distro, Gpu, Written};
use crate::plan::{self, GpuTable};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// The components of the release, and the distros that get a recipe for each
    Components,
    /// The ROCm releases
    Releases,
    /// The distro profiles
    Distros,
    /// The GPU targets, with their sets and products
    Targets,
}

#[derive(clap::Args)]
pub struct ListArgs {
    /// What to list
    subject: Subject,
    /// The report's format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: ListArgs) -> anyhow::Result<Outcome> {
    let workspace = args.selection.load(&[])?;
    let rows = match args.subject {
        Subject::Components => components(workspace)?,
        Subject::Releases => releases(&workspace)?,
        Subject::Distros => distros(&workspace)?,
        Subject::Targets => targets(&workspace)?,
    };
    match args.format {
        Format::Json => print_json(&rows)?,
        Format::Text => {
            let objects = rows.iter().filter_map(Value::as_object).collect_vec();
            let heading = objects
                .first()
                .map(|row| row.keys().map(|key| key.to_uppercase()).collect());
            let cells = objects
                .iter()
                .map(|row: &&Map<_, _>| row.values().map(cell).collect());
            print(&table(heading.into_iter().chain(cells).collect()))?;
        }
    }
    Ok(Outcome::Clean)
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if !items.is_empty() => items.iter().map(cell).join(","),
        Value::Bool(true) => "yes".to_owned(),
        Value::Number(number) => number.to_string(),
        _ => "-".to_owned(),
    }
}

fn components(mut workspace: Workspace) -> anyhow::Result<Vec<Value>> {
    workspace.selection.components.clear();
    workspace.selection.with_presets = false;
    let plans = plan::resolve(
        &workspace.catalog,
        &workspace.selection,
        crate::format::conventions,
    )?
    .plans;
    let stages = plans.iter().flat_map(|plan| {
        plan.build
            .stages
            .iter()
            .map(move |it| (&*it.component, plan))
    });
    let recipes = stages.into_group_map();
    let row = |id: &str| {
        let recipes = recipes.get(id).map_or(&[][..], |recipes| recipes);
        let distros = recipes.iter().map(|plan| &plan.distro).collect_vec();
        let own = Component::of(workspace.catalog.component_layers(id).map(|it| &**it));
        let summary = own
            .summary
            .as_deref()
            .or_else(|| Some(&recipes.first()?.about.summary));
        Ok(json!({ "id": id, "recipes": distros, "summary": summary }))
    };
    workspace.catalog.component_ids().map(row).collect()
}

fn releases(workspace: &Workspace) -> anyhow::Result<Vec<Value>> {
    let catalog = &workspace.catalog;
    let row = |version| {
        let release = catalog.release(version)?;
        Ok(json!({
            "version": version,
            "tag": release.own.tag,
            "date": release.own.date,
            "llvm": release.llvm.map(|llvm| llvm.major()),
            "selected": *version == workspace.selection.rocm,
        }))
    };
    catalog
        .release_versions()
        .merge(catalog.locked().keys())
        .dedup()
        .map(row)
        .collect()
}

fn distros(workspace: &Workspace) -> anyhow::Result<Vec<Value>> {
    let row = |id| {
        let distro = workspace.catalog.distro(id)?;
        let parent = distro
            .lineage
            .get(1)
            .filter(|id| workspace.catalog.distro_id(id).is_ok());
        Ok(json!({
            "id": id,
            "format": distro.format,
            "extends": parent,
            "name": Distro::of(distro.layers.iter().map(|it| &***it)).name,
        }))
    };
    workspace.catalog.distro_ids().map(row).collect()
}

fn targets(workspace: &Workspace) -> anyhow::Result<Vec<Value>> {
    let table = GpuTable::new(&workspace.catalog);
    let sets: Vec<_> = table
        .set_names()
        .map(|set| {
            table
                .processors(&[set.to_owned()])
                .map(|members| (set, members))
        })
        .try_collect()?;
    let row = |(id, gpu): (&&str, &&Written<Gpu>)| {
        json!({
            "id": id,
            "llvm": gpu.llvm,
            "features": gpu.features,
            "sets": sets.iter().filter(|(_, members)| members.contains(id)).map(|(set, _)| set).collect_vec(),
            "products": gpu.products,
        })
    };
    Ok(table.gpus.iter().map(row).collect())
}
