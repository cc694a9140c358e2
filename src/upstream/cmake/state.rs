//! The variables of a project while it is followed.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::call::UNKNOWN;
use super::script::{CmakeFile, Quoting, Statement};
use crate::catalog::Sought;

/// A longer value counts as unknown, so that a loop which doubles one comes to an end.
const MAX_VALUE_BYTES: usize = 1 << 18;
/// References inside references are followed this far.
const MAX_NESTING: usize = 16;
/// Of CMake's own variables, these are empty until someone sets them.
const EMPTY_AT_FIRST: [&str; 8] = [
    "_FLAGS",
    "_MODULE_PATH",
    "_PREFIX_PATH",
    "_CONFIGURATION_TYPES",
    "_TOOLCHAIN_FILE",
    "_CROSSCOMPILING",
    "_BUILD_TYPE",
    "_INSTALL_RPATH",
];
/// A build environment has these variables, whatever the recipe says.
const ALWAYS_IN_ENVIRONMENT: [&str; 4] = ["PATH", "HOME", "USER", "PWD"];

/// What a project's CMake files can see.
pub trait Surroundings {
    /// A CMake file, by its path from the source's top.
    fn script(&self, path: &str) -> Option<Arc<CmakeFile>>;

    /// Whether the source has a file or folder; `None` if there is no telling.
    fn exists(&self, path: &str) -> Option<bool>;

    /// Whether the build machine has something; `None` if there is no telling.
    fn finds(&self, _kind: Sought, _name: &str) -> Option<bool> {
        None
    }
}

/// How CMake is started.
#[derive(Debug, Clone, Default)]
pub struct Start {
    /// The folder of the top `CMakeLists.txt`, from the source's top.
    pub folder: String,
    /// The `-D` options, and what CMake knows of the machine.
    pub cache: Vec<(String, String)>,
    /// What `project` adds to the cache: the compilers and their flags.
    pub toolchain: Vec<(String, String)>,
    pub environment: Vec<(String, String)>,
}

/// Where a variable lives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Store {
    Scope(usize),
    Cache,
    Environment,
}

/// An argument with its variables filled in.
pub struct Word {
    pub text: String,
    pub is_quoted: bool,
}

#[derive(Default)]
pub struct State {
    /// `None` hides an outer scope's variable.
    variables: HashMap<Store, HashMap<String, Option<String>>>,
    depth: usize,
    /// Each change with the value before it, so that a doubtful branch can be taken back.
    changes: Vec<(Store, String, Option<String>)>,
    /// In lower case. Their code is not in the source, and sets variables that start with their names.
    pub packages: Vec<String>,
    /// Those of them that are surely there.
    pub found_packages: Vec<String>,
    /// Each target, and whether it surely exists.
    pub targets: HashMap<String, bool>,
    /// The names of the variables that were read.
    pub read: HashSet<String>,
}

impl State {
    pub fn new(start: &Start) -> Self {
        let mut state = Self::default();
        let stores = [
            (Store::Cache, &start.cache),
            (Store::Environment, &start.environment),
        ];
        for (store, values) in stores {
            for (name, value) in values {
                state.put(store, name, Some(value.clone()));
            }
        }
        state
    }

    pub fn enter(&mut self) {
        self.depth += 1;
    }

    pub fn leave(&mut self) {
        self.variables.remove(&self.scope());
        self.depth -= 1;
    }

    pub fn scope(&self) -> Store {
        Store::Scope(self.depth)
    }

    pub fn stored(&self, store: Store, name: &str) -> Option<&String> {
        let entry = |store| self.variables.get(&store)?.get(name);
        match store {
            Store::Scope(depth) => (0..=depth).rev().map(Store::Scope).find_map(entry),
            _ => entry(store),
        }?
        .as_ref()
    }

    pub fn put(&mut self, store: Store, name: &str, value: Option<String>) {
        let value = value.map(|text| match text.len() > MAX_VALUE_BYTES {
            true => UNKNOWN.to_owned(),
            false => text,
        });
        let before = self.stored(store, name).cloned();
        self.changes.push((store, name.to_owned(), before));
        (self.variables.entry(store).or_default()).insert(name.to_owned(), value);
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.put(self.scope(), name, Some(value.into()));
    }

    /// As `PARENT_SCOPE` does, which leaves the current scope as it is.
    pub fn set_in_parent(&mut self, name: &str, value: Option<String>) {
        if let Some(parent) = self.depth.checked_sub(1) {
            self.put(self.scope(), name, self.stored(self.scope(), name).cloned());
            self.put(Store::Scope(parent), name, value);
        }
    }

