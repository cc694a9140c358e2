//! Reads upstream's CMake files, to see what changed between two tags.
