//! `package.nix`, and the overlay and flake around a distro's packages.

mod conventions;
mod outputs;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use serde::Serialize;
use tera::Context;

use super::switches;
use super::template::Engine;
use super::view::{patch_files, wholly_dropped};
pub use conventions::NixConventions;

use super::recipe::{File, FileRole};
use crate::catalog::{Error, Map, Result, Toolchain, Use, fault};
use crate::plan::{Archive, Dependency, InstalledPath, Piece, Plan, Text};

/// Names that code may start with, and that are no argument of the package's function.
const BOUND_NAMES: &[&str] = &[
    "builtins",
    "finalAttrs",
    "gpuTargets",
    "placeholder",
    "selected",
    "substitutes",
    "supported",
    "targets",
    "wanted",
    "toString",
    "if",
    "let",
];

/// The derivation's inputs, each in one list only.
#[derive(Serialize)]
struct InputLists<'a> {
    native: Vec<&'a str>,
    propagated: Vec<&'a str>,
    build: Vec<&'a str>,
    test: Vec<&'a str>,
}

/// The inputs that one switch adds.
#[derive(Serialize)]
struct SwitchedInputs<'a> {
    argument: String,
    native: Vec<&'a str>,
    build: Vec<&'a str>,
}

#[derive(Serialize)]
struct SourceView<'a> {
    archive: &'a Archive,
    is_tree: bool,
    hash: String,
}

/// The attribute that holds the HIP runtime.
fn runtime(plan: &Plan) -> Result<&str> {
    plan.settings
        .get("runtime")
        .map(String::as_str)
        .ok_or_else(|| {
            fault!(
                "the distro has no setting `runtime`",
                "name the attribute that holds the HIP runtime and the GPU targets"
            )
        })
}

/// Adds what both `package.nix` and the flag block read.
pub fn extend_context(plan: &Plan, context: &mut Context) -> Result<()> {
    if plan.build.flags.iter().any(|set| set.live.is_some()) {
        return Err(fault!(
            "a Nix recipe cannot read `live_flags`",
            "list them in `flags`"
        ));
    }
    context.insert("runtime", runtime(plan)?);
    context.insert("targets", &plan.build.targets);
    Ok(())
}

/// `package.nix`.
pub fn files(engine: &Engine, plan: &Plan, mut context: Context) -> Result<Vec<File>> {
    let runtime = runtime(plan)?;
    let (inputs, switched) = (inputs(plan), switched_inputs(plan));
    let sources: Vec<_> = plan.archives.iter().map(source).try_collect()?;
    // The scope's own stdenv has the HIP clang.
    let stdenv = match plan.toolchain {
        Toolchain::Hip => "stdenv",
        _ => "gccStdenv",
    };
    let fetchers = sources.iter().map(|source| match source.is_tree {
        true => "fetchFromGitHub",
        false => "fetchurl",
    });
    let attributes = [
        &inputs.native,
        &inputs.propagated,
        &inputs.build,
        &inputs.test,
    ];
    let arguments = (["lib", stdenv].into_iter().chain(fetchers))
        .chain(
            attributes
                .into_iter()
                .chain(switched.iter().flat_map(|it| [&it.native, &it.build]))
                .flatten()
                .copied()
                .chain(code(plan))
                .filter_map(free_name),
        )
        .chain(plan.build.targets.as_ref().map(|_| runtime));
    // nixpkgs has no other place for a package's licence.
    let dropped = wholly_dropped(plan, |_, path| path.to_owned(), &mut context);
    let dropped = dropped.into_iter().map(InstalledPath::relative);
    let dropped = dropped.filter(|path| !path.starts_with("share/doc"));
    let licenses = plan
        .about
        .licenses
        .iter()
        .flat_map(|license| license.nix.iter());
    context.insert("arguments", &arguments.unique().collect_vec());
    context.insert("stdenv", stdenv);
    context.insert("inputs", &inputs);
    context.insert("switched_inputs", &switched);
    switches::extend_context(plan, outputs::argument, &mut context);
    outputs::extend_context(plan, &mut context);
    context.insert("sources", &sources);
    context.insert("dropped_files", &dropped.collect_vec());
    context.insert("licenses", &licenses.unique().collect_vec());
    context.insert("main_program", &main_program(plan));
    context.insert("uses_top", &code(plan).contains(&"$top"));
    let builds_tests = plan.test_option.iter().any(|it| plan.build.turns_on(it));
    context.insert("builds_tests", &builds_tests);
    context.insert("expected_files", &expected_files(plan));
    let patches = patch_files(plan, "", &mut context);
    Ok([
        named_files(engine, &context, ["package.nix", "name.nix"])?,
        patches,
    ]
    .concat())
}

/// The overlay and the flake. Any of a distro's plans has what they read.
pub fn shared_files(engine: &Engine, plan: &Plan) -> Result<Vec<File>> {
    named_files(engine, &shared_context(plan), ["overlay.nix", "flake.nix"])
}

/// The overlay that adds our flags to nixpkgs' own packages.
pub fn hardening_overlay(engine: &Engine, plan: &Plan) -> Result<File> {
    flag_file(engine, &shared_context(plan), "hardening-overlay.nix")
}

/// What that overlay adds to one package: all of its flags, since nixpkgs may use no compiler wrapper there.
pub fn hardening(engine: &Engine, plan: &Plan, mut context: Context) -> Result<File> {
    let mut flags = Map::default();
    for set in &plan.build.flags {
        let variables = match set.language.compiler_option() {
            Some(option) => vec![option.replace("_COMPILER", "_FLAGS")],
            None => ["EXE", "MODULE", "SHARED"]
                .map(|it| format!("CMAKE_{it}_LINKER_FLAGS"))
                .into(),
        };
        let whole = set
            .flags
            .iter()
            .map(|it| it.words().join(" "))
            .collect_vec();
        flags.extend(variables.into_iter().map(|name| (name, whole.clone())));
    }
    context.insert("cmake_flags", &flags);
    flag_file(engine, &context, "hardening.nix")
}

