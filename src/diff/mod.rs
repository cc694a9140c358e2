//! What changes between two sets of plans.
