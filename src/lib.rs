//! Packaging recipes for AMD's ROCm stack, from one declarative description.

pub mod audit;
pub mod catalog;
pub mod cli;
pub mod diagnose;
pub mod diff;
pub mod drift;
pub mod git;
pub mod lock;
pub mod output;
pub mod plan;
pub mod probe;
pub mod render;
