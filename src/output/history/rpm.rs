//! Carries a spec's `Epoch:`, `Release:` and `%changelog` on to its next form.

use std::cmp::Ordering;

use bstr::ByteSlice;
use itertools::Itertools;
use jiff::civil::Date;
use rpm_version::Evr;

use super::spec::{Spec, Tag, terminated};
use super::{Entry, is_number, successor};
use crate::format::Recipe;
use crate::output::HistoryError;

/// The rendered spec with the history of `old`, and with the entry that the change calls for.
pub fn carry(
    rendered: &[u8],
    old: Option<&[u8]>,
    recipe: &Recipe,
    bump: Option<&Entry>,
) -> Result<Vec<u8>, HistoryError> {
    let new = Spec::split(rendered);
    let first_release = new.line(Tag::Release)?.ok_or(HistoryError::NoReleaseTag)?;
    let new_epoch = new.line(Tag::Epoch)?.unwrap_or_default();
    let Some(old) = old.map(Spec::split) else {
        // With no history yet, the bump's entry is the first.
        let entry = bump.filter(|_| !new.has_autochangelog());
        let entries = if entry.is_some() { b"" } else { new.entries() };
        let changelog = changelog(
            new.heading(),
            entries,
            entry,
            recipe,
            new_epoch,
            first_release,
        )?;
        return Ok([new.with_tags(new_epoch, first_release), changelog].concat());
    };

    let old_release = old.line(Tag::Release)?;
    let old_epoch = old.line(Tag::Epoch)?.unwrap_or_default();
    require_macros(
        &old,
        &new,
        &[old_epoch, old_release.unwrap_or_default()].concat(),
    )?;
    let epoch_rises = epoch_number(new_epoch) > epoch_number(old_epoch);
    let epoch = if epoch_rises { new_epoch } else { old_epoch };

    // A version that cannot be read counts as the same: restarting the release could make it fall.
    let old_version = old
        .literal_version()
        .or_else(|| newest_version(old.entries()))
        .unwrap_or(&recipe.version);
    let order = if epoch_rises {
        Ordering::Greater
    } else {
        let version = new.literal_version().unwrap_or(&recipe.version);
        Evr::new("", version, "").cmp(&Evr::new("", old_version, ""))
    };
    let entry = Entry::next(order, old_version, recipe, bump)?;
    let mut release = old_release.unwrap_or(first_release).to_vec();
    if entry.is_some() {
        release = next_release_line(&release, order.is_gt())?;
    }

    // Where the body is the same, the packager's lines also keep their places.
    let frame = if old_release.is_some() && old.body() == new.body() {
        &old
    } else {
        &new
    };
    let log = if old.heading().is_empty() && old.entries().is_empty() && entry.is_none() {
        &new
    } else {
        &old
    };
    let entry = entry.as_ref().filter(|_| !log.has_autochangelog());
    let changelog = changelog(log.heading(), log.entries(), entry, recipe, epoch, &release)?;
    Ok([terminated(&frame.with_tags(epoch, &release)), changelog].concat())
}

/// Refuses tags that would lose their meaning together with the old body.
fn require_macros(old: &Spec, new: &Spec, lines: &[u8]) -> Result<(), HistoryError> {
    let used = (lines.split_str("%").skip(1))
        .filter_map(|call| {
            call.fields_with(|c| !c.is_ascii_alphanumeric() && c != '_')
                .next()
        })
        .filter(|name| !matches!(*name, b"dist" | b"autorelease"));
    let mut lost = used.filter(|name| old.macros().contains(name) && !new.macros().contains(name));
    lost.next().map_or(Ok(()), |name| {
        Err(HistoryError::LostMacro(name.to_str_lossy().into()))
    })
}

fn epoch_number(line: &[u8]) -> Option<u32> {
    Tag::Epoch.value(line)?.to_str().ok()?.parse().ok()
}

fn release_value(line: &[u8]) -> String {
    Tag::Release
        .value(line)
        .unwrap_or_default()
        .to_str_lossy()
        .into()
}

fn next_release_line(line: &[u8], restart: bool) -> Result<Vec<u8>, HistoryError> {
    let value = release_value(line);
    if value.contains("autorelease") {
        return Ok(line.to_vec());
    }
    let next =
        next_release(&value, restart).ok_or_else(|| HistoryError::NoNumber(value.clone()))?;
    Ok(line.replacen(&value, next, 1))
}

