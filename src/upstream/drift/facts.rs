//! What a CMake project offers and needs: options, packages, downloads, GPU targets and sonames.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use regex::{Captures, Regex};

use crate::upstream::cmake::{self, CmakeFile, Start, Statement, Surroundings, is_cmakes_own};

/// Constants inside variables are followed this far.
const MAX_EXPANSIONS: usize = 4;
/// A longer value is no version and no address, and is left unexpanded.
const MAX_VALUE_BYTES: usize = 256;

static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{([A-Za-z0-9_.+-]+)\}").expect("it is valid"));
static GPU_TARGET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"gfx[0-9][0-9a-f]*(-[0-9]+)?(-generic)?(:(xnack|sramecc)[+-])*")
        .expect("it is valid")
});

/// A file's path and commands.
pub type Parsed<'a> = (&'a str, Arc<CmakeFile>);

impl Surroundings for HashMap<&str, Arc<CmakeFile>> {
    fn script(&self, path: &str) -> Option<Arc<CmakeFile>> {
        self.get(path).cloned()
    }

    fn exists(&self, path: &str) -> Option<bool> {
        self.contains_key(path).then_some(true)
    }
}

/// What one tag's files say.
pub struct Facts<'a> {
    /// Each fact by its subject, such as `option BUILD_TEST`, with its default or version.
    pub table: BTreeMap<String, String>,
    /// Every name in any argument. Comments do not count.
    pub names: HashSet<&'a str>,
}

impl<'a> Facts<'a> {
    pub fn read(files: &'a [Parsed]) -> Self {
        let commands = || files.iter().flat_map(|(_, script)| &script.commands);
        let variables = Constants::read(commands());
        let mut values = BTreeMap::<_, BTreeSet<_>>::new();
        for command in commands() {
            let arguments = command.arguments.iter().map(String::as_str).collect_vec();
            for (subject, value) in facts_of(&command.name, &arguments, &variables) {
                values
                    .entry(subject)
                    .or_default()
                    .extend(Some(value).filter(|value| !value.is_empty()));
            }
        }

        // Only by following the calls can a function's parameter be filled in.
        let scripts: HashMap<_, _> = files.iter().cloned().collect();
        let calls = cmake::walk(&scripts, &Start::default()).calls;
        let sonames = calls.iter().filter_map(cmake::Call::soname);
        let sonames = sonames.filter(|(name, version)| cmake::is_known(&[*name, version].concat()));
        for (name, versions) in sonames.into_group_map() {
            let versions = versions.into_iter().map_into().collect();
            values.insert(format!("soname of {name}"), versions);
        }

        // Examples and tests often have lists of their own.
        let top = files.iter().filter(|(path, _)| *path == "CMakeLists.txt");
        let mut targets = default_targets(top.flat_map(|(_, script)| &script.commands));
        if targets.is_empty() {
            targets = default_targets(commands());
        }
        values.extend(
            targets
                .iter()
                .map(|target| (format!("default GPU {target}"), BTreeSet::new())),
        );

        Self {
            table: (values.into_iter())
                .map(|(subject, values)| (subject, values.iter().join(" or ")))
                .collect(),
            names: files
                .iter()
                .flat_map(|(_, script)| script.names())
                .collect(),
        }
    }

    /// What follows `.so.` in a library's soname, where the files leave no doubt.
    pub fn soname(&self, library: &str) -> Option<&str> {
        let version = self.table.get(&format!("soname of {library}"))?;
        version
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
            .then_some(version)
    }
}

fn facts_of(command: &str, arguments: &[&str], variables: &Constants) -> Vec<(String, String)> {
    let fact = |kind: &str, name: &str, value: &str| {
        (
            format!("{kind} {}", variables.expand(name)),
            variables.expand(value),
        )
    };
    // A name that is still a variable comes from a wrapper function or a loop.
    let named = |kind, name, value| {
        Vec::from_iter(Some(fact(kind, name, value)).filter(|(subject, _)| !subject.contains('$')))
    };
    let after = |keywords: &[&str]| {
        let mut pairs = arguments.iter().tuple_windows();
        pairs.find_map(|(word, value)| keywords.contains(word).then_some(*value))
    };
    match (command, arguments) {
        ("option" | "cmake_dependent_option", [name, rest @ ..]) => {
            named("option", name, rest.get(1).unwrap_or(&"OFF"))
        }
        ("set", [name, rest @ ..]) => match rest.iter().position(|word| *word == "CACHE") {
            Some(end)
                if !rest[end..]
                    .iter()
                    .any(|word| matches!(*word, "INTERNAL" | "FORCE")) =>
            {
                let is_own = !name.contains('$') && !is_cmakes_own(name);
                let name = format!("option {name}");
                Vec::from_iter(is_own.then(|| (name, rest[..end].join(";"))))
            }
            _ => Vec::new(),
        },
        ("find_package", [name, rest @ ..]) => {
            let version = rest
                .first()
                .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
            named("find_package", name, version.unwrap_or(&""))
        }
        ("file", ["DOWNLOAD", url, ..]) => vec![fact("download", url, "")],
        ("rocm_set_soversion", [target, version, ..]) => {
            let version = variables.expand(version);
            let major = version
                .split('.')
                .next()
                .filter(|major| !major.contains('$'));
            named("soname of", target, major.unwrap_or(&version))
        }
        ("set_target_properties", [target, ..]) | ("set_property", ["TARGET", target, ..]) => {
            after(&["SOVERSION"])
                .map_or_else(Vec::new, |version| named("soname of", target, version))
        }
        ("cmake_parse_arguments" | "list" | "message", _) => Vec::new(),
        // FetchContent, ExternalProject, and the many wrappers that take their keywords.
        _ => Vec::from_iter(
            after(&["GIT_REPOSITORY", "URL"])
                .map(|url| fact("download", url, after(&["GIT_TAG"]).unwrap_or(""))),
        ),
    }
}

