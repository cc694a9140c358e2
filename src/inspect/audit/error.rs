//! Why a file could not be audited.

/// A file that could not be audited.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {problem}")]
pub struct AuditError {
    /// The file, or `CONTAINER:MEMBER`.
    pub path: String,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// It could not be read.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// It is of no format that is read here.
    #[error("not an ELF file, offload bundle, static archive, .deb or .rpm")]
    Foreign,
    /// It holds no built code, so that a pass would prove nothing.
    #[error("holds no ELF file or GPU code, so there is nothing to audit")]
    Empty,
    /// Its headers contradict its contents.
    #[error("truncated or damaged: {0}")]
    Damaged(String),
    /// Its GPU code cannot be read.
    #[error("bad offload bundle: {0}")]
    Bundle(String),
    /// It is valid, but beyond what is read here.
    #[error("{0}")]
    Unsupported(String),
}

impl Problem {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(super) fn at(self, path: &str) -> AuditError {
        AuditError {
            path: path.to_owned(),
            problem: self,
        }
    }
}

impl From<object::Error> for Problem {
    fn from(error: object::Error) -> Self {
        Self::damaged(error)
    }
}
