//! Recipes as they are printed from plans.

mod escapes;
mod flag_filter;
mod narrowing;
mod recipes;
mod support;
mod templates;
