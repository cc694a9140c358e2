//! Reads CMake files, and follows them as CMake would without running anything.
//!
//! `script` parses one file. [`walk`] follows a project from its top file with the options that it
//! is given, and lists the [`Call`]s that CMake would make. What only a real run can know, such as
//! a program's output, is [`UNKNOWN`], and a call that depends on it is not `certain`.

mod block;
mod call;
mod commands;
mod condition;
mod script;
mod state;
mod walk;

pub use call::{BUILD, Call, Place, SOURCE, UNKNOWN, in_source, is_known};
pub use condition::truth;
pub use script::{CmakeFile, Statement, is_cmake_file};
pub use state::{Start, Surroundings};
pub use walk::{CmakeWalk, walk};

/// Whether CMake reads the option itself, whatever the project says.
pub fn is_cmakes_own(option: &str) -> bool {
    let starts = ["CMAKE_", "CPACK_", "FETCHCONTENT_"];
    starts.iter().any(|start| option.starts_with(start)) || option == "BUILD_SHARED_LIBS"
}
