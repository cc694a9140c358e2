//! Gets the two sets of plans that `diff` compares.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;

use crate::catalog::{self, Catalog, Folder, LOCK_FILE, PROJECT_FILE, Tree, Version, names_in};
use crate::cli::selection::{borrowed_facts, project_root};
use crate::plan::{self, Choices, Plan, SavedPlans, Selection};
use crate::upstream::git::Revisions;

const MAX_PLANS_BYTES: u64 = 256 << 20;

pub struct DiffSide {
    pub name: String,
    pub catalog: Arc<Catalog>,
    pub plans: Vec<Plan>,
    pub choices: Choices,
}

/// `words` are the two releases, and then any components.
pub fn of_releases(words: &[String], choices: &Choices) -> Result<[DiffSide; 2]> {
    let [old, new, components @ ..] = words else {
        bail!("name two releases, as in `rocsmith diff 6.4.3 7.2.3`, or give --git or --plans");
    };
    ensure!(
        choices.rocm.is_none(),
        "--rocm has no place beside the two releases"
    );
    let catalog = Arc::new(Catalog::load(Box::new(Folder(project_root()?)))?);
    let side = |word: &str| -> Result<_> {
        let release: Version = word.parse().map_err(|error| anyhow!("{error}"))?;
        let mut side = DiffSide::new(format!("ROCm {release}"), Arc::clone(&catalog), choices);
        side.choices.rocm = Some(release);
        Ok(side)
    };
    resolve([side(old)?, side(new)?], components)
}

pub fn of_revisions(
    range: &str,
    components: &[String],
    choices: &Choices,
) -> Result<[DiffSide; 2]> {
    let revisions = Revisions::parse(range, &std::env::current_dir()?, PROJECT_FILE)?;
    let old: (_, Box<dyn Tree>) = (revisions.old.short_id(), Box::new(revisions.old));
    let new: (_, Box<dyn Tree>) = match revisions.new {
        Some(revision) => (revision.short_id(), Box::new(revision)),
        None => (
            "the working folder".into(),
            Box::new(Folder(project_root()?)),
        ),
    };
    for (name, tree) in [&old, &new] {
        ensure!(
            holds_project(&**tree)?,
            "{name} has no {PROJECT_FILE} in this folder or above it, so there is nothing to compare\n  \
                 help: if the project has moved, run `rocsmith plan` on each side and use --plans"
        );
    }
    let side = |(name, tree): (String, _)| -> Result<_> {
        let catalog = Catalog::load(tree).with_context(|| format!("in {name}"))?;
        Ok(DiffSide::new(name, Arc::new(catalog), choices))
    };
    resolve([side(old)?, side(new)?], components)
}

pub fn of_files(old: &Path, new: &Path) -> Result<[DiffSide; 2]> {
    let catalog = Arc::new(Catalog::load(Box::new(catalog::Embedded))?);
    let side = |path: &Path| -> Result<_> {
        let name = path.display().to_string();
        let plans =
            read_plans(path).with_context(|| format!("cannot read the plans in `{name}`"))?;
        let side = DiffSide::new(name, Arc::clone(&catalog), &Choices::default());
        Ok(DiffSide { plans, ..side })
    };
    Ok([side(old)?, side(new)?])
}

fn resolve([mut old, mut new]: [DiffSide; 2], components: &[String]) -> Result<[DiffSide; 2]> {
    let mut components = components.to_vec();
    let both = |components: &[String]| -> Result<_> {
        Ok((old.select(components, &new)?, new.select(components, &old)?))
    };
    let (mut before, mut after) = both(&components)?;

    // A named component that is gone is compared along with the one that took it over.
    let is_gone = |plan: &&Plan| after.iter().all(|other| other.component != plan.component);
    let gone = before.iter().filter(is_gone).collect_vec();
    if !components.is_empty() && !gone.is_empty() {
        let all = new.catalog.component_ids().map(str::to_owned).collect_vec();
        let mut heirs = new.select(&all, &old)?;
        heirs.retain(|plan| gone.iter().any(|it| plan.replaces.contains(&it.component)));
        components.extend(heirs.into_iter().map(|heir| heir.component));
        (before, after) = both(&components)?;
    }
    ensure!(
        !before.is_empty() || !after.is_empty(),
        "neither side has a recipe for this selection; `rocsmith plan` says why"
    );
    (old.plans, new.plans) = (before, after);
    let notes = [&old, &new].into_iter().flat_map(|side| {
        (side.plans.iter()).filter_map(|plan| borrowed_facts(&side.catalog, plan))
    });
    for note in notes.unique() {
        eprintln!("note: {note}");
    }
    Ok([old, new])
}

impl DiffSide {
    fn new(name: String, catalog: Arc<Catalog>, choices: &Choices) -> Self {
        Self {
            name,
            catalog,
            plans: Vec::new(),
            choices: choices.clone(),
        }
    }

    /// A component or distro that only the `other` side knows is simply not on this one.
    fn select(&self, components: &[String], other: &Self) -> Result<Vec<Plan>> {
        let (mut choices, other) = (self.choices.clone(), &other.catalog);
        choices.components = components.to_vec();
        type Lookup = for<'a> fn(&'a Catalog, &str) -> catalog::Result<&'a str>;
        let lists: [(_, Lookup); 2] = [
            (&mut choices.components, Catalog::component_id),
            (&mut choices.distros, Catalog::distro_id),
        ];
        for (lines, id) in lists {
            let (ours, theirs): (Vec<_>, Vec<_>) = names_in(lines)
                .map(str::to_owned)
                .partition(|name| id(&self.catalog, name).is_ok() || id(other, name).is_err());
            match (ours.is_empty(), theirs.is_empty()) {
                (_, true) => {}
                (true, false) => return Ok(Vec::new()),
                (false, false) => *lines = ours,
            }
        }
        Selection::new(&self.catalog, &choices)
            .and_then(|selection| {
                Ok(plan::resolve(&self.catalog, &selection, crate::format::conventions)?.plans)
            })
            .with_context(|| format!("in {}", self.name))
    }
}

fn holds_project(tree: &dyn Tree) -> Result<bool> {
    Ok(tree.read(PROJECT_FILE)?.is_some()
        || tree.read(LOCK_FILE)?.is_some()
        || !tree.list("profiles")?.is_empty())
}

fn read_plans(path: &Path) -> Result<Vec<Plan>> {
    let mut text = String::new();
    let size = fs_err::File::open(path)?
        .take(MAX_PLANS_BYTES + 1)
        .read_to_string(&mut text)?;
    ensure!(
        size as u64 <= MAX_PLANS_BYTES,
        "it is over the limit of {} MiB",
        MAX_PLANS_BYTES >> 20
    );
    let SavedPlans { plans, .. } = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    if let Some(plan) = plans
        .iter()
        .duplicates_by(|plan| (&plan.component, &plan.distro))
        .next()
    {
        bail!("it has {} on {} twice", plan.component, plan.distro);
    }
    Ok(plans)
}
