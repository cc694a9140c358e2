//! Carries `debian/changelog` on to its next form.

use bstr::ByteSlice;
use debversion::Version;
use jiff::fmt::rfc2822::DateTimeParser;
use jiff::{SignedDuration, ZonedDateTime};

use super::{Entry, is_number, successor};
use crate::format::Recipe;
use crate::output::HistoryError;

/// The first line of the newest entry: `NAME (VERSION) SUITE; urgency=medium`.
struct Heading<'a> {
    source: &'a str,
    version: Version,
    /// The suite and all that follows it.
    rest: &'a str,
}

impl<'a> Heading<'a> {
    fn of(changelog: &'a [u8]) -> Result<Self, HistoryError> {
        let line = changelog
            .lines()
            .find(|line| !line.trim_ascii().is_empty() && !line.starts_with(b"#"));
        let line = line.unwrap_or_default();
        Self::parse(line)
            .ok_or_else(|| HistoryError::BadHeading(format!("{:.100}", line.to_str_lossy())))
    }

    fn parse(line: &'a [u8]) -> Option<Self> {
        let (source, rest) = line.to_str().ok()?.split_once(" (")?;
        let (version, rest) = rest.split_once(')')?;
        let is_name = source
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
        (is_name && rest.contains(';')).then_some(Self {
            source,
            version: version.parse().ok()?,
            rest: rest.trim(),
        })
    }
}

/// `old`, under the entry that the change calls for. Its source name and suite are the rendered ones.
pub fn carry(
    rendered: &[u8],
    old: Option<&[u8]>,
    recipe: &Recipe,
    bump: Option<&Entry>,
) -> Result<Vec<u8>, HistoryError> {
    let mut heading = Heading::of(rendered)?;
    let Some(old) = old else {
        // With no history yet, the bump's entry is the first.
        return bump.map_or(Ok(rendered.to_vec()), |entry| {
            prepend(&heading, entry, recipe, b"")
        });
    };
    let newest = Heading::of(old)?;
    heading.version.epoch = heading.version.epoch.max(newest.version.epoch);
    let upstream = |version: &Version| Version {
        debian_revision: None,
        ..version.clone()
    };
    let old_upstream = upstream(&newest.version);
    let order = upstream(&heading.version).cmp(&old_upstream);

    // dpkg-source refuses a changelog that names another source package than debian/control does.
    let rename = || {
        Entry::automatic(
            format!("Rename the source package to {}", heading.source),
            recipe,
        )
    };
    let entry = Entry::next(order, &old_upstream.to_string(), recipe, bump)?
        .or_else(|| (heading.source != newest.source).then(rename));
    let Some(entry) = entry else {
        return Ok(old.to_vec());
    };
    if order.is_eq() {
        let revision = newest.version.debian_revision.unwrap_or_else(|| "0".into());
        heading.version.debian_revision =
            Some(next_revision(&revision).ok_or(HistoryError::NoNumber(revision))?);
    }
    prepend(&heading, &entry, recipe, old)
}

/// After a binary rebuild (`1+b1`) or a non-maintainer upload (`1.1`) comes the maintainer's `2`.
/// A derivative or a backport counts on in its own series: `1ubuntu2`, `1~bpo13+2`.
fn next_revision(revision: &str) -> Option<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let revision = (revision.rsplit_once("+b"))
        .filter(|(source, rebuild)| source.ends_with(is_digit) && is_number(rebuild))
        .map_or(revision, |(source, _)| source);
    if revision.split('.').all(is_number) {
        return Some(successor(revision.split('.').next()?)?.to_string());
    }
    let series = revision.trim_end_matches(is_digit);
    let number = if series == revision {
        1
    } else {
        successor(&revision[series.len()..])?
    };
    Some(format!("{series}{number}"))
}

fn prepend(
    heading: &Heading,
    entry: &Entry,
    recipe: &Recipe,
    old: &[u8],
) -> Result<Vec<u8>, HistoryError> {
    let Heading {
        source,
        version,
        rest,
    } = heading;
    let date = entry
        .date_from(just_after_newest(old))?
        .strftime("%a, %d %b %Y %H:%M:%S %z");
    let items: String = entry
        .lines
        .iter()
        .map(|line| format!("  * {line}\n"))
        .collect();
    let gap = if old.is_empty() { "" } else { "\n" };
    let text = format!(
        "{source} ({version}) {rest}\n\n{items}\n -- {}  {date}\n{gap}",
        recipe.maintainer
    );
    Ok([text.as_bytes(), old].concat())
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
