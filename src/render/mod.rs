//! Prints plans as recipes.
