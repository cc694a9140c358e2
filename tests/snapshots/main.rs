//! What the real binary prints for each case of `cases.yaml`. `UPDATE_MANUAL=1` rewrites the expected files.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;
use rayon::prelude::*;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// A line of sh, run in a folder with `files`.
    run: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
}

fn transcript(case: &Case) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in &case.files {
        let path = folder.path().join(name);
        fs_err::create_dir_all(path.parent().unwrap()).unwrap();
        fs_err::write(path, text).unwrap();
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_rocsmith")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut sh = Command::new("sh");
    sh.args(["-c", &format!("exec 2>&1; {}", case.run)])
        .current_dir(&folder);
    let output = sh
        .env_clear()
        .env("PATH", path)
        .env("HOME", folder.path())
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout)
        .unwrap()
        .replace(folder.path().to_str().unwrap(), ".");
    format!("$ {}\n{printed}[{}]\n", case.run, output.status)
}

#[test]
fn each_case_prints_what_is_on_record() {
    let cases: BTreeMap<String, Case> = serde_yaml::from_str(include_str!("cases.yaml")).unwrap();
    let expected = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots/expected");
    let differences = cases.par_iter().filter_map(|(name, case)| {
        let (path, printed) = (expected.join(format!("{name}.txt")), transcript(case));
        if std::env::var_os("UPDATE_MANUAL").is_some() {
            fs_err::write(&path, &printed).unwrap();
        }
        let recorded = fs_err::read_to_string(path).unwrap();
        let diff = similar::TextDiff::from_lines(&recorded, &printed)
            .unified_diff()
            .to_string();
        (recorded != printed).then(|| format!("{name}:\n{diff}"))
    });
    let differences = differences.collect::<Vec<_>>().iter().join("\n");
    assert!(
        differences.is_empty(),
        "if this is meant, run `UPDATE_MANUAL=1 cargo test --test snapshots`\n{differences}"
    );
    assert_eq!(fs_err::read_dir(expected).unwrap().count(), cases.len());
}
