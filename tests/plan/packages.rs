//! Packages of one's own, and switches. lab/formats/subpackages builds them with the real tools.

use itertools::Itertools;
use rocsmith::plan::{Package, Plan};

use crate::support::{Project, option};

fn hipfft(settings: &str) -> Project {
    Project::new(&format!("components:\n  hipfft: {{{settings}}}"))
}

fn package<'a>(plan: &'a Plan, name: &str) -> &'a Package {
    plan.possible_packages().find(|it| it.name == name).unwrap()
}

fn files(package: &Package) -> String {
    package.files.iter().map(|it| it.relative()).join(" ")
}

#[test]
fn a_path_or_library_moves_to_the_package_that_names_it() {
    let project = hipfft(
        "packages: {'@package@-cmake': {files: lib/cmake/hipfft, needs: devel cmake}, fftw-on-gpus: {libraries: hipfftw}}",
    );
    let plan = project.plan("hipfft --distro fedora");
    let (own, devel) = (
        package(&plan, "hipfft-cmake"),
        package(&plan, "hipfft-devel"),
    );
    assert_eq!(
        [files(own), files(devel)],
        ["lib/cmake/hipfft", "include/hipfft"]
    );
    assert_eq!(own.siblings, ["hipfft-devel"]);
    assert_eq!(own.needs[0].package, "cmake");
    assert_eq!(package(&plan, "fftw-on-gpus").libraries[0].name, "hipfftw");
    assert_eq!(package(&plan, "hipfft").libraries.len(), 1);
    assert!(devel.siblings.contains(&"fftw-on-gpus".to_owned()));
}

#[test]
fn an_entry_keeps_the_keys_of_a_built_in_one_that_it_leaves_out() {
    let project = Project::new("components:\n  rccl: {packages: {rccl-data: {provides: [msccl]}}}");
    let plan = project.plan("rccl --distro fedora");
    let data = package(&plan, "rccl-data");
    assert_eq!(data.provides, ["msccl"]);
    assert_eq!((files(data).as_str(), data.any_arch), ("share/rccl", true));
}

#[test]
fn fields_join_debians_relations_and_replace_the_rest() {
    let project = hipfft(
        "fields: {build-depends: dh-python, Section: science, Vcs-Git: 'https://example.org/a.git'}, \
         packages: {libhipfft-dev: {fields: {depends: 'a | b', Section: oldlibs}, file_lines: [usr/x usr/y]}}",
    );
    project.ok("generate hipfft --distro debian");
    let control = project.read("out/debian/hipfft/debian/control");
    for (text, times) in [
        ("\nBuild-Depends:", 1),
        ("\n dh-python,\n", 1),
        ("\nSection: science\n", 1),
        ("\nSection: devel\n", 0),
        ("\nSection: libdevel\n", 0),
        ("\nSection: oldlibs\n", 1),
        ("\nVcs-Git: https://example.org/a.git\n", 1),
        ("\n a | b,\n ${misc:Depends},", 1),
    ] {
        assert_eq!(control.matches(text).count(), times, "{text} in {control}");
    }
    let list = project.read("out/debian/hipfft/debian/libhipfft-dev.install");
    assert!(list.ends_with("\nusr/x usr/y\n"));
}

