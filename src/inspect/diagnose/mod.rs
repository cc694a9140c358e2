//! Finds the cause of a failed build in its log.
//!
//! 1. `input` undoes any compression, and cuts the log into blocks of whole lines.
//! 2. `scan` picks out a block's lines around each marker, which is what makes it fast.
//! 3. `line` takes colours and quoting styles off each of them.
//! 4. `matcher` says which patterns of the `signatures` the line matches. The `sieve` spares it most.
//! 5. `observer` joins matches into findings, and ranks them. `wrapped` mends broken messages for it.
//!
//! Two threads take alternate blocks through all the steps, so that a block stays in one core's cache.
//! Steps 1 and 5 need the blocks in order, so the threads take `turns` at them.

mod diagnosis;
mod input;
mod line;
mod matcher;
mod observer;
mod pattern;
mod scan;
mod sieve;
mod signatures;
mod turns;
mod wrapped;

use std::io::{self, Read};
use std::thread;

pub use diagnosis::{Diagnosis, Finding, UnknownError};
use input::Blocks;
use matcher::Matcher;
use observer::Observer;
use scan::Picked;
pub use signatures::{SignatureError, Signatures};
use turns::Turn;

/// Reads a log to its end, in constant memory. It may be compressed with gzip, xz or zstd.
pub fn diagnose(signatures: &Signatures, log: impl Read + Send) -> io::Result<Diagnosis> {
    let mut blocks = Blocks::new(log)?;
    let mut observer = Observer::new(signatures);
    let [read_odd, read_even] = Turn::pair(&mut blocks);
    let [observe_odd, observe_even] = Turn::pair(&mut observer);
    thread::scope(|scope| {
        let even = scope.spawn(|| work(signatures, read_even, observe_even));
        work(signatures, read_odd, observe_odd).and(even.join().expect("matching does not panic"))
    })?;
    Ok(observer.conclude())
}

/// Handles every other block.
fn work(signatures: &Signatures, blocks: Turn<Blocks>, observer: Turn<Observer>) -> io::Result<()> {
    let mut buffer = vec![0; input::BLOCK];
    let mut matcher = Matcher::new(signatures);
    while let Some(block) = blocks
        .take(|log| log.read(&mut buffer))
        .unwrap_or(Ok(None))?
    {
        let picked = Picked::new(&block, &signatures.markers);
        let matches = Vec::from_iter(picked.lines.iter().map(|(_, raw)| matcher.matching(raw)));
        observer.take(|observer| observer.observe_block(block.repeated_lines, &picked, &matches));
    }
    Ok(())
}
