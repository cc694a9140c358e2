//! `rocsmith diagnose`: what it recognises, how it reads logs, and the command itself.

mod command;
mod patterns;
mod reading;
mod signatures;

use std::sync::LazyLock;

use indexmap::IndexMap;
use rocsmith::inspect::diagnose::{Diagnosis, Signatures};

static SIGNATURES: LazyLock<Signatures> = LazyLock::new(|| Signatures::built_in().unwrap());

const CF_PROTECTION: &str =
    "error: option 'cf-protection=return' cannot be specified on this target\n";

fn diagnose(log: impl AsRef<[u8]>) -> Diagnosis {
    rocsmith::inspect::diagnose::diagnose(&SIGNATURES, log.as_ref()).unwrap()
}

fn signatures_found(log: impl AsRef<[u8]>) -> Vec<String> {
    diagnose(log)
        .findings
        .into_iter()
        .map(|finding| finding.signature)
        .collect()
}

/// Each example log, with the id of the signature that it shows.
fn known_logs() -> Vec<(String, String)> {
    let by_id: IndexMap<String, Vec<String>> =
        serde_yaml::from_str(include_str!("known.yaml")).unwrap();
    by_id
        .into_iter()
        .flat_map(|(id, logs)| logs.into_iter().map(move |log| (id.clone(), log)))
        .collect()
}
