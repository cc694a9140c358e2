//! Rules out most patterns for a line, by the plain texts that any match must hold.
//!
//! One automaton for all the patterns costs more to build than a large log does to read, and that
//! cost grows with the square of their number. This way a pattern costs nothing until its words appear.

use std::iter::Peekable;
use std::mem::take;
use std::str::Chars;

use aho_corasick::{AhoCorasick, BuildError};
use indexmap::IndexMap;

/// A shorter text is in too many lines to rule any out.
const SHORTEST: usize = 3;

/// A match holds at least one of these texts.
type Need = Vec<String>;
/// One bit for each of a pattern's needs.
type Needs = u8;

pub struct Sieve {
    texts: AhoCorasick,
    /// For each text, the patterns that need it, and which of their needs it meets.
    meets: Vec<Vec<(usize, Needs)>>,
    needs: Vec<Needs>,
}

impl Sieve {
    pub fn new<'a>(patterns: impl Iterator<Item = &'a str>) -> Result<Self, BuildError> {
        let mut by_text: IndexMap<String, Vec<(usize, Needs)>> = IndexMap::new();
        let mut needs = Vec::new();
        for (index, pattern) in patterns.enumerate() {
            needs.push(0);
            for (bit, need) in (0..Needs::BITS).zip(group(&mut pattern.chars().peekable())) {
                needs[index] |= 1 << bit;
                for text in need {
                    by_text.entry(text).or_default().push((index, 1 << bit));
                }
            }
        }
        Ok(Self {
            // Parts of a pattern may ignore case.
            texts: AhoCorasick::builder()
                .ascii_case_insensitive(true)
                .build(by_text.keys())?,
            meets: by_text.into_values().collect(),
            needs,
        })
    }

    /// The indices of the patterns that may match, in order.
    pub fn candidates(&self, line: &[u8]) -> impl Iterator<Item = usize> {
        let mut unmet = self.needs.clone();
        for text in self.texts.find_overlapping_iter(line) {
            for (index, need) in &self.meets[text.pattern()] {
                unmet[*index] &= !need;
            }
        }
        (0..unmet.len()).filter(move |&index| unmet[index] == 0)
    }
}

/// What a regular expression needs, up to the end of the group that is being read.
fn group(chars: &mut Peekable<Chars>) -> Vec<Need> {
    let mut branches = vec![branch(chars)];
    while chars.next() == Some('|') {
        branches.push(branch(chars));
    }
    if branches.len() == 1 {
        return branches.remove(0);
    }
    let shortest = |need: &Need| need.iter().map(String::len).min();
    let rarest = |needs: Vec<Need>| needs.into_iter().max_by_key(shortest);
    let any: Option<Vec<Need>> = branches.into_iter().map(rarest).collect();
    Vec::from_iter(any.map(|needs| needs.concat()))
}

fn branch(chars: &mut Peekable<Chars>) -> Vec<Need> {
    let (mut needs, mut text) = (Vec::new(), String::new());
    while let Some(char) = chars.next_if(|char| !"|)".contains(*char)) {
        let (plain, mut inner) = atom(char, chars);
        let repeats = chars.next_if(|char| "?*+{".contains(*char));
        if repeats == Some('{') {
            chars.find(|&char| char == '}');
        }
        if matches!(repeats, None | Some('+')) {
            text.extend(plain);
            needs.append(&mut inner);
        }
        if plain.is_none() || repeats.is_some() {
            needs.extend((text.len() >= SHORTEST).then(|| vec![take(&mut text)]));
            text.clear();
        }
    }
    needs.extend((text.len() >= SHORTEST).then(|| vec![text]));
    needs
}

/// Reads one character, class or group. Returns the character if it is plain, and a group's needs.
fn atom(first: char, chars: &mut Peekable<Chars>) -> (Option<char>, Vec<Need>) {
    match first {
        '(' => {
            if chars.next_if_eq(&'?').is_some() {
                chars.find(|char| ":>".contains(*char));
            }
            return (None, group(chars));
        }
        '[' => {
            while let Some(char) = chars.next().filter(|&char| char != ']') {
                chars.next_if(|_| char == '\\');
            }
        }
        '\\' => match chars.next() {
            Some('x') => drop(chars.nth(1)),
            escaped => return (escaped.filter(char::is_ascii_punctuation), Vec::new()),
        },
        '.' | '^' | '$' | '?' => {}
        plain => return (Some(plain), Vec::new()),
    }
    (None, Vec::new())
}
