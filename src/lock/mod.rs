//! Pins the tags of a release to commits and Nix hashes.