/// The variables that are only ever set to one word.
struct Constants<'a>(HashMap<&'a str, Option<&'a str>>);

impl<'a> Constants<'a> {
    fn read(commands: impl Iterator<Item = &'a Statement>) -> Self {
        let mut values = HashMap::new();
        for command in commands {
            let (name, value) = match (command.name.as_str(), command.arguments.as_slice()) {
                ("set", [name, rest @ ..]) => {
                    let words = rest
                        .iter()
                        .take_while(|word| !matches!(word.as_str(), "CACHE" | "PARENT_SCOPE"));
                    (name.as_str(), words.exactly_one().ok().map(String::as_str))
                }
                ("project", [name, ..]) => ("PROJECT_NAME", Some(name.as_str())),
                ("list", [_, name, ..]) | ("foreach", [name, ..]) => (name.as_str(), None),
                _ => continue,
            };
            let known = values.entry(name).or_insert(value);
            *known = known.filter(|known| Some(*known) == value && known.len() <= MAX_VALUE_BYTES);
        }
        Self(values)
    }

    fn expand(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for _ in 0..MAX_EXPANSIONS {
            if text.contains("${") && text.len() <= MAX_VALUE_BYTES {
                let value = |found: &Captures| {
                    self.0
                        .get(&found[1])
                        .copied()
                        .flatten()
                        .unwrap_or(&found[0])
                        .to_owned()
                };
                text = REFERENCE.replace_all(&text, value).into_owned();
            }
        }
        text
    }
}

/// The GPU targets that can flow into a variable that the user may set, outside branches for sanitizer builds.
fn default_targets<'a>(commands: impl Iterator<Item = &'a Statement>) -> BTreeSet<&'a str> {
    let mut assigned = HashMap::<&str, Vec<&str>>::new();
    // For each open `if`: whether this branch, and whether its `else`, is for a sanitizer.
    let mut branches = Vec::new();
    let mut settable = Vec::new();
    for Statement {
        name, arguments, ..
    } in commands
    {
        let sanitizer = arguments
            .iter()
            .position(|word| word.contains("SANITIZER") || word.contains("ASAN"));
        let is_negated = sanitizer
            .is_some_and(|index| arguments[..index].last().is_some_and(|word| word == "NOT"));
        let branch = (
            sanitizer.is_some() && !is_negated,
            is_negated && arguments.len() == 2,
        );
        let values = match (name.as_str(), arguments.as_slice()) {
            ("if", _) => {
                branches.push(branch);
                continue;
            }
            ("elseif" | "else", _) => {
                let rest_is_sanitized = branches.pop().is_some_and(|(_, rest)| rest);
                branches.push((branch.0 || rest_is_sanitized, branch.1 || rest_is_sanitized));
                continue;
            }
            ("endif", _) => {
                branches.pop();
                continue;
            }
            ("list", [verb, values @ ..]) if verb.ends_with("PEND") => values,
            // `set`, and functions that store their result in their first argument.
            (_, values) => values,
        };
        if let [variable, values @ ..] = values
            && !branches.iter().any(|(is_sanitized, _)| *is_sanitized)
        {
            let values = values
                .iter()
                .map(String::as_str)
                .take_while(|word| *word != "CACHE");
            if arguments.iter().any(|word| word == "CACHE") || variable.ends_with("GPU_TARGETS") {
                settable.push(variable.as_str());
            }
            assigned.entry(variable).or_default().extend(values);
        }
    }

    let (mut targets, mut ahead) = (BTreeSet::new(), settable);
    while let Some(variable) = ahead.pop() {
        for value in assigned.remove(variable).unwrap_or_default() {
            targets.extend(GPU_TARGET.find_iter(value).map(|target| target.as_str()));
            ahead.extend(
                REFERENCE
                    .captures_iter(value)
                    .map(|found| found.extract::<1>().1[0]),
            );
        }
    }
    targets
}
