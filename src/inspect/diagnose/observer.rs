//! Judges each line among its neighbours, and ranks what was seen.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use super::advice::{Adviser, Sighting};
use super::diagnosis::{BuildStep, Diagnosis, LogFinding, UnknownError};
use super::matcher::{MatchedLine, Matcher};
use super::pattern::{Meaning, Pattern};
use super::signatures::{SIGNATURES, SignatureRole};
use super::{line, wrapped};

/// How many lines may lie between the two halves of a message.
const NEAR: usize = 12;
/// How many lines after an unknown error are shown with it.
const CONTEXT: u64 = 4;
/// A finding takes its subjects from this many of its lines.
const REPEATS_SEARCHED: u64 = 1000;
/// Only this many errors are read again as wrapped messages, since a root cause comes early.
const MESSAGES: usize = 300;

type NumberedLine = (u64, Rc<MatchedLine>);
/// The index of a signature, and the pattern of it that matched.
type Fit = (usize, &'static Pattern);

#[derive(Default)]
pub struct Observer {
    matcher: Matcher,
    /// The line at `next`, which is yet to be judged, with those above and below it.
    window: VecDeque<NumberedLine>,
    next: usize,
    messages_read: usize,
    step: BuildStep,
    /// By the index of their signatures.
    sightings: BTreeMap<usize, Sighting>,
    /// The signatures whose first match had an `unless` line beside it, which speaks for the repeats too.
    ruled_out: BTreeSet<usize>,
    /// The first error that no signature explains, and whether it is only a heading.
    unknown: Option<(UnknownError, bool)>,
    aftermath: Option<UnknownError>,
    /// The last line on which a build failed or another began. No later success undoes what is above it.
    settled: u64,
}

impl Observer {
    /// Takes the next line, and says whether it may be part of a known failure.
    pub fn push(&mut self, adviser: Adviser, number: u64, raw: &[u8]) -> bool {
        let line = self.matcher.matched(raw);
        let is_known = (line.patterns.iter()).any(|it| matches!(it.meaning, Meaning::Match(_)));
        self.window.push_back((number, line));
        if self.window.len() > self.next + NEAR {
            self.next += 1 + self.judge(adviser);
        }
        while self.next > NEAR {
            self.window.pop_front();
            self.next -= 1;
        }
        is_known
    }

    /// Judges the next line, and returns how many of those below it belong to its message.
    fn judge(&mut self, adviser: Adviser) -> usize {
        let (number, line) = self.window[self.next].clone();
        if line.patterns.is_empty() || line.is(Meaning::Ignored) {
            return 0;
        }
        self.follow_build(number, &line);
        // The signature that comes first in the files wins, and then the shortest reading.
        let fits = self
            .readings(number, &line)
            .into_iter()
            .filter_map(|(below, text)| {
                Some((self.first_fit(adviser, number, &text)?, text, below))
            });
        if let Some(((index, pattern), text, below)) = fits.min_by_key(|((index, _), ..)| *index) {
            self.record(index, pattern, number, &text.raw);
            return below;
        }
        let is_aftermath = line.is(Meaning::Aftermath) || line.is(Meaning::Failure);
        if is_aftermath && self.aftermath.is_none() {
            self.aftermath = Some(self.unknown_error(number, &line));
        } else if !is_aftermath && line.is(Meaning::Error) && self.unknown.is_none() {
            self.unknown = Some((self.unknown_error(number, &line), line.is(Meaning::Heading)));
        }
        0
    }

    /// Notes the component and the phase, and forgets what a package that was built has survived.
    fn follow_build(&mut self, number: u64, line: &MatchedLine) {
        for pattern in &line.patterns {
            match pattern.meaning {
                Meaning::Package if pattern.subject(&line.raw) != self.step.component => {
                    self.step = BuildStep::default();
                    (self.step.component, self.settled) = (pattern.subject(&line.raw), number);
                }
                Meaning::Folder if self.step.component.is_none() => {
                    self.step.component = pattern.subject(&line.raw);
                }
                Meaning::Phase(phase) => self.step.phase = Some(phase),
                Meaning::Failure => self.settled = number,
                Meaning::Success => {
                    let is_survived = |line| line > self.settled;
                    self.unknown.take_if(|(error, _)| is_survived(error.line));
                    self.aftermath.take_if(|error| is_survived(error.line));
                    let is_cause = |index: &usize| role(*index) == SignatureRole::Cause;
                    (self.sightings).retain(|index, it| is_cause(index) || !is_survived(it.line));
                    self.ruled_out.clear();
                    self.step = BuildStep::default();
                }
                _ => {}
            }
        }
    }

    /// The line, and each longer reading of its message, with the number of further lines that it takes in.
    fn readings(&mut self, number: u64, line: &Rc<MatchedLine>) -> Vec<(usize, Rc<MatchedLine>)> {
        let mut readings = vec![(0, line.clone())];
        if line.is(Meaning::Error) && self.messages_read < MESSAGES {
            self.messages_read += 1;
            let below =
                (self.window.range(self.next + 1..)).take_while(|it| are_near(number, it.0));
            for (lines, text) in wrapped::readings(line, below.map(|(_, it)| &**it)) {
                readings.push((lines, self.matcher.matched(&text)));
            }
        }
        readings
    }

    /// The first signature that explains a text, and its pattern.
    fn first_fit(&mut self, adviser: Adviser, number: u64, text: &MatchedLine) -> Option<Fit> {
        text.patterns.iter().find_map(|&pattern| {
            let Meaning::Match(index) = pattern.meaning else {
                return None;
            };
            let (signature, seen) = (&SIGNATURES.all[index].1, self.sightings.get(&index));
            let has_near = |meaning| {
                let is_it = |(at, it): &NumberedLine| are_near(number, *at) && it.is(meaning);
                text.is(meaning) || self.window.iter().any(is_it)
            };
            if signature.unless.is_some() && seen.is_none() && has_near(Meaning::Unless(index)) {
                self.ruled_out.insert(index);
            }
            let is_known = || {
                let subject = pattern.subject(&text.raw);
                subject.is_some_and(|it| adviser.provider(signature, &it).is_some())
            };
            // A list may go on far below its heading.
            let goes_on = seen.is_some_and(|it| are_near(number, it.last_line));
            let fits = !self.ruled_out.contains(&index)
                && (signature.near.is_none() || goes_on || has_near(Meaning::Near(index)))
                && (!signature.only_known || is_known());
            fits.then_some((index, pattern))
        })
    }

    fn record(&mut self, index: usize, pattern: &Pattern, number: u64, raw: &[u8]) {
        let sighting = self.sightings.entry(index).or_default();
        if sighting.count == 0 {
            (sighting.line, sighting.text) = (number, line::display(raw));
            sighting.step = self.step.clone();
        }
        (sighting.count, sighting.last_line) = (sighting.count + 1, number);
        if sighting.count <= REPEATS_SEARCHED {
            // A note below the error may name what the error does not.
            let is_near = |it: &&&Pattern| it.meaning == Meaning::Near(index);
            let below = self.window.range(self.next..).map(|(_, it)| it);
            let noted = below.flat_map(|it| it.patterns.iter().find(is_near)?.subject(&it.raw));
            (sighting.subjects).extend(pattern.subject(raw).into_iter().chain(noted).next());
        }
        if role(index) != SignatureRole::Warning {
            (self.unknown).take_if(|(it, is_heading)| *is_heading && are_near(number, it.line));
        }
    }

    fn unknown_error(&self, number: u64, line: &MatchedLine) -> UnknownError {
        let below = self.window.range(self.next + 1..).take(CONTEXT as usize);
        let close = below.filter(|(at, _)| *at <= number + CONTEXT);
        UnknownError {
            line: number,
            text: line::display(&line.raw),
            context: close.map(|(_, it)| line::display(&it.raw)).collect(),
            step: self.step.clone(),
        }
    }

    /// Causes come before symptoms and warnings; within each, the earliest comes first.
    pub fn conclude(mut self, adviser: Adviser) -> Diagnosis {
        while self.next < self.window.len() {
            self.next += 1 + self.judge(adviser);
        }
        let unknown = self.unknown.map(|(error, _)| error);
        let unknown_line = unknown.as_ref().map_or(u64::MAX, |error| error.line);
        let mut seen = Vec::from_iter(self.sightings);
        seen.sort_by_key(|(index, it)| (role(*index), it.line));

        let mut findings: Vec<LogFinding> = Vec::new();
        for (index, sighting) in seen {
            let signature = &SIGNATURES.all[index].1;
            let is_later = findings.iter().any(|it| it.line < sighting.line);
            // After another error, weak evidence would be a guess.
            let is_guess = match signature.role {
                SignatureRole::Cause => false,
                SignatureRole::Symptom if is_later => signature.suspected,
                SignatureRole::Symptom => unknown_line < sighting.line,
                SignatureRole::Warning => unknown.is_some(),
            };
            if !is_guess && findings.iter().all(|it| it.fix != signature.fix) {
                findings.push(adviser.finding(index, sighting, &self.step));
            }
        }
        let mut first_error = match findings.first() {
            Some(first) => unknown.filter(|error| error.line < first.line),
            None => unknown.or(self.aftermath),
        };
        if let Some(error) = &mut first_error {
            error.step = adviser.completed(&error.step, &self.step);
        }
        Diagnosis {
            version: 1,
            findings,
            first_error,
        }
    }
}

fn role(index: usize) -> SignatureRole {
    SIGNATURES.all[index].1.role
}

fn are_near(line: u64, other: u64) -> bool {
    line.abs_diff(other) <= NEAR as u64
}
