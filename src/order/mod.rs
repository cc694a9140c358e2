//! The order in which recipes can be built.
