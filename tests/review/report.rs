//! The report says what the plans say, in every format.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::project;
use crate::support::{Project, targets};

const CHANGES: &str = r#"
targets: gfx90a gfx1100
components:
  rocfft: {flags: {-fno-stack-protector: host}, supported_targets: gfx1100}
  rocsparse: {supported_targets: gfx942}
rules:
  no-cfi:
    when: {component: rocrand}
    waives: cfi
    reason: "<b>a</b> | *b* [c](d) &amp;\n# e \e[31m {{ f }}"
    evidence: "javascript:alert(1)"
"#;

fn report(project: &Project, arguments: &str) -> Value {
    let run = project.ok(&format!("policy report --format json {arguments}"));
    serde_json::from_str(&run.stdout).unwrap()
}

fn explanation(report: &Value, matrix: &str, component: &str, column: &str) -> Value {
    let cell = &report["distros"][0][matrix]["rows"][component][column];
    let why = &report["explanations"][cell["explanation"].as_u64().unwrap() as usize];
    assert_eq!(why["state"], cell["state"]);
    why.clone()
}

#[test]
fn each_state_has_its_cell_and_its_rules() {
    let components = "rocrand rocfft rocprim rocsparse";
    let report = report(&project(CHANGES), components);
    for (matrix, component, column, state, rules) in [
        ("protections", "rocrand", "relro", "on", json!([])),
        (
            "protections",
            "rocfft",
            "cfi",
            "host-only",
            json!(["host-cfi"]),
        ),
        ("protections", "rocrand", "cfi", "waived", json!(["no-cfi"])),
        (
            "protections",
            "rocfft",
            "stack-protector",
            "lost",
            json!(["host-stack"]),
        ),
        (
            "protections",
            "rocrand",
            "wrapping-overflow",
            "off",
            json!([]),
        ),
        ("protections", "rocprim", "cfi", "not-applicable", json!([])),
        ("targets", "rocrand", "gfx90a", "built", json!([])),
        ("targets", "rocfft", "gfx90a", "left-out", json!([])),
        ("targets", "rocsparse", "gfx942", "fallback", json!([])),
        ("targets", "rocrand", "gfx942", "not-selected", json!([])),
    ] {
        let why = explanation(&report, matrix, component, column);
        assert_eq!((&why["state"], &why["rules"]), (&json!(state), &rules));
    }
    let lost = explanation(&report, "protections", "rocfft", "stack-protector");
    let culprit = "-fno-stack-protector (c, cxx) comes from rocsmith.yaml, for the host only.";
    assert!(lost["lines"].to_string().contains(culprit), "{lost}");

    let waiver = report["rules"].as_array().unwrap().last().unwrap();
    assert_eq!(waiver["reach"], json!({"fedora": ["rocrand"]}));
    assert_eq!(waiver["when"], "component rocrand");
    assert_eq!(waiver["does"], "waives cfi");
}

#[test]
fn a_spelling_that_other_code_covers_is_not_called_left_out() {
    let project = project("components: {rocrand: {supported_features: xnack-}}");
    let report = report(&project, "--targets gfx90a:xnack+");
    let why = explanation(&report, "targets", "rocrand", "gfx90a:xnack+");
    assert_eq!(why["state"], "covered");
}

#[test]
fn every_cell_of_the_stack_agrees_with_its_plan() {
    let project = Project::empty();
    let report = report(&project, "");
    let plans = crate::support::resolve(&project.catalog(), &Default::default()).unwrap();
    for plan in &plans {
        let mut distros = report["distros"].as_array().unwrap().iter();
        let distro = distros.find(|distro| distro["id"] == plan.distro).unwrap();
        for state in &plan.build.protections {
            let cell = &distro["protections"]["rows"][&plan.component][&state.id];
            assert_eq!(cell["state"], json!(state.state), "{}", plan.component);
        }
        let row = distro["targets"]["rows"][&plan.component].as_object();
        assert_eq!(row.is_some(), plan.build.targets.is_some());
        if let Some(row) = row {
            let built = row
                .iter()
                .filter(|(_, cell)| cell["state"] == "built" || cell["state"] == "fallback");
            let built = built.map(|(id, _)| id).sorted().join(" ");
            assert_eq!(built, targets(plan).split(' ').sorted().join(" "));
        }
    }
}

#[test]
fn text_lines_its_columns_up_and_spells_exceptions_out() {
    let text = project(CHANGES).ok("policy report rocrand rocfft").stdout;
    let matrix = "
         gfx90a
         |   gfx1100
rocfft   no  yes
rocrand  yes yes
* rocfft: gfx90a (left out). rocfft 7.2.3 does not support it (rocsmith.yaml).
";
    assert!(text.contains(matrix), "{text}");
    assert!(text.contains("* rocrand: cfi (waived). It is waived by no-cfi."));
    assert!(!text.contains('\x1b'));
}

#[test]
fn users_text_stays_text() {
    let project = project(CHANGES);
    let printed = |format| {
        project
            .ok(&format!("policy report --format {format}"))
            .stdout
    };
    let markdown = printed("markdown");
    let reason = r"- **reason:** \<b\>a\</b\> \| \*b\* \[c\](d) \&amp; \# e \[31m {{ f }}";
    assert!(markdown.lines().contains(&reason), "{markdown}");
    assert!(
        markdown
            .contains("| Component | gfx90a | gfx1100 |\n|---|---|---|\n| rocrand | yes | yes |")
    );

    let html = printed("html");
    assert!(html.contains("&lt;b&gt;a&lt;/b&gt; | *b* [c](d) &amp;amp; # e [31m {{ f }}"));
    assert!(!html.contains("href=\"javascript"));
    assert_eq!(html, printed("html"));
}
