//! Files as people type and save them, and files that are wrong.

use crate::support::*;

#[test]
fn spellings_give_the_clean_result() {
    let clean =
        Project::new("rocm: 7.2.0\nmanage: rocblas\ndistros: rhel8\ntargets: gfx90a\n").plan("");
    for typed in [
        "rocm: 7.2\nmanage: rocBLAS\ndistros: RHEL8\ntargets: GFX90A\n",
        "\u{feff}rocm: rocm-7.2.0\r\nmanage: [rocblas]\r\ndistros: rhel-8,\r\ntargets:\r\n  - MI250X\r\n",
        "---\nrocm: 'v7.2.0' # comment\nmanage: &one rocblas\ndistros: rhel8\ntargets: gfx90a\nrules:\ncomponents: {}\n",
        "rocm: 7.2\nmanage: rocblas\ndistros: rhel8\ntargets: gfx90a\ndefaults:\n  cases:\n  env:\nrules:\n  a:\n    when:\n    reason:\n",
    ] {
        assert_eq!(Project::new(typed).plan(""), clean, "{typed}");
    }
}

#[test]
fn seven_point_ten_is_not_seven_point_one() {
    Project::new("rocm: 7.10").refuses("generate", &["rocsmith.yaml", "`7.10.0`"]);
    let project =
        Project::new("components: {rocrand: {cases: [{when: {rocm: 7.10}, options: {X: 1}}]}}");
    assert_eq!(
        option(&project.plan("rocrand --distro debian --rocm 7.1.0"), "X"),
        None
    );
}

#[test]
fn a_fault_is_named_with_its_file_and_the_likely_fix() {
    for (text, words) in [
        (
            "rocm: 7.2.3\ndistro: fedora",
            &["rocsmith.yaml:2:1", "`distro`", "`distros`"][..],
        ),
        (
            "components:\n  rocrand:\n    option: {A: b}",
            &["rocsmith.yaml:3:5", "`options`"],
        ),
        ("rocm: 7.2.3\nrocm: 6.4.3", &["duplicate", "`rocm`"]),
        (
            "components:\n  rocrand:\n    options: {A: b, A: c}",
            &["duplicate key `A`", "rocsmith.yaml:3:"],
        ),
        ("components: {rocrand: {}, rocRAND: {}}", &["twice"]),
        ("components: {rocrnad: {options: {A: b}}}", &["`rocrand`"]),
        ("components:\n\trocrand: {}", &["U+0009"]),
        (
            "components:\n  rocrand: &a {}\n  rocfft: {<<: *a}",
            &["merge keys"],
        ),
        (
            "components: {rocrand: {hooks: {rpm.instal: x}}}",
            &["`rpm.install`"],
        ),
        (
            "components: {rocrand: {needs: {zstandard: link}}}",
            &["`zstandard`", "externals"],
        ),
        (
            "components: {rocrand: {patches: {gone.patch: x}}}",
            &["gone.patch", "does not exist"],
        ),
        (
            "components: {rocrand: {patches: {../up.patch: x}}}",
            &["without `..`"],
        ),
        (
            "components: {rocrand: {options: {A: '@nope@'}}}",
            &["`@nope@`", "@at@"],
        ),
        (
            "components: {rocrand: {options: {A: \"a\\nb\"}}}",
            &["one line"],
        ),
        (
            "components: {rocrand: {options: {GPU_TARGETS: gfx90a}}}",
            &["`targets`"],
        ),
        (
            "components: {rocrand: {flags: {'-DA=$(id)': both}}}",
            &["cannot be a flag"],
        ),
        (
            "components: {rocrand: {options: {NOT_THERE: }}}",
            &["NOT_THERE", "removes nothing"],
        ),
        ("rules: {a: {match: [-Wl,-z,now], drop: true}}", &["commas"]),
        (
            "rules: {a: {when: {component: rocblass}}}",
            &["rocsmith.yaml:1:31", "`rocblas`"],
        ),
        ("rules: {no-ltoo: null}", &["no-ltoo"]),
        ("maintainer: nobody", &["Name <address>"]),
        (
            "rules:\n  a:\n    when:\n      distro:\n",
            &["rocsmith.yaml:4:", "a line of words"],
        ),
        ("prefix: opt", &["absolute"]),
        ("schema: 2", &["upgrade"]),
    ] {
        Project::new(text).refuses("generate", &[words, &["rocsmith.yaml"]].concat());
    }
    Project::empty()
        .with("rocsmith.yaml", b"\xff\xfer\0o\0")
        .refuses("generate", &["UTF-8"]);
    Project::empty()
        .with("rocsmith.yml", "")
        .refuses("generate", &["rename"]);
    Project::new("")
        .with("profiles/distros/a.yml", "")
        .refuses("generate", &["a.yaml"]);
    Project::new("")
        .with("profiles/component/rocrand.yaml", "")
        .refuses("generate", &["profiles/component", "`components`"]);
    Project::new("")
        .with("profiles/components/rocfft.yaml", "a: b")
        .refuses("generate rocminfo", &["rocfft.yaml"]);
    Project::empty().refuses("generate --prefix 'opt/my rocm'", &["absolute"]);
}

#[test]
fn input_past_the_limits_is_refused() {
    let mut bomb = "components:\n  rocrand:\n    cases:\n      - &a0 {}\n".to_owned();
    for level in 1..12 {
        bomb += &format!(
            "      - &a{level} {{cases: [{}]}}\n",
            format!("*a{},", level - 1).repeat(9)
        );
    }
    Project::new(&bomb).refuses("generate", &["rocsmith.yaml", "limit"]);
    Project::new(&format!("#{}", " ".repeat(5 << 20))).refuses("generate", &["4 MiB"]);
    Project::new(&format!("defaults: {}", "{cases: [".repeat(50_000)))
        .refuses("generate", &["limit"]);

    let quoted = r#"{summary: "]}", cases: ["#.repeat(20_000);
    Project::new(&format!("defaults: {quoted}")).refuses("generate", &["limit"]);
    let cycle = Project::new("")
        .with("profiles/distros/a.yaml", "extends: b")
        .with("profiles/distros/b.yaml", "extends: a");
    cycle.refuses("generate --distro a", &["a -> b -> a"]);
    let variable = Project::new("defaults: {options: {A: '@a@'}}").with(
        "profiles/distros/fedora.yaml",
        "variables: {a: {value: '@a@@a@'}}",
    );
    variable.refuses("generate --distro fedora", &["defined by itself"]);
}
