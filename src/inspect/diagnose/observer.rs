//! Joins the matches of single lines into ranked findings.

use std::rc::Rc;

use super::diagnosis::{Diagnosis, Finding, UnknownError};
use super::line;
use super::pattern::{Meaning, Pattern};
use super::scan::Picked;
use super::signatures::{Role, Signatures};
use super::wrapped::Message;

/// How many lines may lie between the two halves of a message.
const NEAR: u64 = 12;
/// How many lines after an unknown error are shown with it.
const CONTEXT: u64 = 4;
/// A finding names at most this many flags or targets, taken from its first repeats.
const SUBJECTS: usize = 8;
const REPEATS_SEARCHED: u64 = 1000;
/// Only this many unknown errors are read again as wrapped messages, since a root cause comes early.
const MESSAGES: usize = 100;

fn are_near(line: u64, other: u64) -> bool {
    line.abs_diff(other) <= NEAR
}

/// The first line that matched a signature, and a summary of the rest.
struct Sighting {
    line: u64,
    text: String,
    count: u64,
    subjects: Vec<String>,
}

/// What has been seen of one signature.
#[derive(Default)]
struct Track {
    found: Option<Sighting>,
    /// The latest match that still lacks its `near` line: its number and bytes.
    waiting: Option<(u64, Vec<u8>)>,
    last_near: Option<u64>,
    last_unless: Option<u64>,
    /// Its first match had an `unless` line beside it, which speaks for the repeats too.
    is_ruled_out: bool,
}

impl Track {
    fn record(&mut self, number: u64, raw: &[u8]) -> &mut Sighting {
        let sighting = self.found.get_or_insert_with(|| Sighting {
            line: number,
            text: line::display(raw),
            count: 0,
            subjects: Vec::new(),
        });
        sighting.count += 1;
        sighting
    }
}

/// Watches a log's lines go by.
pub struct Observer<'a> {
    signatures: &'a Signatures,
    tracks: Vec<Track>,
    /// The first error that no signature explains, and whether it is only a heading.
    unknown: Option<(UnknownError, bool)>,
    aftermath: Option<UnknownError>,
    /// The latest unknown error, while the lines below it may still belong to it.
    message: Option<Box<Message>>,
    messages_begun: usize,
    /// How many lines the earlier blocks had.
    lines_above: u64,
    last_observed: u64,
}

impl<'a> Observer<'a> {
    pub fn new(signatures: &'a Signatures) -> Self {
        Self {
            signatures,
            tracks: signatures.ids().map(|_| Track::default()).collect(),
            unknown: None,
            aftermath: None,
            message: None,
            messages_begun: 0,
            lines_above: 0,
            last_observed: 0,
        }
    }

    /// Takes the next block's picked lines, and the patterns that each of them matches.
    pub fn observe_block(&mut self, repeated: u64, picked: &Picked, matches: &[Rc<[&Pattern]>]) {
        let seen = self.last_observed.min(self.lines_above);
        self.lines_above -= repeated;
        for ((number, raw), patterns) in picked.lines.iter().zip(matches) {
            let number = self.lines_above + number;
            if number > seen {
                self.last_observed = number;
                self.observe(number, raw, patterns);
            }
        }
        self.lines_above += picked.newlines;
    }

    fn observe(&mut self, number: u64, raw: &[u8], patterns: &[&Pattern]) {
        let is = |meaning| patterns.iter().any(|pattern| pattern.meaning == meaning);
        self.extend_context(number, raw);
        if (patterns.is_empty() && self.message.is_none()) || is(Meaning::Ignored) {
            return;
        }
        if is(Meaning::Success) {
            self.forget_what_was_survived();
        }
        let stands_alone = [Meaning::Remark, Meaning::Aftermath, Meaning::Heading];
        let message = (self.message.take()).filter(|_| !stands_alone.into_iter().any(is));
        // Below a heading, a line that speaks for itself is the better one to show.
        let (headed, wrapped) = match message {
            Some(message) if message.has_heading => (Some(message), None),
            other => (None, other.filter(|_| !is(Meaning::Error))),
        };
        if self.continue_message(wrapped, number, raw)
            || self.match_signatures(patterns, number, raw)
            || self.continue_message(headed, number, raw)
        {
            self.message = None;
            return;
        }
        if is(Meaning::Error) && self.messages_begun < MESSAGES {
            self.messages_begun += 1;
            self.message = Some(Box::new(Message::new(number, raw, is(Meaning::Heading))));
        }
        let error = || UnknownError::new(number, line::display(raw));
        if is(Meaning::Aftermath) {
            self.aftermath.get_or_insert_with(error);
        } else if is(Meaning::Error) {
            self.unknown
                .get_or_insert_with(|| (error(), is(Meaning::Heading)));
        }
    }

