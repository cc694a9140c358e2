//! Pinning from local clones.

use crate::hashes::fetched;
use crate::support::Project;

const LOCK: &str = "rocsmith.lock";

/// A mirror with rocRAND's own repository, and the monorepo.
pub fn with_mirror() -> Project {
    let scratch = Project::empty();
    scratch.write("m/ROCm/rocRAND.git/CMakeLists.txt", "project(rocrand)\n");
    scratch.commit("m/ROCm/rocRAND.git", "rocm-6.4.3");
    for folder in [
        "projects/rocrand",
        "projects/rocprim",
        "projects/rocblas",
        "shared",
    ] {
        scratch.write(
            &format!("m/ROCm/rocm-libraries.git/{folder}/CMakeLists.txt"),
            folder,
        );
    }
    scratch.commit("m/ROCm/rocm-libraries.git", "rocm-7.2.3");
    // These made-up trees do not have the hashes of the real ones.
    let unknown = ["rocrand", "rocprim"]
        .map(|id| format!("  ROCm/rocm-libraries:projects/{id},shared: null\n"));
    scratch.write(
        "profiles/releases/7.2.3.yaml",
        format!("trees:\n{}", unknown.concat()),
    );
    scratch
}

fn source(scratch: &Project, selection: &str) -> serde_json::Value {
    let plans = scratch
        .run(&format!("plan {selection} --distro nixos"))
        .exits(0)
        .json();
    plans["plans"][0]["archives"][0]["git"].clone()
}

#[test]
fn generate_uses_what_was_locked() {
    let scratch = with_mirror();
    for (release, repository) in [("6.4.3", "rocRAND"), ("7.2.3", "rocm-libraries")] {
        let selection = format!("rocrand --rocm {release}");
        scratch
            .run(&format!("lock {selection} --mirror m"))
            .exits(0)
            .says("[1/1] ROCm/");
        let (git, clone) = (
            source(&scratch, &selection),
            format!("m/ROCm/{repository}.git"),
        );
        let sparse: Vec<_> = git["sparse"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|folder| folder.as_str())
            .collect();
        assert_eq!(sparse.is_empty(), release == "6.4.3");
        let hash = fetched(&scratch, &clone, &format!("rocm-{release}"), &sparse);
        assert_eq!(
            git["commit"],
            scratch.sh(&format!("git -C {clone} rev-parse HEAD"))
        );

        scratch
            .run(&format!(
                "generate {selection} --distro nixos --out {release}"
            ))
            .exits(0);
        assert!(
            scratch
                .read(&format!("{release}/nixos/rocrand/package.nix"))
                .contains(&hash)
        );
    }
}

#[test]
fn a_second_run_changes_nothing() {
    let scratch = with_mirror();
    scratch.run("lock rocrand --mirror m").exits(0);
    let edited = scratch.read(LOCK) + "# a note\n";
    scratch.write(LOCK, &edited);
    scratch
        .run("lock rocrand --mirror m")
        .exits(0)
        .says("0 pinned, 1 already");
    assert_eq!(scratch.read(LOCK), edited);
}

#[test]
fn clones_may_be_bare_and_spelt_in_any_case() {
    let scratch = with_mirror();
    scratch.sh("git clone -q --bare m/ROCm/rocRAND.git flat/rocrand");
    scratch
        .run("lock rocrand --rocm 6.4.3 --mirror flat")
        .exits(0);
    scratch
        .run("lock rocrand --mirror flat")
        .exits(2)
        .says("`flat` holds no clone of ROCm/rocm-libraries");
    scratch
        .run("lock rocrand --mirror nowhere")
        .exits(2)
        .says("nowhere");
}

#[test]
fn format_1_is_still_read_and_kept() {
    let scratch = with_mirror();
    let stored = include_str!("fixtures/v1.lock");
    scratch.write(LOCK, stored);
    let git = source(&scratch, "rocrand --rocm 7.2.9");
    assert_eq!(git["tag"], "rocm-7.2.9");
    for pin in [&git["commit"], &git["tree_hash"]] {
        assert!(stored.contains(pin.as_str().unwrap()));
    }
    scratch.run("lock rocrand --mirror m").exits(0);
    let written = scratch.read(LOCK);
    assert!(
        stored.lines().all(|line| written.contains(line)),
        "{written}"
    );
}

