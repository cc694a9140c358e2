//! Reads the version of a spec that is about to be replaced, and finds what would not survive that.
//!
//! rpm decides conditions and macros anew on each distro, so nothing here guesses at one.

use std::collections::HashMap;

use bstr::ByteSlice;
use itertools::Itertools;
use lazy_regex::{Captures, regex, regex_captures, regex_is_match};

use super::error::HistoryError;

/// A version is made of a few macros. More than this many are a loop.
const MAX_EXPANSIONS: usize = 100;

// What a line does, and what to do about it.
const INCLUDES: &str = "may set the version or the epoch; write those here, and delete it";
const IN_SUBPACKAGE: &str = "belongs to a subpackage, which would lose it; delete it";
const CONDITIONAL: &str = "depends on a condition; keep one such line, outside it";
const REPEATED: &str = "is the second of its kind; keep one";
const COMPUTED: &str = "needs macros that only rpm can work out; write the version itself there";

/// What one pass over a spec finds.
#[derive(Default)]
struct SpecReading {
    /// The value of each macro that is defined, unless it depends on a condition.
    macros: HashMap<String, Option<String>>,
    version: Option<String>,
    /// The main package's `Version:`, `Epoch:` and `Release:`: each name in lower case, and its line.
    tags: Vec<(String, String)>,
    /// Each line that cannot be carried over, and why.
    doubts: Vec<String>,
}

/// The versions of the `old` and the `rendered` spec, if the old one's history can move to the new one.
pub fn versions(old: &[u8], rendered: &[u8], planned: &str) -> Result<[String; 2], HistoryError> {
    let (old, new) = (SpecReading::of(old), SpecReading::of(rendered));
    // What a hook or a template also puts into the new spec is not lost.
    let mut doubts = old.doubts;
    doubts.retain(|doubt| !new.doubts.contains(doubt));
    for (tag, line) in old.tags.iter().filter(|(tag, _)| tag != "version") {
        for call in regex!(r"%\{?[?!]*(?:with(?:out)?[ _])?(\w+)").captures_iter(line) {
            let name = &call[1];
            let is_lost = old.macros.contains_key(name) && !new.macros.contains_key(name);
            if is_lost && name != "dist" && name != "autorelease" {
                doubts.push(format!(
                    "the {tag} uses %{{{name}}}, which the generated spec does not define; \
                     write its value into that line, or define it in a hook"
                ));
            }
        }
    }
    if old.tags.iter().all(|(tag, _)| tag != "version") {
        doubts.push("it has no `Version:` line".into());
    }
    if !doubts.is_empty() {
        return Err(HistoryError::Unsure(doubts.into_iter().unique().collect()));
    }
    Ok([old.version, new.version].map(|it| it.unwrap_or_else(|| planned.to_owned())))
}

impl SpecReading {
    fn of(spec: &[u8]) -> Self {
        let mut reading = Self::default();
        let (mut section, mut open_ifs, mut open_braces) = (String::new(), 0_usize, 0_usize);
        let mut is_continued = false;
        for line in spec.to_str_lossy().trim_start_matches('\u{feff}').lines() {
            let heading = regex_captures!(
                r"(?i)^%(package|description|prep|build|install|check|files|(?:auto)?changelog|pre|post)(?:\s|$)",
                line
            );
            let (heading, line) = (heading.map(|(_, name)| name.to_lowercase()), line.trim());
            let is_conditional = open_ifs > 0 || open_braces > 0 || is_continued;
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

    fn doubt(&mut self, line: &str, why: &str) {
        self.doubts.push(format!("`{line}` {why}"));
    }

    fn read_definitions(&mut self, line: &str, is_conditional: bool) {
        let is_comment = |found: &Captures| line.starts_with('#') && found[0].starts_with("%%");
        let pattern = regex!(r"%+\{?(global|define|undefine|bcond\w*)[\s:]+(\w+)");
        for definition in pattern.captures_iter(line).filter(|it| !is_comment(it)) {
            let is_plain = !is_conditional && regex_is_match!("^%(global|define)", line);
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
        if is_main && regex_is_match!(r"^%(include|\{load)", line) {
            self.doubt(line, INCLUDES);
        }
        let found = regex_captures!(
            r"(?i)^(%\{.*[\s:])?(version|epoch|release)\s*:\s*(.*)",
            line
        );
        let Some((_, condition, tag, value)) = found else {
            return;
        };
        let tag = tag.to_lowercase();
        if !is_main {
            return self.doubt(line, IN_SUBPACKAGE);
        } else if is_conditional || !condition.is_empty() {
            self.doubt(line, CONDITIONAL);
        } else if self.tags.iter().any(|(earlier, _)| *earlier == tag) {
            self.doubt(line, REPEATED);
        } else if tag == "version" {
            self.version = self.expand(value);
            if self.version.is_none() {
                self.doubt(line, COMPUTED);
            }
        }
        self.tags.push((tag, line.to_owned()));
    }

    /// `text` without macros, if it is one word and each of them has one known value.
    fn expand(&self, text: &str) -> Option<String> {
        let mut text = text.to_owned();
        for _ in 0..MAX_EXPANSIONS {
            let Some(call) = regex!(r"%\{(\w+)\}|%(\w+)").captures(&text) else {
                return regex_is_match!("^[a-zA-Z0-9._+~^]{1,200}$", &text).then_some(text);
            };
            let (whole, [name]) = call.extract();
            text = text.replacen(whole, self.macros.get(name)?.as_ref()?, 1);
        }
        None
    }
}
