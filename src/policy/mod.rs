//! Flag policy under review: a report for maintainers, and a check for CI.

mod check;
mod sweep;

pub use check::{Finding, Kind, Verdict, check};
