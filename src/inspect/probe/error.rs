//! Why a probe could not be made.

/// Why a probe could not be made.
#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    /// The scratch folder could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The compiler does not run, or is of no known family.
    #[error("{path} is not a working gcc or clang: {cause}")]
    NotACompiler {
        /// What the user named.
        path: String,
        /// What happened.
        cause: String,
    },
    /// The plans have nothing for this compiler.
    #[error("none of the selected plans compiles with {0}")]
    NothingToTry(crate::catalog::Compiler),
    /// The live flags cannot be read.
    #[error("the live flags: {0}")]
    LiveFlags(String),
}
