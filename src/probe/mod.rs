//! Tries a plan's flags and targets on a real compiler.
