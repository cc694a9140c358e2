//! `import`, and the takeover that follows it. The recipes here were written for the test.

mod support;

use support::Project;

const PROJECT: &str =
    "rocm: 6.4.3\nlayout: dist-git\nout: clones\nmaintainer: A Packager <a@example.org>\n";
const PROFILE: &str = "profiles/components/rocr-runtime.yaml";
const SPEC_PATH: &str = "clones/rocm-runtime/rocm-runtime.spec";
const IMPORT_SPEC: &str = "import clones/rocm-runtime --distro fedora";

/// It removes the line that our edit `fixed-width-integers` looks for.
const PATCH: &str = "Subject: [PATCH] Include less\n\n--- a/runtime/hsa-runtime/core/inc/amd_elf_image.hpp\n\
    +++ b/runtime/hsa-runtime/core/inc/amd_elf_image.hpp\n@@ -1 +1 @@\n-#include <string>\n+#include <cstdint>\n";

const SPEC: &str = r#"%global short hsa
%global __requires_exclude ^libprivate
%global build_cxxflags %(echo %{optflags} | sed 's/-fcf-protection//') -fno-strict-aliasing
%bcond_with debug
%bcond_without fast_path
%bcond_with unused
%bcond_with bench
Name: rocm-runtime
Version: 6.4.2
%if %{with debug}
Release: 0%{?dist}
%else
Release: 5%{?dist}
%endif
Summary: Runtime
License: NCSA AND LicenseRef-Own
# own.c has a licence of its own.
URL: https://example.org/home
Source0: https://example.org/rocm-%{version}.tar.gz
Source1: site.conf
# Sent upstream.
#Patch9: old.patch
Patch0: less.patch
ExclusiveArch: x86_64
%if 0%{?fedora}
BuildRequires: only-on-fedora
%endif
Provides: bundled(fmt) = 9.1
Obsoletes: old-%{short} < 6
%description
Text.
%if %{with bench}
%package bench
BuildRequires: bench-lib
Summary: Benchmarks
Requires: gnuplot
%description bench
%endif
%package devel
Summary: Headers
%description devel
Text.
%package -n %{short}-data
Summary: Data
BuildArch: noarch
Requires: %{name} = %{version}-%{release}
%description -n %{short}-data
Data for the runtime.
%prep
%autosetup -p1
# 100%% ours.
echo %{short} >%{unknown_macro}
%build
export CXXFLAGS="-O0 -DOWN_MACRO"
%cmake -DCMAKE_CXX_COMPILER=other \
%if 0
  -DNEVER=ON \
%endif
  -DFAST=%{?with_fast_path:yes}%{!?with_fast_path:no} -DCMAKE_EXE_LINKER_FLAGS=-lown \
  -DMAIL=@root@ -DIMAGE_SUPPORT:BOOL=OFF \
  %{?never:-DNEVER=ON}
%cmake_build
cd tools
%cmake
%cmake_build
%install
%cmake_install
rm -f %{buildroot}%{_datadir}/doc/hsa/LICENSE
install -D %{SOURCE1} %{buildroot}%{_datadir}/hsa/site.conf
%post
echo installed
%files
%license LICENSE.txt
%{_libdir}/libhsa-runtime64.so.1{,.*}
%if %{with bench}
%files bench
%{_bindir}/hsa-bench
%endif
%files devel
%{_includedir}/hsa/
%{_libdir}/libhsa-runtime64.so
%{_libdir}/cmake/hsa-runtime64/
%files -n %{short}-data
%dir %{_datadir}/hsa
%{_datadir}/hsa/site.conf
%changelog
* Mon Feb 02 2026 A Packager <a@example.org> - 6.4.2-5
- Rebuild
"#;

fn with_spec(spec: &str) -> Project {
    Project::new(PROJECT)
        .with(SPEC_PATH, spec)
        .with("clones/rocm-runtime/less.patch", PATCH)
        .with("clones/rocm-runtime/site.conf", "x\n")
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str], absent: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
    for part in absent {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}

