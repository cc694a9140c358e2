//! `rocsmith probe`, on gcc. The lab tries clang and HIP.

use std::os::unix::fs::PermissionsExt;

use assert_cmd::Command;
use serde_json::Value;

/// Makes a component one in C alone, so that the C compiler is all that the tests need.
const PROJECT: &str = "
distros: debian
components:
  rocminfo: {languages: c}
";

struct Probe {
    status: i32,
    report: Value,
    stderr: String,
}

impl Probe {
    /// Each entry of `findings` or `notes`, as `KIND SUBJECT`.
    fn list(&self, key: &str) -> Vec<String> {
        let entries = self.report[key].as_array().expect(&self.stderr).iter();
        let words = |it: &Value| {
            ["kind", "subject"]
                .map(|key| it[key].as_str().unwrap())
                .join(" ")
        };
        entries.map(words).collect()
    }
}

/// Probes a compiler that is the shell code `script`, in a project with these `rules`.
fn probe(script: &str, rules: &str, live_flags: Option<&str>) -> Probe {
    let folder = tempfile::tempdir().unwrap();
    let compiler = folder.path().join("compiler");
    fs_err::write(&compiler, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs_err::set_permissions(&compiler, PermissionsExt::from_mode(0o755)).unwrap();
    let project = format!("{PROJECT}rules: {{{rules}}}");
    fs_err::write(folder.path().join("rocsmith.yaml"), project).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rocsmith"));
    command.args("probe rocminfo --compiler ./compiler --format json --arch".split(' '));
    command.arg(std::env::consts::ARCH).current_dir(&folder);
    if let Some(flags) = live_flags {
        command.args(["--live-flags", "-"]).write_stdin(flags);
    }
    let output = command.output().unwrap();
    Probe {
        status: output.status.code().unwrap(),
        report: serde_json::from_slice(&output.stdout).unwrap_or_default(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

const GCC: &str = r#"exec gcc "$@""#;
const WHY: &str = "reason: A test., evidence: This test.";

#[test]
fn gcc_takes_the_shipped_flags() {
    let probe = probe(GCC, "", None);
    assert_eq!(probe.list("findings"), [""; 0]);
    assert_eq!((probe.status, &probe.report["flag_sets"]), (0, &1.into()));
}

#[test]
fn the_build_type_optimises_where_the_flags_do_not() {
    let probe = probe(
        GCC,
        &format!("bare: {{match: -O2, drop: true, {WHY}}}"),
        None,
    );
    assert_eq!(probe.list("findings"), [""; 0]);
}

#[test]
fn each_refused_flag_is_named() {
    let rules = format!(
        "typos: {{add: -fno-such-thing -fwrapv -mnonsense, {WHY}}},
         link: {{when: {{language: link}}, add: '-Wl,--nonsense', {WHY}}}"
    );
    let probe = probe(GCC, &rules, None);
    let expected = [
        "refused -fno-such-thing",
        "refused -mnonsense",
        "refused -Wl,--nonsense",
    ];
    assert_eq!(probe.list("findings"), expected);
    assert_eq!(probe.status, 1);
}

#[test]
fn a_flag_that_is_accepted_and_does_nothing_is_found() {
    for (undoing, subject) in [
        ("-fno-stack-protector", "stack-protector"),
        ("-U_FORTIFY_SOURCE", "fortify"),
        ("-Wl,-z,lazy", "bind-now"),
        ("-fno-stack-clash-protection", "-fstack-clash-protection"),
        ("-Wno-format-security", "-Werror=format-security"),
    ] {
        let probe = probe(&format!("{GCC} {undoing}"), "", None);
        assert_eq!(probe.list("findings"), [format!("no-effect {subject}")]);
    }
}

#[test]
fn a_waiver_is_judged_only_if_it_blames_the_compiler() {
    let waiver = |when: &str| {
        format!("old: {{when: {{{when}}}, waives: stack-protector, verified: 7.2.3, {WHY}}}")
    };
    let blames_gcc = waiver("compiler: gcc");
    assert_eq!(
        probe(GCC, &blames_gcc, None).list("findings"),
        ["unneeded old"]
    );

    let broken = format!("case $* in *-fstack-protector*) exit 1; esac; {GCC}");
    for (probe, note) in [
        (probe(&broken, &blames_gcc, None), "still-needed old"),
        (
            probe(GCC, &waiver("component: rocminfo"), None),
            "not-judged old",
        ),
    ] {
        assert_eq!(probe.list("findings"), [""; 0]);
        assert_eq!(probe.list("notes")[0], note);
    }
}

#[test]
fn live_flags_are_compared_in_each_way_that_distros_print_them() {
    let flags = "-Wl,-z,relro -Wl,-z,new -ffile-prefix-map=/build=.";
    for text in [
        format!("LDFLAGS={flags}\r\nOTHER=1\r\n"),
        format!("export LDFLAGS=\"{flags}\""),
        format!("  LDFLAGS=\"${{LDFLAGS:-{flags} }}\" ; export LDFLAGS ; "),
    ] {
        let findings = probe(GCC, "", Some(&text)).list("findings");
        assert_eq!(findings, ["drift -Wl,-z,new", "drift -Wl,-z,now"]);
    }
}

#[test]
fn what_cannot_be_probed_is_an_error() {
    for (probe, message) in [
        (
            probe("exit 0", "", None),
            "./compiler is not a working gcc or clang",
        ),
        (probe("echo broken >&2; exit 1", "", None), "broken"),
        (probe(GCC, "", Some("-O2 -g")), "no line such as"),
    ] {
        assert_eq!(probe.status, 2);
        assert!(probe.stderr.contains(message), "{}", probe.stderr);
    }
}
