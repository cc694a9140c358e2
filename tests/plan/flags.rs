//! Flags of several words, and the ways in which a project can lose a protection unseen.

use rocsmith::catalog::Language::{Cxx, Link};
use rocsmith::plan::Protected;

use crate::support::*;

fn with(component: &str, settings: &str) -> Project {
    Project::new(&format!(
        "distros: debian\nmanage: {component}\ncomponents:\n  {component}:\n    {settings}\n"
    ))
}

fn state(project: &Project, arguments: &str, id: &str) -> Protected {
    project.plan(arguments).build.protection(id).unwrap().state
}

#[test]
fn a_flag_of_several_words_is_kept_scoped_and_dropped_whole() {
    let rule = |keys: &str| {
        Project::new(&format!(
            "distros: debian\nmanage: rocrand\nrules: {{a: {{reason: R, {keys}}}}}"
        ))
    };
    let twice = "-mllvm -first=1 -mllvm -second=1 -include a.h -include b.h";
    assert!(flags(&rule(&format!("add: {twice}")).plan(""), Cxx).contains(twice));
    let scoped = rule("add: -mllvm -a -include a.h, scope: device").plan("");
    assert!(flags(&scoped, Cxx).contains("-Xarch_device -mllvm=-a -Xarch_device -includea.h"));
    rule("add: -Xclang -a, scope: host").refuses("generate", &["`-Xclang -a`", "one word"]);
    rule("add: -DA -mllvm").refuses("generate", &["lacks its value"]);

    let own = with(
        "rocrand",
        "link_flags: {-z nodelete: both, -Xlinker: both, --gc-sections: both}",
    )
    .plan("");
    assert!(flags(&own, Link).ends_with("-z nodelete -Xlinker --gc-sections"));
    let fedora = Project::empty().plan("hipsparse --distro fedora");
    assert!(
        fedora
            .build
            .flags
            .iter()
            .all(|set| !words(set).contains("redhat-hardened-clang"))
    );
}

#[test]
fn a_repeated_flag_counts_where_it_stands() {
    let idiom = with(
        "rocrand",
        "flags: {-U_FORTIFY_SOURCE: host, -D_FORTIFY_SOURCE=3: host}",
    );
    assert_eq!(state(&idiom, "", "fortify"), Protected::HostOnly);
    idiom.ok("generate");
}

#[test]
fn each_way_to_lose_a_protection_is_seen() {
    for (settings, id) in [
        ("link_flags: {-no-pie: both}", "pie"),
        ("flags: {-static: both}", "pie"),
        ("flags: {-fno-pie: both}", "pie"),
        ("link_flags: {'-Wl,-z,relro,-z,lazy': both}", "bind-now"),
        ("link_flags: {-z norelro: both}", "relro"),
        ("link_flags: {'-Wl,-zexecstack': both}", "nx-stack"),
        ("flags: {'-Wp,-U_FORTIFY_SOURCE': both}", "fortify"),
        ("flags: {-U _GLIBCXX_ASSERTIONS: both}", "assertions"),
        (
            "flags: {-O2: drop}\n    options: {CMAKE_BUILD_TYPE: Debug}",
            "fortify",
        ),
        (
            "env: {HIPCC_COMPILE_FLAGS_APPEND: -fno-stack-protector}",
            "stack-protector",
        ),
        (
            "options: {CMAKE_CXX_COMPILER: g++;-fcf-protection=none}",
            "cfi",
        ),
        (
            "env: {DEB_BUILD_MAINT_OPTIONS: hardening=-all}",
            "stack-protector",
        ),
        (
            "hooks: {deb.rules: 'export CXXFLAGS := -O2'}",
            "stack-protector",
        ),
        ("hooks: {deb.rules: 'LDFLAGS += -Wl,-z,lazy'}", "bind-now"),
    ] {
        let project = with("rocminfo", settings);
        project.refuses("generate", &[&format!("`{id}`")]);
        let check = project.run("policy check");
        assert!(
            check.stdout.contains(&format!("lost-protection: {id}")),
            "{settings}: {}",
            check.stdout
        );
    }
    // The build type's own -O3 keeps fortify working, but Fedora's %cmake takes that out.
    let release = with(
        "rocminfo",
        "flags: {-O2: drop}\n    options: {CMAKE_BUILD_TYPE: Release}",
    );
    release.refuses("generate --distro fedora", &["`fortify`"]);
    release.ok("generate");
}

