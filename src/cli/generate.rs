//! `rocsmith generate`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::report::{Format, Outcome, print, print_json};
use super::selection::{VariantArgs, Workspace};
use crate::catalog::{Catalog, LOCK_FILE, PROJECT_FILE, Variant};
use crate::format::{Mode, conventions, render};
use crate::output::{self, Bump, Difference, Layout, OutputRequest};
use crate::plan::{self, Plan, Selection};

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// Components or sets [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// Also write the recipes that these need
    #[arg(long)]
    with_deps: bool,
    /// The output folder [default: the project's `out`, or out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write nothing; show how the folder differs, and exit 1 if it does
    #[arg(long, conflicts_with_all = ["force", "bump"])]
    check: bool,
    /// Overwrite files that were edited, or that rocsmith did not write
    #[arg(long)]
    force: bool,
    /// How recipes are arranged in the output folder [default: the project's `layout`, or tree]
    #[arg(long)]
    layout: Option<Layout>,
    /// Write only the flag and target block, for a hand-written recipe to include
    #[arg(long, conflicts_with = "bump")]
    flags_only: bool,
    /// Leave out the recipes that are refused, such as a Nix recipe with no hash, and write the others
    #[arg(long)]
    skip_refused: bool,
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
    selection: VariantArgs,
}

pub fn run(args: GenerateArgs) -> anyhow::Result<Outcome> {
    let mut workspace = args.selection.load(&args.components)?;
    workspace.selection.with_needs |= args.with_deps;
    let folder = args.out.unwrap_or_else(|| out_folder(&workspace));
    let mode = match args.flags_only {
        true => Mode::FlagsOnly,
        false => Mode::Recipe,
    };
    let layout = args.layout.or(workspace.catalog.project.layout);
    let (mut plans, mut complete_distros) = (Vec::new(), Vec::new());
    for selection in args.selection.each_stack(&workspace) {
        workspace.selection = selection;
        let of_stack = workspace.resolve()?;
        if !args.flags_only && !args.check {
            name_left_out(
                &workspace,
                &of_stack,
                &folder,
                layout.unwrap_or(Layout::Tree),
            );
        }
        plans.extend(of_stack);
        if !workspace.selection.components_named && !args.flags_only {
            complete_distros.extend(workspace.selection.stack_folders());
        }
    }
    let catalog = &workspace.catalog;
    let recipes = render(catalog, &plans, mode)?;

    let mut has_failed = false;
    for plan in &plans {
        if let Some(reason) = &plan.refusal {
            let level = if args.skip_refused { "note" } else { "error" };
            eprintln!(
                "{level}: no recipe for {} on {}: {reason}",
                plan.component, plan.distro
            );
            complete_distros.retain(|id| *id != plan.stack_folder());
            has_failed = !args.skip_refused;
        }
    }
    let is_all_refused = recipes.is_empty() && !plans.is_empty();
    drop(plans);
    let layout = layout.unwrap_or_else(|| output::usual_layout(&recipes, &folder));
    anyhow::ensure!(
        workspace.selection.variant == Variant::Release || layout == Layout::Tree,
        "a variant does not belong in the distro's clones; add `--layout tree --out DIR`"
    );
    let request = OutputRequest {
        folder: &folder,
        layout,
        force: args.force,
        bump: args.bump.map(|message| Bump {
            message,
            date: args.date,
            author: output::author_from_environment(),
        }),
        complete_distros: &complete_distros,
        inputs: &inputs(&workspace.root, catalog),
    };
    if args.check {
        let outcome = report(&output::check(&recipes, &request)?, args.format)?;
        return Ok(if has_failed { Outcome::Failed } else { outcome });
    }
    if is_all_refused {
        return Ok(Outcome::Failed);
    }
    anyhow::ensure!(
        !has_failed,
        "nothing was written; --skip-refused writes the other recipes"
    );
    eprintln!(
        "{}: {}",
        folder.display(),
        output::write(&recipes, &request)?
    );
    Ok(Outcome::Clean)
}

/// Says which recipes are needed, however indirectly, and are neither among `plans` nor in `folder`.
fn name_left_out(workspace: &Workspace, plans: &[Plan], folder: &Path, layout: Layout) {
    let is_written = |plan: &Plan| match layout {
        Layout::Tree => folder
            .join(plan.stack_folder())
            .join(&plan.component)
            .is_dir(),
        Layout::DistGit => folder.join(&plan.source_package).is_dir(),
    };
    let mut lists = Vec::new();
    for plans in plans.chunk_by(|a, b| a.distro == b.distro) {
        let mut at_hand: HashSet<_> = plans.iter().map(|plan| &*plan.component).collect();
        let needed = plans.iter().flat_map(Plan::needed_recipes);
        let mut ids = needed
            .filter(|id| !at_hand.contains(id))
            .map(str::to_owned)
            .collect_vec();
        if ids.is_empty() {
            continue;
        }
        let further = Selection {
            components: ids.clone(),
            distros: vec![plans[0].distro.clone()],
            with_needs: true,
            with_presets: false,
            ..workspace.selection.clone()
        };
        // A fault in a recipe that was not asked for must not stop the others.
        let further = plan::resolve(&workspace.catalog, &further, conventions);
        for plan in further.iter().flat_map(|it| &it.plans) {
            ids.push(plan.component.clone());
            at_hand.extend(is_written(plan).then_some(&*plan.component));
        }
        ids.retain(|id| !at_hand.contains(&**id));
        if !ids.is_empty() {
            let ids = ids.iter().sorted().dedup().join(" ");
            lists.push(format!("  {}: {ids}", plans[0].stack_folder()));
        }
    }
    if !lists.is_empty() {
        eprintln!(
            "note: these recipes are needed too, unless the distro has the packages; --with-deps adds them\n{}",
            lists.join("\n")
        );
    }
}

/// The project's output folder.
pub fn out_folder(workspace: &Workspace) -> PathBuf {
    let stated = workspace.catalog.project.out.as_ref();
    workspace.root.join(stated.map_or("out", |it| it))
}

/// The project's own files and folders.
pub fn inputs(root: &Path, catalog: &Catalog) -> Vec<PathBuf> {
    let patches = catalog.patch_inputs();
    let names = [PROJECT_FILE, LOCK_FILE, "profiles", "templates"].into_iter();
    names
        .chain(patches.iter().map(String::as_str))
        .map(|name| root.join(name))
        .collect()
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
