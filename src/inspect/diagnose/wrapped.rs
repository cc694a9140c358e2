//! Joins the lines of a message that CMake, Spack, a terminal or a mail program has broken.

use super::line;

/// Nothing wraps at fewer columns.
const NARROWEST: usize = 60;
/// A message is not read past this.
const LONGEST: usize = 2000;

pub struct Message {
    /// The number of its first line.
    pub line: u64,
    /// Whether the first line says that more follows.
    pub has_heading: bool,
    /// The text so far, as if broken between words, and as if broken within them.
    pub readings: [Vec<u8>; 2],
    last_width: usize,
}

impl Message {
    pub fn new(line: u64, raw: &[u8], has_heading: bool) -> Self {
        let text = line::normalise(raw);
        Self {
            line,
            has_heading,
            last_width: text.len(),
            readings: [text.clone(), text],
        }
    }

    /// Adds a line, unless it cannot be part of the message.
    pub fn append(&mut self, raw: &[u8]) -> bool {
        let [spaced, tight] = &mut self.readings;
        if spaced.len() + raw.len() > LONGEST {
            return false;
        }
        let whole = line::normalise(raw);
        let text = without_margin(&whole, spaced);
        let word = text.iter().take_while(|&&byte| byte != b' ').count();
        let did_not_fit = self.last_width + 1 + word >= whole.len().max(NARROWEST);
        if !(self.has_heading || did_not_fit) {
            return false;
        }
        if !text.is_empty() {
            spaced.push(b' ');
            spaced.extend_from_slice(text);
            tight.extend_from_slice(text);
        }
        self.last_width = whole.len();
        true
    }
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
