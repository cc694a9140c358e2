//! Two releases of the built-in catalog.

use serde_json::json;

use crate::support::Project;

#[test]
fn a_merge_and_a_new_component_are_told_apart() {
    let run = Project::empty()
        .run("diff 6.2.4 6.3.3 --format json")
        .exits(1);
    let report = run.json();
    let recipes_of = |subject: &str| {
        let mut changes = report["changes"].as_array().unwrap().iter();
        changes.find(|change| change["subject"] == subject).unwrap()["recipes"].clone()
    };
    assert!(recipes_of("merged into rocr-runtime")["roct-thunk-interface"].is_array());
    assert_eq!(
        recipes_of("new")["hipblas-common"],
        json!(["debian", "fedora", "nixos", "rhel8"])
    );
}

#[test]
fn a_named_component_need_not_be_in_both_releases() {
    let scratch = Project::empty();
    scratch
        .run("diff 6.2.4 6.3.3 hipblas-common")
        .exits(1)
        .prints("hipblas-common: new");
    scratch
        .run("diff 6.2.4 6.3.3 roct-thunk-interface")
        .exits(1)
        .prints("merged into rocr-runtime");
    scratch
        .run("diff 6.3.3 6.2.4 hipblas-common --fail-on removed")
        .exits(1)
        .prints("hipblas-common: removed");
    scratch
        .run("diff 6.1.2 6.2.4 hipblas-common")
        .exits(2)
        .says("neither side has a recipe");
}

#[test]
fn a_major_bump_fits_150_lines_with_the_risks_first() {
    let run = (Project::empty().run("diff 6.4.3 7.2.3").exits(1))
        .prints("clr: libamdhip64.so 6 -> 7")
        .prints("rocblas: librocblas.so 4 -> 5; on debian: package librocblas4 -> librocblas5")
        .prints("source moved into the monorepo ROCm/")
        .prints("all components: release 6.4.3 -> 7.2.3");
    assert!(run.stdout.lines().count() <= 150);
    assert!(run.stdout.lines().nth(2).unwrap().starts_with("! "));
    assert_eq!(run.stdout.matches("release 6.4.3 -> 7.2.3").count(), 1);
}

#[test]
fn the_widest_bump_is_cut_short_and_says_so() {
    let scratch = Project::empty();
    let brief = scratch
        .run("diff 5.7.1 7.2.3")
        .prints("not shown; see --full")
        .stdout;
    let full = scratch.run("diff 5.7.1 7.2.3 --full").stdout;
    assert!(brief.lines().count() <= 150 && !full.contains("not shown"));
    let risks = |report: &str| {
        report
            .split("\n\n")
            .filter(|part| part.starts_with('!'))
            .collect::<String>()
    };
    assert_eq!(risks(&brief), risks(&full));
}

#[test]
fn a_release_against_itself_is_empty() {
    let scratch = Project::empty();
    for option in ["", "--patch"] {
        assert_eq!(
            scratch
                .run(&format!("diff 7.2.3 rocm-7.2.3 {option}"))
                .exits(0)
                .stdout,
            ""
        );
    }
    assert_eq!(
        scratch.run("diff 7.2.3 7.2.3 --format json").json()["changes"],
        json!([])
    );
    scratch
        .run("diff 7.2.3 7.2.3 --format markdown")
        .prints("no changes");
}

#[test]
fn what_only_spells_out_the_release_is_not_repeated() {
    let run = Project::empty().run("diff 7.2.0 7.2.1 rocrand --distro rhel8,debian --format json");
    assert_eq!(run.changes("sources")[0], "changed release 7.2.0 7.2.1");
    for class in ["packages", "dependencies", "options", "flags"] {
        assert_eq!(run.changes(class), [""; 0]);
    }
}

#[test]
fn fail_on_chooses_the_classes() {
    let scratch = Project::empty();
    for (classes, status) in [
        ("none", 0),
        ("waivers,hardening", 0),
        ("waivers,sonames", 1),
        ("risky", 1),
        ("typo", 2),
    ] {
        scratch
            .run(&format!("diff 6.4.3 7.2.3 rocblas --fail-on {classes}"))
            .exits(status);
    }
    scratch
        .run("diff 7.2.1 7.2.3 rocblas --fail-on risky")
        .exits(0);
}

#[test]
fn bad_arguments_get_a_clear_error() {
    let scratch = Project::empty();
    for (arguments, message) in [
        ("7.2.3", "name two releases"),
        ("7.2.3 rocblas", "`rocblas` is not a version"),
        ("7.2.3 7.2.9", "unknown ROCm release `7.2.9`"),
        ("7.2.1 7.2.3 rocblass", "`rocblas`"),
        ("7.2.1 7.2.3 --rocm 7.2.3", "--rocm"),
        ("--plans a b --distro fedora", "cannot be used with"),
        ("--plans a b", "`a`"),
    ] {
        scratch
            .run(&format!("diff {arguments}"))
            .exits(2)
            .says(message);
    }
}

#[test]
fn a_gate_on_upstream_needs_every_clone() {
    let scratch = Project::empty();
    scratch.write("m/rocRAND/CMakeLists.txt", "");
    scratch.commit("m/rocRAND", "rocm-6.4.2");
    scratch.commit("m/rocRAND", "rocm-6.4.3");
    let diff = |gate| {
        scratch.run(&format!(
            "diff 6.4.2 6.4.3 rocrand rocprim --mirror m --fail-on {gate}"
        ))
    };
    diff("stale").exits(2).says("no clone in the mirror");
    diff("none").exits(0).says("no clone in the mirror");
}
