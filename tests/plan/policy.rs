//! Rules: precedence, contradictions and waivers.

use rocsmith::catalog::Language::{C, Cxx};
use rocsmith::plan::Protected;

use crate::support::*;

const WAIVER: &str = "
rules:
  no-canary:
    when: {component: rocrand half, rocm: ..7.2}
    waives: stack-protector
    reason: It miscompiles.
    evidence: A test.
    verified: 7.2.3
";

#[test]
fn the_level_distro_keeps_the_distros_flags_and_full_raises_them() {
    let line = |level| {
        flags(
            &Project::empty().plan(&format!("rocrand --distro debian --hardening {level}")),
            Cxx,
        )
    };
    assert!(
        line("distro").contains("-Xarch_host -D_FORTIFY_SOURCE=2")
            && !line("distro").contains("-D_GLIBCXX_ASSERTIONS")
    );
    assert!(
        line("full").contains("-Xarch_host -D_FORTIFY_SOURCE=3")
            && line("full").contains("-Xarch_host -D_GLIBCXX_ASSERTIONS")
    );
}

#[test]
fn fortify_stays_at_the_level_that_glibc_has() {
    assert!(
        flags(&Project::empty().plan("rocrand --distro rhel8"), Cxx)
            .contains("-D_FORTIFY_SOURCE=2")
    );
}

#[test]
fn aarch64_gets_branch_protection_for_the_host() {
    for distro in DISTROS {
        let line = flags(
            &Project::empty().plan(&format!("rocrand --distro {distro} --arch aarch64")),
            Cxx,
        );
        assert!(
            line.contains("-Xarch_host -mbranch-protection=standard")
                && !line.contains("-fcf-protection"),
            "{line}"
        );
    }
}

#[test]
fn a_protection_cannot_be_dropped_or_undone_without_a_waiver() {
    for flags in [
        "{-fstack-protector*: drop}",
        "{-fno-stack-protector: both}",
        "{-fstack-protector-strong: device, -fno-stack-protector: host}",
    ] {
        let project = Project::new(&format!("components: {{rocrand: {{flags: {flags}}}}}"));
        project.refuses("generate rocrand", &["`stack-protector`", "waives"]);
    }
    Project::new(&WAIVER.replace("reason: It miscompiles.", ""))
        .refuses("generate rocrand", &["`stack-protector`"]);
}

#[test]
fn a_waiver_takes_the_flag_out_of_the_plan_and_the_live_filter() {
    let plan = Project::new(WAIVER).plan("rocrand --distro fedora");
    assert!(!flags(&plan, Cxx).contains("-fstack-protector"));
    let state = plan
        .build
        .protections
        .iter()
        .find(|state| state.id == "stack-protector")
        .unwrap();
    assert_eq!(
        (state.state, state.waiver.as_deref()),
        (Protected::Waived, Some("no-canary"))
    );
    let mut steps = plan.build.flags[0].filter.iter();
    let step = steps
        .find(|step| {
            step.patterns
                .iter()
                .any(|pattern| pattern.starts_with("-fstack-protector"))
        })
        .unwrap();
    assert_eq!(step.replacement, Some(Vec::new()));
}

#[test]
fn a_waiver_reaches_a_compiler_wrapper() {
    let project = Project::new(WAIVER).with(
        "profiles/components/half.yaml",
        "toolchain: host\nlanguages: c\nbinaries: true\nsupplied_by: ''",
    );
    let plan = project.plan("half --distro nixos");
    assert_eq!(plan.build.wrapper_switches_off, ["stackprotector"]);
    assert!(!flags(&plan, C).contains("-fstack-protector"));
}

#[test]
fn the_projects_rule_wins_and_then_the_one_that_names_components() {
    let project = Project::new(
        "rules:
          for-all: {match: -fexceptions, scope: host, reason: a}
          for-one: {when: {component: rocrand}, match: -fexceptions, drop: true, reason: b}",
    );
    assert!(
        flags(&project.plan("rocfft --distro fedora"), Cxx).contains("-Xarch_host -fexceptions")
    );
    assert!(!flags(&project.plan("rocrand --distro fedora"), Cxx).contains("-fexceptions"));
}

#[test]
fn rules_that_contradict_each_other_are_an_error() {
    let flags = "rules: {a: {match: -pipe, drop: true}, b: {match: -pipe, scope: host}}";
    Project::new(flags).refuses("generate rocrand", &["`a` and `b` contradict", "-pipe"]);
    let options = "rules: {a: {options: {X: 1}}, b: {options: {X: 2}}}";
    Project::new(options).refuses("generate rocrand", &["`a` and `b` contradict", "`X`"]);
}

#[test]
fn nothing_can_replace_the_flags_behind_the_plans_back() {
    for facts in [
        "options: {CMAKE_CXX_FLAGS: -O1}",
        "options: {CMAKE_SHARED_LINKER_FLAGS: -s}",
        "env: {CXXFLAGS: -O1}",
    ] {
        Project::new(&format!("components: {{rocrand: {{{facts}}}}}"))
            .refuses("generate", &["would replace", "`flags`"]);
    }
}
