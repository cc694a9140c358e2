//! What was decided: one plan for each source package, distro and release.

mod model;
mod text;

pub use model::*;
pub use text::{Piece, Text};
