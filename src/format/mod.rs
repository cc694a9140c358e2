//! Prints plans as recipes.
//!
//! Templates choose nothing. `view` hands them a plan, each format's folder names its packages and
//! files and spells its paths, and `escape` keeps text from being read as code.

mod deb;
pub mod escape;
mod flags;
mod narrowing;
mod nix;
mod presets;
mod recipe;
mod render;
mod rpm;
mod switches;
mod template;
mod view;

pub use recipe::{File, FileRole, Recipe};
pub use render::{Mode, conventions, render};
pub use rpm::SOURCE_FOLDER;
pub use template::PRESETS_FOLDER;
