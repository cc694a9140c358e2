//! Upstream must leave the recipe's flags alone, and the distro's work to the distro.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::catalog::{Language, PackageFormat};
use crate::upstream::cmake::{Call, Place, is_known};
use crate::upstream::verify::report::{Fault, Mend, Topic};
use crate::upstream::verify::subject::{Examined, OUR_FLAGS, cmake_name};
use crate::upstream::verify::tree::file_name;

/// The commands that hand their arguments to a compiler or a linker.
const GIVE_FLAGS: [&str; 7] = [
    "add_compile_options",
    "add_definitions",
    "add_link_options",
    "target_compile_options",
    "target_link_options",
    "target_link_libraries",
    "link_libraries",
];
const FLAG_PROPERTIES: [&str; 4] = [
    "COMPILE_FLAGS",
    "COMPILE_OPTIONS",
    "LINK_FLAGS",
    "LINK_OPTIONS",
];

/// Each unwanted flag, the name of the edit that removes it, and why it is unwanted.
static UNWANTED: LazyLock<Vec<(Regex, &str, &str)>> = LazyLock::new(|| {
    let table = [
        (
            "-Werror",
            "keep-warnings",
            "Each newer compiler would fail the build.",
        ),
        (
            "-O0",
            "keep-optimisation",
            "Without optimisation, fortify is off.",
        ),
        (
            "-s|-Wl,(-s|--strip-all|--strip-debug)",
            "keep-debug-info",
            "It strips the file before the distro has saved its debug information.",
        ),
        (
            r"-?-(parallel|offload)-jobs=([2-9]|\d\d+)",
            "one-job",
            "Each job would start several compilers, beyond the builder's limit.",
        ),
    ];
    let compiled = |words| Regex::new(&format!("^({words})$")).expect("it is valid");
    table
        .map(|(words, name, why)| (compiled(words), name, why))
        .into()
});
static FLAGS_VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^CMAKE_(\w+?)_FLAGS(?:_([A-Z]+))?$").expect("it is valid"));

pub fn faults(subject: &Examined, call: &Call, before: &[Call], after: &[Call]) -> Vec<Fault> {
    if !subject.plan.binaries {
        return Vec::new();
    }
    let mut faults = Vec::from_iter(replacement(subject, call, before, after));
    for flag in flags_given(subject, call) {
        let unwanted = UNWANTED.iter().find(|(words, ..)| words.is_match(flag));
        let unwanted = unwanted.map(|(_, name, why)| (Topic::Flags, *name, *why));
        let is_plain_text = call.has("LINK_FLAGS") || call.name == "set";
        let is_lost_origin = is_plain_text && flag.contains("rpath") && flag.contains(",$ORIGIN");
        let shell = "The build's shell takes $ORIGIN for a variable, and leaves a wrong run path.";
        let run_path = is_lost_origin.then_some((Topic::RunPath, "no-run-path", shell));
        if let Some((topic, name, why)) = unwanted.or(run_path) {
            let place = written_at(subject, flag, before.iter().chain([call]));
            let place = place.unwrap_or(call.place.clone());
            let mend = remove_flag(subject, &place, flag, (name, why));
            let message = format!("upstream adds {flag}. {why}");
            faults.push(Fault::new(topic, message).at(place).mended_by(mend));
        }
    }
    faults.extend(own_run_path(subject, call));
    faults.extend(
        call.command_lines()
            .iter()
            .filter_map(|line| own_work(subject, call, line)),
    );
    let is_packaged = || {
        call.arguments
            .first()
            .is_some_and(|name| subject.packages(name))
    };
    if call.name.starts_with("hip_add_") && is_packaged() {
        let message = format!(
            "{} runs the compiler without the recipe's flags. Edit it to CMake's own command, and \
            link the target to hip::device",
            call.name
        );
        faults.push(Fault::new(Topic::Flags, message));
    }
    faults
}

