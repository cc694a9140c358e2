//! Matches lines against the signatures, and remembers the answers, since failed builds repeat themselves.

use std::rc::Rc;

use foldhash::HashMap;

use super::line;
use super::pattern::Pattern;
use super::signatures::Signatures;

/// The memory is emptied when its lines reach this size, each counted with its overhead.
const MEMORY_BYTES: usize = 4 << 20;
const ENTRY_BYTES: usize = 96;

pub struct Matcher<'a> {
    signatures: &'a Signatures,
    answers: HashMap<Vec<u8>, Rc<[&'a Pattern]>>,
    size: usize,
    key: Vec<u8>,
}

impl<'a> Matcher<'a> {
    pub fn new(signatures: &'a Signatures) -> Self {
        Self {
            signatures,
            answers: HashMap::default(),
            size: 0,
            key: Vec::new(),
        }
    }

    /// The patterns that a raw line matches, in the order of the files.
    pub fn matching(&mut self, raw: &[u8]) -> Rc<[&'a Pattern]> {
        without_position(raw, &mut self.key);
        if let Some(answer) = self.answers.get(&self.key) {
            return Rc::clone(answer);
        }
        if self.size > MEMORY_BYTES {
            self.answers.clear();
            self.size = 0;
        }
        let answer = self.signatures.matching(&line::normalise(raw));
        self.size += self.key.len() + ENTRY_BYTES;
        self.answers.insert(self.key.clone(), Rc::clone(&answer));
        answer
    }
}

/// Copies a line with the numbers of a leading `FILE:LINE:COLUMN: ` zeroed. No pattern depends on them.
fn without_position(raw: &[u8], key: &mut Vec<u8>) {
    let end = memchr::memchr_iter(b':', raw).find(|&colon| raw.get(colon + 1) == Some(&b' '));
    let (head, tail) = raw.split_at(end.unwrap_or(0));
    let (file, position): (_, &[u8]) = match strip_number(head).and_then(strip_number) {
        Some(file) => (file, b":0:0"),
        None => (head, b""),
    };
    key.clear();
    for part in [file, position, tail] {
        key.extend_from_slice(part);
    }
}

/// What comes before a final `:NUMBER`.
fn strip_number(text: &[u8]) -> Option<&[u8]> {
    let digits = text
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    text[..text.len() - digits]
        .strip_suffix(b":")
        .filter(|_| digits > 0)
}
