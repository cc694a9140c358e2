//! What is recognised, what is not, and in which order.

use std::collections::BTreeSet;

use rocsmith::inspect::diagnose::SIGNATURES;

use crate::{CF_PROTECTION, diagnose, known_logs, signatures_found};

#[test]
fn every_signature_has_an_example() {
    let logs = known_logs();
    let shown: BTreeSet<&str> = logs.iter().map(|(id, _)| id.as_str()).collect();
    assert_eq!(
        shown,
        SIGNATURES.all.iter().map(|(id, _)| id.as_str()).collect()
    );
}

#[test]
fn each_example_gives_its_finding_first_and_complete() {
    for (id, log) in known_logs() {
        assert_eq!(signatures_found(&log).first(), Some(&id), "{log}");
        let diagnosis = diagnose(&log);
        assert_eq!(diagnosis.first_error, None, "{log}");
        assert!(!diagnosis.to_string().contains("{it}"), "{id}");
        let finding = &diagnosis.findings[0];
        assert!(finding.evidence.starts_with("https://"), "{id}");
        if let Some(setting) = &finding.setting {
            let filled = setting.replace("OLDER_RELEASE", "6.4.3");
            serde_yaml::from_str::<rocsmith::catalog::Project>(&filled).expect(&id);
        }
    }
}

#[test]
fn look_alikes_give_no_finding_but_their_first_error() {
    let logs: Vec<String> = serde_yaml::from_str(include_str!("unknown.yaml")).unwrap();
    for log in logs {
        let diagnosis = diagnose(format!("fatal: not a git repository\n{log}"));
        assert_eq!(diagnosis.findings, [], "{log}");
        let error = diagnosis.first_error.expect(&log);
        assert_eq!(
            (error.line, Some(error.text.as_str())),
            (2, log.lines().next())
        );
    }
}

#[test]
fn a_successful_build_gives_nothing() {
    let diagnosis = diagnose(format!(
        "clang++ -Werror=format-security -Xarch_host -fcf-protection -fgpu-rdc -c a.hip\n\
         # Otherwise: {CF_PROTECTION}\
         clang++: warning: ignoring '-fsanitize=address' option for offload arch 'gfx90a' as it is\n\
         grep -q a b || {{ echo \"rocsmith: the text of the edit a is gone\" >&2; exit 1; }}\n\
         -- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)\n\
         -- Performing Test HAS_gfx1201 - Failed\n\
         dwz: liba.so: Unknown debugging section .debug_addr\n\
         Wrote: /rpms/a-1-1.x86_64.rpm\n"
    ));
    assert_eq!((diagnosis.findings, diagnosis.first_error), (vec![], None));
}

#[test]
fn one_package_that_builds_does_not_hide_another_that_failed() {
    let log = format!("{CF_PROTECTION}Wrote: /rpms/a-1-1.x86_64.rpm\n");
    assert_eq!(signatures_found(log), ["cf-protection-on-gpu"]);
}

#[test]
fn nor_does_it_hide_an_unknown_error_or_a_symptom() {
    let ends = [
        "error: Bad exit status from /tmp/a (%build)",
        "make: *** [a] Error 1",
        "dpkg-buildpackage: info: source package half",
    ];
    for end in ends {
        for success in ["Wrote: /rpms/half-1-1.noarch.rpm", "Status: successful"] {
            let unknown = diagnose(format!("a.c:1:1: error: expected ';'\n{end}\n{success}\n"));
            assert_eq!(unknown.first_error.unwrap().line, 1);
            let symptom = format!("ld: cannot find -lnuma\n{end}\n{success}\n");
            assert_eq!(signatures_found(symptom), ["library-missing"]);
        }
    }
}

#[test]
fn the_earliest_cause_comes_first_and_warnings_last() {
    let log = "ld: warning: n.o: missing .note.GNU-stack section implies executable stack\n\
               OSError: [Errno 28] No space left on device\n\
               Cijk_A.s:1:1: error: invalid instruction\n";
    let order = [
        "disk-full",
        "generated-assembly-refused",
        "executable-stack-implied",
    ];
    assert_eq!(signatures_found(log), order);
}

#[test]
fn repeats_are_one_finding() {
    let findings = diagnose(format!("start\n{}", CF_PROTECTION.repeat(3000))).findings;
    let summary: Vec<_> = findings
        .iter()
        .map(|finding| (finding.line, finding.count))
        .collect();
    assert_eq!(summary, [(2, 3000)]);
}

#[test]
fn the_fix_names_each_flag() {
    let line = |flag| {
        format!("clang: error: unsupported option '{flag}' for target 'amdgcn-amd-amdhsa'\n")
    };
    let finding = diagnose(["-mone", "-ftwo=2", "-mone"].map(line).concat())
        .findings
        .remove(0);
    assert!(
        finding.fix.contains("each of -mone, -ftwo=2,"),
        "{}",
        finding.fix
    );
    assert!(
        finding
            .setting
            .unwrap()
            .ends_with("\"-mone\": host\n      \"-ftwo=2\": host\n")
    );
}

#[test]
fn an_earlier_unknown_error_is_shown_beside_a_finding() {
    let unknown = "a.cpp:1:1: error: expected ';'\n";
    assert_eq!(
        diagnose(format!("{unknown}{CF_PROTECTION}"))
            .first_error
            .unwrap()
            .line,
        1
    );
    assert_eq!(
        diagnose(format!("{CF_PROTECTION}{unknown}")).first_error,
        None
    );
}

#[test]
fn the_halves_of_a_message_must_be_close() {
    let apart = "x: error: y\n".repeat(40);
    let log = format!("a.cpp:1:1: error: expected identifier\n{apart}[[__gnu__::__noinline__]]\n");
    assert_eq!(diagnose(log).findings, []);
}

#[test]
fn lines_that_differ_only_in_a_number_are_told_apart() {
    let line = |place, gpu| format!("{place}: error: invalid target ID '{gpu}'\n");
    let log = line("a.s:1:2", "gfx940") + &line("a.s:30:4", "gfx950") + &line("a.s:5:6", "gfx940");
    let findings = diagnose(log).findings;
    let counts: Vec<_> = findings.iter().map(|finding| finding.count).collect();
    assert_eq!(counts, [2, 1]);
}

#[test]
fn a_line_that_rules_a_signature_out_does_so_for_its_repeats() {
    let error = "lld: error: undefined hidden symbol: helper()\n";
    let link = "clang++ --hip-link -fgpu-rdc a.o b.o\n";
    let repeats = error.repeat(40);
    for (log, line) in [
        (format!("{link}{repeats}"), 2),
        (format!("{error}{link}{repeats}"), 1),
    ] {
        let diagnosis = diagnose(log);
        assert_eq!(diagnosis.findings, []);
        assert_eq!(diagnosis.first_error.unwrap().line, line);
    }
    let found = signatures_found(format!("{repeats}{link}"));
    assert_eq!(found, ["gpu-symbol-in-another-file"]);
}