/// The variable of CMake's that a call puts flags into, if this build uses it.
fn flags_variable<'a>(subject: &Examined, call: &'a Call) -> Option<(&'a str, Language, bool)> {
    let variable = match (call.name.as_str(), &call.words()[..]) {
        ("set", [name, ..]) | ("string" | "list", ["APPEND" | "PREPEND", name, ..]) => *name,
        _ => return None,
    };
    let found = FLAGS_VARIABLE.captures(variable)?;
    let is_of = |language: &Language| match cmake_name(*language) {
        Some(name) => name == &found[1],
        None => found[1].ends_with("_LINKER") && &found[1] != "STATIC_LINKER",
    };
    let language = subject
        .plan
        .build
        .flags
        .iter()
        .map(|it| it.language)
        .find(is_of)?;
    let build_type = subject.plan.build.option("CMAKE_BUILD_TYPE");
    let build_type = build_type.map(|option| option.value.value().to_uppercase());
    let kind = found.get(2).map(|kind| kind.as_str());
    (kind.is_none() || kind == build_type.as_deref()).then_some((
        variable,
        language,
        kind.is_none(),
    ))
}

fn flags_given<'a>(subject: &Examined, call: &'a Call) -> Vec<&'a str> {
    let gives = GIVE_FLAGS.contains(&call.name.as_str())
        || flags_variable(subject, call).is_some()
        || (call.name.starts_with("set_") && FLAG_PROPERTIES.iter().any(|it| call.has(it)));
    let is_default = call.has("CACHE") && !call.has("FORCE");
    let arguments = call.arguments.iter().filter(|_| gives && !is_default);
    // What a generator expression holds is left to the check of the real command lines.
    let mut open = 0;
    let is_plain = move |word: &&str| {
        let was_open = open > 0;
        open += word.matches("$<").count();
        open = open.saturating_sub(word.matches('>').count());
        !was_open && open == 0
    };
    (arguments.flat_map(|argument| argument.split_whitespace()))
        .filter(is_plain)
        .collect()
}

/// Where a word, which variables may have passed on, was last spelt out.
pub fn written_at<'a>(
    subject: &Examined,
    word: &str,
    calls: impl DoubleEndedIterator<Item = &'a Call>,
) -> Option<Place> {
    let has_it = |call: &&Call| {
        (call.arguments.iter()).any(|it| it.split_whitespace().any(|own| own == word))
    };
    let line =
        (calls.rev().filter(has_it)).find_map(|call| subject.tree.line_with(&call.place, word));
    Some(line?.0)
}

/// The edit that takes a flag out of the line at `place`.
pub fn remove_flag(
    subject: &Examined,
    place: &Place,
    flag: &str,
    (name, why): (&str, &str),
) -> Option<Mend> {
    let (_, line) = subject.tree.line_with(place, flag)?;
    // The flag may be the start of another, as -Werror is of -Werror=vla.
    let is_end = |c: char| c.is_whitespace() || "\");>".contains(c);
    let mut ends = line
        .match_indices(flag)
        .map(|(at, _)| line[at + flag.len()..].chars().next());
    let end = ends
        .find(|end| end.is_none_or(is_end))?
        .filter(|end| *end != '\t');
    let end = String::from_iter(end);
    subject
        .tree
        .edit(place, name, [&format!("{flag}{end}"), &end], why)
}

