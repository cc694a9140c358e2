//! The names that the templates of every format can use.

use std::collections::BTreeMap;

use serde::Serialize;
use tera::Context;

use super::flags::Flags;
use crate::catalog::{Compiler, Error, Hook, Result, Toolchain};
use crate::plan::{InstalledPath, Plan, Setting, Text};

#[derive(Serialize)]
struct Stage<'a> {
    component: &'a str,
    cmake_dir: &'a str,
    options: Vec<Named<'a>>,
}

/// A setting without its origin, which no recipe prints.
#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    value: &'a Text,
}

fn named<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> Vec<Named<'a>> {
    let named = |setting: &'a Setting| Named {
        name: &setting.name,
        value: &setting.value,
    };
    settings.into_iter().map(named).collect()
}

/// The plan's own fields under their own names, less what only `explain` and `diff` read.
pub fn context(plan: &Plan) -> Result<Context> {
    let build = &plan.build;
    if build.stages.is_empty() {
        return Err(Error::new("the plan has no CMake project to build"));
    }
    let mut context = Context::new();
    macro_rules! copy {
        ($from:ident: $($field:ident),*) => { $(context.insert(stringify!($field), &$from.$field);)* };
    }
    copy!(plan: component, distro, release, date, arches, toolchain, binaries, source_package);
    copy!(plan: version, maintainer, about, prefix, settings, archives, patches, edits);
    copy!(plan: build_needs, test_needs, test_option, usage);
    copy!(build: generator, checks, memory_per_job, wrapper_switches_off);

    let stages = build.stages.iter().map(|stage| Stage {
        component: &stage.component,
        cmake_dir: &stage.cmake_dir,
        options: named(&stage.options),
    });
    let has_clang = (build.flags.iter()).any(|set| set.compiler == Compiler::Clang);
    context.insert("stages", &stages.collect::<Vec<_>>());
    context.insert("env", &named(&build.env));
    context.insert("flags", &Flags::of(build));
    context.insert("target_options", &named(target_options(plan)));
    context.insert(
        "has_clang",
        &(has_clang || plan.toolchain == Toolchain::Hip),
    );
    context.insert("has_gpu_code", &(plan.binaries && build.targets.is_some()));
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

/// A path from the prefix, with the library folder as `lib`.
pub fn relative(path: &InstalledPath) -> String {
    below(&path.folder, &path.rest)
}

/// `rest` inside `folder`, or the folder itself.
pub fn below(folder: &str, rest: &str) -> String {
    match rest {
        "" => folder.to_owned(),
        _ => [folder, "/", rest].concat(),
    }
}