    /// Whether a signature explains the message once this line is part of it.
    fn continue_message(&mut self, message: Option<Box<Message>>, number: u64, raw: &[u8]) -> bool {
        let Some(mut message) = message else {
            return false;
        };
        if !are_near(number, message.line) || !message.append(raw) {
            return false;
        }
        let signatures = self.signatures;
        let explained = (message.readings.iter())
            .any(|text| self.match_signatures(&signatures.matching(text), message.line, text));
        self.message = Some(message);
        explained
    }

    /// Whether a signature explains the line. The first one that fits takes it.
    fn match_signatures(&mut self, patterns: &[&Pattern], number: u64, raw: &[u8]) -> bool {
        let mut explained = false;
        for pattern in patterns {
            match pattern.meaning {
                Meaning::Near(index) => {
                    let track = &mut self.tracks[index];
                    track.last_near = track.last_near.max(Some(number));
                    if let Some((at, raw)) =
                        track.waiting.take().filter(|(at, _)| are_near(number, *at))
                    {
                        track.record(at, &raw);
                        self.explain(index, at);
                    }
                }
                Meaning::Unless(index) => self.rule_out(index, number),
                Meaning::Match(index) if !explained => {
                    explained = self.accept(index, pattern, number, raw);
                }
                _ => {}
            }
        }
        explained
    }

    fn accept(&mut self, index: usize, pattern: &Pattern, number: u64, raw: &[u8]) -> bool {
        let track = &mut self.tracks[index];
        let is_near = |line: Option<u64>| line.is_some_and(|line| are_near(number, line));
        track.is_ruled_out |= track.found.is_none() && is_near(track.last_unless);
        if track.is_ruled_out {
            return false;
        }
        if self.signatures.by_id[index].near.is_some() && !is_near(track.last_near) {
            track.waiting = Some((number, raw.to_vec()));
            return false;
        }
        let sighting = track.record(number, raw);
        if sighting.count <= REPEATS_SEARCHED
            && sighting.subjects.len() < SUBJECTS
            && let Some(subject) = pattern.subject(raw)
            && !sighting.subjects.contains(&subject)
        {
            sighting.subjects.push(subject);
        }
        self.explain(index, number);
        true
    }

    /// Makes a match just above this line an unknown error after all.
    fn rule_out(&mut self, index: usize, number: u64) {
        let track = &mut self.tracks[index];
        track.last_unless = Some(number);
        track.waiting = None;
        if let Some(Sighting { line, text, .. }) =
            track.found.take_if(|it| are_near(number, it.line))
        {
            track.is_ruled_out = true;
            self.unknown.take_if(|(later, _)| later.line > line);
            self.unknown
                .get_or_insert((UnknownError::new(line, text), false));
        }
    }

    /// Withdraws the unknown error if it is the line that just matched, or that line's heading.
    fn explain(&mut self, index: usize, number: u64) {
        let may_have_heading = self.signatures.by_id[index].role != Role::Warning;
        self.unknown.take_if(|(error, is_heading)| {
            let reach = if *is_heading && may_have_heading {
                NEAR
            } else {
                0
            };
            (error.line..=error.line + reach).contains(&number)
        });
    }

    fn extend_context(&mut self, number: u64, raw: &[u8]) {
        if let Some((error, _)) = &mut self.unknown
            && number - error.line <= CONTEXT
            && number - error.line == error.context.len() as u64 + 1
        {
            error.context.push(line::display(raw));
        }
    }

    fn forget_what_was_survived(&mut self) {
        (self.unknown, self.aftermath) = (None, None);
        for (track, signature) in self.tracks.iter_mut().zip(self.signatures.by_id.values()) {
            track.is_ruled_out = false;
            track.found.take_if(|_| signature.role != Role::Cause);
        }
    }

    /// Causes come before symptoms and warnings; within each, the earliest comes first.
    pub fn conclude(self) -> Diagnosis {
        let unknown = self.unknown.map(|(error, _)| error);
        let unknown_line = unknown.as_ref().map(|error| error.line);
        let mut seen: Vec<_> = (self.signatures.by_id.iter().zip(self.tracks))
            .filter_map(|((id, signature), track)| Some((id, signature, track.found?)))
            // Beside an error that nobody knows, weak evidence would be a guess.
            .filter(|(_, signature, sighting)| match signature.role {
                Role::Cause => true,
                Role::Symptom => unknown_line.is_none_or(|line| line > sighting.line),
                Role::Warning => unknown_line.is_none(),
            })
            .collect();
        seen.sort_by_key(|(_, signature, sighting)| (signature.role, sighting.line));

        let mut findings: Vec<Finding> = Vec::new();
        for (
            id,
            signature,
            Sighting {
                line,
                text,
                count,
                subjects,
            },
        ) in seen
        {
            let same_fix = |earlier: &Finding| earlier.fix == signature.fix;
            if !findings.iter().any(same_fix) {
                findings.push(Finding::new(id, signature, line, text, count, &subjects));
            }
        }
        let first_error = match findings.first() {
            Some(first) => unknown.filter(|error| error.line < first.line),
            None => unknown.or(self.aftermath),
        };
        Diagnosis::new(findings, first_error)
    }
}
