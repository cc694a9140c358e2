//! The source must know the recipe's GPUs, and the compiler those that the source names.

use std::sync::LazyLock;

use bstr::ByteSlice;
use itertools::Itertools;
use regex::Regex;
use serde_json::json;

use crate::catalog::Version;
use crate::plan::processor_of;
use crate::upstream::cmake::{Call, is_cmake_file};
use crate::upstream::verify::report::{Fault, Topic};
use crate::upstream::verify::subject::Examined;

static CHOICE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(-mcpu=|--offload-arch=|--amdgpu-target=)(gfx[0-9a-z-]+)").expect("it is valid")
});
static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\$\{\w+\}").expect("it is valid"));

/// The options of a compiler that name a GPU, each with that GPU.
fn choices(call: &Call) -> impl Iterator<Item = [&str; 2]> {
    let compiles = ["add_custom_", "add_compile_", "target_compile_"];
    let compiles = compiles.iter().any(|start| call.name.starts_with(start));
    let arguments = call.arguments.iter().filter(move |_| compiles);
    arguments
        .flat_map(|it| CHOICE.captures_iter(it))
        .map(|found| found.extract().1)
}

/// A GPU that upstream compiles for, whatever the recipe's targets are, and that clang refuses.
pub fn unknown_to_compiler(
    subject: &Examined,
    call: &Call,
    before: &[Call],
    after: &[Call],
) -> Option<Fault> {
    // AMD's LLVM knows a GPU one version before LLVM's own does.
    let versions = [0, 1].map(|ahead| Version::of_major(subject.plan.llvm + ahead));
    let is_refused = |gpu: &str| {
        let known = subject.gpus.gpus.get(gpu);
        known.is_some_and(|gpu| !versions.iter().any(|it| gpu.llvm.contains(it)))
    };
    let [option, _] = choices(call).find(|[_, gpu]| is_refused(gpu))?;
    let from_here = (before.iter().chain([call]).chain(after)).filter(|it| it.place == call.place);
    let named = from_here.flat_map(choices).map(|[_, gpu]| gpu).unique();
    let refused = named.filter(|gpu| is_refused(gpu)).collect_vec();

    let has_option = |it: &&Call| it.arguments.iter().any(|word| word.contains(option));
    let calls = [call]
        .into_iter()
        .chain(before.iter().rev())
        .filter(has_option);
    let (place, line) =
        (calls.filter_map(|it| subject.tree.line_with(&it.place, option))).next()?;
    let (gpus, llvm) = (refused.join(" and "), subject.plan.llvm);
    // The files keep their names, since the code that embeds them expects those.
    let mend = VARIABLE
        .find(line.split_once(option)?.1)
        .and_then(|variable| {
            let variable = variable.as_str();
            let mut choice = variable.to_owned();
            for gpu in &refused {
                let family = &gpu[..gpu.len() - 1];
                let mut siblings = subject
                    .gpus
                    .gpus
                    .keys()
                    .filter(|it| it.len() == gpu.len() && it.starts_with(family));
                // Only a GPU that was withdrawn has a successor that runs its code.
                let sibling = siblings.find(|it| *it > gpu && !is_refused(it))?;
                choice = format!("$<IF:$<STREQUAL:{variable},{gpu}>,{sibling},{choice}>");
            }
            let why = format!(
                "clang {llvm} does not know {gpus}, so another GPU of the family stands in."
            );
            let [old, new] = [variable, &choice].map(|value| format!("{option}{value}"));
            subject.tree.edit(&place, "known-gpus", [&old, &new], &why)
        });
    let message = format!("upstream compiles for {gpus}, which clang {llvm} does not know");
    Some(Fault::new(Topic::Gpu, message).at(place).mended_by(mend))
}

/// A component with `supported_targets` has code for each GPU, so its source must name each.
pub fn unnamed_targets(subject: &Examined) -> Option<Fault> {
    let targets = subject.plan.build.targets.as_ref()?;
    let accepted = targets
        .accepted
        .as_ref()?
        .iter()
        .map(|id| processor_of(id))
        .unique();
    let mut unnamed = targets
        .list
        .iter()
        .map(|id| processor_of(id))
        .unique()
        .collect_vec();
    let tree = subject.tree;
    for path in tree.files() {
        let is_code = [".py", ".h", ".hpp", ".cpp", ".cc"]
            .iter()
            .any(|end| path.ends_with(end));
        if unnamed.is_empty() {
            return None;
        }
        let content = (is_code || is_cmake_file(path))
            .then(|| tree.read(path))
            .flatten();
        let content = content.unwrap_or_default();
        unnamed.retain(|gpu| !path.contains(gpu) && !content.contains_str(gpu));
    }
    let rest = accepted.filter(|gpu| !unnamed.contains(gpu)).join(" ");
    let mend = (!rest.is_empty()).then(|| subject.mend(json!({"supported_targets": rest})));
    let message = format!(
        "`supported_targets` has {}, which the source never names",
        unnamed.join(", ")
    );
    let fault = Fault::new(Topic::Gpu, message).mended_by(mend);
    (!unnamed.is_empty() && tree.absent.is_empty()).then_some(fault)
}
