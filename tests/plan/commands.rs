//! What the commands print, and how they exit.

use crate::support::*;

#[test]
fn an_unknown_name_exits_2_with_the_nearest_ones_and_writes_nothing() {
    let project = Project::empty();
    project.refuses(
        "generate rocrand rocblass",
        &["unknown component `rocblass`", "`rocblas`"],
    );
    project.refuses(
        "generate --distro fedora,debain",
        &["unknown distro `debain`", "`debian`"],
    );
    project.refuses(
        "generate --rocm 6.4.9",
        &["unknown ROCm release `6.4.9`", "6.4.4", "7.0.0"],
    );
    project.refuses("generate --rocm latest", &["not a version"]);
    project.refuses(
        "generate hipblas-common --rocm 6.1.2",
        &["ROCm 6.1.2 does not have it"],
    );
}

#[test]
fn generating_is_repeatable_and_check_sees_a_change() {
    let project = Project::empty();
    project.ok("generate");
    project.ok("generate --check");
    let run = project.run("generate rocrand --check --targets gfx90a");
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("+++ ") && run.stdout.contains("gfx90a"));
}

#[test]
fn a_nix_recipe_without_a_hash_stops_the_run_unless_it_is_skipped() {
    let project = Project::empty();
    let run = project.run("generate rocrand --rocm 6.4.4");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("rocsmith lock"), "{}", run.stderr);
    assert!(!project.root().join("out").exists());
    project.ok("generate rocrand --rocm 6.4.4 --skip-refused");
    assert!(
        project
            .root()
            .join("out/fedora/rocrand/rocrand.spec")
            .exists()
    );
    assert!(!project.root().join("out/nixos/rocrand").exists());
}

#[test]
fn the_committed_example_is_current() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/out/example");
    let run = Project::empty().run(&format!("generate rocrand --check --out '{example}'"));
    assert_eq!(
        run.status, 0,
        "run `rocsmith generate rocrand --out out/example`\n{}",
        run.stdout
    );
}

#[test]
fn lists_come_as_text_and_json() {
    let project = Project::empty();
    for (subject, entry) in [
        ("components", "rocrand"),
        ("releases", "therock-10.1"),
        ("distros", "debian-13"),
        ("targets", "MI300X"),
    ] {
        assert!(
            project
                .ok(&format!("list {subject}"))
                .stdout
                .contains(entry)
        );
        let rows: Vec<serde_json::Value> =
            serde_json::from_str(&project.ok(&format!("list {subject} --format json")).stdout)
                .unwrap();
        assert!(rows.iter().any(|row| row.to_string().contains(entry)));
    }
}

#[test]
fn explain_fits_a_screen_and_answers_for_one_flag() {
    let project = Project::empty();
    for distro in DISTROS {
        let text = project
            .ok(&format!("explain rocblas --distro {distro}"))
            .stdout;
        assert!(text.lines().count() <= 50, "{text}");
    }
    let why = |flag| {
        project
            .ok(&format!("explain rocrand --distro fedora --flag={flag}"))
            .stdout
    };
    assert!(
        why("-fcf-protection").contains("host") && why("-fcf-protection").contains("issues/86450")
    );
    assert!(why("-flto").contains("dropped: -flto=thin  [no-lto]"));
    assert!(why("-Wshadow").contains("not here"));
}

#[test]
fn init_writes_the_release_out_and_never_overwrites() {
    let project = Project::empty();
    project.ok("init rocRAND --targets 'cdna, gfx90a' --distro fedora");
    let written = project.read("rocsmith.yaml");
    assert!(
        written.contains("\nrocm: 7.2.3\n") && written.contains("\nmanage: rocrand\n"),
        "{written}"
    );
    assert_eq!(targets(&project.plan("")), "gfx908 gfx90a gfx942 gfx950");
    project.refuses("init", &["exists already"]);
    assert_eq!(project.read("rocsmith.yaml"), written);
}

#[test]
fn init_keeps_every_choice() {
    let choices = "--rocm 6.4.3 --distro rhel8 --targets gfx90a --arch aarch64 --hardening distro \
                   --prefix /opt/@suffix@ --suffix 6.40 --base self";
    let project = Project::empty();
    let chosen = project.ok(&format!("plan rocprim {choices}")).stdout;
    project.ok(&format!("init rocprim {choices}"));
    assert_eq!(project.ok("plan").stdout, chosen);
}

#[test]
fn audit_takes_no_choice_without_a_component() {
    for choice in ["--suffix 7.2", "--distro fedora", "--variant debug"] {
        Project::empty().refuses(&format!("audit . {choice}"), &["--component"]);
    }
}

#[test]
fn every_example_in_the_new_project_file_works() {
    let project = Project::empty();
    project.ok("init");
    let is_setting = |line: &&str| {
        line.starts_with("#   ")
            || line
                .split_once(':')
                .is_some_and(|(key, _)| !key[2..].contains(' '))
    };
    let written = project.read("rocsmith.yaml");
    let settings: Vec<_> = written
        .lines()
        .filter(|line| line.starts_with("# "))
        .filter(is_setting)
        .map(|line| &line[2..])
        .collect();
    assert!(settings.len() > 10);
    let project = project.with("rocsmith.yaml", settings.join("\n")).with(
        "fix-header.patch",
        "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n",
    );
    project.ok("generate");
}

#[test]
fn schema_completions_and_man_page_describe_the_program() {
    let project = Project::empty();
    let schema: serde_json::Value = serde_json::from_str(&project.ok("schema").stdout).unwrap();
    assert_eq!(schema["additionalProperties"], false);
    assert!(schema["$defs"]["Component"]["properties"]["options"].is_object());
    assert!(
        project
            .ok("completions bash")
            .stdout
            .contains("--flags-only")
    );
    assert!(
        project
            .ok("man")
            .stdout
            .contains(".SH \"ROCSMITH GENERATE\"")
    );
}
