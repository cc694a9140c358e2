//! What reads upstream's repositories and source.

pub mod drift;
pub mod git;
pub mod lock;