    /// A variable's value; `None` if it is surely not set.
    pub fn get(&mut self, name: &str) -> Option<String> {
        if !self.read.contains(name) {
            self.read.insert(name.to_owned());
        }
        let stored = (self.stored(self.scope(), name)).or(self.stored(Store::Cache, name));
        (stored.cloned()).or_else(|| self.may_be_set_elsewhere(name).then(|| UNKNOWN.to_owned()))
    }

    pub fn environment(&self, name: &str) -> Option<String> {
        let is_always_set = ALWAYS_IN_ENVIRONMENT.contains(&name) || name.contains(UNKNOWN);
        (self.stored(Store::Environment, name).cloned())
            .or_else(|| is_always_set.then(|| UNKNOWN.to_owned()))
    }

    fn may_be_set_elsewhere(&self, name: &str) -> bool {
        let lower = name.to_lowercase();
        let is_of = |package: &String| {
            (lower.strip_prefix(package.as_str())).is_some_and(|rest| rest.starts_with('_'))
        };
        match name.starts_with("CMAKE_") {
            true => !EMPTY_AT_FIRST.iter().any(|end| name.ends_with(end)),
            false => {
                [UNKNOWN, "_VERSION"].iter().any(|part| name.contains(part))
                    || self.packages.iter().any(is_of)
            }
        }
    }

    /// A point in time for [`Self::take_back`].
    pub fn now(&self) -> usize {
        self.changes.len()
    }

    /// Takes back what has changed since `time`, and returns the variables that had changed.
    pub fn take_back(&mut self, time: usize) -> Vec<(Store, String)> {
        let mut first = HashMap::default();
        for (store, name, before) in self.changes.drain(time..) {
            if !matches!(store, Store::Scope(depth) if depth > self.depth) {
                first.entry((store, name)).or_insert(before);
            }
        }
        first.retain(|(store, name), before| self.stored(*store, name) != before.as_ref());
        for ((store, name), before) in &first {
            (self.variables.entry(*store).or_default()).insert(name.clone(), before.clone());
        }
        first.into_keys().collect()
    }

    /// Makes these variables unknown.
    pub fn doubt(&mut self, variables: Vec<(Store, String)>) {
        for (store, name) in variables {
            self.put(store, &name, Some(UNKNOWN.to_owned()));
        }
    }

    /// A command's arguments, with variables filled in and unquoted lists split.
    pub fn words(&mut self, command: &Statement) -> Vec<Word> {
        let mut words = Vec::new();
        for (written, quoting) in command.arguments.iter().zip(&command.quoting) {
            let text = match quoting {
                Quoting::Brackets => written.clone(),
                _ => self.expand(&mut written.as_str(), 0),
            };
            let word = |text: &str| Word {
                text: text.to_owned(),
                is_quoted: *quoting != Quoting::None,
            };
            match quoting {
                Quoting::None => words.extend(items(&text).map(word)),
                _ => words.push(word(&text)),
            }
        }
        words
    }

    /// Takes text up to its end, or inside a reference up to the closing brace.
    fn expand(&mut self, text: &mut &str, nesting: usize) -> String {
        let mut expanded = String::new();
        while let Some(at) = text.find(['$', '\\', '}']) {
            expanded.push_str(&text[..at]);
            let mut chars = text[at..].chars();
            let mark = chars.next();
            *text = chars.as_str();
            let opening = ["{", "ENV{", "CACHE{"].into_iter();
            let mut opening = opening.filter(|start| text.starts_with(start));
            match (mark, opening.next()) {
                (Some('}'), _) if nesting > 0 => return expanded,
                (Some('$'), Some(start)) if nesting < MAX_NESTING => {
                    *text = &text[start.len()..];
                    let name = self.expand(text, nesting + 1);
                    expanded.extend(match start {
                        "ENV{" => self.environment(&name),
                        _ => self.get(&name),
                    });
                }
                (Some('\\'), _) => {
                    expanded.extend(match chars.next() {
                        Some('n' | 't' | 'r') => Some(' '),
                        Some('\n') => None,
                        escaped => escaped,
                    });
                    *text = chars.as_str();
                }
                _ => expanded.extend(mark),
            }
        }
        expanded + std::mem::take(text)
    }
}

/// The items of a list, without empty ones.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(';').filter(|item| !item.is_empty())
}
