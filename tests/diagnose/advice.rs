//! The answers that come from the catalog, and the component and phase.

use rocsmith::inspect::diagnose::{LogFinding, Phase};

use crate::{diagnose, diagnose_on};

fn first(rocm: &str, distro: &str, log: &str) -> LogFinding {
    diagnose_on(rocm, distro, log.as_bytes())
        .unwrap()
        .findings
        .remove(0)
}

#[test]
fn a_missing_name_gives_the_distros_package_and_the_needs_line() {
    let no_package =
        "CMake Error at a:1 (find_package):\n  By not providing \"Findrocfft.cmake\" in";
    for (log, distro, need, package) in [
        (
            "a.c:1:1: fatal error: libdrm/drm.h: No such file",
            "fedora",
            "libdrm: link",
            "libdrm-devel",
        ),
        (
            "ld: cannot find -lnuma",
            "rhel8",
            "numa: link",
            "numactl-devel",
        ),
        (
            "ModuleNotFoundError: No module named 'yaml'",
            "debian",
            "python-yaml: build",
            "python3-yaml",
        ),
        (
            "sh: xxd: not found\nmake: *** [a] Error 127",
            "rhel8",
            "xxd: build",
            "vim-common",
        ),
        (
            "OSError: libdrm.so.2: cannot open shared object file",
            "nixos",
            "libdrm: run",
            "libdrm",
        ),
        (no_package, "debian", "rocfft: link", "librocfft-dev"),
    ] {
        let finding = first("7.2.3", distro, log);
        assert_eq!(finding.dependencies[0].packages[distro], [package], "{log}");
        assert!(
            finding.setting.unwrap().ends_with(&format!(" {need}\n")),
            "{log}"
        );
    }
}

#[test]
fn a_header_that_no_dependency_has_is_only_suspected() {
    for (header, suspected) in [("numa.h", false), ("mine.h", true)] {
        let finding = first(
            "7.2.3",
            "fedora",
            &format!("a.c:1:1: fatal error: '{header}' file not found"),
        );
        assert_eq!(
            (finding.suspected, finding.setting.is_none()),
            (suspected, suspected)
        );
    }
}

#[test]
fn a_symbol_belongs_to_the_dependency_with_the_longest_prefix() {
    for (symbol, id) in [
        ("hipMalloc", "clr"),
        ("hipfftExecC2C", "hipfft"),
        ("HIPBLAS_OP_N", "hipblas"),
        ("hsa_init", "rocr-runtime"),
    ] {
        let log = format!("a.cpp:1:1: error: use of undeclared identifier '{symbol}'");
        assert_eq!(first("7.2.3", "fedora", &log).dependencies[0].id, id);
    }
}

#[test]
fn unpackaged_files_give_their_entries_however_many() {
    let headers = String::from_iter((0..200).map(|it| format!("   /usr/include/a/{it}.h\n")));
    let log = format!(
        "error: Installed (but unpackaged) file(s) found:\n{headers}   /usr/bin/a\n   \
         /usr/lib64/cmake/a/a-config.cmake\n   /usr/lib64/liba.so\n   /usr/lib64/liba.so.2.1\n"
    );
    let expected = "components:\n  COMPONENT:\n    files:\n      include/a: devel\n      bin/a: tools\n      \
                    lib/cmake/a: devel\n    libraries:\n      a: '2'\n";
    assert_eq!(first("7.2.3", "fedora", &log).setting.unwrap(), expected);
}

#[test]
fn our_own_edit_or_option_is_named() {
    for (rocm, log, cure) in [
        (
            "6.1.2",
            "/b/rocm_smi_lib-rocm-6.1.2/include/rocm_smi/rocm_smi_utils.h:1:1: error: assignment of member 'a' in read-only object",
            "Edit writable-guard",
        ),
        (
            "6.4.3",
            "CMake Error at /b/rccl-rocm-6.4.3/a.cmake:1 (message):\n  No download info given for 'mscclpp_nccl-download'",
            "Option -DENABLE_MSCCLPP=OFF",
        ),
        (
            "6.4.3",
            "/b/ROCdbgapi-rocm-6.4.3/src/a.cpp:1:1: error: a [-Werror=shadow]",
            "Edit keep-warnings",
        ),
    ] {
        let cures = first(rocm, "fedora", log).cures;
        assert!(cures.len() == 1 && cures[0].starts_with(cure), "{cures:?}");
    }
}

#[test]
fn each_builder_shows_the_component_and_the_phase() {
    let error = "ModuleNotFoundError: No module named 'yaml'";
    for (above, below, phase) in [
        (
            "+ cd /builddir/build/BUILD/rocblas-7.2.0-build\nExecuting(%install): /bin/sh",
            "",
            Phase::Install,
        ),
        (
            "dpkg-buildpackage: info: source package rocblas\n   dh_auto_test",
            "",
            Phase::Test,
        ),
        (
            "building '/nix/store/a1-rocblas-7.2.0.drv'...\nRunning phase: configurePhase",
            "",
            Phase::Configure,
        ),
        (
            "",
            " * ERROR: sci-libs/rocBLAS-7.2.0::gentoo failed (compile phase):",
            Phase::Build,
        ),
    ] {
        let step = diagnose(format!("{above}\n{error}\n{below}"))
            .findings
            .remove(0)
            .step;
        assert_eq!(
            (step.component.as_deref(), step.phase),
            (Some("rocblas"), Some(phase))
        );
    }
}
