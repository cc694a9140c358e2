//! Brings an output folder in line with rendered recipes.

mod recipe;

pub use recipe::{File, FileRole, Recipe};
