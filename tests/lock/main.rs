//! `rocsmith lock`, on local repositories and a loopback server.

mod hashes;
mod mirror;
#[path = "../diff/support.rs"]
mod support;
mod upstream;
