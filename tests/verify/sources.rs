//! Tarballs, folders, clones and the cache.

use crate::demo::Demo;
use crate::support::Project;

fn faulty() -> Demo {
    Demo::new("add_compile_options(-Werror)", "")
}

#[test]
fn tarballs_give_what_their_folder_gives() {
    let mut demo = faulty();
    for (option, name) in [("z", "a.tar.gz"), ("J", "a.tar.xz"), ("", "a.tar")] {
        demo.scratch.sh(&format!("tar -c{option}f {name} ./demo"));
        demo.arguments = format!("--distro debian --source {name}");
        demo.finds("flags CMakeLists.txt:8");
    }
}

#[test]
fn the_cache_is_used_when_no_source_is_given() {
    let mut demo = faulty();
    demo.arguments = "--distro debian".into();
    demo.run()
        .exits(2)
        .says("demo-1.0.0.tar.gz is not in the cache");
    (demo.scratch).sh(
        "mkdir -p .cache/rocsmith/sources; tar -czf .cache/rocsmith/sources/demo-1.0.0.tar.gz demo",
    );
    demo.finds("flags CMakeLists.txt:8");
}

#[test]
fn the_recipes_own_tarball_must_have_the_folders_that_it_names() {
    let packed = |facts: &str, distro: &str, name: &str| {
        let mut demo = Demo::new("", facts);
        demo.scratch.sh(&format!("tar -czf {name} demo"));
        demo.arguments = format!("--distro {distro} --source {name}");
        demo
    };
    packed("", "fedora", "demo-1.0.0.tar.gz").mends("source", "top_folder: demo\n");
    packed("", "debian", "demo-1.0.0.tar.gz").is_sound();
    packed("subdir: gone", "debian", "demo-1.0.0.tar.gz").mends("source", "subdir: .");

    let renamed = packed("", "fedora", "a.tar.gz");
    renamed.is_sound();
    let hash = renamed.scratch.sh("sha256sum a.tar.gz | cut -c-64");
    let project = format!("components: {{demo: {{sha256: '{}'}}}}", hash.trim());
    renamed.with("rocsmith.yaml", &project).finds("source");
}

#[test]
fn a_damaged_source_is_an_error() {
    let mut demo = faulty();
    demo.scratch
        .sh("echo '<html>' >page.tar.gz; tar -czf flat.tar.gz -C demo .; touch a.zip");
    let cases = [
        ("page.tar.gz", "page.tar.gz: "),
        ("flat.tar.gz", "one top folder"),
        ("a.zip", "no .tar"),
        ("gone.tar.gz", "No such file"),
        ("demo --source demo", "two sources"),
        (
            "rocrand=demo",
            "no selected recipe has an archive of rocrand",
        ),
    ];
    for (source, message) in cases {
        demo.arguments = format!("--distro debian --source {source}");
        demo.run().exits(2).says(message);
    }
}

#[test]
fn nothing_is_written_outside_the_work_copy() {
    let edit = "edits: { e: { file: link/kept, find: old, replace: new, reason: y } }";
    let mut demo = Demo::new("", edit).with("outside/kept", "old");
    demo.scratch.sh("ln -s $PWD/outside demo/link");
    demo.finds("edit");
    demo.scratch.sh(
        "tar -cf a.tar demo; tar -rf a.tar --transform 's,demo/demo.c,demo/link/new,' demo/demo.c",
    );
    demo.arguments = "--distro debian --source a.tar".into();
    demo.run().exits(2);
    assert_eq!(demo.scratch.sh("ls outside; cat outside/kept"), "kept\nold");
}

#[test]
fn a_monorepo_is_read_from_a_clone_a_tarball_or_the_components_folder() {
    let scratch = Project::empty();
    let cmake = "project(a CXX)\noption(BUILD_TEST x)\noption(GPU_TARGETS x)\ninclude(../../shared/a.cmake OPTIONAL)\ninclude(b.cmake)";
    let own = [
        ("CMakeLists.txt", cmake),
        ("b.cmake", "add_compile_options(-O0)"),
        ("LICENSE.md", ""),
        ("README.md", ""),
    ];
    for (name, content) in own {
        scratch.write(
            &format!("m/rocm-libraries/projects/rocrand/{name}"),
            content,
        );
    }
    scratch.write(
        "m/rocm-libraries/shared/a.cmake",
        "add_compile_options(-Werror)",
    );
    scratch.commit("m/rocm-libraries", "rocm-7.2.3");
    scratch.sh("tar -czf all.tar.gz -C m rocm-libraries");
    let verify = |source: &str| {
        let run = scratch.run(&format!(
            "verify rocrand --rocm 7.2.3 --distro debian {source}"
        ));
        // A fix names the file from the component's folder.
        run.exits(1)
            .prints("projects/rocrand/b.cmake:1")
            .prints("file: b.cmake")
    };
    verify("--mirror m").prints("shared/a.cmake:1");
    verify("--source all.tar.gz").prints("shared/a.cmake:1");
    verify("--source m/rocm-libraries/projects/rocrand");
    scratch
        .run("verify rocrand --rocm 7.2.1 --mirror m")
        .exits(2)
        .says("has no tag");
    scratch
        .run("verify rocminfo --mirror m")
        .exits(2)
        .says("holds no clone");
}

#[test]
fn a_second_archive_that_is_not_at_hand_is_said_once() {
    let facts = "archives: { hip: Why. }, options: { HIP: '@source:hip@' }";
    let mut demo =
        Demo::new("include(${HIP}/a.cmake)", facts).with("hip/a.cmake", "add_compile_options(-O0)");
    demo.doubts("--source hip=PATH");
    demo.arguments.push_str(" --source hip=hip");
    demo.mends("flags hip/a.cmake:1", "  hip:\n");
}

#[test]
fn the_gpu_targets_may_be_read_by_hips_package_alone() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/lab/project");
    let verify = "rocsmith verify hipscale --rocm 5.7.1 --source hipscale-1.0.0";
    let distros = "--distro debian-13,fedora,rhel8,nixos";
    Project::empty()
        .try_sh(&format!("cp -r '{example}'/. . && {verify} {distros}"))
        .exits(0);
}
