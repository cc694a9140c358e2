//! Makes source packages, and hands them in order to the distro's own builder.
//!
//! 1. `request` says which `builder` works where, and refuses what cannot work.
//! 2. `stamp` tells which packages are current.
//! 3. `script` gives the shell commands of each other one, and `run` starts them and judges the end.
//! 4. `repository` makes the packages installable.

mod builder;
mod repository;
mod request;
mod run;
mod script;
mod stamp;

pub use builder::Builder;
pub use repository::{Installation, index_script, publish};
pub use request::{BuildOptions, BuildRequest};
pub use run::{PackageOutcome, PackageState, run};
pub use script::{script, uses_tarball};
pub use stamp::{Task, tasks};