/// `set` of a variable that holds the recipe's flags, to a value without them.
fn replacement(subject: &Examined, call: &Call, before: &[Call], after: &[Call]) -> Option<Fault> {
    let (variable, language, true) = flags_variable(subject, call)? else {
        return None;
    };
    let set = subject
        .plan
        .build
        .flags
        .iter()
        .find(|it| it.language == language)?;
    let first = set.flags.first().map_or(OUR_FLAGS, |it| it.flag.as_str());
    let keeps = |call: &Call| {
        (call.arguments.iter())
            .any(|it| it.contains(OUR_FLAGS) || it.contains(first) || !is_known(it))
    };
    let sets_it =
        |it: &&Call| it.name == "set" && it.arguments[..].first() == call.arguments.first();
    let in_folder = |it: &&Call| it.folder == call.folder && sets_it(it);
    let has_started = before.iter().any(|it| it.name == "project");
    let is_harmless = call.name != "set"
        || keeps(call)
        || (call.is_local && !call.has("PARENT_SCOPE") && !call.has("CACHE"))
        || (call.has("CACHE") && !call.has("FORCE") && has_started)
        // It is put back, or it was lost before.
        || after.iter().filter(in_folder).any(keeps)
        || before.iter().rfind(sets_it).is_some_and(|it| !keeps(it) && it.certain);
    if is_harmless {
        return None;
    }
    let why = "Upstream would lose the distro's flags.";
    let (_, line) = subject.tree.line_with(&call.place, variable)?;
    let rest = line.split_once(variable)?.1;
    let mend = rest.trim_start().starts_with('"').then(|| {
        let opening = format!("{variable}{}\"", rest.split('"').next().unwrap_or_default());
        let kept = format!("{opening}$ENV{{{}}} ", set.variable);
        subject
            .tree
            .edit(&call.place, "keep-flags", [&opening, &kept], why)
    });
    let mend = mend.flatten().or_else(|| {
        let renamed = format!("UNUSED_{variable}");
        subject
            .tree
            .edit(&call.place, "keep-flags", [variable, &renamed], why)
    });
    let message = format!(
        "upstream replaces {variable}, so the recipe's {} are lost",
        set.variable
    );
    Some(Fault::new(Topic::Flags, message).mended_by(mend))
}

/// A target's own run path takes the place of the one that the recipe asks for.
fn own_run_path(subject: &Examined, call: &Call) -> Option<Fault> {
    let planned = subject
        .plan
        .build
        .option("CMAKE_INSTALL_RPATH")?
        .value
        .value();
    let is_set = call.name.starts_with("set_") && call.has("INSTALL_RPATH") && !call.has("APPEND");
    let own = call
        .arguments
        .iter()
        .flat_map(|it| it.split(':'))
        .collect_vec();
    let lost = planned.split(';').filter(|it| !own.contains(it)).join(", ");
    if !is_set || lost.is_empty() || !own.iter().all(|it| is_known(it)) {
        return None;
    }
    let why = "The target's own run path would replace the planned one.";
    let change = [
        "INSTALL_RPATH \"",
        "INSTALL_RPATH \"${CMAKE_INSTALL_RPATH};",
    ];
    let mend = subject.tree.edit(&call.place, "keep-run-path", change, why);
    let message = format!("upstream sets a run path of its own, without the planned {lost}");
    Some(Fault::new(Topic::RunPath, message).mended_by(mend))
}

/// A command that strips, or that starts jobs of its own.
fn own_work(subject: &Examined, call: &Call, line: &[&str]) -> Option<Fault> {
    let program = file_name(line.first()?);
    // Nix keeps no debug information.
    if (program == "strip" || program.ends_with("-strip"))
        && subject.plan.format != PackageFormat::Nix
    {
        let why = "upstream strips a file before the distro has saved its debug information";
        let keys = serde_json::json!({"options": {"CMAKE_STRIP": "/usr/bin/true"}});
        let is_by_option = subject.tree.line_with(&call.place, "CMAKE_STRIP").is_some();
        return Some(
            Fault::new(Topic::Flags, why).mended_by(is_by_option.then(|| subject.mend(keys))),
        );
    }
    let is_builder = ["make", "gmake", "ninja"].contains(&program) || line.contains(&"--build");
    let jobs = line
        .iter()
        .find(|word| word.starts_with("-j") && **word != "-j1" && is_builder)?;
    let why = "It starts jobs of its own, beyond the builder's limit.";
    let mend = remove_flag(subject, &call.place, jobs, ("one-job", why));
    Some(
        Fault::new(
            Topic::Flags,
            format!("upstream runs {program} {jobs}. {why}"),
        )
        .mended_by(mend),
    )
}
