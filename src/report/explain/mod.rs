//! Says why a recipe has each of its flags and GPU targets, and why it lacks others.

mod explanation;
mod text;

pub use explanation::{Explanation, FlagLine, lines};
