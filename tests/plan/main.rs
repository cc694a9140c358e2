//! From profiles to plans, through the library and through the real binary.

mod catalog;
mod commands;
mod founding;
mod input;
mod policy;
mod project;
mod properties;
mod support;
mod targets;
