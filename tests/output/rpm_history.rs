//! `Release:`, `Epoch:` and `%changelog` belong to the packager.

use bstr::ByteSlice;
use rocsmith::format::Recipe;
use rocsmith::output::{HistoryError, OutputError};

use crate::support::*;

const REBUILD: &str =
    "* Sat Jul 18 2026 Rebuilds <rebuilds@example.invalid> - 6.4.3-2\n- Mass rebuild  \n\n";
const BY: &str = "Packager <packager@example.invalid>";

fn demo(version: &str) -> [Recipe; 1] {
    [rpm("demo", version)]
}

fn rebuilt() -> Out {
    let out = Out::holding(&demo("6.4.3"));
    out.edit(SPEC, "Release:        1%", "Release:\t2%");
    out.edit(SPEC, "%changelog\n", &format!("%changelog\n{REBUILD}"));
    out
}

#[test]
fn an_untouched_first_entry_follows_the_recipe() {
    let out = Out::holding(&both("6.4.3"));
    for version in ["7.2.3", "5.7.1"] {
        out.write(&both(version)).unwrap();
        assert_eq!(
            snapshot(&out.folder),
            snapshot(&Out::holding(&both(version)).folder)
        );
    }
}

#[test]
fn a_mass_rebuild_is_no_edit_and_stays_byte_for_byte() {
    let mut out = rebuilt();
    let latin1 = out.read(SPEC).as_bytes().replace("Mass", b"Ma\xdf");
    out.put(SPEC, &latin1);
    assert_eq!(out.write(&demo("6.4.3")).unwrap().written, 0);
    out.put(SPEC, latin1.replace("Demo", "Edited"));
    out.force = true;
    out.write(&demo("6.4.3")).unwrap();
    assert_eq!(fs_err::read(out.path(SPEC)).unwrap(), latin1);
}

#[test]
fn a_new_version_restarts_the_release_with_one_entry_in_order() {
    for (released, dated) in [
        ("2026-05-04", "Sat Jul 18 2026"),
        ("2026-09-01", "Tue Sep 01 2026"),
    ] {
        let out = rebuilt();
        out.write(&[Recipe {
            date: released.into(),
            ..rpm("demo", "6.10.0")
        }])
        .unwrap();
        assert_has(&out.read(SPEC), "Release:\t1%{?dist}\n");
        assert_has(
            &out.read(SPEC),
            &format!("%changelog\n* {dated} {BY} - 6.10.0-1\n- Update to 6.10.0\n\n{REBUILD}"),
        );
    }
    let out = rebuilt();
    out.edit(SPEC, "Jul 18 2026", "Jul 18 15:00:00 UTC 2026");
    out.write(&demo("7.2.3")).unwrap();
    assert_has(&out.read(SPEC), "%changelog\n* Sun Jul 19 2026 ");
}

#[test]
fn a_falling_version_is_an_error_even_under_force() {
    let out = Out {
        force: true,
        ..rebuilt()
    };
    assert_has(
        &out.refusal(&demo("6.4.3~rc1")),
        "demo.spec: the version would fall from 6.4.3 to 6.4.3~rc1",
    );
    assert!(
        Out::holding(&demo("2"))
            .bump(&demo("1"), "Back", None)
            .is_err()
    );
}

