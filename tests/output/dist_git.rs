//! `--layout dist-git`: recipes go into the packager's own clones.

use rocsmith::format::Recipe;
use rocsmith::output::Layout;

use crate::support::*;

const CLONED_SPEC: &str = "demo/demo.spec";
const HAND_WRITTEN: &str = "%global rocm_version 6.4.3\nName: demo\nVersion: %{rocm_version}\nRelease: 4%{?dist}\n\
    %description\nBy hand\n%changelog\n* Tue Jan 06 2026 Packager <packager@example.invalid> - 6.4.3-4\n- Fix\n";

fn clone() -> Out {
    let out = Out {
        layout: Layout::DistGit,
        complete: vec!["fedora".into()],
        ..Out::new()
    };
    out.put("demo/sources", "SHA512\n");
    out.put("demo/.git/HEAD", "ref: refs/heads/rawhide\n");
    out
}

#[test]
fn only_the_recipe_and_its_patches_enter_the_clone() {
    let out = clone();
    let recipe = Recipe {
        component: Some("other-id".into()),
        ..rpm("demo", "1")
    };
    out.write(&[with_patch(recipe.clone()), overlay()]).unwrap();
    assert_eq!(
        out.files(),
        [
            MANIFEST,
            "demo/.git/HEAD",
            CLONED_SPEC,
            "demo/patches/fix.patch",
            "demo/sources"
        ]
    );
    out.write(&[recipe]).unwrap();
    out.write(&[]).unwrap();
    assert_eq!(
        out.files(),
        [MANIFEST, "demo/.git/HEAD", CLONED_SPEC, "demo/sources"]
    );
}

#[test]
fn it_needs_one_distro_and_every_clone() {
    assert_has(
        &clone().refusal(&both("1")),
        "one distro at a time, not fedora, debian",
    );
    assert_has(
        &clone().refusal(&[rpm("a", "1"), rpm("demo", "1"), rpm("b", "1")]),
        "none named a, b;",
    );
    assert_has(
        &Out {
            layout: Layout::DistGit,
            ..Out::new()
        }
        .refusal(&[rpm("a", "1")]),
        "none named a;",
    );
}

#[test]
fn a_hand_written_spec_needs_force_and_keeps_its_history() {
    let changelog = &HAND_WRITTEN[HAND_WRITTEN.find("* Tue").unwrap()..];
    for (version, release, entries) in [("6.4.3", 4, 1), ("7.2.3", 1, 2)] {
        let mut out = clone();
        out.put(CLONED_SPEC, HAND_WRITTEN);
        assert_has(&out.refusal(&[rpm("demo", version)]), "-By hand");
        out.force = true;
        assert_has(
            &out.refusal(&[rpm("demo", "6.1.2")]),
            "fall from 6.4.3 to 6.1.2",
        );
        out.write(&[rpm("demo", version)]).unwrap();
        let spec = out.read(CLONED_SPEC);
        assert_has(
            &spec,
            &format!("{version}\nRelease: {release}%{{?dist}}\nSummary"),
        );
        assert!(spec.ends_with(changelog));
        assert_eq!(spec.matches("\n* ").count(), entries);
    }
}

#[test]
fn a_release_that_cannot_stand_alone_is_not_taken_over() {
    let out = Out {
        force: true,
        ..clone()
    };
    for (release, message) in [
        ("%global base 4\nRelease: %{base}%{?dist}", "uses %{base}"),
        (
            "%if 0\nRelease: 1\n%else\nRelease: 4\n%endif",
            "`Release: 4` depends on a condition",
        ),
    ] {
        out.put(
            CLONED_SPEC,
            HAND_WRITTEN.replace("Release: 4%{?dist}", release),
        );
        assert_has(&out.refusal(&[rpm("demo", "7.2.3")]), message);
    }
}

#[test]
fn going_back_to_an_earlier_commit_is_no_edit() {
    let out = clone();
    out.write(&[rpm("demo", "1")]).unwrap();
    let committed = out.read(CLONED_SPEC);
    out.write(&[rpm("demo", "2")]).unwrap();
    out.put(CLONED_SPEC, committed);
    assert_eq!(out.write(&[rpm("demo", "3")]).unwrap().written, 1);
}

fn take_over(old: &str, new: &str, version: &str) -> String {
    let out = Out {
        force: true,
        ..clone()
    };
    assert!(HAND_WRITTEN.contains(old));
    out.put(CLONED_SPEC, HAND_WRITTEN.replacen(old, new, 1));
    match out.write(&[rpm("demo", version)]) {
        Ok(_) => out.read(CLONED_SPEC),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_version_in_macros_counts_over_the_changelog() {
    for macros in [
        "%global rocm_version 7.2.4",
        "%global a 7.2\n%global b 4\n%global rocm_version %{a}.%b\n%global b 0",
        "%define rocm_version %{a}.4\r\n%define a 7.2\r\n# %%global a 1",
    ] {
        let to = |version| take_over("%global rocm_version 6.4.3", macros, version);
        assert_has(&to("7.2.3"), "fall from 7.2.4 to 7.2.3");
        assert_has(&to("7.2.4"), "Release: 4%");
    }
}

#[test]
fn what_only_rpm_could_decide_stops_a_takeover() {
    for (place, added, message) in [
        (
            "Name:",
            "%if 0%{?rhel}\n%global rocm_version 9\n%endif\n",
            "only rpm can work out",
        ),
        (
            "Name:",
            "%{?rhel:%global rocm_version 9}\n",
            "only rpm can work out",
        ),
        (
            "Name:",
            "%{?rhel:\n%global rocm_version 9\n}\n",
            "only rpm can work out",
        ),
        (
            "Name:",
            "%global rocm_version %(echo 9)\n",
            "only rpm can work out",
        ),
        (
            "Name:",
            "%define rocm_version %{rocm_version}\n",
            "only rpm can work out",
        ),
        (
            "Name:",
            "%ifarch x86_64\n  epoch : 1\n%endif\n",
            "depends on a condition",
        ),
        ("Name:", "%{?rhel:Epoch: 1}\n", "depends on a condition"),
        ("Name:", "%include %{SOURCE1}\n", "may set the version"),
        ("Name:", "Version: 9\n", "second of its kind"),
        ("%changelog", "%package x\nEpoch: 1\n", "subpackage"),
        ("%changelog", "%if 0%{?fedora}\n", "is inside `%if`"),
        (
            "* Tue",
            "%if 0%{?fedora}\n%autochangelog\n%else\n",
            "follows `%changelog`",
        ),
        ("* Tue", "%files\n", "follows `%changelog`"),
    ] {
        assert_has(
            &take_over(place, &format!("{added}{place}"), "7.2.3"),
            message,
        );
    }
}

#[test]
fn one_run_names_every_spec_that_cannot_be_taken_over() {
    let out = Out {
        force: true,
        ..clone()
    };
    out.put("a/a.spec", HAND_WRITTEN.replace("6.4.3", "9"));
    out.put("b/b.spec", HAND_WRITTEN.replace("%global", "%{?x:%global"));
    out.put(CLONED_SPEC, HAND_WRITTEN);
    let message = out.refusal(&["a", "b", "demo"].map(|name| rpm(name, "7.2.3")));
    assert_has(&message, "a.spec: the version would fall");
    assert_has(&message, "b.spec: rocsmith cannot be sure");
}
