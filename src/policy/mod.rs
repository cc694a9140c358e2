//! Reviews the flag policy over many plans.
