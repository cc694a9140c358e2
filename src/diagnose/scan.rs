//! Streams a log and picks out the few lines that are worth matching.

use std::io::{self, Read};

use aho_corasick::AhoCorasick;
use memchr::{memchr, memchr_iter, memrchr};

/// Small enough to stay in the processor's cache between reading, searching and counting.
const BLOCK: usize = 128 * 1024;
/// A line longer than a block is read in pieces, which share this much so that no message is cut.
const OVERLAP: usize = 4096;
/// A message may go on for this many lines after its marker, other jobs' lines included.
const FOLLOWING: u32 = 12;

/// Calls `visit` with the number and bytes of each line that holds a marker or closely follows one.
pub fn marked_lines(
    mut log: impl Read,
    markers: &AhoCorasick,
    visit: impl FnMut(u64, &[u8]),
) -> io::Result<()> {
    let mut scanner = Scanner {
        markers,
        visit,
        number: 1,
        // An excerpt may begin in the middle of a message.
        following: FOLLOWING,
    };
    let mut buffer = vec![0; BLOCK];
    let mut filled = 0;
    loop {
        let read = match log.read(&mut buffer[filled..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other?,
        };
        if read == 0 {
            scanner.scan(&buffer[..filled]);
            return Ok(());
        }
        let fresh = filled;
        filled += read;
        let (end, keep_from) = match memrchr(b'\n', &buffer[fresh..filled]) {
            Some(last) => (fresh + last + 1, fresh + last + 1),
            None if filled == BLOCK => (BLOCK, BLOCK - OVERLAP),
            None => continue,
        };
        scanner.scan(&buffer[..end]);
        buffer.copy_within(keep_from..filled, 0);
        filled -= keep_from;
    }
}

struct Scanner<'a, V> {
    markers: &'a AhoCorasick,
    visit: V,
    number: u64,
    following: u32,
}

impl<V: FnMut(u64, &[u8])> Scanner<'_, V> {
    fn scan(&mut self, mut block: &[u8]) {
        while !block.is_empty() {
            let marked = self.markers.find(block).map_or(block.len(), |marker| {
                memrchr(b'\n', &block[..marker.start()]).map_or(0, |newline| newline + 1)
            });
            let (mut plain, rest) = block.split_at(marked);
            while self.following > 0 && !plain.is_empty() {
                self.following -= 1;
                plain = self.visit_first_line(plain);
            }
            self.number += memchr_iter(b'\n', plain).count() as u64;
            if rest.is_empty() {
                return;
            }
            self.following = FOLLOWING;
            block = self.visit_first_line(rest);
        }
    }

    fn visit_first_line<'b>(&mut self, lines: &'b [u8]) -> &'b [u8] {
        let newline = memchr(b'\n', lines);
        let line = &lines[..newline.unwrap_or(lines.len())];
        // A bare carriage return, as progress meters print, starts a new message but no new line.
        let mut start = 0;
        for end in memchr_iter(b'\r', line).chain([line.len()]) {
            if end > start {
                (self.visit)(self.number, &line[start..end]);
            }
            start = end + 1;
        }
        self.number += u64::from(newline.is_some());
        newline.map_or(&[], |newline| &lines[newline + 1..])
    }
}
