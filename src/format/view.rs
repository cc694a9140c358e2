//! The names that the templates of every format can use.

use std::collections::BTreeMap;

use serde::Serialize;
use tera::Context;

use super::flags::FlagsView;
use super::recipe::{File, FileRole};
use crate::catalog::{Compiler, Generator, Hook, Language, Result, Toolchain, fault};
use crate::plan::{InstalledPath, Patch, Plan, Setting, Text, kept_inside};

#[derive(Serialize)]
struct StageView<'a> {
    component: &'a str,
    cmake_dir: &'a str,
    options: Vec<NamedValue<'a>>,
}

/// A setting without its origin, which no recipe prints.
#[derive(Serialize)]
pub struct NamedValue<'a> {
    name: &'a str,
    value: &'a Text,
}

pub fn named<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> Vec<NamedValue<'a>> {
    let named = |setting: &'a Setting| NamedValue {
        name: &setting.name,
        value: &setting.value,
    };
    settings.into_iter().map(named).collect()
}

/// The plan's own fields under their own names, less what only `explain` and `diff` read.
pub fn context(plan: &Plan) -> Result<Context> {
    let build = &plan.build;
    if build.stages.is_empty() {
        return Err(fault!("the plan has no CMake project to build"));
    }
    let mut context = Context::new();
    macro_rules! copy {
        ($from:ident: $($field:ident),*) => { $(context.insert(stringify!($field), &$from.$field);)* };
    }
    copy!(plan: component, distro, release, date, arches, toolchain, binaries, source_package);
    copy!(plan: version, maintainer, about, prefix, settings, archives, patches, edits);
    copy!(plan: build_needs, test_needs, test_option, usage);
    copy!(build: generator, checks, memory_per_job, wrapper_switches_off);

    let stages = build.stages.iter().map(|stage| StageView {
        component: &stage.component,
        cmake_dir: &stage.cmake_dir,
        options: named(&stage.options),
    });
    let has_clang = (build.flags.iter()).any(|set| set.compiler == Compiler::Clang);
    context.insert("stages", &stages.collect::<Vec<_>>());
    context.insert("env", &named(&build.env));
    context.insert("flags", &FlagsView::of(build));
    context.insert("target_options", &named(target_options(plan)));
    context.insert(
        "has_clang",
        &(has_clang || plan.toolchain == Toolchain::Hip),
    );
    context.insert("has_gpu_code", &(plan.binaries && build.targets.is_some()));
    context.insert(
        "lacking_targets",
        &build
            .targets
            .iter()
            .flat_map(|it| &it.lacking_below)
            .collect::<BTreeMap<_, _>>(),
    );
    let has_cxx = build.flags.iter().any(|set| set.language == Language::Cxx);
    context.insert(
        "checks_flags",
        &(has_cxx && plan.binaries && build.generator == Generator::Ninja),
    );
    context.insert("hooks", &hooks(plan));
    Ok(context)
}

/// The options that carry the GPU targets, from the first stage that has each.
fn target_options(plan: &Plan) -> impl Iterator<Item = &Setting> {
    let variables = plan
        .build
        .targets
        .iter()
        .flat_map(|targets| &targets.variables);
    variables.filter_map(|name| plan.build.option(name))
}

/// Every hook point of the plan's format, without the format's name; empty where it is unused.
fn hooks(plan: &Plan) -> BTreeMap<&'static str, &str> {
    let points = Hook::ALL.iter().filter_map(|hook| {
        let (format, point) = hook.as_str().split_once('.')?;
        let code = plan.hooks.get(hook.as_str()).map_or("", String::as_str);
        (format == plan.format.as_str()).then_some((point, code))
    });
    points.collect()
}

/// The patches with their paths rewritten for `-p1`, as files of `folder` in the recipe.
///
/// A patch of the user's may lie just there. Its rewritten copy then gets a name of its own.
pub fn patch_files(plan: &Plan, folder: &str, context: &mut Context) -> Vec<File> {
    let mut patches = plan.patches.clone();
    for patch in patches.iter_mut().filter(|it| it.original.is_some()) {
        let lies_in = |recipe: &str| {
            let place = std::path::Path::new(recipe)
                .join(folder)
                .join(&patch.file_name);
            patch
                .input
                .as_ref()
                .is_some_and(|input| std::path::Path::new(input).ends_with(place))
        };
        if lies_in(&plan.component)
            || lies_in(&plan.source_package)
            || !folder.is_empty() && lies_in("")
        {
            patch.file_name.insert_str(0, "from-top-");
        }
    }
    context.insert("patches", &patches);
    let file = |patch: Patch| File {
        path: [folder, &patch.file_name].concat(),
        bytes: patch.bytes,
        role: FileRole::Plain,
    };
    patches.into_iter().map(file).collect()
}

/// A dropped path that holds packaged ones.
#[derive(Serialize)]
struct PartlyDropped {
    path: String,
    kept: Vec<String>,
}

/// Adds `partly_dropped`, with its paths as `spell` writes them, and gives what is dropped whole.
pub fn wholly_dropped<'a>(
    plan: &'a Plan,
    spell: fn(&Plan, &str) -> String,
    context: &mut Context,
) -> Vec<&'a InstalledPath> {
    let spell = |path: &InstalledPath| spell(plan, &path.relative());
    let (mut whole, mut partly) = (Vec::new(), Vec::new());
    for path in &plan.dropped_files {
        match kept_inside(path, plan.possible_packages()) {
            kept if kept.is_empty() => whole.push(path),
            kept => partly.push(PartlyDropped {
                path: spell(path),
                kept: kept.into_iter().map(spell).collect(),
            }),
        }
    }
    context.insert("partly_dropped", &partly);
    whole
}

/// `rest` inside `folder`, or the folder itself.
pub fn below(folder: &str, rest: &str) -> String {
    match rest {
        "" => folder.to_owned(),
        _ => [folder, "/", rest].concat(),
    }
}
