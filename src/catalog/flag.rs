//! A compiler flag is one or more words: `-O2`, `--config FILE`, `-mllvm X`. It is held as one
//! string, with a space between its words.

use std::ops::Deref;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::error::{Result, ensure};
use super::list::Words;
use super::syntax::Syntax;

/// The options whose value is the next word, and what joins the two into one word, if anything does.
const WITH_A_VALUE: [(&str, Option<&str>); 17] = [
    ("-mllvm", Some("=")),
    ("--param", Some("=")),
    ("-include", Some("")),
    ("-imacros", Some("")),
    ("-isystem", Some("")),
    ("-idirafter", Some("")),
    ("-iquote", Some("")),
    ("-D", Some("")),
    ("-U", Some("")),
    ("-I", Some("")),
    ("-L", Some("")),
    ("--config", None),
    ("--sysroot", None),
    ("-target", None),
    ("-x", None),
    ("-u", None),
    ("-z", None),
];

/// Whether the next word belongs to `word`. Each `-X` option hands that word on to some tool.
pub fn takes_a_value(word: &str) -> bool {
    let hands_on = word.starts_with("-X") && !word.contains(['=', '*', ' ']);
    hands_on || WITH_A_VALUE.iter().any(|(option, _)| *option == word)
}

/// Puts the words of a command line together as flags.
pub fn group_flags<'a>(words: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let flags = words.into_iter().map(str::to_owned);
    flags.coalesce(|flag, word| match takes_a_value(&flag) {
        true => Ok(flag + " " + &word),
        false => Err((flag, word)),
    })
}

/// The flag in one word, which is all that `-Xarch_host` takes; `None` if it has no such spelling.
pub fn as_one_word(flag: &str) -> Option<String> {
    let Some((option, value)) = flag.split_once(' ') else {
        return Some(flag.to_owned());
    };
    let (_, joint) = WITH_A_VALUE.iter().find(|(known, _)| *known == option)?;
    Some([option, (*joint)?, value].concat())
}

/// Whether `flag` is `pattern`, or starts with it where it ends in `*`.
pub fn flag_matches(pattern: &str, flag: &str) -> bool {
    match pattern.as_bytes() {
        [start @ .., b'*'] => flag.as_bytes().starts_with(start),
        _ => flag == pattern,
    }
}

/// Whole flags, or their starts followed by `*`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(from = "Words")]
#[schemars(inline, with = "Words")]
pub struct Flags(pub Vec<String>);

impl From<Words> for Flags {
    fn from(items: Words) -> Self {
        Self(group_flags(items.iter().flat_map(|item| item.split_whitespace())).collect())
    }
}

impl Deref for Flags {
    type Target = [String];
    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl Flags {
    /// Refuses what cannot be matched against flags.
    pub fn check_patterns(&self) -> Result<()> {
        for pattern in self.iter() {
            let start = pattern.strip_suffix('*').unwrap_or(pattern);
            for word in start.split_whitespace() {
                Syntax::FLAG.check(word)?;
            }
            ensure!(
                pattern.starts_with('-') && !["-Wl", "-Wp", "-Wa"].contains(&&**pattern),
                "`{pattern}` is no flag",
                "a flag starts with `-`; inside [ ] or {{ }}, quote one that has commas"
            );
            ensure!(!takes_a_value(pattern), "`{pattern}` lacks its value");
        }
        Ok(())
    }

    /// Refuses what cannot be put on a command line.
    pub fn check_additions(&self) -> Result<()> {
        self.check_patterns()?;
        for flag in self.iter() {
            ensure!(!flag.ends_with('*'), "`{flag}` is a pattern, and no flag");
            let is_bare = !flag.starts_with("-Xarch_");
            ensure!(is_bare, "give the flag a scope in place of `{flag}`");
        }
        Ok(())
    }
}