#[test]
fn a_spec_keeps_what_it_has_and_is_taken_over_without_force() {
    let project = with_spec(SPEC);
    project.ok(IMPORT_SPEC);
    // A mass rebuild in between is no edit.
    let project = project.with(SPEC_PATH, SPEC.replace("Release: 5", "Release: 6"));
    project.ok("generate rocr-runtime --distro fedora");
    let kept = [
        "Version:        6.4.2\nRelease:        6%{?dist}\n",
        "NCSA AND LicenseRef-Own\n",
        "# Sent upstream.\nPatch0:         less.patch\n",
        "Summary:        Runtime\n",
        "URL:            https://example.org/home\n",
        "%package devel\nSummary:        Headers\n",
        "%description devel\nText.\n\n%package",
        "# own.c has a licence of its own.\n",
        "%bcond_without fast_path\n",
        "-DFAST=yes",
        "%if %{with bench}\nBuildRequires:  bench-lib\n%endif\n",
        "%if %{with bench}\n%package bench\nSummary:        Benchmarks\n",
        "%{_bindir}/hsa-bench\n%endif\n",
        "%{!?with_fast_path:-DFAST=no}",
        "-fno-strict-aliasing",
        "-DOWN_MACRO",
        "-lown",
        "%global source_folder .\n",
        "cd %{source_folder}\n# 100%%",
        "only-on-fedora",
        "bundled(fmt) = 9.1",
        "old-hsa < 6",
        "%global __requires_exclude ^libprivate\n",
        "%package -n hsa-data\nSummary:        Data\n",
        "BuildArch:      noarch\n",
        "rocm-runtime = %{version}-%{release}\n",
        "# 100%% ours.\necho hsa >%{unknown_macro}\n",
        "-DIMAGE_SUPPORT=OFF",
        "@root@",
        "%cmake_build\ncd tools\n%cmake\n%cmake_build\n",
        "Source101:      site.conf\n",
        "install -D %{SOURCE101} %{buildroot}%{_datadir}/hsa/site.conf\n",
        "rm -rf %{buildroot}%{_libdir}/libhsakmt.a\n",
        "%post\necho installed\n",
        "%dir %{_datadir}/hsa\n",
        "- Rebuild\n",
    ];
    let gone = [
        "-O0",
        "unused",
        "=other",
        "NEVER",
        "fixed-width-integers",
        "doc/hsa",
        "\n%{_libdir}/libhsakmt.a",
    ];
    assert_holds(&project.read(SPEC_PATH), &kept, &gone);
    assert_eq!(project.read("rocsmith.yaml"), PROJECT);
    project.refuses(IMPORT_SPEC, &["nothing to import"]);
}

#[test]
fn imported_commands_follow_the_source_into_a_monorepo() {
    let project = with_spec(&SPEC.replace("Patch0: less.patch", ""));
    project.ok(IMPORT_SPEC);
    let unpinned = project.read(PROFILE).replace("rocm: ", "#");
    project.write(PROFILE, unpinned);
    project.ok("generate rocr-runtime --distro fedora --rocm 7.2.3 --layout tree --out out");
    let spec = project.read("out/fedora/rocr-runtime/rocm-runtime.spec");
    assert_holds(
        &spec,
        &["%global source_folder projects/rocr-runtime\n"],
        &[],
    );
}

#[test]
fn a_spec_without_lto_stays_so() {
    let spec = "%global _lto_cflags %{nil}\nName: rocminfo\nVersion: 7.2.0\nRelease: 1\nSummary: S\nLicense: NCSA\n%description\n";
    let project = Project::new("rocm: 7.2.0\ndistros: fedora\n").with("a.spec", spec);
    let has_lto = || {
        let sets = project.plan("rocminfo").build.flags;
        let mut flags = sets.iter().flat_map(|set| &set.flags);
        flags.any(|it| it.flag.contains("lto"))
    };
    assert!(has_lto());
    project.run("import a.spec").prints("-flto=auto");
    assert!(!has_lto());
}

#[test]
fn a_spec_as_another_editor_saves_it_gives_the_same_yaml() {
    let yaml = |spec: &str| {
        let printed = with_spec(spec)
            .ok(&format!("{IMPORT_SPEC} --dry-run"))
            .stdout;
        printed.split("imported:\n").next().unwrap().to_owned()
    };
    assert_eq!(
        yaml(&format!("\u{feff}{}", SPEC.replace('\n', "\r\n"))),
        yaml(SPEC)
    );
}

