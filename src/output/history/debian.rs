//! Carries `debian/changelog` on to its next form.

use bstr::ByteSlice;
use debversion::Version;
use jiff::fmt::rfc2822::DateTimeParser;
use jiff::{SignedDuration, ZonedDateTime};

use super::entry::{NewEntry, is_number, successor};
use super::error::HistoryError;
use crate::format::Recipe;

/// The first line of the newest entry: `NAME (VERSION) SUITE; urgency=medium`.
struct Heading<'a> {
    source: &'a str,
    version: Version,
    suite: &'a str,
    options: &'a str,
}

impl<'a> Heading<'a> {
    /// The heading, and what follows it.
    fn of(changelog: &'a [u8]) -> Result<(Self, &'a [u8]), HistoryError> {
        let (line, below) = changelog[comments(changelog).len()..]
            .split_once_str("\n")
            .unwrap_or((changelog, b""));
        let bad = || HistoryError::BadHeading(format!("{:.100}", line.trim_ascii().to_str_lossy()));
        Ok((Self::parse(line).ok_or_else(bad)?, below))
    }

    fn parse(line: &'a [u8]) -> Option<Self> {
        let (source, rest) = line.to_str().ok()?.split_once(" (")?;
        let (version, rest) = rest.split_once(')')?;
        let (suite, options) = rest.split_once(';')?;
        let is_name =
            (source.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
        is_name.then_some(Self {
            source,
            version: version.parse().ok()?,
            suite: suite.trim(),
            options: options.trim(),
        })
    }

    fn line(&self) -> String {
        format!(
            "{} ({}) {}; {}\n",
            self.source, self.version, self.suite, self.options
        )
    }
}

/// The comments and blank lines above the first entry.
fn comments(changelog: &[u8]) -> &[u8] {
    let lines = (changelog.lines_with_terminator())
        .take_while(|line| line.trim_ascii().is_empty() || line.starts_with(b"#"));
    &changelog[..lines.map(<[u8]>::len).sum()]
}

/// `old`, with the entry that the change calls for. That stays in the newest entry's suite, unless
/// rocsmith wrote that entry.
pub fn carry(
    rendered: &[u8],
    old: Option<&[u8]>,
    is_generated: bool,
    recipe: &Recipe,
    bump: Option<&NewEntry>,
) -> Result<Vec<u8>, HistoryError> {
    let (mut heading, _) = Heading::of(rendered)?;
    let Some(old) = old else {
        // With no history yet, the bump's entry is the first.
        return bump.map_or(Ok(rendered.to_vec()), |entry| {
            prepend(&heading, entry, recipe, b"")
        });
    };
    let (newest, below) = Heading::of(old)?;
    heading.version.epoch = heading.version.epoch.max(newest.version.epoch);
    if !is_generated {
        heading.suite = newest.suite;
        require_repack_suffix(&newest.version, &heading.version)?;
    }
    let old_upstream = upstream(&newest.version);
    let order = upstream(&heading.version).cmp(&old_upstream);

    // dpkg-source refuses a changelog that names another source package than debian/control does.
    let rename = || {
        NewEntry::automatic(
            format!("Rename the source package to {}", heading.source),
            recipe,
        )
    };
    let entry = NewEntry::next(order, &old_upstream.to_string(), recipe, bump)?
        .or_else(|| (heading.source != newest.source).then(rename));
    let Some(entry) = entry else {
        return Ok(old.to_vec());
    };
    let is_open = newest.suite == "UNRELEASED";
    let revision = newest.version.debian_revision.as_deref().unwrap_or("0");
    let no_number = || HistoryError::NoNumber(revision.to_owned());
    heading.version.debian_revision = match (order.is_eq(), is_open) {
        (true, true) => newest.version.debian_revision.clone(),
        (true, false) => Some(next_revision(revision).ok_or_else(no_number)?),
        (false, _) => first_revision(revision).or(heading.version.debian_revision),
    };
    if !is_open {
        return prepend(&heading, &entry, recipe, old);
    }
    heading.options = newest.options;
    Ok([
        comments(old),
        heading.line().as_bytes(),
        &extend(below, &entry, recipe)?,
    ]
    .concat())
}

fn upstream(version: &Version) -> Version {
    Version {
        debian_revision: None,
        ..version.clone()
    }
}

/// A version such as `7.2.1+dfsg` or `7.2.1~ds1`, without and from its suffix.
fn split_repack_suffix(version: &Version) -> (Version, &str) {
    let text = &version.upstream_version;
    let is_suffix = |at: &usize| {
        ["dfsg", "ds", "repack"]
            .iter()
            .any(|word| text[at + 1..].starts_with(word))
    };
    let start = text
        .match_indices(['+', '~', '.'])
        .map(|(at, _)| at)
        .find(is_suffix);
    let (base, suffix) = text.split_at(start.unwrap_or(text.len()));
    let base = Version {
        upstream_version: base.to_owned(),
        ..upstream(version)
    };
    (base, suffix)
}

/// Only the packager knows whether a source still has to be repacked.
fn require_repack_suffix(old: &Version, new: &Version) -> Result<(), HistoryError> {
    let ((old_base, suffix), (new_base, new_suffix)) =
        (split_repack_suffix(old), split_repack_suffix(new));
    let is_lost = new_suffix.is_empty() || upstream(new) < upstream(old);
    if suffix.is_empty() || new_base < old_base || !is_lost {
        return Ok(());
    }
    Err(HistoryError::LostRepackSuffix {
        old: old.upstream_version.clone(),
        new: new.upstream_version.clone(),
        suffix: suffix.to_owned(),
    })
}

/// A revision without the `+b1` of a binary rebuild.
fn of_source(revision: &str) -> &str {
    (revision.rsplit_once("+b"))
        .filter(|(source, rebuild)| source.ends_with(is_digit) && is_number(rebuild))
        .map_or(revision, |(source, _)| source)
}

/// After a binary rebuild (`1+b1`) or a non-maintainer upload (`1.1`) comes the maintainer's `2`.
/// A derivative or a backport counts on in its own series: `1ubuntu2`, `1~bpo13+2`.
fn next_revision(revision: &str) -> Option<String> {
    let revision = of_source(revision);
    if revision.split('.').all(is_number) {
        return Some(successor(revision.split('.').next()?)?.to_string());
    }
    let series = revision.trim_end_matches(is_digit);
    let number = match &revision[series.len()..] {
        "" => 1,
        digits => successor(digits)?,
    };
    Some(format!("{series}{number}"))
}

/// The first revision of a new version in a backport's or a derivative's series. It sorts below
/// Debian's own `1`: `1~bpo13+1`, `0ubuntu1`.
fn first_revision(revision: &str) -> Option<String> {
    let series = of_source(revision).trim_start_matches(|c| is_digit(c) || c == '.');
    let debian = if series.starts_with('~') { 1 } else { 0 };
    (!series.is_empty()).then(|| format!("{debian}{}1", series.trim_end_matches(is_digit)))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn prepend(
    heading: &Heading,
    entry: &NewEntry,
    recipe: &Recipe,
    old: &[u8],
) -> Result<Vec<u8>, HistoryError> {
    let gap = if old.is_empty() { "" } else { "\n" };
    let text = format!(
        "{}\n{}{gap}",
        heading.line(),
        items_and_trailer(entry, recipe, old)?
    );
    Ok([text.as_bytes(), old].concat())
}

/// Adds to the entry that is still open, as `dch` does. `below` is all that follows its heading.
fn extend(below: &[u8], entry: &NewEntry, recipe: &Recipe) -> Result<Vec<u8>, HistoryError> {
    let no_trailer = || HistoryError::Unsure(vec!["the newest entry has no ` -- ` line".into()]);
    let (items, rest) = below.split_once_str("\n --").ok_or_else(no_trailer)?;
    let (trailer, earlier) = rest.split_once_str("\n").unwrap_or((rest, b""));
    let name = |author: &[u8]| {
        let name = author
            .split_str("<")
            .next()
            .unwrap_or_default()
            .trim_ascii();
        format!("  [ {} ]", name.to_str_lossy())
    };
    let (signer, author) = (name(trailer), name(entry.author(recipe)?.as_bytes()));
    let last_section = items.lines().rfind(|line| line.starts_with(b"  [ "));
    // Items that another person wrote stay under that person's name.
    let (above, between) = match last_section {
        Some(section) if section != author.as_bytes() => (String::new(), format!("\n{author}\n")),
        None if signer != author && trailer.contains(&b'<') => {
            (format!("\n{signer}"), format!("\n{author}\n"))
        }
        _ => Default::default(),
    };
    let added = format!("\n{between}{}", items_and_trailer(entry, recipe, below)?);
    Ok([
        above.as_bytes(),
        items.trim_ascii_end(),
        added.as_bytes(),
        earlier,
    ]
    .concat())
}

fn items_and_trailer(
    entry: &NewEntry,
    recipe: &Recipe,
    old: &[u8],
) -> Result<String, HistoryError> {
    let items: String = entry
        .lines
        .iter()
        .map(|line| format!("  * {line}\n"))
        .collect();
    let date = entry.date_from(just_after_newest(old))?;
    let date = date.strftime("%a, %d %b %Y %H:%M:%S %z");
    Ok(format!("{items}\n -- {}  {date}\n", entry.author(recipe)?))
}

/// lintian wants each entry to be later than the one below it.
fn just_after_newest(changelog: &[u8]) -> Option<ZonedDateTime> {
    let trailer = changelog.lines().find(|line| line.starts_with(b" -- "))?;
    let (_, date) = trailer.rsplit_once_str(">")?;
    let newest = DateTimeParser::new()
        .relaxed_weekday(true)
        .parse_zoned_datetime(date.trim_ascii())
        .ok()?;
    newest.checked_add(SignedDuration::from_secs(1)).ok()
}
