//! Flag policy under review: a report for maintainers, and a check for CI.
//!
//! `report` gathers the matrices of `cells` and the entries of `rules`; `text`, `markdown` and
//! `html` print them. `check` finds faults, and `dead_rules` the rules that can never act.

mod cells;
mod check;
mod dead_rules;
mod html;
mod markdown;
mod reach;
mod report;
mod rules;
mod text;

pub use check::check;
pub use html::html;
pub use markdown::markdown;
pub use report::PolicyReport;
pub use text::text;
