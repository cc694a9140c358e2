//! Keeps the manual true: runs its examples, and writes the reference from the program.

mod commands;
mod keys;
mod mistakes;
mod project;
mod stated;
mod support;