#[test]
fn an_edit_after_the_import_is_not_overwritten() {
    let project = with_spec(SPEC);
    project.ok(IMPORT_SPEC);
    let project = project.with(
        SPEC_PATH,
        SPEC.replace("Obsoletes", "Provides: later\nObsoletes"),
    );
    project.refuses(
        "generate rocr-runtime --distro fedora",
        &["Provides: later"],
    );
    project.refuses(IMPORT_SPEC, &["has this import already"]);
}

#[test]
fn what_is_not_carried_over_is_listed_with_exit_status_1() {
    let spec = (SPEC.replace("x86_64", "x86_64 ppc64le"))
        .replace("%post", "%{?with_extras:touch extras}\n%post")
        .replace("Name:", "%bcond_with extras\nName:")
        .replace("-lown", "-fuse-ld=mold")
        .replace("-DMAIL=@root@", "-DHOME=$HOME");
    let project = with_spec(&spec);
    let run = project.run(&format!("{IMPORT_SPEC} --dry-run"));
    assert_eq!(run.status, 1, "{}", run.stderr);
    let (_, lost) = run.stdout.split_once("NOT carried over").unwrap();
    assert_holds(
        lost,
        &[
            "HOME=$HOME",
            "`link_flags`: -fuse-ld=mold\n",
            "fixed at their default value: extras\n",
            "architectures: ppc64le\n",
        ],
        &[],
    );
    assert!(!project.root().join("profiles").exists());
}

#[test]
fn the_users_profile_is_added_to_as_it_was_written() {
    let own = "# Mine.\nsummary: Mine\ncases:\n- when: {distro: debian}\n  options: {A: b} # Why.";
    let project = with_spec(SPEC).with(PROFILE, own);
    project.ok(IMPORT_SPEC);
    assert_holds(&project.read(PROFILE), &[own, "less.patch"], &[]);

    let own = "cases: [{options: {A: b}}]\n";
    let project = with_spec(SPEC).with(PROFILE, own);
    project.refuses(IMPORT_SPEC, &["make `cases` its last key"]);
    assert_eq!(project.read(PROFILE), own);
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    for (from, to, message) in [
        (
            "Patch0: less",
            "Patch0: other",
            "other.patch does not exist",
        ),
        (
            "Name: rocm-runtime",
            "Name: unheard-of",
            "unknown component",
        ),
        (
            "https://example.org/rocm-%{version}.tar.gz",
            "site.conf",
            "is no archive",
        ),
        ("6.4.2", "1.0", "no release of ROCm"),
        ("Summary: Runtime", "Sumary: Runtime", "line 15"),
        (
            "-DMAIL",
            "-DCMAKE_INSTALL_PREFIX=/opt -DMAIL",
            "installs under /opt",
        ),
    ] {
        let project = with_spec(&SPEC.replace(from, to));
        project.refuses(IMPORT_SPEC, &[message]);
        assert!(!project.root().join("profiles").exists());
    }
    with_spec(SPEC).refuses("import clones/rocm-runtime", &["--distro"]);
    with_spec(SPEC).refuses(
        "import clones/rocm-runtime --distro debian",
        &["no debian/"],
    );
}

#[test]
fn a_pin_holds_for_the_later_stages_too() {
    let spec = "Name: rocm-compilersupport\nVersion: 22\nRelease: 1.rocm7.2.1\nSummary: S\nLicense: MIT\n%description\n";
    let project = Project::new("rocm: 7.2.0\ndistros: fedora\n").with("a.spec", spec);
    assert_eq!(project.run("import a.spec").status, 1);
    let plan = project.plan("llvm-project");
    assert_eq!((plan.archives.len(), &*plan.version), (1, "22"));
}

const CONTROL: &str = "Source: hipsparse\nMaintainer: A Team <team@example.org>\n# A comment.\n\
    Build-Depends: debhelper-compat (= 13),\n libgtest-dev <!nocheck>\n\n\
    Package: libhipsparse1\nArchitecture: amd64\nBreaks: old (<< 6)\nDescription: library\n Text.\n\n\
    Package: hipsparse-headers\nArchitecture: amd64\nDescription: headers\n Text.\n\n\
    Package: hipsparse-tests\nArchitecture: amd64\nBuild-Profiles: <!nocheck>\nDescription: tests\n One.\n .\n Two.\n";

