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

pub use check::{Checked, Finding, Kind, Verdict, check};
pub use html::html;
pub use markdown::markdown;
pub use report::Report;
pub use text::text;

/// Component ids, by distro.
pub type Recipes = BTreeMap<String, BTreeSet<String>>;

fn recipes<'a>(places: impl Iterator<Item = (&'a str, &'a str)>) -> Recipes {
    let mut recipes = Recipes::new();
    for (distro, component) in places {
        let components = recipes.entry(distro.to_owned()).or_default();
        components.insert(component.to_owned());
    }
    recipes
}

/// Free text as one line, with nothing in it that a terminal would obey.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    itertools::join(words.filter(|word| !word.is_empty()), " ")
}
