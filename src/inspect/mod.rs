//! Reports that read real binaries, compilers and logs.

pub mod audit;
pub mod diagnose;
pub mod probe;
