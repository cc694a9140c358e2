//! Each option of the recipe must be one that something reads.

use itertools::Itertools;
use serde_json::json;

use super::report::{Fault, Mend, Topic};
use super::subject::Examined;
use super::tree::nearest;
use crate::plan::Setting;
use crate::upstream::cmake::{Call, CmakeFile, CmakeWalk, is_cmake_file, is_cmakes_own, truth};

/// `find_package(NAME)` reads the variables that are `NAME_` and one of these.
const PACKAGE_HINTS: [&str; 3] = ["DIR", "ROOT", "EXECUTABLE"];

/// The options that no file of the source names, and no dependency is known to read.
pub fn unknown(subject: &Examined, walk: &CmakeWalk) -> Vec<Fault> {
    let tree = subject.tree;
    let packages = walk.calls.iter().filter(|call| call.name == "find_package");
    let packages = packages.filter_map(|call| call.arguments.first());
    let starts = packages
        .map(|name| format!("{}_", name.to_lowercase()))
        .collect_vec();
    let is_named = |name: &str| {
        // Templates become CMake files too.
        let mut files = tree
            .files()
            .filter(|it| is_cmake_file(it.trim_end_matches(".in")));
        files.any(|path| {
            tree.read(path)
                .is_some_and(|it| CmakeFile::has_name(&it, name))
        })
    };
    let is_read = |name: &str| {
        is_cmakes_own(name)
            || walk.read.contains(name)
            || subject.suppliers.read_option(name)
            || is_named(name)
            || (name.rsplit_once('_'))
                .is_some_and(|(package, end)| PACKAGE_HINTS.contains(&end) && is_named(package))
    };
    let mut faults = Vec::new();
    for option in unread(subject, |name| !is_read(name)) {
        let lower = option.name.to_lowercase();
        let ending = starts.iter().find_map(|start| lower.strip_prefix(start));

        let (name, is_whole) = (&option.name, tree.absent.is_empty());
        let fault = unused(subject, option, walk);
        faults.push(match ending {
            Some(_) if successor(option, walk).is_none() => {
                let message = format!("the source does not name the option {name}, but a package that it looks for may read it");
                Fault::doubt(Topic::Option, message)
            }
            _ => fault.certain_if(is_whole || successor(option, walk).is_some()),
        });
    }
    faults
}

/// The recipe packages shared libraries, and asks CMake for static ones.
pub fn static_libraries(subject: &Examined) -> Option<Fault> {
    const NAME: &str = "BUILD_SHARED_LIBS";
    let option = subject.stage.options.iter().find(|it| it.name == NAME)?;
    let mut packages = subject.plan.packages.iter();
    let package =
        packages.find(|it| it.component == subject.stage.component && !it.libraries.is_empty())?;
    let message = format!("{NAME} is off, and {} holds a shared library", package.name);
    let mend = subject.mend(json!({"options": {NAME: "ON"}}));
    (truth(&option.value.value()) == Some(false))
        .then(|| Fault::new(Topic::Option, message).mended_by(mend))
}

/// The options that `is_unread` holds for. Of several that take the GPU targets, one is enough.
pub fn unread<'a>(subject: &Examined<'a>, is_unread: impl Fn(&str) -> bool) -> Vec<&'a Setting> {
    let spellings = subject
        .plan
        .build
        .targets
        .iter()
        .flat_map(|it| &it.variables);
    let is_spelling = |name: &String| spellings.clone().contains(name);
    let has_targets = spellings.clone().any(|name| !is_unread(name));
    let options = subject.stage.options.iter();
    options
        .filter(|it| !(has_targets && is_spelling(&it.name)) && is_unread(&it.name))
        .collect()
}

/// The calls that offer an option to the user.
pub fn declarations(walk: &CmakeWalk) -> impl Iterator<Item = (&str, &Call)> {
    let declares =
        |call: &&Call| call.name.ends_with("option") || (call.name == "set" && call.has("CACHE"));
    let calls = walk.calls.iter().filter(declares);
    calls.filter_map(|call| Some((call.arguments.first()?.as_str(), call)))
}

fn successor<'a>(option: &Setting, walk: &'a CmakeWalk) -> Option<&'a str> {
    let read = walk.read.iter().map(String::as_str);
    nearest(&option.name, read.filter(|name| *name != option.name))
}

/// The mend that hands the GPU targets to the variable that upstream takes them from.
pub fn targets_variable(subject: &Examined, walk: &CmakeWalk) -> Option<Mend> {
    let known = &subject.plan.build.targets.as_ref()?.variables;
    let offered = declarations(walk).map(|(name, _)| name).filter(|name| {
        (name.contains("GPU") || name.contains("HIP"))
            && (name.ends_with("_TARGETS") || name.ends_with("_ARCHITECTURES"))
            && !known.iter().any(|it| it == name)
    });
    let name = offered.min_by_key(|name| name.len())?;
    Some(subject.mend(json!({"targets_variable": name})))
}

/// The fault of an option that nothing reads.
pub fn unused(subject: &Examined, option: &Setting, walk: &CmakeWalk) -> Fault {
    let (plan, name) = (subject.plan, &option.name);
    let successor = successor(option, walk);
    let takes_targets = plan
        .build
        .targets
        .iter()
        .any(|it| it.variables.contains(name));
    let mend = match successor {
        _ if takes_targets => targets_variable(subject, walk),
        _ if plan.test_option.as_ref() == Some(name) => {
            let mut offered = declarations(walk).map(|(name, _)| name);
            let found = successor
                .or_else(|| offered.find(|it| it.contains("BUILD") && it.contains("TEST")));
            found.map(|name| subject.mend(json!({"test_option": name})))
        }
        Some(new) if plan.build.option(new).is_none() => {
            let value = option.value.value().replace('@', "@at@");
            Some(subject.mend(json!({"options": {name: null, new: value}})))
        }
        _ => Some(subject.mend(json!({"options": {name: null}}))),
    };
    let place = declarations(walk).find(|(name, _)| Some(*name) == successor);
    let hint = successor.map(|new| format!("; upstream has {new}"));
    let message = format!(
        "nothing reads the option {name}{}",
        hint.unwrap_or_default()
    );
    Fault::new(Topic::Option, message)
        .at(place.map(|(_, call)| call.place.clone()))
        .mended_by(mend)
}
