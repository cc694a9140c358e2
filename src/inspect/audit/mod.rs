//! Reads built files and reports the protections that they really have.
//!
//! Nothing that is read is ever run. Files are mapped, not loaded, and only their tables are
//! touched, so the size of a library's GPU code costs neither time nor heap.
//!
//! [`audit_file`] reads one ELF file or offload bundle; [`audit_paths`] also opens folders, static
//! archives and packages. Both hold a file against the floor: each `fail` is a finding.
//! [`audit_against`] holds files, compilation databases and build logs against a plan.

pub mod bundle;
mod checks;
mod commands;
mod elf;
mod error;
mod gpu;
mod input;
mod landing_pads;
mod loader;
mod package;
mod planned;
mod report;
mod run_path;
mod text;

pub use commands::{CommandReport, Losses, StepFinding, Undone};
pub use error::{AuditError, Problem};
pub use gpu::{AuditOptions, GpuText};
pub use input::{Audit, audit_file, audit_paths};
pub use planned::audit_against;
pub use report::{BinaryKind, FileCheck, FileFinding, FileReport, FileVerdict};
