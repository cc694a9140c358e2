//! Flag policy under review: a report for maintainers, and a check for CI.
//!
//! `report` gathers the matrices of `cells` and the entries of `rules`; `text`, `markdown` and
//! `html` print them. `check` finds faults, and `sweep` the dead rules among them.

mod cells;
mod check;
mod html;
mod markdown;
mod report;
mod rules;
mod sweep;
mod text;

use std::collections::{BTreeMap, BTreeSet};

pub use check::{Finding, Kind, Verdict, check};
pub use html::html;
pub use markdown::markdown;
pub use report::Report;
pub use text::text;

use crate::plan::Plan;

/// Component ids, by distro.
pub type Recipes = BTreeMap<String, BTreeSet<String>>;

fn recipes<'a>(plans: impl IntoIterator<Item = &'a Plan>) -> Recipes {
    let mut recipes = Recipes::new();
    for plan in plans {
        let components = recipes.entry(plan.distro.clone()).or_default();
        components.insert(plan.component.clone());
    }
    recipes
}

/// Free text as one line, with nothing in it that a terminal would obey.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    itertools::join(words.filter(|word| !word.is_empty()), " ")
}
