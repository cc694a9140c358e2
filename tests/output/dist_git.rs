//! `--layout dist-git`: recipes go into the packager's own clones.

use rocsmith::format::{FileRole, Recipe};
use rocsmith::output::Layout;

use crate::made_up::*;
use crate::support::*;

const CLONED_SPEC: &str = "demo/demo.spec";
const CLONED_MANIFEST: &str = "demo/.rocsmith-manifest";
const HAND_WRITTEN: &str = "%global rocm_version 6.4.3\nName: demo\nVersion: %{rocm_version}\nRelease: 4%{?dist}\n\
    Summary: Demo\nLicense: MIT\n%description\nBy hand\n%changelog\n* Tue Jan 06 2026 Packager <packager@example.invalid> - 6.4.3-4\n- Fix\n";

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
            "demo/.git/HEAD",
            CLONED_MANIFEST,
            CLONED_SPEC,
            "demo/patches/fix.patch",
            "demo/sources"
        ]
    );
    out.write(&[recipe]).unwrap();
    out.write(&[]).unwrap();
    assert_eq!(
        out.files(),
        [
            "demo/.git/HEAD",
            CLONED_MANIFEST,
            CLONED_SPEC,
            "demo/sources"
        ]
    );
}

#[test]
fn a_tarball_that_the_clone_does_not_list_is_named() {
    let out = clone();
    out.put("demo/sources", "SHA512 (demo-1.tar.gz) = 00\n");
    let unlisted = |version| {
        out.write(&[rpm("demo", version)])
            .unwrap()
            .unlisted_tarballs
    };
    assert_eq!(unlisted("1"), [""; 0]);
    assert_eq!(unlisted("2"), ["demo: demo-2.tar.gz"]);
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
            &format!("{version}\nRelease:        {release}%{{?dist}}\nSummary"),
        );
        assert!(spec.ends_with(changelog));
        assert_eq!(spec.matches("\n* ").count(), entries);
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
        assert_has(&to("7.2.4"), "Release:        4%");
    }
}

#[test]
fn rpm_decides_the_conditions_and_macros_of_the_history() {
    for (release, kept) in [
        (
            "%global base 4\nRelease: %{base}%{?dist}",
            "Release:        4%{?dist}\n",
        ),
        (
            "%bcond_with preview\n%if %{with preview}\nRelease: 0\n%else\nRelease: 7%{?dist}.1\n%endif",
            "Release:        7%{?dist}.1\n",
        ),
        (
            "%{!?other:Epoch: %(echo 2)}\nRelease: 4",
            "Epoch:          2\nRelease:        4\n",
        ),
        (
            "%global b 3\nRelease: %autorelease -b %{b}",
            "Release:        %autorelease -b 3\n",
        ),
    ] {
        assert_has(&take_over("Release: 4%{?dist}", release, "6.4.3"), kept);
    }
}

#[test]
fn a_history_that_cannot_be_kept_stops_a_takeover() {
    for (place, added, message) in [
        ("Name:", "%include missing\n", "rpmspec cannot read"),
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
fn a_takeover_says_what_would_vanish() {
    let mut out = clone();
    let extras = "Patch0: fix.patch\nProvides: bundled(fmt) = 9, demo\n%package data\nSummary: Data\n\
        %description data\n%files data\n%files\n%description";
    out.put(CLONED_SPEC, HAND_WRITTEN.replace("%description", extras));
    let losses = "  demo: the package demo-data\n  demo: the patch fix.patch\n  demo: Provides: bundled(fmt) = 9";
    assert_has(&out.refusal(&[rpm("demo", "7")]), &format!("{losses}\n\n"));
    out.force = true;
    assert_has(&out.write(&[rpm("demo", "7")]).unwrap().to_string(), losses);
}

#[test]
fn a_debian_takeover_leaves_no_list_that_debhelper_would_read() {
    let mut out = clone();
    let mut recipe = deb("demo", "1");
    let control = "Source: demo\n\nPackage: libdemo1\n";
    recipe
        .files
        .push(file("debian/control", control, FileRole::Plain));
    recipe
        .files
        .push(file("debian/libdemo1.install", "new\n", FileRole::Plain));
    out.put("demo/debian/control", format!("{control}\nPackage: old\n"));
    let lists = [
        "install",
        "old.install",
        "libdemo1.install.amd64",
        "patches/series",
        "compat",
    ];
    for name in lists.iter().chain(&["libdemo1.symbols"]) {
        out.put(&format!("demo/debian/{name}"), "old\n");
    }
    let recipes = [recipe];
    let refusal = out.refusal(&recipes);
    assert_has(&refusal, "demo: the package old\n");
    assert_has(&refusal, "demo/debian/old.install\n");
    out.force = true;
    assert_eq!(out.write(&recipes).unwrap().removed, lists.len());
    assert_eq!(out.read("demo/debian/libdemo1.symbols"), "old\n");
    assert!(out.path("demo/debian").join(MANIFEST).exists());
}

#[test]
fn a_fresh_clone_can_be_bumped_from_inside_under_any_name() {
    for make in [rpm, deb] {
        let out = clone();
        out.write(&[make("demo", "1")]).unwrap();
        let recipes = [make("demo", "2"), make("other", "2")];
        let mut fresh = Out::new();
        fs_err::rename(out.path("demo"), &fresh.folder).unwrap();
        fresh.layout = rocsmith::output::usual_layout(&recipes, &fresh.folder);
        assert_has(&fresh.refusal(&recipes), "none named other;");
        fresh.complete = vec![recipes[0].distro.clone()];
        let before = fresh.files();
        assert!(fresh.bump(&recipes, "Newer", None).unwrap().written > 0);
        assert_eq!(fresh.files(), before);
    }
}

#[test]
fn a_manifest_above_the_clones_moves_into_them() {
    let out = clone();
    out.write(&[rpm("demo", "1")]).unwrap();
    out.put(
        MANIFEST,
        out.read(CLONED_MANIFEST).replace("\n.\t", "\ndemo\t"),
    );
    fs_err::remove_file(out.path(CLONED_MANIFEST)).unwrap();
    assert_eq!(out.write(&[rpm("demo", "2")]).unwrap().written, 1);
    assert!(!out.path(MANIFEST).exists() && out.path(CLONED_MANIFEST).exists());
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