fn flag_file(engine: &Engine, context: &Context, name: &str) -> Result<File> {
    engine.file(
        &format!("nix/{name}.tera"),
        context,
        name,
        FileRole::FlagBlock,
    )
}

fn shared_context(plan: &Plan) -> Context {
    let mut context = Context::new();
    context.insert("distro", &plan.distro);
    context.insert("release", &plan.stack_release);
    context.insert("arches", &plan.arches);
    context.insert("settings", &plan.settings);
    context.insert("requested_targets", &plan.requested_targets);
    context
}

fn named_files(engine: &Engine, context: &Context, names: [&str; 2]) -> Result<Vec<File>> {
    let file = |name| engine.file(&format!("nix/{name}.tera"), context, name, FileRole::Plain);
    names.map(file).into_iter().collect()
}

/// What the file lists of the other formats would insist on.
fn expected_files(plan: &Plan) -> Vec<String> {
    let libraries = plan.packages.iter().flat_map(|package| &package.libraries);
    let libraries = libraries.map(|it| format!("lib/{}", it.file_name()));
    let files = plan.packages.iter().filter(|it| it.switch.is_none());
    let files = files.flat_map(|package| &package.files);
    libraries
        .chain(files.map(InstalledPath::relative))
        .unique()
        .collect()
}

/// The first program that the package names in full.
fn main_program(plan: &Plan) -> Option<&str> {
    let packages = plan
        .packages
        .iter()
        .filter(|it| it.name == plan.source_package);
    let files = packages.flat_map(|package| &package.files);
    let mut programs = files.filter(|file| file.folder == "bin");
    Some(
        &programs
            .find(|file| !file.rest.contains(['*', '?', '/']))?
            .rest,
    )
}

fn inputs(plan: &Plan) -> InputLists<'_> {
    let switched_on = plan.packages.iter().filter(|it| it.switch.is_some());
    let run_time = switched_on.flat_map(|package| &package.needs);
    let switched = plan.switches.iter().flat_map(|it| &it.needs);
    let always = (plan.build_needs.iter())
        .filter(|it| switched.clone().all(|need| need.package != it.package));
    let needs = always.chain(run_time).collect_vec();
    let select = |wanted: &[Use], taken: &[&str]| {
        let needs = needs.iter().filter(|need| wanted.contains(&need.purpose));
        attributes(needs.copied(), taken)
    };
    let propagated = select(&[Use::Public], &[]);
    let build = select(&[Use::Link, Use::Jit, Use::Run], &propagated);
    InputLists {
        native: select(&[Use::Build], &[]),
        test: attributes(plan.test_needs.iter(), &[&propagated[..], &build].concat()),
        propagated,
        build,
    }
}

fn switched_inputs(plan: &Plan) -> Vec<SwitchedInputs<'_>> {
    let lists = plan.switches.iter().map(|switch| {
        let needs = (switch.needs.iter()).chain(switch.packages.iter().flat_map(|it| &it.needs));
        SwitchedInputs {
            argument: outputs::argument(plan, switch),
            native: attributes(needs.clone().filter(|it| it.purpose == Use::Build), &[]),
            build: attributes(needs.filter(|it| it.purpose != Use::Build), &[]),
        }
    });
    lists.collect()
}

fn attributes<'a>(needs: impl Iterator<Item = &'a Dependency>, taken: &[&str]) -> Vec<&'a str> {
    let names = needs.map(|need| need.package.as_str()).unique();
    names.filter(|name| !taken.contains(name)).collect()
}

fn source(archive: &Archive) -> Result<SourceView<'_>> {
    let tree_hash = archive.tree_hash().map(str::to_owned);
    let is_tree = tree_hash.is_some();
    let tarball_hash = || hex::decode(archive.sha256.as_ref()?).ok();
    let hash = (tree_hash.or_else(|| Some(format!("sha256-{}", STANDARD.encode(tarball_hash()?)))))
        .ok_or_else(|| {
            Error::new(format!(
                "no hash is known for the source of {}",
                archive.component
            ))
            .help("`rocsmith lock` finds it")
        })?;
    Ok(SourceView {
        archive,
        is_tree,
        hash,
    })
}

/// All code in the build's values.
fn code(plan: &Plan) -> impl Iterator<Item = &str> {
    let build = &plan.build;
    let switched = plan
        .switches
        .iter()
        .flat_map(|it| it.options.values().flatten());
    let settings = build.options().chain(&build.env).chain(switched);
    (settings.map(|setting| &setting.value))
        .chain(build.checks.iter().flat_map(|check| &check.command))
        .chain(plan.edits.iter().flat_map(|edit| &edit.replace_with_code))
        .flat_map(|text| match text {
            Text::Literal(_) => &[][..],
            Text::Pieces(pieces) => pieces,
        })
        .filter_map(|piece| match piece {
            Piece::Literal(_) => None,
            Piece::Code { code, .. } => Some(code.as_str()),
        })
}

/// The name that an expression starts with, if the function must take it as an argument.
fn free_name(code: &str) -> Option<&str> {
    let ends_name = |c: char| !c.is_ascii_alphanumeric() && !"_-'".contains(c);
    let name = code.split(ends_name).next()?;
    (!name.is_empty() && !BOUND_NAMES.contains(&name)).then_some(name)
}
