//! Picks out the few lines of a block that are worth matching.

use aho_corasick::AhoCorasick;
use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};

use super::input::Block;

/// A message with no marker of its own is often this close above make's error, or a traceback's last line.
const PRECEDING: usize = 4;
/// A message may go on for this many lines after its marker, other jobs' lines included.
pub const FOLLOWING: u64 = 12;

#[derive(Default)]
pub struct Picked<'a> {
    /// Each line with its number in the block, from 1.
    pub lines: Vec<(u64, &'a [u8])>,
    pub newlines: u64,
}

impl<'a> Picked<'a> {
    /// The lines around each marker.
    pub fn new(block: &Block<'a>, markers: &AhoCorasick) -> Self {
        let mut picked = Self::default();
        let mut unread = block.bytes;
        // An excerpt may begin in the middle of a message.
        let mut following = if block.is_first { FOLLOWING } else { 0 };
        while let Some(marker) = markers.find(unread) {
            let start = memrchr(b'\n', &unread[..marker.start()]).map_or(0, |newline| newline + 1);
            let (plain, marked) = unread.split_at(start);
            picked.push_ends(plain, following, PRECEDING);
            unread = picked.push_first_line(marked);
            following = FOLLOWING;
        }
        picked.push_ends(unread, following, 0);
        picked
    }

    fn push_ends(&mut self, mut lines: &'a [u8], first: u64, last: usize) {
        let end = self.newlines + first;
        while self.newlines < end && !lines.is_empty() {
            lines = self.push_first_line(lines);
        }
        if let Some(newline) = memrchr_iter(b'\n', lines).nth(last) {
            self.newlines += memchr_iter(b'\n', &lines[..=newline]).count() as u64;
            lines = &lines[newline + 1..];
        }
        while last > 0 && !lines.is_empty() {
            lines = self.push_first_line(lines);
        }
    }

    fn push_first_line(&mut self, lines: &'a [u8]) -> &'a [u8] {
        let newline = memchr(b'\n', lines);
        let line = &lines[..newline.unwrap_or(lines.len())];
        // A bare carriage return, as progress meters print, starts a new message but no new line.
        let mut start = 0;
        for end in memchr_iter(b'\r', line).chain([line.len()]) {
            if end > start {
                self.lines.push((self.newlines + 1, &line[start..end]));
            }
            start = end + 1;
        }
        self.newlines += u64::from(newline.is_some());
        newline.map_or(&[], |newline| &lines[newline + 1..])
    }
}
