//! A command as CMake carries it out.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

/// Stands in a value for a part that only a real run can know.
pub const UNKNOWN: &str = "\u{fffd}";
/// The name of the source's top folder in every value.
pub const SOURCE: &str = "/<source>";
/// The name of the build folder in every value.
pub const BUILD: &str = "/<build>";

pub fn is_known(value: &str) -> bool {
    !value.contains(UNKNOWN)
}

/// The path from the source's top of `path`, which may be relative to `folder`. `None` if it lies
/// elsewhere or is not known.
pub fn in_source(folder: &str, path: &str) -> Option<String> {
    let (start, rest) = match path.strip_prefix(SOURCE) {
        _ if !is_known(path) => return None,
        Some(rest) => ("", rest),
        None if path.starts_with('/') => return None,
        None => (folder, path),
    };
    let mut parts = Vec::new();
    for part in start.split('/').chain(rest.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Some lines of a file of the source.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// From the source's top.
    pub file: Arc<str>,
    pub line: usize,
    pub last_line: usize,
}

impl Place {
    pub fn new(file: &str, line: usize) -> Self {
        Self {
            file: file.into(),
            line,
            last_line: line,
        }
    }

    pub fn whole(file: &str) -> Self {
        Self {
            last_line: usize::MAX,
            ..Self::new(file, 1)
        }
    }

    /// Whether `other` starts within these lines.
    pub fn holds(&self, other: &Self) -> bool {
        self.file == other.file && (self.line..=self.last_line).contains(&other.line)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

/// One command, with its variables filled in.
#[derive(Debug, Clone)]
pub struct Call {
    /// In lower case.
    pub name: String,
    /// With lists split into their items, and without empty ones.
    pub arguments: Vec<String>,
    pub place: Place,
    /// The folder that its relative paths start at, from the source's top.
    pub folder: Arc<str>,
    /// Whether CMake surely gets here.
    pub certain: bool,
    /// Whether the variables that it sets end with a function.
    pub is_local: bool,
}

impl Call {
    /// The arguments, in a form that can be matched against a pattern.
    pub fn words(&self) -> Vec<&str> {
        self.arguments.iter().map(String::as_str).collect()
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.arguments.iter().any(|word| word == keyword)
    }

    /// The argument after the first of these keywords.
    pub fn after(&self, keywords: &[&str]) -> Option<&str> {
        let mut pairs = self.arguments.iter().tuple_windows();
        pairs.find_map(|(word, value)| keywords.contains(&word.as_str()).then_some(value.as_str()))
    }

    /// The command lines that it runs, now or during the build.
    pub fn command_lines(&self) -> Vec<Vec<&str>> {
        let runs = ["execute_process", "add_custom_command", "add_custom_target"];
        if !runs.contains(&self.name.as_str()) {
            return Vec::new();
        }
        // A short word in capitals is more likely an argument than a keyword.
        let is_keyword =
            |word: &str| word.len() > 5 && word.chars().all(|c| c.is_ascii_uppercase() || c == '_');
        let words = self.words();
        let lines = words.split(|word| *word == "COMMAND").skip(1);
        lines
            .map(|line| {
                line.iter()
                    .copied()
                    .take_while(|word| !is_keyword(word))
                    .collect()
            })
            .collect()
    }

    /// The target that the call gives a soname, and what follows `.so.` in that.
    pub fn soname(&self) -> Option<(&str, &str)> {
        match (self.name.as_str(), &self.words()[..]) {
            ("rocm_set_soversion", [target, version, ..]) => {
                Some((*target, version.split('.').next()?))
            }
            ("set_target_properties", [target, ..]) | ("set_property", ["TARGET", target, ..]) => {
                Some((*target, self.after(&["SOVERSION"])?))
            }
            _ => None,
        }
    }
}
