//! Text for a terminal.

const WIDTH: usize = 100;
/// A longer label does not push the lines below it any further.
const MAX_INDENT: usize = 24;

/// `text` after `label`, folded to the screen. No flag or address is split.
pub fn folded(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.chars().count().min(MAX_INDENT));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options)
}

/// Keeps a value from starting a line of its own, or from steering a terminal.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c.is_control() {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
    }
    shown
}

/// Free text as one line, with nothing in it that a terminal would obey.
pub fn flattened(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    itertools::join(words.filter(|word| !word.is_empty()), " ")
}
