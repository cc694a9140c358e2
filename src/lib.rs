//! Packaging recipes for AMD's ROCm stack, from one declarative description.

pub mod audit;
pub mod cli;
pub mod diagnose;
pub mod output;