#[test]
fn every_kind_of_release_rises_and_restarts() {
    for (release, raised, in_entry, restarted) in [
        ("9%{?dist}", "10%{?dist}", "10", "1%{?dist}"),
        ("1%{?dist}.1", "2%{?dist}", "2", "1%{?dist}"),
        ("1.1%{?dist}", "2%{?dist}", "2", "1%{?dist}"),
        ("0.3.rc1%{?dist}", "0.4.rc1%{?dist}", "0.4.rc1", "1%{?dist}"),
        (
            "3%{?dist}.site",
            "4%{?dist}.site",
            "4.site",
            "1%{?dist}.site",
        ),
        (
            "3%{?snap:.%{snap}}%?dist",
            "4%{?snap:.%{snap}}%?dist",
            "4",
            "1%{?snap:.%{snap}}%?dist",
        ),
        ("7", "8", "8", "1"),
    ] {
        let out = Out::holding(&demo("1"));
        out.edit(SPEC, "1%{?dist}", release);
        out.bump(&demo("1"), "Again", Some("2026-06-01T23:30:00-08:00"))
            .unwrap();
        assert_has(&out.read(SPEC), &format!("Release:        {raised}\n"));
        assert_has(
            &out.read(SPEC),
            &format!("%changelog\n* Mon Jun 01 2026 {BY} - 1-{in_entry}\n- Again\n\n*"),
        );
        out.bump(&demo("2"), "New", None).unwrap();
        assert_has(&out.read(SPEC), &format!("Release:        {restarted}\n"));
        assert_eq!(out.read(SPEC).matches("\n* ").count(), 3);
    }
}

#[test]
fn rpmautospec_is_left_to_count() {
    let out = Out::holding(&demo("1"));
    let auto = |version| {
        let spec = demo(version)[0].files[0]
            .bytes
            .to_str_lossy()
            .replace("1%{?dist}", "%autorelease -b 3");
        format!("{}%autochangelog\n", &spec[..spec.find("* Mon").unwrap()])
    };
    out.put(SPEC, auto("1"));
    assert_has(
        &out.bump(&demo("1"), "Again", None).unwrap().to_string(),
        "1 with %autochangelog",
    );
    assert_eq!(out.read(SPEC), auto("1"));
    out.write(&demo("2")).unwrap();
    assert_eq!(out.read(SPEC), auto("2"));
}

#[test]
fn an_epoch_is_no_edit_and_is_kept() {
    let out = Out::holding(&demo("1"));
    out.edit(SPEC, "Version:", "Epoch: 2\nVersion:");
    assert_eq!(out.write(&demo("1")).unwrap().written, 0);
    out.write(&demo("3")).unwrap();
    assert_has(&out.read(SPEC), "Epoch: 2\nRelease:        1%");
    assert_has(&out.read(SPEC), " - 2:3-1\n");
}

#[test]
fn history_moves_to_a_renamed_spec() {
    let out = rebuilt();
    let renamed = Recipe {
        component: Some("demo".into()),
        ..rpm("demo7", "7.2.3")
    };
    assert_eq!(out.write(&[renamed]).unwrap().removed, 1);
    assert_has(&out.read("fedora/demo/demo7.spec"), REBUILD);
}

#[test]
fn a_message_stays_text() {
    let out = Out::new();
    out.bump(
        &demo("1"),
        "* 100% %{lua:x}\r\n\n# two \\%{\n%files\\",
        Some("2026-06-01"),
    )
    .unwrap();
    let entry = format!(
        "* Mon Jun 01 2026 {BY} - 1-1\n- * 100%% %%{{lua:x}}\n- # two \\%{{nil}}%%{{\n- %%files\\%{{nil}}\n"
    );
    assert!(
        out.read(SPEC).ends_with(&format!("%changelog\n{entry}")),
        "{}",
        out.read(SPEC)
    );
}

#[test]
fn a_bad_message_or_date_is_an_error() {
    for message in ["", " \n", "a\0b", "a\rb"] {
        assert!(matches!(
            Out::new().bump(&demo("1"), message, None),
            Err(OutputError::BadBump(HistoryError::BadMessage))
        ));
    }
    for date in ["today", "2026-02-30", "1980-01-01", "04.05.2026", ""] {
        assert!(
            matches!(
                Out::new().bump(&demo("1"), "x", Some(date)),
                Err(OutputError::BadBump(HistoryError::BadDate(_)))
            ),
            "{date}"
        );
    }
    let error = rebuilt()
        .bump(&demo("6.4.3"), "x", Some("2026-07-17"))
        .unwrap_err();
    assert_has(&error.to_string(), "give 2026-07-18 or later");
}
