//! Splits a spec into the generated body and the packager's history, and joins the two again.

use std::ops::Range;

use bstr::ByteSlice;

use crate::output::HistoryError;

/// Where a spec's history is. Tags count only in the main package's preamble.
pub struct Spec<'a> {
    text: &'a [u8],
    /// The `Epoch:` and `Release:` lines, in order.
    tags: Vec<(Tag, Range<usize>)>,
    version: Option<&'a [u8]>,
    changelog: usize,
    /// Past the `%changelog` line.
    entries: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Tag {
    Epoch,
    Release,
}

impl<'a> Spec<'a> {
    pub fn split(text: &'a [u8]) -> Self {
        let mut spec = Self {
            text,
            tags: Vec::new(),
            version: None,
            changelog: text.len(),
            entries: text.len(),
        };
        let (mut end, mut in_preamble) = (0, true);
        for line in text.lines_with_terminator() {
            let range = end..end + line.len();
            end = range.end;
            if starts_with_word(line, "%changelog") {
                (spec.changelog, spec.entries) = (range.start, range.end);
                break;
            } else if is_autochangelog(line) {
                (spec.changelog, spec.entries) = (range.start, range.start);
                break;
            } else if !in_preamble {
                continue;
            } else if starts_with_word(line, "%description") || starts_with_word(line, "%package") {
                in_preamble = false;
            } else if let Some(version) = tag_value(line, "Version") {
                spec.version = spec.version.map_or(Some(version), |_| Some(b""));
            } else if let Some(tag) = [Tag::Epoch, Tag::Release]
                .into_iter()
                .find(|tag| tag.value(line).is_some())
            {
                spec.tags.push((tag, range));
            }
        }
        spec
    }

    /// Everything but the history.
    pub fn body(&self) -> Vec<u8> {
        self.replace_tags(|_| Vec::new())
    }

    /// The tags' lines and the changelog.
    pub fn history(&self) -> Vec<u8> {
        let lines = self.tags.iter().map(|(_, range)| &self.text[range.clone()]);
        bstr::concat(lines.chain([&self.text[self.changelog..]]))
    }

    /// The value of `Version:`, if there is just one and it needs no macro.
    pub fn literal_version(&self) -> Option<&'a str> {
        self.version?
            .to_str()
            .ok()
            .filter(|version| !version.is_empty() && !version.contains('%'))
    }

    /// A tag's whole line.
    pub fn line(&self, wanted: Tag) -> Result<Option<&'a [u8]>, HistoryError> {
        let mut lines = self
            .tags
            .iter()
            .filter(|(tag, _)| *tag == wanted)
            .map(|(_, range)| &self.text[range.clone()]);
        match (lines.next(), lines.next()) {
            (line, None) => Ok(line),
            _ => Err(HistoryError::SeveralTags(wanted.into())),
        }
    }

    /// The `%changelog` line, or nothing.
    pub fn heading(&self) -> &'a [u8] {
        &self.text[self.changelog..self.entries]
    }

    /// All that follows the `%changelog` line.
    pub fn entries(&self) -> &'a [u8] {
        &self.text[self.entries..]
    }

    pub fn has_autochangelog(&self) -> bool {
        self.entries().lines().any(is_autochangelog)
    }

    /// The names of the macros that the body defines.
    pub fn macros(&self) -> impl Iterator<Item = &'a [u8]> {
        self.text[..self.changelog].lines().filter_map(|line| {
            let mut words = line.fields_with(|c| c.is_whitespace() || matches!(c, ':' | '('));
            words
                .find(|word| matches!(*word, b"%global" | b"%define"))
                .and(words.next())
        })
    }

    /// The body with these lines in it. An epoch that has no place yet goes before the release.
    pub fn with_tags(&self, epoch: &[u8], release: &[u8]) -> Vec<u8> {
        let has_epoch = self.tags.iter().any(|(tag, _)| *tag == Tag::Epoch);
        self.replace_tags(|tag| match tag {
            Tag::Epoch => terminated(epoch),
            Tag::Release if has_epoch => terminated(release),
            Tag::Release => [terminated(epoch), terminated(release)].concat(),
        })
    }

    fn replace_tags(&self, replacement: impl Fn(Tag) -> Vec<u8>) -> Vec<u8> {
        let (mut text, mut start) = (Vec::with_capacity(self.text.len()), 0);
        for (tag, range) in &self.tags {
            text.extend_from_slice(&self.text[start..range.start]);
            text.extend(replacement(*tag));
            start = range.end;
        }
        text.extend_from_slice(&self.text[start..self.changelog]);
        text
    }
}

impl Tag {
    /// The value, if the line sets this tag.
    pub fn value(self, line: &[u8]) -> Option<&[u8]> {
        tag_value(line, self.into())
    }
}

/// A line with its line end, or nothing.
pub fn terminated(line: &[u8]) -> Vec<u8> {
    let end: &[u8] = if line.is_empty() || line.ends_with(b"\n") {
        b""
    } else {
        b"\n"
    };
    [line, end].concat()
}

/// rpm reads tags and section names in any case.
fn after<'a>(line: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (start, rest) = line.trim_ascii_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
}

fn tag_value<'a>(line: &'a [u8], tag: &str) -> Option<&'a [u8]> {
    Some(
        after(line, tag)?
            .trim_ascii_start()
            .strip_prefix(b":")?
            .trim_ascii(),
    )
}

fn starts_with_word(line: &[u8], word: &str) -> bool {
    after(line, word).is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
}

fn is_autochangelog(line: &[u8]) -> bool {
    matches!(
        line.trim_ascii(),
        b"%autochangelog" | b"%{autochangelog}" | b"%{?autochangelog}"
    )
}
