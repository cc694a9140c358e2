//! Joins the lines of a message that CMake, Spack, a terminal or a mail program has broken.

use super::line;
use super::matcher::MatchedLine;
use super::pattern::Meaning::{Aftermath, Error, Failure, Heading, Ignored, Remark};

/// Nothing wraps at fewer columns.
const NARROWEST: usize = 60;
/// A message is not read past this.
const LONGEST: usize = 2000;

/// The message as it grows by each line `below`, with their count: as if broken between words, and within them.
pub fn readings<'a>(
    error: &MatchedLine,
    below: impl Iterator<Item = &'a MatchedLine>,
) -> Vec<(usize, Vec<u8>)> {
    let (first, is_heading) = (line::normalise(&error.raw), error.is(Heading));
    let (mut spaced, mut tight, mut last_width) = (first.clone(), first.clone(), first.len());
    let mut readings = Vec::new();
    for (count, next) in (1..).zip(below).filter(|(_, it)| !it.is(Ignored)) {
        let whole = line::normalise(&next.raw);
        let text = without_margin(&whole, &first);
        let word = text.iter().take_while(|&&byte| byte != b' ').count();
        let did_not_fit = last_width + 1 + word >= whole.len().max(NARROWEST) && !next.is(Error);
        let is_apart =
            next.is(Remark) || next.is(Aftermath) || next.is(Failure) || next.is(Heading);
        if is_apart || spaced.len() + whole.len() > LONGEST || !(is_heading || did_not_fit) {
            break;
        }
        last_width = whole.len();
        if !text.is_empty() {
            (spaced, tight) = ([&spaced, text].join(&b' '), [&tight, text].concat());
            readings.extend([(count, spaced.clone()), (count, tight.clone())]);
        }
    }
    readings
}

/// A line less the prefix that it shares with the first, where only digits may differ, as in a timestamp.
fn without_margin<'a>(line: &'a [u8], first: &[u8]) -> &'a [u8] {
    let alike = |(a, b): &(&u8, &u8)| a == b || (a.is_ascii_digit() && b.is_ascii_digit());
    let shared = line.iter().zip(first).take_while(alike).count();
    if shared == line.len() {
        return &[];
    }
    let margin = memchr::memrchr(b' ', &line[..shared]).unwrap_or(0);
    let text = line[margin..].trim_ascii_start();
    // Spack numbers the lines that it quotes.
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &text[digits..] {
        rest if rest.is_empty() || rest.starts_with(b"    ") => rest.trim_ascii_start(),
        _ => text,
    }
}
