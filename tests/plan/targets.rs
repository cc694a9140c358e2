//! GPU target lists.

use crate::support::*;

fn list(arguments: &str) -> String {
    targets(&Project::empty().plan(&format!("--distro fedora {arguments}")))
}

#[test]
fn names_products_and_ids_are_parsed_in_any_case_and_with_any_separator() {
    assert_eq!(
        list("rocrand --targets 'GFX90A; mi300x,RX-7900-XTX  gfx90a'"),
        "gfx90a gfx942 gfx1100"
    );
    assert_eq!(
        list("rocrand --targets rdna3"),
        "gfx1100 gfx1101 gfx1102 gfx1103"
    );
    assert_eq!(
        list("rocrand --targets gfx90a:xnack+:sramecc-"),
        "gfx90a:sramecc-:xnack+"
    );
    assert_eq!(
        list("rocrand --targets cdna2:xnack-,gfx11-generic"),
        "gfx90a:xnack- gfx11-generic"
    );
}

#[test]
fn a_list_that_clang_would_refuse_exits_2_with_the_cause() {
    let refuses = |targets: &str, cause| {
        Project::empty().refuses(&format!("generate rocrand --targets {targets}"), &[cause])
    };
    refuses("gfx1100:xnack+", "gfx1100 has no feature `xnack`");
    refuses("gfx90a,gfx90a:xnack+", "cannot be built together");
    refuses("gfx9999", "unknown GPU target `gfx9999`");
    refuses("gfx90", "unknown GPU target `gfx90`");
    refuses("gfx90a:xnack", "must end in `+` or `-`");
    refuses("gfx90a:xnack+:xnack-", "both on and off");
    refuses("gfx950 --rocm 5.7.1", "clang 17 does not know it");
    refuses("rdna4 --rocm 5.7.1", "knows none");
    refuses("','", "empty");
}

#[test]
fn a_set_is_cut_to_the_compiler_and_says_so() {
    let run = Project::empty().ok("plan rocrand --distro fedora --rocm 5.7.1 --targets cdna");
    assert!(
        run.stderr.contains("left out gfx950: clang 17"),
        "{}",
        run.stderr
    );
}

#[test]
fn an_unsupported_target_is_named_and_a_component_with_none_still_builds() {
    let project = Project::empty();
    let run = project.ok("plan hipblaslt --distro fedora --targets gfx1030");
    assert!(
        run.stderr.contains("left out gfx1030")
            && run.stderr.contains("so that its dependants link"),
        "{}",
        run.stderr
    );
    let chosen = project
        .plan("hipblaslt --distro fedora --targets gfx1030")
        .build
        .targets
        .unwrap();
    assert!(chosen.is_only_fallback && chosen.list.len() == 1);
}

#[test]
fn a_generic_target_becomes_the_processors_that_a_component_takes() {
    assert_eq!(list("hipblaslt --targets gfx12-generic"), "gfx1200 gfx1201");
}

#[test]
fn a_recipe_defers_to_the_distro_unless_targets_are_chosen_or_the_compiler_lacks_one() {
    let live = |arguments: &str| {
        Project::empty()
            .plan(&format!("--distro fedora {arguments}"))
            .build
            .targets
            .unwrap()
            .live
    };
    assert_eq!(live("rocrand").as_deref(), Some("%{rocm_gpu_list_default}"));
    assert_eq!(live("hipblaslt"), live("rocrand"));
    for narrower in ["rocrand --rocm 5.7.1", "rocrand --targets gfx90a"] {
        assert_eq!(live(narrower), None, "{narrower}");
    }
}

#[test]
fn a_project_names_sets_of_its_own() {
    let project = Project::new("targets: lab\ntarget_sets: {lab: [MI210, desks], desks: gfx1100}");
    assert_eq!(
        targets(&project.plan("rocrand --distro debian")),
        "gfx90a gfx1100"
    );
    Project::new("targets: a\ntarget_sets: {a: b, b: a}")
        .refuses("generate", &["cycle", "a -> b -> a"]);
}

#[test]
fn a_nix_recipe_builds_the_same_stand_ins_as_its_plan() {
    let project = Project::empty();
    project.ok("generate hipblaslt --distro nixos --targets gfx942:xnack-,gfx12-generic");
    let recipe = project.read("out/nixos/hipblaslt/package.nix");
    for line in [
        r#""gfx942:xnack-" = [ "gfx942" ];"#,
        r#""gfx12-generic" = [ "gfx1200" "gfx1201" ];"#,
        "supported) wanted;",
    ] {
        assert!(recipe.contains(line), "{recipe}");
    }
}
