//! What changes between two sets of plans, said once and with the risks first.
//!
//! 1. `pairs` matches each old plan with its successor.
//! 2. `package`, `source`, `build` and `flags` each compare their part of a pair, into a `delta`.
//! 3. The `report` joins equal changes, `layout` words them, and `text` or `markdown` prints them.

mod build;
mod change;
mod delta;
mod flags;
mod layout;
mod markdown;
mod package;
mod pairs;
mod patch;
mod project;
mod rebuilds;
mod report;
mod source;
mod text;

pub use change::{Change, ChangeKind, Class};
pub use layout::Length;
pub use markdown::markdown;
pub use pairs::{compare, successors};
pub use patch::patch;
pub use project::project_changes;
pub use rebuilds::{add_rebuilds, causes};
pub use report::DiffReport;
pub use text::text;
