//! Finds the cause of a failed build in its log.
//!
//! 1. `input` undoes any compression.
//! 2. `scan` streams the log and passes on only the lines at and after a marker, which is what makes it fast.
//! 3. `line` takes colours and quoting styles off each of them.
//! 4. `matcher` says which patterns of the `signatures` the line matches.
//! 5. `observer` joins matches into findings, and ranks them.

mod diagnosis;
mod input;
mod line;
mod matcher;
mod observer;
mod scan;
mod signatures;

use std::io::{self, Read};

pub use diagnosis::{Diagnosis, Finding, UnknownError};
pub use signatures::{SignatureError, Signatures};

/// Reads a log to its end, in constant memory. It may be compressed with gzip, xz or zstd.
pub fn diagnose(signatures: &Signatures, log: impl Read) -> io::Result<Diagnosis> {
    let mut observer = observer::Observer::new(signatures);
    scan::marked_lines(input::decode(log)?, &signatures.markers, |number, raw| {
        observer.observe(number, raw);
    })?;
    Ok(observer.conclude())
}
