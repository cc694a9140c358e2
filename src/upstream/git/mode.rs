//! The modes that git gives the entries of a tree, other than a plain file.

pub const FOLDER: i32 = 0o040_000;
pub const EXECUTABLE: i32 = 0o100_755;
pub const SYMLINK: i32 = 0o120_000;
pub const SUBMODULE: i32 = 0o160_000;
