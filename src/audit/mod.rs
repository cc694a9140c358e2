//! Reads built files and reports the protections that they really have.
