//! Reads the version of a spec that is about to be replaced, and finds what would not survive that.
//!
//! rpm decides conditions and macros anew on each distro, so nothing here guesses at one.

use std::collections::HashMap;
use std::sync::LazyLock;

use bstr::ByteSlice;
use itertools::Itertools;
use regex::{Captures, Regex};

use super::error::HistoryError;

/// A version is made of a few macros. More than this many are a loop.
const MAX_EXPANSIONS: usize = 100;
const MAX_VERSION_BYTES: usize = 200;

fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?i){pattern}")).expect("the patterns are valid")
}

static TAG: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(%\{.*[\s:])?(version|epoch|release)\s*:\s*(.*)"));
static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| regex(r"%+\{?(global|define|undefine|bcond\w*)[\s:]+(\w+)"));
static PLAIN_CALL: LazyLock<Regex> = LazyLock::new(|| regex(r"%\{(\w+)\}|%(\w+)"));
static ANY_CALL: LazyLock<Regex> = LazyLock::new(|| regex(r"%\{?[?!]*(?:with(?:out)?[ _])?(\w+)"));
static SECTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^%(package|description|prep|build|install|check|files|changelog|autochangelog|pre|post)(\s|$)",
    )
});

/// What one pass over a spec finds.
#[derive(Default)]
struct SpecReading {
    /// The value of each macro that is defined, unless it depends on a condition.
    macros: HashMap<String, Option<String>>,
    version: Option<String>,
    /// The main package's `Version:`, `Epoch:` and `Release:`: each name in lower case, and its line.
    tags: Vec<(String, String)>,
    /// Each line that cannot be carried over, and why.
    doubts: Vec<(String, &'static str)>,
}

/// The versions of the `old` and the `rendered` spec, if the old one's history can move to the new one.
pub fn versions(old: &[u8], rendered: &[u8], planned: &str) -> Result<[String; 2], HistoryError> {
    let (old, new) = (SpecReading::of(old), SpecReading::of(rendered));
    // What a hook or a template also puts into the new spec is not lost.
    let doubts = old
        .doubts
        .iter()
        .filter(|doubt| !new.doubts.contains(doubt));
    let mut doubts = doubts
        .map(|(line, why)| format!("`{line}` {why}"))
        .collect_vec();
    for (tag, line) in old.tags.iter().filter(|(tag, _)| tag != "version") {
        let used = ANY_CALL.captures_iter(line).map(|call| call[1].to_owned());
        let lost =
            used.filter(|name| old.macros.contains_key(name) && !new.macros.contains_key(name));
        for name in lost
            .filter(|name| name != "dist" && name != "autorelease")
            .unique()
        {
            doubts.push(format!(
                "the {tag} uses %{{{name}}}, which the generated spec does not define; \
                 write its value into that line, or define it in a hook"
            ));
        }
    }
    let version = new.version.unwrap_or_else(|| planned.to_owned());
    match (old.version, doubts.is_empty()) {
        (Some(old_version), true) => Ok([old_version, version]),
        (None, true) if old.tags.iter().any(|(tag, _)| tag == "version") => {
            Ok([version.clone(), version])
        }
        (None, true) => Err(HistoryError::Unsure(vec![
            "it has no `Version:` line".into(),
        ])),
        (_, false) => Err(HistoryError::Unsure(doubts)),
    }
}

impl SpecReading {
    fn of(spec: &[u8]) -> Self {
        let mut reading = Self::default();
        let (mut section, mut open_ifs, mut open_braces) = (String::new(), 0_usize, 0_usize);
        let mut is_continued = false;
        for line in spec.to_str_lossy().trim_start_matches('\u{feff}').lines() {
            let (heading, line) = (SECTION.captures(line), line.trim());
            let is_conditional = open_ifs > 0 || open_braces > 0 || is_continued;
            let heading = heading.map(|heading| heading[1].to_lowercase());
            let starts_changelog = heading.as_ref().is_some_and(|it| it.ends_with("changelog"));
            if section.ends_with("changelog") {
                if line.starts_with("%if") || heading.is_some_and(|it| it != "autochangelog") {
                    reading.doubt(line, "follows `%changelog`; leave only entries there");
                }
                continue;
            } else if starts_changelog && open_ifs > 0 {
                reading.doubt(line, "is inside `%if`; keep one changelog, outside it");
            }
            section = heading.unwrap_or(section);
            reading.read_definitions(line, is_conditional);
            if section.is_empty() || section == "package" {
                reading.read_tag(line, is_conditional, section.is_empty());
            }
            open_ifs += usize::from(line.starts_with("%if"));
            open_ifs = open_ifs.saturating_sub(usize::from(line.starts_with("%endif")));
            if !line.starts_with('#') {
                open_braces = (open_braces + line.matches('{').count())
                    .saturating_sub(line.matches('}').count());
            }
            is_continued = line.ends_with('\\');
        }
        reading
    }

    fn doubt(&mut self, line: &str, why: &'static str) {
        self.doubts.push((line.to_owned(), why));
    }

    fn read_definitions(&mut self, line: &str, is_conditional: bool) {
        let is_comment = |found: &Captures| line.starts_with('#') && found[0].starts_with("%%");
        for definition in DEFINITION.captures_iter(line).filter(|it| !is_comment(it)) {
            let is_plain =
                !is_conditional && ["%global", "%define"].iter().any(|it| line.starts_with(it));
            let value = line.strip_prefix(&definition[0]).filter(|_| is_plain);
            // `%global` takes the values that other macros have at this point.
            let value = value.map(str::trim).and_then(|value| match &definition[1] {
                "global" => self.expand(value),
                _ => Some(value.to_owned()),
            });
            self.macros.insert(definition[2].to_owned(), value);
        }
    }

    fn read_tag(&mut self, line: &str, is_conditional: bool, is_main: bool) {
        if is_main && (line.starts_with("%include") || line.starts_with("%{load")) {
            self.doubt(
                line,
                "may set the version or the epoch; write those here, and delete it",
            );
        }
        let Some(found) = TAG.captures(line) else {
            return;
        };
        let tag = found[2].to_lowercase();
        if !is_main {
            return self.doubt(
                line,
                "belongs to a subpackage, which would lose it; delete it",
            );
        } else if is_conditional || found.get(1).is_some() {
            self.doubt(
                line,
                "depends on a condition; keep one such line, outside it",
            );
        } else if self.tags.iter().any(|(earlier, _)| *earlier == tag) {
            self.doubt(line, "is the second of its kind; keep one");
        } else if tag == "version" {
            self.version = self.expand(&found[3]);
            if self.version.is_none() {
                self.doubt(
                    line,
                    "needs macros that only rpm can work out; write the version itself there",
                );
            }
        }
        self.tags.push((tag, line.to_owned()));
    }

    /// `text` without macros, if it is one word and each of them has one known value.
    fn expand(&self, text: &str) -> Option<String> {
        let mut text = text.to_owned();
        for _ in 0..MAX_EXPANSIONS {
            let Some(call) = PLAIN_CALL.captures(&text) else {
                let is_word = text
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "._+~^".contains(c));
                return (is_word && (1..=MAX_VERSION_BYTES).contains(&text.len())).then_some(text);
            };
            let (whole, [name]) = call.extract();
            text = text.replacen(whole, self.macros.get(name)?.as_ref()?, 1);
        }
        None
    }
}