#[test]
fn a_lock_file_that_cannot_be_read_is_left_alone() {
    let scratch = with_mirror();
    for (content, message) in [
        ("schema: 2\n", "upgrade"),
        ("<<<<<<< HEAD\nschema: 1\n", LOCK),
    ] {
        scratch.write(LOCK, content);
        scratch
            .run("lock rocrand --mirror m")
            .exits(2)
            .says(message);
        assert_eq!(scratch.read(LOCK), content);
    }
}

#[test]
fn release_day_needs_no_profile() {
    let scratch = with_mirror();
    scratch
        .run("generate rocrand --rocm 7.2.9")
        .exits(2)
        .says("rocsmith lock");
    scratch
        .run("lock rocrand --rocm 7.2.9 --mirror m")
        .exits(2)
        .says("tried `rocm-7.2.9`, `therock-7.2.9`");
    assert!(!scratch.path(LOCK).exists());

    scratch.commit("m/ROCm/rocm-libraries.git", "rocm-7.2.9");
    scratch
        .run("lock rocrand --rocm 7.2.9 --mirror m")
        .exits(0)
        .says("facts of 7.2.4");
    assert!(scratch.read(LOCK).contains("date: 2026-12-24"));
    scratch
        .run("generate rocrand --rocm 7.2.9")
        .exits(0)
        .says("7.2.4");
    assert!(
        scratch
            .read("out/nixos/rocrand/package.nix")
            .contains("7.2.9")
    );
    scratch
        .run("diff 7.2.3 7.2.9 rocrand")
        .exits(1)
        .prints("release 7.2.3 -> 7.2.9")
        .says("7.2.4");
}

#[test]
fn a_new_release_may_have_any_form_of_tag() {
    let scratch = with_mirror();
    for (release, tag, option) in [
        ("99.1", "therock-99.1", ""),
        ("99.2", "rocm-99.2.0", ""),
        ("99.3", "next", "--tag next"),
    ] {
        scratch.commit("m/ROCm/rocm-libraries.git", tag);
        scratch.write(
            "rocsmith.yaml",
            format!("rocm: {release}\nmanage: rocrand\n"),
        );
        scratch.run(&format!("lock --mirror m {option}")).exits(0);
        assert_eq!(source(&scratch, "")["tag"], tag);
    }
    scratch
        .run("lock --rocm 7.2.3 --tag next --mirror m")
        .exits(2)
        .says("`rocm-7.2.3` already");
}

#[test]
fn a_parallel_stack_may_be_of_a_new_release() {
    let scratch = with_mirror();
    scratch.commit("m/ROCm/rocm-libraries.git", "rocm-99.2.0");
    let project = "manage: rocrand\nparallel_stacks: {next: 99.2}\n";
    scratch.write("rocsmith.yaml", project);
    scratch.run("lock --suffix next --mirror m").exits(0);
    assert_eq!(source(&scratch, "--suffix next")["tag"], "rocm-99.2.0");
}

#[test]
fn a_missing_tag_is_named_and_the_rest_is_pinned() {
    let scratch = with_mirror();
    scratch.sh("git clone -q m/ROCm/rocRAND.git m/rocPRIM; git -C m/rocPRIM tag -d rocm-6.4.3");
    let run = scratch
        .run("lock rocprim rocrand --rocm 6.4.3 --mirror m")
        .exits(2);
    run.says("ROCm/rocPRIM: the clone")
        .says("has no tag `rocm-6.4.3`");
    let lock = scratch.read(LOCK);
    assert!(
        lock.contains("ROCm/rocRAND") && !lock.contains("rocPRIM"),
        "{lock}"
    );
}

