//! Tera, made strict, with an escaper for each place that text can go.

mod engine;
mod filters;
mod guard;
mod lexer;

pub use engine::{Engine, PRESETS_FOLDER};
