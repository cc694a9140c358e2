//! The real binary: its inputs, formats and exit status.

use std::io::Read;

use assert_cmd::Command;
use serde_json::Value;

use crate::CF_PROTECTION;

/// The exit status, stdout and stderr.
fn run(args: &[&str], stdin: impl Into<Vec<u8>>) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rocsmith"));
    let output = command
        .arg("diagnose")
        .args(args)
        .write_stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn gzip(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(text.as_ref(), Default::default())
        .read_to_end(&mut packed)
        .unwrap();
    packed
}

#[test]
fn the_manual_shows_the_real_output() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let log = "# build.log\n\
               dpkg-buildpackage: info: source package rocm-smi-lib\n   dh_auto_build\n\
               kfd_ioctl.h:26:10: fatal error: libdrm/drm.h: No such file or directory\n";
    fs_err::write(file.path(), log).unwrap();
    let (status, stdout, stderr) = run(
        &[file.path().to_str().unwrap(), "--distro=fedora,debian"],
        "",
    );
    assert_eq!((status, stderr.as_str()), (1, ""));
    assert!(stdout.starts_with("missing-dependency"));
    assert!(
        include_str!("../../docs/diagnose.md").contains(&stdout),
        "{stdout}"
    );
}

#[test]
fn compressed_logs_give_the_same_json() {
    let log = format!("start\n{CF_PROTECTION}");
    let inputs = [
        [gzip("start\n"), gzip(CF_PROTECTION)].concat(),
        liblzma::encode_all(log.as_bytes(), 1).unwrap(),
        zstd::encode_all(log.as_bytes(), 1).unwrap(),
        // As pzstd writes it.
        [
            b"\x50\x2a\x4d\x18\x04\0\0\0size",
            &zstd::encode_all(log.as_bytes(), 1).unwrap()[..],
        ]
        .concat(),
        gzip(liblzma::encode_all(&gzip(&log)[..], 1).unwrap()),
    ];
    for input in inputs {
        let (status, stdout, _) = run(&["-", "--format", "json"], input);
        let finding = &serde_json::from_str::<Value>(&stdout).unwrap()["findings"][0];
        assert_eq!(status, 1);
        assert_eq!(finding["kind"], "host-flag-reaches-device");
        assert_eq!(finding["line"], 2);
        assert!(finding["cause"].is_string() && finding["fix"].is_string());
    }
}

#[test]
fn an_unknown_error_is_shown_and_is_no_finding() {
    let (status, stdout, _) = run(
        &["-"],
        "FAILED: a.o\na.cpp:1:6: error: expected ';'\nint a\n",
    );
    let expected = "No known failure was recognised. The first error is on line 2:\n  \
                    a.cpp:1:6: error: expected ';'\n  int a\n";
    assert_eq!((status, stdout.as_str()), (0, expected));
}

#[test]
fn an_empty_log_has_no_error() {
    let (status, stdout, _) = run(&["-"], "");
    assert_eq!(status, 0);
    assert!(stdout.contains("no error line"));
}

#[test]
fn an_unreadable_log_is_an_error() {
    let utf16 = Vec::from_iter(CF_PROTECTION.encode_utf16().flat_map(u16::to_le_bytes));
    let unknown_container = &gzip(include_str!("known.yaml"))[10..];
    let cases: [(&str, &[u8], &str); 8] = [
        ("-", &gzip(utf16), "iconv"),
        ("-", unknown_container, "neither text"),
        (
            "-",
            &(0..20).fold(vec![], |log, _| gzip(log)),
            "too many times",
        ),
        (env!("CARGO_BIN_EXE_rocsmith"), b"", "neither text"),
        ("missing.log", b"", "missing.log"),
        ("-", &gzip(CF_PROTECTION)[..30], "cannot read stdin"),
        ("-", b"\xff\xfee\0r\0", "iconv"),
        ("-", b"BZh91AY&SY", "bzcat"),
    ];
    for (path, stdin, advice) in cases {
        let (status, stdout, stderr) = run(&[path], stdin);
        assert_eq!((status, stdout.as_str()), (2, ""));
        assert!(stderr.contains(advice), "{stderr}");
    }
}