const RULES: &str = "#!/usr/bin/make -f\nexport CXXFLAGS = -O0\nexport DEB_CXXFLAGS_MAINT_APPEND = -Wno-own $(shell echo -g1)\n\
    OPTIONS = -DOWN=1\n\
    ifeq (,$(filter nocheck,$(DEB_BUILD_PROFILES)))\nOPTIONS += -DBUILD_CLIENTS_TESTS=ON\nendif\n\
    %:\n\tdh $@\noverride_dh_auto_configure-arch:\n\tdh_auto_configure -- $(OPTIONS)\n\
    override_dh_auto_build-indep:\nifeq (,$(filter nodoc,$(DEB_BUILD_OPTIONS)))\n\t-$(MAKE) -C $(CURDIR)/docs $$HOME\nendif\n";

#[test]
fn a_debian_folder_outside_the_project_keeps_its_packages_and_own_files() {
    let mut clone = Project::empty();
    for (name, text) in [
        (
            "changelog",
            "hipsparse (6.4.3+dfsg-2) unstable; urgency=low\n\n  * Old\n\n -- A <a@example.org>  Mon, 02 Feb 2026 00:00:00 +0000\n",
        ),
        ("control", CONTROL),
        ("rules", RULES),
        ("copyright", "Ours.\n"),
        ("libhipsparse1.symbols", "symbols\n"),
        ("libhipsparse1.install", "usr/lib/*/libhipsparse.so.*\n"),
        (
            "hipsparse-headers.install",
            "usr/include/hipsparse\nusr/lib/*/libhipsparse.so\nusr/lib/*/cmake/hipsparse\n",
        ),
        (
            "hipsparse-tests.install",
            "usr/bin/test usr/libexec/tests\n",
        ),
        ("gone.install", "usr/bin/gone\n"),
        ("not-installed", "usr/bin/extra\n"),
        ("patches/series", "# Why.\nless.patch\n"),
        ("patches/less.patch", PATCH),
    ] {
        clone = clone.with(&format!("debian/{name}"), text);
    }
    let (project, path) = (
        Project::new("rocm: 6.4.3\ndistros: debian\n"),
        clone.root().display(),
    );
    project.ok(&format!("import {path}/debian"));
    project.ok(&format!("generate --out {path} hipsparse"));
    let control = [
        "A Team <team@",
        "libgtest-dev <!nocheck>",
        "old (<< 6)",
        "Package: hipsparse-headers\n",
        "Description: library\n Text.\n\n",
        "tests\n One.\n .\n Two.\n",
    ];
    assert_holds(
        &clone.read("debian/control"),
        &control,
        &["libhipsparse-dev"],
    );
    let rules = [
        "-DOWN=1",
        "-Wno-own",
        "$(filter nocheck,$(DEB_BUILD_PROFILES)),-DBUILD_CLIENTS_TESTS=OFF)",
        "\trm -rf debian/tmp/usr/bin/extra\n",
        "execute_after_dh_auto_build-indep:\nifeq (,$(filter nodoc,$(DEB_BUILD_OPTIONS)))\n\t-$(MAKE) -C $(CURDIR)/docs $$HOME\nendif\n",
    ];
    assert_holds(&clone.read("debian/rules"), &rules, &["CXXFLAGS = -O0"]);
    assert_eq!(
        clone.read("debian/hipsparse-tests.install"),
        "usr/bin/test usr/libexec/tests\n"
    );
    assert!(
        clone
            .read("debian/changelog")
            .starts_with("hipsparse (6.4.3+dfsg-2)")
    );
    assert!(!clone.root().join("debian/gone.install").exists());
    // The recipe is whole wherever it is written.
    project.ok("generate hipsparse");
    for name in ["copyright", "libhipsparse1.symbols", "patches/less.patch"] {
        let path = format!("debian/{name}");
        assert_eq!(
            project.read(&format!("out/debian/hipsparse/{path}")),
            clone.read(&path)
        );
    }
    assert_eq!(clone.read("debian/copyright"), "Ours.\n");
    assert_holds(&clone.read("debian/patches/series"), &["# Why.\n"], &[]);

    project.write(
        "rocsmith.yaml",
        "rocm: 6.4.3\ndistros: debian\ncomponents: {hipsparse: {libraries: {hipsparse: '9'}}}",
    );
    project.ok("generate hipsparse");
    let control = project.read("out/debian/hipsparse/debian/control");
    assert_holds(
        &control,
        &["Package: libhipsparse9\n", "old (<< 6)"],
        &["libhipsparse1"],
    );
}