#[test]
fn what_may_change_the_flags_leaves_them_unproved_until_a_rule_vouches() {
    for (settings, name) in [
        (
            "hooks: {deb.before_configure: . ./site.sh}",
            "deb.before_configure",
        ),
        (
            "hooks: {deb.rules/mine: 'CXXFLAGS := $(filter-out -g,$(CXXFLAGS))'}",
            "deb.rules/mine",
        ),
        (
            "options: {CMAKE_TOOLCHAIN_FILE: site.cmake}",
            "CMAKE_TOOLCHAIN_FILE",
        ),
        ("flags: {-specs=site.specs: both}", "-specs"),
    ] {
        let project = with("rocminfo", settings);
        assert_eq!(
            state(&project, "", "relro"),
            Protected::Unproved,
            "{settings}"
        );
        project.ok("generate");
        let check = project.run("policy check");
        assert!(
            check
                .stdout
                .starts_with(&format!("unproved-protection: {name} in rocsmith.yaml")),
            "{}",
            check.stdout
        );
        let vouched = with(
            "rocminfo",
            &format!("{settings}\nrules: {{seen: {{vouches_for: {name}, reason: Audited.}}}}"),
        );
        assert_eq!(state(&vouched, "", "relro"), Protected::On);
        vouched.ok("policy check");
    }
    let replaced = with("rocminfo", "").with("templates/deb/flags.tera", "");
    assert_eq!(state(&replaced, "", "relro"), Protected::Unproved);
    let harmless = with(
        "rocminfo",
        "hooks: {rpm.preamble: 'Recommends: a', deb.source: 'Vcs-Git: a', nix.attributes: 'passthru.a = 1;'}",
    );
    harmless.ok("policy check --distro fedora,debian");
}

#[test]
fn a_rule_needs_a_reason_and_known_kinds_only_for_the_check() {
    let project = Project::new(
        "distros: debian\nmanage: rocminfo\nrules: {a: {add: -DA, prevents: nothing}}",
    );
    project.ok("generate");
    let found = project.run("policy check").stdout;
    assert!(
        found.contains("missing-reason: a") && found.contains("unknown-failure-kind: a"),
        "{found}"
    );
}

#[test]
fn every_built_in_flag_comes_from_a_rule() {
    let catalog = Project::empty().catalog();
    let layers = catalog.possible_layers(None);
    let with_flags = layers
        .iter()
        .filter(|it| it.flags.is_some() || it.link_flags.is_some());
    assert_eq!(
        with_flags
            .map(|it| it.origin().to_string())
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_condition_on_a_kind_holds_for_the_kinds_that_start_from_it() {
    let project = Project::new("defaults: {cases: [{when: {kind: hip}, options: {MARK: a}}]}");
    let mark = |id| option(&project.plan(&format!("{id} --distro debian")), "MARK");
    assert_eq!(
        [mark("hipblaslt"), mark("rocminfo")],
        [Some("a".to_owned()), None]
    );
}

#[test]
fn a_licence_is_any_spdx_expression() {
    let project = Project::new(
        "manage: rocrand\ncomponents: {rocrand: {license: MIT AND (Apache-2.0 OR Zlib)}}",
    );
    project.ok("generate");
    assert!(
        project
            .read("out/fedora/rocrand/rocrand.spec")
            .contains(" MIT AND (Apache-2.0 OR Zlib)\n")
    );
    let copyright = project.read("out/debian/rocrand/debian/copyright");
    assert!(
        copyright.contains("License: Expat, and Apache-2.0 or Zlib\n")
            && copyright.contains("\nLicense: Zlib\n "),
        "{copyright}"
    );
    assert!(
        project
            .read("out/nixos/rocrand/package.nix")
            .contains(r#"(lib.getLicenseFromSpdxId "Zlib")"#)
    );
    with("rocrand", "license: MIT OR Zlb").refuses("generate", &["rocsmith.yaml:5:21", "`Zlib`"]);
}

#[test]
fn tests_that_an_option_turns_on_get_their_dependencies() {
    let project =
        Project::new("manage: rocrand\ncomponents: {rocrand: {options: {BUILD_TEST: ON}}}");
    project.ok("generate");
    assert!(
        project
            .read("out/nixos/rocrand/package.nix")
            .contains("buildTests ? true")
    );
    assert!(
        project
            .plan("--distro debian")
            .build_needs
            .iter()
            .any(|it| it.id == "gtest")
    );
}

#[test]
fn null_removes_a_plain_value() {
    assert_eq!(
        with("rocrand", "test_option: null").plan("").test_option,
        None
    );
}

#[test]
fn a_hash_of_the_project_cannot_fetch_another_releases_source() {
    let project = with(
        "rocrand",
        "tree_hash: sha256-BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBA=",
    );
    project.ok("generate --distro nixos");
    assert!(
        project
            .read("out/nixos/rocrand/package.nix")
            .contains("name = \"rocm-libraries-rocm-7.2.3\";")
    );
}

#[test]
fn a_misspelt_setting_of_a_distro_is_refused_unless_a_template_reads_it() {
    let project = with("rocrand", "").with("profiles/distros/debian.yaml", "settings: {suit: a}");
    project.refuses("generate", &["debian.yaml:1:12", "`suite`"]);
    project
        .with("templates/deb/watch.tera", "{{ settings.suit }}")
        .ok("generate");
}
