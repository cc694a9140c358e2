//! Reads a spec or a `debian/` folder that is already there, whoever wrote it.

pub mod debian;
mod model;
pub mod spec;

pub use model::{ExistingPackage, ExistingRecipe, FileLine, Tags, is_generated, relation_name};