#[test]
fn a_shallow_clone_says_what_to_fetch() {
    let scratch = with_mirror();
    scratch.run("lock rocrand --mirror m").exits(0);
    let before = scratch.read(LOCK);
    scratch.commit("m/ROCm/rocRAND.git", "later");
    scratch.sh("git clone -q --depth=1 file://$PWD/m/ROCm/rocRAND.git shallow/rocRAND");
    let command = "lock rocrand --rocm 6.4.3 --mirror shallow";
    let fix = "git fetch --depth=1 origin tag rocm-6.4.3";
    scratch
        .run(command)
        .exits(2)
        .says("the shallow clone")
        .says(fix);
    assert_eq!(scratch.read(LOCK), before);
    scratch.sh(&format!("cd shallow/rocRAND; {fix}"));
    scratch.run(command).exits(0);
}

#[test]
fn a_clone_without_file_contents_is_refused() {
    let scratch = with_mirror();
    scratch.sh(
        "git -C m/ROCm/rocRAND.git config uploadpack.allowFilter true
        git clone -q --bare --filter=blob:none file://$PWD/m/ROCm/rocRAND.git partial/rocRAND",
    );
    scratch
        .run("lock rocrand --rocm 6.4.3 --mirror partial")
        .exits(2)
        .says("without `--filter`");
}

#[test]
fn a_moved_tag_is_refused_until_it_is_accepted() {
    let scratch = with_mirror();
    scratch.run("lock rocrand rocprim --mirror m").exits(0);
    let (before, earlier) = (scratch.read(LOCK), source(&scratch, "rocprim"));
    scratch.write("m/ROCm/rocm-libraries.git/README", "new");
    let commit = scratch.commit("m/ROCm/rocm-libraries.git", "rocm-7.2.3");

    let run = scratch
        .run("lock rocrand --mirror m")
        .exits(2)
        .says("`rocm-7.2.3` has moved");
    run.says(earlier["commit"].as_str().unwrap()).says(&commit);
    assert_eq!(scratch.read(LOCK), before);

    scratch.run("lock rocrand --mirror m --refresh").exits(0);
    let sibling = source(&scratch, "rocprim");
    assert_eq!(sibling["commit"], commit);
    assert!(sibling["tree_hash"].is_string() && sibling["tree_hash"] != earlier["tree_hash"]);
}

#[test]
fn a_component_that_left_its_folder_is_not_pinned() {
    let scratch = with_mirror();
    scratch
        .run("lock hipcub --mirror m")
        .exits(2)
        .says("no folder `projects/hipcub`");
}

#[test]
fn a_second_checkout_that_the_first_hash_calls_for_is_pinned_too() {
    let scratch = with_mirror();
    scratch.write(
        "rocsmith.yaml",
        "distros: nixos\ncomponents:\n  rocrand:\n    archives: { rocprim: its headers }\n",
    );
    scratch
        .run("lock rocrand --mirror m")
        .exits(0)
        .says("2 pinned");
    let plans = scratch.run("plan rocrand").json();
    assert!(plans["plans"][0]["archives"][1]["git"]["tree_hash"].is_string());
}

#[test]
fn two_runs_at_once_keep_each_other_s_pins() {
    let scratch = with_mirror();
    let runs = ["rocrand", "rocprim", "rocrand --rocm 6.4.3"].map(|what| {
        let mut command = scratch.rocsmith(&format!("lock {what} --mirror m"));
        command.stderr(std::process::Stdio::null()).spawn().unwrap()
    });
    assert!(
        runs.into_iter()
            .all(|mut run| run.wait().unwrap().success())
    );
    assert_eq!(scratch.read(LOCK).matches("sha256-").count(), 3);
}

#[test]
fn a_tree_that_differs_from_its_known_hash_is_refused_until_it_is_accepted() {
    let scratch = with_mirror();
    scratch.sh("rm -r profiles");
    let known = source(&scratch, "rocrand")["tree_hash"].clone();
    let run = scratch.run("lock rocrand --mirror m").exits(2);
    run.says(known.as_str().unwrap()).says("--refresh");
    assert!(!scratch.path(LOCK).exists());
    scratch.run("lock rocrand --mirror m --refresh").exits(0);
    assert_ne!(source(&scratch, "rocrand")["tree_hash"], known);
}
