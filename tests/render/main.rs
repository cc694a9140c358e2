//! Recipes as they are printed from plans.

mod recipes;
#[allow(dead_code)]
mod support;
