//! Packaging recipes for AMD's ROCm stack, from one declarative description.
//!
//! Data flows one way: [`catalog`] holds what was written, [`plan`] decides it, [`mod@format`] prints
//! the plans, and [`output`] writes the files. [`report`] reads plans, [`inspect`] holds real
//! compilers, binaries and logs against them, and [`upstream`] does so with upstream's source.

pub mod catalog;
pub mod cli;
pub mod format;
pub mod inspect;
pub mod output;
mod parallel;
pub mod plan;
pub mod report;
mod terminal;
pub mod upstream;
