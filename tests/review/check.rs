//! Lost protections and waivers.

use serde_json::json;

use crate::support::Project;
use crate::{findings, project, verdict};

const WAIVER: &str = "rules:
  no-cfi:
    when: {component: rocrand, rocm: 7.0..}
    waives: cfi
    reason: It crashes.
    evidence: https://example.org/1
    verified: 7.2.3
";

#[test]
fn the_shipped_catalog_passes() {
    let run = Project::empty().ok("policy check");
    assert_eq!(run.stdout, "");
    assert!(!run.stderr.contains("note: no distro"), "{}", run.stderr);
}

#[test]
fn a_lost_protection_is_named_with_its_recipes() {
    let project = project("components: {rocrand: {flags: {-fno-stack-protector: host}}}");
    let found = verdict(&project, "rocrand rocfft --distro fedora,debian");
    assert_eq!(findings(&found), ["lost-protection stack-protector"]);
    let recipes = json!({"debian": ["rocrand"], "fedora": ["rocrand"]});
    assert_eq!(found["findings"][0]["recipes"], recipes);

    let text = project.run("policy check").stdout;
    assert!(text.starts_with("lost-protection: stack-protector: "));
    assert!(text.contains("\n  fedora: rocrand\n  fix: "), "{text}");
}

#[test]
fn a_loss_in_a_preset_counts() {
    let rule = "rules: {quiet: {when: {variant: debug}, add: -w, reason: R}}";
    let found = verdict(&project(rule), "");
    assert_eq!(findings(&found), ["lost-protection format"]);
    let message = found["findings"][0]["message"].as_str().unwrap();
    assert!(message.ends_with("(variants: debug)"), "{message}");
}

#[test]
fn a_whole_waiver_passes_up_to_its_verified_release() {
    let project = project(WAIVER);
    for release in ["6.4.3", "7.1.1", "7.2.3"] {
        project.ok(&format!("policy check --rocm {release}"));
    }
    for release in ["7.2.4", "7.14.0"] {
        let found = verdict(&project, &format!("--rocm {release}"));
        assert_eq!(findings(&found), ["stale-waiver no-cfi"]);
    }
}

#[test]
fn only_a_waiver_for_one_compiler_outlasts_its_verified_release() {
    let waiver = |range| {
        let when = format!("compiler_version: \"{range}\"");
        project(&WAIVER.replace("rocm: 7.0..", &when))
    };
    let choices = "--rocm 7.2.4 --distro fedora";
    waiver("22").ok(&format!("policy check {choices}"));
    for range in ["..22", "21..22", "20, 22", "22.."] {
        let found = verdict(&waiver(range), choices);
        assert_eq!(findings(&found), ["stale-waiver no-cfi"], "{range}");
    }
}

#[test]
fn a_waiver_is_held_against_the_release_of_its_component() {
    let pinned = format!("components: {{rocrand: {{rocm: 7.2.3}}}}\n{WAIVER}");
    project(&pinned).ok("policy check --rocm 7.2.4");
}

#[test]
fn each_missing_part_of_a_waiver_is_named() {
    for (part, name) in [
        ("reason: It crashes.", "`reason`"),
        ("evidence: https://example.org/1", "`evidence`"),
        (", rocm: 7.0..", "range"),
        ("verified: 7.2.3", "`verified`"),
    ] {
        let found = verdict(&project(&WAIVER.replace(part, "")), "rocfft");
        assert_eq!(findings(&found), ["incomplete-waiver no-cfi"]);
        let message = format!("the waiver has no {name}");
        assert_eq!(found["findings"][0]["message"], message);
    }
    let by_compiler = WAIVER.replace("rocm: 7.0..", "compiler_version: 20..");
    project(&by_compiler).ok("policy check");
}

#[test]
fn a_waiver_that_ships_in_no_recipe_needs_no_range() {
    let waiver = |variants: &str| {
        let waiver = WAIVER.replace("rocm: 7.0..", &format!("variant: {variants}"));
        project(&waiver.replace("verified: 7.2.3", ""))
    };
    waiver("debug").ok("policy check");
    let found = verdict(&waiver("debug release"), "");
    assert_eq!(findings(&found), ["incomplete-waiver no-cfi"]);
}
