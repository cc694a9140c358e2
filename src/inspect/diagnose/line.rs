//! The two forms of a log line: one for patterns and one for people.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

/// A longer line is shown by its two ends.
const SHOWN_CHARS: usize = 400;

/// Terminal escapes, also as `cat -v` prints them and as they are left when the escape byte is lost.
static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?-u)(\x1b|\^\[|\xef\xbf\xbd|\xe2\x90\x9b)\[[0-9;?]*[A-Za-z]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)|\x1b\(B|\[m\[K|\[[0-9][0-9;]*m(\[K)?",
    )
    .expect("the pattern is fixed")
});

static QUOTES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?-u)["`\x80-\xff]+"#).expect("the pattern is fixed"));

fn without_escapes(raw: &[u8]) -> Cow<'_, [u8]> {
    ESCAPES.replace_all(raw, b"")
}

/// The line as patterns see it: no escapes, no trailing space, and every kind of quote as `'`.
///
/// Any run of bytes outside ASCII counts as a quote, which covers curly quotes in every encoding.
pub fn normalise(raw: &[u8]) -> Vec<u8> {
    let plain = |quote: &Captures| match &quote[0] == "\u{a0}".as_bytes() {
        true => b" ",
        false => b"'",
    };
    (QUOTES.replace_all(without_escapes(raw).trim_ascii_end(), plain)).into_owned()
}

/// The line as it is reported: short, and with nothing that a terminal would obey.
pub fn display(raw: &[u8]) -> String {
    let chars: Vec<char> = String::from_utf8_lossy(&without_escapes(raw))
        .trim()
        .chars()
        .map(|char| if char.is_control() { ' ' } else { char })
        .collect();
    if chars.len() <= SHOWN_CHARS {
        return String::from_iter(chars);
    }
    let head = String::from_iter(&chars[..SHOWN_CHARS / 2]);
    let tail = String::from_iter(&chars[chars.len() - SHOWN_CHARS / 2..]);
    format!("{head} [...] {tail}")
}
