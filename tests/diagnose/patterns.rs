//! The signature files themselves.

use itertools::Itertools;
use rocsmith::inspect::diagnose::{SIGNATURES, kinds};

/// They are compiled only when a line needs them, so every one is tried here.
#[test]
fn every_pattern_compiles() {
    let unknown_term = regex::Regex::new("%[a-z-]+%").unwrap();
    for pattern in &SIGNATURES.patterns {
        let source = pattern.regex().as_str();
        assert!(!unknown_term.is_match(source), "{source}");
    }
}

#[test]
fn no_id_is_used_twice() {
    let twice = SIGNATURES.all.iter().map(|(id, _)| id).duplicates();
    assert_eq!(twice.collect_vec(), [""; 0]);
}

#[test]
fn the_manual_lists_every_kind() {
    let manual = include_str!("../../docs/diagnose.md");
    for kind in kinds() {
        assert!(manual.contains(&format!("`{kind}`")), "{kind}");
    }
}

#[test]
fn every_cure_is_in_a_profile() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/profiles"));
    let files = files
        .into_iter()
        .filter_entry(|it| it.file_name() != "signatures");
    let paths = files
        .map(|it| it.unwrap().into_path())
        .filter(|it| it.is_file());
    let profiles = paths.map(|it| fs_err::read_to_string(it).unwrap()).join("");
    for (id, signature) in &SIGNATURES.all {
        for name in &signature.cured_by {
            assert!(profiles.contains(&format!(" {name}:")), "{id}: {name}");
        }
    }
}
