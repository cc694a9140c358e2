//! The state of each protection, over all the languages of a build.

use std::sync::Arc;

use super::flags::{Coverage, LanguageFlags};
use super::model::{Protected, ProtectionState};
use super::stack::Stack;

pub fn states(
    stack: &Stack<'_>,
    flags: &[Arc<LanguageFlags>],
    has_binaries: bool,
) -> Vec<ProtectionState> {
    let state = |(index, id): (usize, &&str)| {
        let languages = flags.iter().filter(|_| has_binaries);
        let coverage: Vec<&Coverage> = languages
            .filter_map(|flags| flags.protections[index].as_ref())
            .collect();
        let missing = || {
            coverage
                .iter()
                .filter(|language| language.asked_for && !language.given)
        };
        let lost = missing().any(|language| language.waiver.is_none());
        let waiver = missing()
            .find_map(|language| language.waiver.clone())
            .filter(|_| !lost);
        let state = if coverage.is_empty() {
            Protected::NotApplicable
        } else if waiver.is_some() {
            Protected::Waived
        } else if !coverage.iter().all(|language| language.given) {
            Protected::Off
        } else if coverage.iter().any(|language| language.host_only) {
            Protected::HostOnly
        } else {
            Protected::On
        };
        ProtectionState {
            id: id.to_string(),
            state,
            waiver,
            lost,
        }
    };
    stack
        .shared
        .protections
        .keys()
        .enumerate()
        .map(state)
        .collect()
}

/// Why a build that lacks a protection is refused.
pub fn loss(states: &[ProtectionState]) -> Option<String> {
    let id = &states.iter().find(|state| state.lost)?.id;
    Some(format!(
        "its flags lose the protection `{id}`; scope the flag to the host, or add a rule with `waives: {id}` and a `reason`"
    ))
}
