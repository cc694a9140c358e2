//! Finds the cause of a failed build in its log.
//!
//! 1. `input` undoes any compression.
//! 2. `scan` streams the log and passes on only the lines at and after a marker, which is what makes it fast.
//! 3. `line` takes colours and quoting styles off each of them.
//! 4. `matcher` says which patterns of the `signatures` the line matches.
//! 5. `observer` joins matches into findings, and ranks them.
//!
//! Steps 3 to 5 run on a second thread, which gets its lines by the `batch`.

mod batch;
mod diagnosis;
mod input;
mod line;
mod matcher;
mod observer;
mod scan;
mod signatures;

use std::io::{self, Read};
use std::sync::mpsc;
use std::thread;

use batch::Batch;
pub use diagnosis::{Diagnosis, Finding, UnknownError};
pub use signatures::{SignatureError, Signatures};

/// How far reading may run ahead of matching.
const BATCHES_IN_FLIGHT: usize = 8;

/// Reads a log to its end, in constant memory. It may be compressed with gzip, xz or zstd.
pub fn diagnose(signatures: &Signatures, log: impl Read) -> io::Result<Diagnosis> {
    let (sender, batches) = mpsc::sync_channel::<Batch>(BATCHES_IN_FLIGHT);
    thread::scope(|scope| {
        let observing = scope.spawn(move || {
            let mut observer = observer::Observer::new(signatures);
            for batch in batches {
                batch
                    .lines()
                    .for_each(|(number, raw)| observer.observe(number, raw));
            }
            observer.conclude()
        });
        let send = move |batch| sender.send(batch).expect("the observer outlives the scan");
        let mut batch = Batch::default();
        scan::marked_lines(input::decode(log)?, &signatures.markers, |number, raw| {
            if let Some(full) = batch.push(number, raw) {
                send(full);
            }
        })?;
        send(batch);
        drop(send);
        Ok(observing.join().expect("the observer does not panic"))
    })
}
