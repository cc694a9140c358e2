//! Reports that read plans.

pub mod diff;
pub mod explain;
pub mod order;
pub mod policy;
pub mod sbom;
