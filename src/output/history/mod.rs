//! The part of a recipe that belongs to the packager: release, epoch and changelog.
//!
//! It is handled as bytes, since old changelogs are not always UTF-8.

pub(super) mod debian;
mod entry;
pub(super) mod rpm;
mod spec;

pub use entry::Bump;
pub(super) use entry::Entry;
pub(super) use spec::Spec;

/// The number after `digits`, if that is a number.
fn successor(digits: &str) -> Option<u128> {
    digits.parse::<u128>().ok()?.checked_add(1)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