#[test]
fn a_switch_that_is_on_is_part_of_the_default_build() {
    let switch = "switches: {zip: {about: Zips., options: {ZIP: 'ON'}, needs: {zstd: link}}}, \
                  packages: {zipper: {files: bin/zipper, switch: zip}}";
    let has = |plan: &Plan| {
        let is_needed = plan.build_needs.iter().any(|it| it.id == "zstd");
        let is_built = plan.packages.iter().any(|it| it.name == "zipper");
        (option(plan, "ZIP"), is_needed, is_built)
    };
    let (off, on) = (
        hipfft(switch),
        hipfft(&format!("{switch}, with: {{zip: true}}")),
    );
    assert_eq!(
        has(&off.plan("hipfft --distro fedora")),
        (None, false, false)
    );
    assert_eq!(
        has(&on.plan("hipfft --distro fedora")),
        (Some("ON".into()), true, true)
    );

    on.ok("generate hipfft --distro fedora,debian,nixos");
    for (file, text) in [
        (
            "fedora/hipfft/hipfft.spec",
            "%if %{with zip}\nBuildRequires:  libzstd-devel\n%endif",
        ),
        (
            "debian/hipfft/debian/control",
            " libzstd-dev <!pkg.hipfft.nozip>,",
        ),
        (
            "nixos/hipfft/package.nix",
            "++ lib.optionals withZip [\n    zstd\n  ];",
        ),
    ] {
        let recipe = on.read(&format!("out/{file}"));
        assert!(recipe.contains(text), "{recipe}");
        assert_eq!(
            recipe.matches("zstd").count(),
            1 + usize::from(file.ends_with("nix"))
        );
    }
}

#[test]
fn defaults_turn_a_switch_on_wherever_there_is_one() {
    let project = Project::new("defaults: {with: {debug: true}}");
    let build_type = |id| {
        option(
            &project.plan(&format!("{id} --distro debian")),
            "CMAKE_BUILD_TYPE",
        )
    };
    assert_eq!(build_type("hipfft").unwrap(), "Debug");
    assert_eq!(build_type("rocm-cmake").unwrap(), "Release");
    Project::new("defaults: {with: {debgu: true}}").refuses("generate hipfft", &["debgu", "debug"]);
}

#[test]
fn what_could_not_work_is_refused() {
    let switch = |rest: &str| format!("switches: {{a: {{about: A., {rest}}}}}");
    for (settings, word) in [
        ("with: {tset: true}", "unknown switch `tset`"),
        ("packages: {a: {switch: b}}", "unknown switch `b`"),
        ("packages: {a: {libraries: b}}", "unknown library `b`"),
        ("packages: {a: {needs: zlibb}}", "zlibb"),
        ("packages: {a: {files: lib/libhip*}}", "`libraries`"),
        ("packages: {a: {files: ../b}}", "relative path"),
        ("packages: {'a b': {files: bin/a}}", "cannot be a name"),
        ("packages: {a: {role: drop}}", "role"),
        ("packages: {a: {fields: {'A: b': c}}}", "field's name"),
        ("packages: {a: {fields: {A: \"b\\nc\"}}}", "one line"),
        (
            "packages: {a: {libraries: hipfftw, any_arch: true}}",
            "any_arch",
        ),
        ("packages: {hipfft-devel: {switch: debug}}", "always built"),
        ("switches: {check: {about: A.}}", "test_option"),
        (&switch("options: {A: 'a}b'}"), "switch's option"),
        (
            &switch("options: {CMAKE_CXX_FLAGS: -O0}"),
            "hardening flags",
        ),
        (&switch("needs: {zlib: run}"), "`build` or `link`"),
        (
            &(switch("options: {A: b}") + ", with: {a: true}"),
            "when its switch is off",
        ),
    ] {
        hipfft(settings).refuses(
            "generate hipfft --distro fedora",
            &[word, "rocsmith.yaml:2:"],
        );
    }
}

#[test]
fn the_solvers_check_with_the_distros_lapack() {
    for (id, distro) in [
        ("hipsolver", "fedora"),
        ("hipsolver", "debian"),
        ("rocsolver", "debian"),
    ] {
        let plan = Project::empty().plan(&format!("{id} --distro {distro}"));
        assert_eq!(plan.test_option.as_deref(), Some("BUILD_CLIENTS_TESTS"));
        assert!(plan.test_needs.iter().any(|it| it.id == "lapack"));
        let name = format!("{}_FIND_PACKAGE_LAPACK_CONFIG", id.to_uppercase());
        assert_eq!(plan.build.option(&name).unwrap().value.value(), "OFF");
    }
}
