//! One regular expression of the signature files.

use std::sync::OnceLock;

use indexmap::IndexMap;
use itertools::Itertools;
use regex::bytes::{Regex, RegexBuilder};

use super::line;

/// What it means that a pattern matches. Numbers are indices of signatures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Ignored,
    Error,
    Heading,
    Aftermath,
    Remark,
    Success,
    Match(usize),
    Near(usize),
    Unless(usize),
}

pub struct Pattern {
    pub meaning: Meaning,
    source: String,
    /// Compiled on first use, since a log needs few of them.
    regex: OnceLock<Regex>,
}

impl Pattern {
    pub fn new(meaning: Meaning, written: &str, terms: &IndexMap<String, String>) -> Self {
        let mut whole = written.to_owned();
        for (name, term) in terms {
            if whole.contains(name) {
                whole = whole.replace(name, &format!("(?:{term})"));
            }
        }
        // Markdown eats underscores, turns them into asterisks or escapes them.
        let source = whole
            .split('_')
            .enumerate()
            .filter(|(index, part)| *index == 0 || !part.is_empty())
            .map(|(_, part)| part)
            .chain(whole.ends_with('_').then_some(""))
            .join(r"[_*\\]*");
        Self {
            meaning,
            source,
            regex: OnceLock::new(),
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| {
            let regex = RegexBuilder::new(&self.source).unicode(false).build();
            regex.expect("the tests compile every pattern")
        })
    }

    pub fn is_match(&self, normalised: &[u8]) -> bool {
        self.regex().is_match(normalised)
    }

    /// What the group `it` holds: the flag, target or version that the line is about.
    pub fn subject(&self, raw: &[u8]) -> Option<String> {
        if !self.source.contains("(?<it>") {
            return None;
        }
        let normal = line::normalise(raw);
        Some(line::display(
            self.regex().captures(&normal)?.name("it")?.as_bytes(),
        ))
    }
}
