//! A new changelog entry, in no format yet: whether there is one, its text, author and date.

use std::cmp::Ordering;

use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use lazy_regex::regex;

use super::error::HistoryError;
use crate::format::Recipe;
use crate::plan::DEFAULT_MAINTAINER;

/// A changelog entry that the packager asks for.
#[derive(Debug, Clone)]
pub struct Bump {
    /// Plain text. Each of its lines becomes one item.
    pub message: String,
    /// `YYYY-MM-DD` or RFC 3339. Without it the entry is dated now, the only use of the clock.
    pub date: Option<String>,
    /// `Name <address>`, for a project that names no maintainer.
    pub author: Option<String>,
}

/// The author that `dch` would take from the environment, if that gives both a name and an address.
pub fn author_from_environment() -> Option<String> {
    let variable = |name| std::env::var(name).ok().filter(|it| !it.trim().is_empty());
    let mailboxes = ["DEBEMAIL", "EMAIL"].map(variable);
    let mailboxes = || mailboxes.iter().flatten().map(|it| it.trim());
    let name = variable("DEBFULLNAME")
        .or_else(|| mailboxes().find_map(|it| Some(it.rsplit_once(" <")?.0.to_owned())))
        .or_else(|| variable("NAME"))?;
    let address = mailboxes()
        .next()?
        .rsplit('<')
        .next()?
        .trim_end_matches('>');
    let author = format!("{} <{address}>", name.trim());
    let form = regex!(r"^[^<>\p{Cc}]+ <[^<> \p{Cc}]+@[^<> \p{Cc}]+>$");
    form.is_match(&author).then_some(author)
}

/// The years that rpm accepts.
const YEARS: std::ops::Range<i16> = 1990..3000;

#[derive(Clone)]
pub struct NewEntry {
    pub lines: Vec<String>,
    fallback_author: Option<String>,
    date: ZonedDateTime,
    /// The packager named the date, so it must not quietly become another day.
    date_is_given: bool,
}

impl NewEntry {
    pub fn from_bump(bump: &Bump) -> Result<Self, HistoryError> {
        let lines = bump
            .message
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let lines: Vec<_> = lines.map(String::from).collect();
        if lines.is_empty() || lines.concat().chars().any(|c| c.is_control() && c != '\t') {
            return Err(HistoryError::BadMessage);
        }
        let date = match &bump.date {
            Some(text) => parse_date(text).ok_or_else(|| HistoryError::BadDate(text.clone()))?,
            None => Timestamp::now().to_zoned_datetime(TimeZone::UTC),
        };
        Ok(Self {
            lines,
            fallback_author: bump.author.clone(),
            date,
            date_is_given: bump.date.is_some(),
        })
    }

    /// An entry that a change of the recipe calls for.
    pub fn automatic(text: String, recipe: &Recipe) -> Self {
        // Whatever the date, `date_from` moves it past the newest entry.
        let date = parse_date(&recipe.date).unwrap_or_default();
        Self {
            lines: vec![text],
            fallback_author: None,
            date,
            date_is_given: false,
        }
    }

    /// The entry to add, if any. `order` compares the recipe's version with `old`.
    pub fn next(
        order: Ordering,
        old: &str,
        recipe: &Recipe,
        bump: Option<&Self>,
    ) -> Result<Option<Self>, HistoryError> {
        match (order, bump) {
            (Ordering::Less, _) => Err(HistoryError::VersionFalls {
                old: old.to_owned(),
                new: recipe.version.clone(),
            }),
            (Ordering::Greater, None) => {
                let text = format!("Update to {}", recipe.version);
                Ok(Some(Self::automatic(text, recipe)))
            }
            (_, bump) => Ok(bump.cloned()),
        }
    }

    /// Who signs the entry. That is never the placeholder for a missing maintainer.
    pub fn author<'a>(&'a self, recipe: &'a Recipe) -> Result<&'a str, HistoryError> {
        match recipe.maintainer.as_str() {
            DEFAULT_MAINTAINER => self
                .fallback_author
                .as_deref()
                .ok_or(HistoryError::NoAuthor),
            maintainer => Ok(maintainer),
        }
    }

    /// The entry's date, no earlier than `earliest`.
    pub fn date_from(
        &self,
        earliest: Option<ZonedDateTime>,
    ) -> Result<ZonedDateTime, HistoryError> {
        match earliest.filter(|earliest| *earliest > self.date) {
            None => Ok(self.date.clone()),
            Some(earliest) if self.date_is_given && self.date.date() < earliest.date() => {
                Err(HistoryError::DateFalls(earliest.date()))
            }
            Some(earliest) => Ok(earliest),
        }
    }

    /// The start of a day, where the entry is written.
    pub fn start_of(&self, day: jiff::civil::Date) -> Option<ZonedDateTime> {
        day.to_zoned_datetime(self.date.time_zone().clone()).ok()
    }
}

fn parse_date(text: &str) -> Option<ZonedDateTime> {
    let pieces = Pieces::parse(text.trim()).ok()?;
    let zone = TimeZone::fixed(pieces.to_numeric_offset().unwrap_or(Offset::UTC));
    let date = pieces.date().to_datetime(pieces.time().unwrap_or_default());
    date.to_zoned_datetime(zone)
        .ok()
        .filter(|date| YEARS.contains(&date.year()))
}

/// The number after `digits`, which are part of `release`.
pub fn successor(digits: &str, release: &str) -> Result<u128, HistoryError> {
    let next = digits.parse::<u128>().ok().and_then(|it| it.checked_add(1));
    next.ok_or_else(|| HistoryError::NoNumber(release.to_owned()))
}