/// Raises or restarts the leading number. A rebuild's `.1` goes, and the macros stay.
fn next_release(release: &str, restart: bool) -> Option<String> {
    let (prerelease, counted) = match release.strip_prefix("0.") {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_digit()) => ("0.", rest),
        _ => ("", release),
    };
    let rest = counted.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = successor(&counted[..counted.len() - rest.len()])?;
    let (label, macros) = rest.split_at(rest.find('%').unwrap_or(rest.len()));
    let macros = macros
        .rsplit_once('.')
        .filter(|(_, minor)| is_number(minor))
        .map_or(macros, |(start, _)| start);
    if restart {
        // A label such as `.rc1` or `.20260504git` describes the old version.
        return Some(format!("1{macros}"));
    }
    let label = if label.strip_prefix('.').is_some_and(is_number) {
        ""
    } else {
        label
    };
    Some(format!("{prerelease}{number}{label}{macros}"))
}

/// The changelog, with `entry` on top if there is one.
fn changelog(
    heading: &[u8],
    entries: &[u8],
    entry: Option<&Entry>,
    recipe: &Recipe,
    epoch: &[u8],
    release: &[u8],
) -> Result<Vec<u8>, HistoryError> {
    let Some(entry) = entry else {
        return Ok([heading, entries].concat());
    };
    let day = entry
        .date_from(earliest_day(entries).and_then(|day| entry.start_of(day)))?
        .strftime("%a %b %d %Y");
    let epoch = epoch_number(epoch)
        .map(|epoch| format!("{epoch}:"))
        .unwrap_or_default();
    let release = without_macros(&release_value(release));
    let dash = if release.starts_with(|c: char| c.is_ascii_digit()) {
        format!("-{release}")
    } else {
        String::new()
    };
    let title = as_text(&format!(
        "{} - {epoch}{}{dash}",
        recipe.maintainer, recipe.version
    ));
    // With its own dash, no line can pass for an entry, a comment or a section.
    let items: String = entry
        .lines
        .iter()
        .map(|line| format!("- {}\n", as_text(line)))
        .collect();
    let gap = if entries.is_empty() { "" } else { "\n" };
    let heading = terminated(if heading.is_empty() {
        b"%changelog"
    } else {
        heading
    });
    Ok([
        &heading,
        format!("* {day} {title}\n{items}{gap}").as_bytes(),
        entries,
    ]
    .concat())
}

/// Keeps rpm from expanding anything in a line. When rpm looks for unclosed macros it skips the
/// character after a backslash, so `%{nil}` keeps a backslash away from a `%%` or the line's end.
fn as_text(line: &str) -> String {
    let text = line.replace('%', "%%").replace("\\%", "\\%{nil}%");
    if text.ends_with('\\') {
        text + "%{nil}"
    } else {
        text
    }
}

/// A release as changelogs spell it: `3%{?dist}.1` is `3.1`.
fn without_macros(release: &str) -> String {
    let (mut text, mut depth, mut in_name) = (String::new(), 0_usize, false);
    for c in release.chars() {
        match c {
            '%' => in_name = true,
            '{' => depth += 1,
            '}' => (depth, in_name) = (depth.saturating_sub(1), false),
            _ if depth > 0
                || (in_name && (c.is_ascii_alphanumeric() || matches!(c, '_' | '?'))) => {}
            _ => {
                in_name = false;
                text.push(c);
            }
        }
    }
    text
}

fn newest_title(entries: &[u8]) -> Option<Vec<&[u8]>> {
    let title = entries.lines().find_map(|line| line.strip_prefix(b"*"))?;
    Some(title.fields_with(char::is_whitespace).collect())
}

fn newest_version(entries: &[u8]) -> Option<&str> {
    let title = newest_title(entries)?;
    let last = title.last()?.to_str().ok()?.trim_start_matches('-');
    let is_version = last.starts_with(|c: char| c.is_ascii_digit()) && !last.contains('%');
    is_version.then(|| Evr::parse_values(last).1)
}

/// The first day that rpm accepts above the newest entry.
fn earliest_day(entries: &[u8]) -> Option<Date> {
    let title = newest_title(entries)?;
    let parse = |year: usize| {
        Date::strptime(
            "%b %d %Y",
            bstr::join(" ", [title.get(1)?, title.get(2)?, title.get(year)?]),
        )
        .ok()
    };
    // rpm takes a bare day for its noon, and `Mon May 04 15:00:00 UTC 2026` may be past that.
    parse(3).or_else(|| parse(5)?.tomorrow().ok())
}
