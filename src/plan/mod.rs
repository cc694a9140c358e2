//! What was decided: one plan for each source package, distro and release.
//!
//! Resolving reads only the catalog: no clock, environment or network.
//!
//! 1. `selection` says which recipes are wanted.
//! 2. `stack` finds the layers of facts that hold for each component on a distro.
//! 3. `sources`, `targets`, `flags`, `needs` and `packages` each decide one part, under the `rules`.
//! 4. `assemble` puts the parts together as the [`Plan`] of `model`.

mod about;
mod archive;
mod assemble;
mod build;
mod distro_flags;
mod filter;
mod flag_list;
mod flags;
mod gpu;
mod model;
mod names;
mod needs;
mod packages;
mod protections;
mod rules;
mod selection;
mod sources;
mod stack;
mod stage;
mod standing;
mod targets;
mod text;
mod variables;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use gpu::{GpuTable, processor_of};
pub use model::*;
pub use selection::{Choices, DEFAULT_MAINTAINER, Selection};
pub use standing::{Standing, Survey};
pub use text::{Piece, Text};

use crate::catalog::{Catalog, Result, SchemaVersion};
use crate::parallel::in_parallel;
use stack::{Member, Shared, Stack};

/// The outcome of a selection.
#[derive(Debug, Clone)]
pub struct Planned<T = Plan> {
    /// The plans, or what was made of them, by distro and then by component.
    pub plans: Vec<T>,
    /// The selected components that get no recipe of their own.
    pub absent: Vec<Absent>,
}

/// A component that gets no recipe of its own on a distro.
#[derive(Debug, Clone, Serialize)]
pub struct Absent {
    /// The component's id.
    pub component: String,
    /// The distro's id.
    pub distro: String,
    /// Why.
    pub reason: String,
}

/// Plans as `rocsmith plan` prints them.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedPlans {
    /// The version of this format.
    pub schema: SchemaVersion,
    /// The plans.
    pub plans: Vec<Plan>,
}

fn no_recipe_because(member: &Member<'_>) -> Option<String> {
    let installs_nothing = member.facts.map(|facts| &facts.files).is_empty()
        && member.facts.map(|facts| &facts.libraries).is_empty();
    member
        .missing_because()
        .or_else(|| match (member.supplied_by(), member.built_by()) {
            (Some(supplier), _) => Some(format!("it is supplied by {supplier}")),
            (_, Some(main)) if main != member.id => Some(format!("it is built as part of {main}")),
            _ => installs_nothing.then(|| {
                "it has no `files` or `libraries`, so it is only a source for others".to_owned()
            }),
        })
}

/// Decides the plans of a selection.
pub fn resolve(catalog: &Catalog, selection: &Selection) -> Result<Planned> {
    resolve_into(catalog, selection, Ok)
}

/// Hands each plan to `digest` as soon as it is decided, so that few are in memory at once.
pub fn resolve_into<T: Send>(
    catalog: &Catalog,
    selection: &Selection,
    digest: impl Fn(Plan) -> Result<T> + Sync,
) -> Result<Planned<T>> {
    let shared = Shared::new(catalog, selection);
    // A stack goes as soon as its distro is done.
    let outcomes = in_parallel(&selection.distros, |distro| {
        let stack = Stack::new(&shared, distro)?;
        in_parallel(&wanted(&stack)?, |id| {
            let digested = match decide(&stack, id) {
                Ok(Ok(plan)) => digest(plan).map(Ok),
                Ok(Err(absent)) => Ok(Err(absent)),
                Err(error) => Err(error),
            };
            digested.map_err(|error| error.within(format!("{id} on {distro}")))
        })
    })?;
    let (plans, absent) = outcomes.into_iter().flatten().partition_result();
    Ok(Planned { plans, absent })
}

/// The packages that `component` would ask for on `distro`, if it needed `id` for `purpose`.
pub fn packages_of(
    catalog: &Catalog,
    selection: &Selection,
    (distro, component): (&str, &str),
    (id, purpose): (&str, crate::catalog::Use),
) -> Result<Vec<Dependency>> {
    let shared = Shared::new(catalog, selection);
    let stack = Stack::new(&shared, distro)?;
    needs::dependencies(&stack, stack.member(component)?, id, purpose)
}

/// The selected components, each under the main component of its recipe.
fn wanted<'a>(stack: &Stack<'a>) -> Result<Vec<&'a str>> {
    let (catalog, selected) = (stack.shared.catalog, &stack.shared.selection.components);
    if selected.is_empty() {
        return Ok(catalog.component_ids().collect());
    }
    let mut ids = Vec::new();
    for id in selected {
        let member = stack.member(id)?;
        let main = member.built_by().filter(|_| member.is_in_release());
        ids.push(main.unwrap_or(member.id));
    }
    Ok(ids.into_iter().sorted().dedup().collect())
}

fn decide(stack: &Stack<'_>, id: &str) -> Result<std::result::Result<Plan, Absent>> {
    let member = stack.member(id)?;
    let reason = match no_recipe_because(member) {
        None => needs::unavailable_need(stack, member)?,
        reason => reason,
    };
    Ok(match reason {
        None => Ok(assemble::plan(stack, member)?),
        Some(reason) => Err(Absent {
            component: id.to_owned(),
            distro: stack.id.to_owned(),
            reason,
        }),
    })
}
