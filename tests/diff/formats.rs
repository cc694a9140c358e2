//! Markdown, the patch, and saved plans.

use serde_json::Value;

use crate::revisions::history;
use crate::support::Project;

#[test]
fn markdown_shows_the_risks_and_folds_the_rest() {
    let page = Project::empty()
        .run("diff 6.4.3 7.2.3 --format markdown")
        .exits(1)
        .stdout;
    let (open, folded) = page.split_once("<details>").unwrap();
    assert!(
        open.contains("- `rocblas`: `librocblas.so 4 -> 5`"),
        "{open}"
    );
    assert!(folded.contains("monorepo") && !folded.contains("###"));
}

#[test]
fn markdown_fits_a_comment_and_keeps_text_as_text() {
    let options: Vec<_> = (0..3000)
        .map(|index| format!("OPTION_{index}: some-long-value"))
        .collect();
    let new = format!(
        "components: {{ rocfft: {{ options: {{ {} }} }}, rocrand: {{ options: {{ X: '`</details>` *a*' }} }} }}",
        options.join(", ")
    );
    let run = history("", &new).run("diff --git old..new --format markdown");
    let run = run
        .prints("added `` X (`</details>` *a*) ``")
        .prints("1 row not shown");
    assert!(run.stdout.len() < 65_536);
}

#[test]
fn the_patch_turns_the_old_output_into_the_new() {
    let scratch = Project::empty();
    scratch.write(
        "rocsmith.yaml",
        "manage: hipblas hipblas-common rocr-runtime roct-thunk-interface\n",
    );
    scratch.run("generate --rocm 6.2.4 --out old").exits(0);
    scratch.run("generate --rocm 7.2.3 --out new").exits(0);
    scratch.write(
        "bump.patch",
        scratch.run("diff 6.2.4 7.2.3 --patch").exits(1).stdout,
    );
    scratch.sh("cd old; git apply ../bump.patch; git diff --no-index --exit-code -G. --name-only . ../new >../left || :");
    assert_eq!(scratch.read("left"), "../new/.rocsmith-manifest\n");
}

#[test]
fn a_patch_names_the_folder_of_a_parallel_stack() {
    Project::empty()
        .run("diff 7.2.1 7.2.3 rocminfo --distro fedora --suffix 7.2 --patch")
        .prints("+++ b/fedora+7.2/rocminfo/rocminfo7.2.spec");
}

#[test]
fn saved_plans_give_the_same_report() {
    let scratch = Project::empty();
    for (name, release) in [("old", "6.4.3"), ("new", "7.2.3")] {
        scratch.write(
            name,
            scratch
                .run(&format!("plan rocblas clr --rocm {release}"))
                .exits(0)
                .stdout,
        );
    }
    let changes = |arguments: &str| {
        let run = scratch.run(&format!("diff {arguments} --format json"));
        let mut changes = run.exits(1).json()["changes"].as_array().unwrap().clone();
        // A saved plan has only a patch's hash, which a move into a monorepo may change.
        changes.retain(|it| !it["subject"].as_str().unwrap().ends_with(".patch changed"));
        changes
    };
    assert_eq!(
        changes("--plans old new"),
        changes("6.4.3 7.2.3 rocblas clr")
    );
    scratch.run("diff --plans old old").exits(0);

    let saved: Value = serde_json::from_str(&scratch.read("old")).unwrap();
    let edited = |edit: fn(&mut Value)| {
        let mut saved = saved.clone();
        edit(&mut saved);
        scratch.write("new", saved.to_string());
        scratch.run("diff --plans old new")
    };
    edited(|saved| saved["schema"] = 2.into())
        .exits(2)
        .says("`new`")
        .says("upgrade");
    edited(|saved| saved["plans"][0] = saved["plans"][1].clone())
        .exits(2)
        .says("twice");
    edited(|saved| saved["plans"][0]["maintainer"] = "a\n\u{1b}b".into()).prints(r"-> a\n\u{1b}b");
    edited(|saved| {
        saved["plans"][0]["build_needs"]
            .as_array_mut()
            .unwrap()
            .reverse()
    })
    .exits(1);
}
