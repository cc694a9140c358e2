//! Rules that can never act are found, and no other rule is taken for one.

use itertools::Itertools;
use serde_json::json;

use crate::{findings, project, verdict};

/// A project's `rules`, each given as its id and its keys but `reason`.
fn rules(rules: &[(&str, &str)]) -> String {
    let rule = |(id, keys): &(&str, &str)| format!("  {id}: {{reason: R, {keys}}}\n");
    format!("rules:\n{}", rules.iter().map(rule).join(""))
}

#[test]
fn a_rule_that_holds_anywhere_in_the_catalog_passes() {
    let conditions = [
        "rocm: 5.7.0",
        "distro: debian-13, compiler_version: 17",
        "arch: aarch64, hardening: distro, rocm: 6.1",
        "base: self, distro: rhel8, component: clr",
        "prefixed: true, distro: debian",
        "prefixed: false, distro: rhel8",
        "suffixed: true",
        "stack_rocm: 6.1, toolchain: hip",
        "variant: ubsan",
        "language: fortran",
        "target: gfx940",
        "target: generic, target_count: 1",
        "target: gfx90c, target_count: 30..",
        "component: hiprand, rocm: 6.0, arch: aarch64, variant: asan, prefixed: true",
    ];
    let rule = |(n, when)| format!("  r{n}: {{reason: R, when: {{{when}}}, add: -DR{n}}}\n");
    let rules = conditions.iter().enumerate().map(rule).join("");
    let found = verdict(&project(&format!("rules:\n{rules}")), "");
    assert_eq!(findings(&found), [""; 0]);
}

#[test]
fn a_rule_whose_condition_never_holds_is_unmatched() {
    let conditions = [
        "rocm: 99..",
        "component: hipblas-common, rocm: ..6.0",
        "component: rocrand, toolchain: host, rocm: 7.2",
        "component: rocrand, language: fortran, rocm: 7.2",
        "component: clr, distro: nixos",
        "distro: nixos, prefixed: true, rocm: 7.2",
        "distro: fedora, toolchain: hip, variant: asan, rocm: 7.2",
        "target: gfx950, distro: debian-13, rocm: 7.2",
        "target_count: 500.., component: rocrand, rocm: 7.2",
    ];
    let rule = |(n, when)| format!("  r{n}: {{reason: R, when: {{{when}}}, add: -DR{n}}}\n");
    let rules = conditions.iter().enumerate().map(rule).join("");
    let found = verdict(&project(&format!("rules:\n{rules}")), "");
    let all = (0..conditions.len()).map(|n| format!("unmatched-rule r{n}"));
    assert_eq!(findings(&found), all.collect_vec());
}

#[test]
fn a_rule_that_always_loses_is_overridden() {
    let pairs = [
        ("options: {X: a}", "options: {X: b}"),
        ("env: {X: a}", "env: {X: null}"),
        ("add: -DX", "match: -DX*, drop: true"),
        ("match: -fnew, scope: host", "match: -fn*, drop: true"),
        ("memory_per_job: 90000", "memory_per_job: 90001"),
    ];
    // The rule that names components wins, and no other component has this kind.
    let narrow = "kind: lonely, rocm: 7.2.3, distro: debian-13";
    let mut file = "components: {rocfft: {kind: lonely}}\nrules:\n".to_owned();
    for (n, (weak, strong)) in pairs.iter().enumerate() {
        file += &format!("  weak{n}: {{reason: R, when: {{{narrow}}}, {weak}}}\n");
        file += &format!("  strong{n}: {{reason: R, when: {{component: rocfft}}, {strong}}}\n");
    }
    let kinds = "kinds: {lonely: {kind: hip-library}}";
    let found = verdict(&project(&file).with("profiles/kinds.yaml", kinds), "");
    let all = (0..pairs.len()).map(|n| format!("overridden-rule weak{n}"));
    assert_eq!(findings(&found), all.collect_vec());
    let message = found["findings"][0]["message"].as_str().unwrap();
    assert!(message.contains("strong0"), "{message}");
}

#[test]
fn a_rule_that_wins_for_some_targets_or_variant_passes() {
    let weak = |name| format!("when: {{kind: lonely, rocm: 6.4}}, options: {{{name}: a}}");
    let strong =
        |name, when| format!("when: {{component: rocfft, {when}}}, options: {{{name}: b}}");
    let rules = rules(&[
        ("weak-a", &weak("A")),
        ("strong-a", &strong("A", "target: cdna rdna vega")),
        ("weak-b", &weak("B")),
        ("strong-b", &strong("B", "target_count: '..2, 4..'")),
        ("weak-c", &weak("C")),
        ("strong-c", &strong("C", "variant: release debug")),
    ]);
    project(&format!(
        "components: {{rocfft: {{kind: lonely}}}}\n{rules}"
    ))
    .with(
        "profiles/kinds.yaml",
        "kinds: {lonely: {kind: hip-library}}",
    )
    .ok("policy check");
}

#[test]
fn a_built_in_rule_that_the_project_hides_can_be_removed() {
    let hiding = rules(&[("mine", "memory_per_job: 90000")]);
    let found = verdict(&project(&hiding), "");
    let hidden = "overridden-rule memory-for-many-targets".to_owned();
    assert!(findings(&found).contains(&hidden), "{found}");

    let removals = findings(&found).into_iter();
    let mut removals = removals.map(|line| line.replace("overridden-rule", " ") + ": null\n");
    project(&(hiding + &removals.join(""))).ok("policy check");
}

#[test]
fn a_guard_passes_and_is_named() {
    let project = project(&rules(&[
        ("next-year", "match: -fnext-year*, drop: true"),
        ("beside", "when: {flag: -fnew}, add: -DNEW"),
        ("old", "when: {rocm: 6.0}, match: -pipe, drop: true"),
        ("spare", "protects: relro, add: '-Wl,-z,relro,-z,now'"),
    ]));
    let found = verdict(&project, "");
    assert_eq!(findings(&found), [""; 0]);
    assert_eq!(found["guards"], json!(["next-year", "beside"]));
    assert!(project.ok("policy check").stderr.contains("next-year"));
}
