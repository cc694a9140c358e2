//! A new changelog entry, in no format yet: whether there is one, its text and its date.

use std::cmp::Ordering;

use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};

use crate::format::Recipe;
use crate::output::{Error, HistoryError};

/// A changelog entry that the packager asks for.
#[derive(Debug, Clone)]
pub struct Bump {
    /// Plain text. Each of its lines becomes one item.
    pub message: String,
    /// `YYYY-MM-DD` or RFC 3339. Without it the entry is dated now, the only use of the clock.
    pub date: Option<String>,
}

/// The years that rpm accepts.
const YEARS: std::ops::Range<i16> = 1990..3000;

#[derive(Clone)]
pub struct Entry {
    pub lines: Vec<String>,
    date: ZonedDateTime,
    /// The packager named the date, so it must not quietly become another day.
    date_is_given: bool,
}

impl Entry {
    pub fn from_bump(bump: &Bump) -> Result<Self, Error> {
        let lines: Vec<_> = (bump.message.lines().map(str::trim))
            .filter(|line| !line.is_empty())
            .map(String::from)
            .collect();
        if lines.is_empty() || lines.concat().chars().any(|c| c.is_control() && c != '\t') {
            return Err(Error::BadMessage);
        }
        let date = match &bump.date {
            Some(text) => parse_date(text).ok_or_else(|| Error::BadDate(text.clone()))?,
            None => Timestamp::now().to_zoned_datetime(TimeZone::UTC),
        };
        Ok(Self {
            lines,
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
            (Ordering::Greater, None) => Ok(Some(Self::automatic(
                format!("Update to {}", recipe.version),
                recipe,
            ))),
            (_, bump) => Ok(bump.cloned()),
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
                Err(HistoryError::DateFalls {
                    earliest: earliest.date().to_string(),
                })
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
