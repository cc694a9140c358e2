//! The Nix hash of a commit's tree, straight from git's objects.

use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};

use base64::Engine;
use git2::{Oid, Repository};
use sha2::{Digest, Sha256};

use super::attributes::{Placeholders, placeholders};
use super::error::GitResult;
use super::export::{self, Blob, ExportStep};
use super::mirror::LocalClone;
use super::mode;

/// Unpacking is slower than hashing, but not by more than this.
const MAX_READERS: usize = 6;
/// How many files a reader may be ahead of the hash.
const READ_AHEAD: usize = 32;

/// The hash that `fetchFromGitHub` needs for a commit, with `sparse` as its `sparseCheckout`.
pub fn tree_hash(clone: &LocalClone, commit: Oid, sparse: &[String]) -> GitResult<String> {
    let commit = clone.0.find_commit(commit)?;
    let steps = export::list(&clone.0, &commit.tree()?, sparse)?;
    let (git_folder, placeholders) = (clone.0.path(), &placeholders(&commit));
    let readers = rayon::current_num_threads().min(MAX_READERS);

    std::thread::scope(|scope| {
        let queues: Vec<_> = (0..readers)
            .map(|first| {
                let (sender, queue) = sync_channel(READ_AHEAD);
                let blobs = steps.iter().filter_map(|step| match step {
                    ExportStep::Blob(blob) => Some(blob),
                    _ => None,
                });
                let share = blobs.skip(first).step_by(readers);
                scope.spawn(move || {
                    if let Err(error) = read(git_folder, share, placeholders, &sender) {
                        drop(sender.send(Err(error)));
                    }
                });
                queue
            })
            .collect();
        let mut contents = queues.iter().cycle().map_while(|queue| queue.recv().ok());

        let mut nar = Nar(Sha256::new());
        nar.write(&[b"nix-archive-1", b"(", b"type", b"directory"]);
        for step in &steps {
            match step {
                ExportStep::Enter(name) => nar.open_entry(name, b"directory"),
                ExportStep::Leave => nar.close_entry(),
                ExportStep::Blob(blob) => {
                    let content = contents.next().expect("readers answer for every blob")?;
                    nar.write_blob(blob, &content);
                }
            }
        }
        nar.write(&[b")"]);
        let digest = base64::engine::general_purpose::STANDARD.encode(nar.0.finalize());
        Ok(format!("sha256-{digest}"))
    })
}

fn read<'a>(
    git_folder: &Path,
    blobs: impl Iterator<Item = &'a Blob>,
    placeholders: &Placeholders,
    sender: &SyncSender<GitResult<Vec<u8>>>,
) -> GitResult<()> {
    let repository = Repository::open(git_folder)?;
    for blob in blobs {
        let stored = repository.find_blob(blob.id)?;
        let content = blob.treatment.apply(&stored, &blob.path, placeholders)?;
        if sender.send(Ok(content)).is_err() {
            break;
        }
    }
    Ok(())
}

/// A Nix archive, of which only the hash is kept.
struct Nar(Sha256);

impl Nar {
    fn write(&mut self, strings: &[&[u8]]) {
        for string in strings {
            self.0.update((string.len() as u64).to_le_bytes());
            self.0.update(string);
            self.0.update(&[0; 8][..string.len().wrapping_neg() % 8]);
        }
    }

    fn open_entry(&mut self, name: &[u8], kind: &[u8]) {
        self.write(&[b"entry", b"(", b"name", name, b"node", b"(", b"type", kind]);
    }

    fn close_entry(&mut self) {
        self.write(&[b")", b")"]);
    }

    fn write_blob(&mut self, blob: &Blob, content: &[u8]) {
        let name = blob.path.rsplit(|byte| *byte == b'/').next();
        let (kind, fields): (&[u8], &[&[u8]]) = match blob.mode {
            mode::SYMLINK => (b"symlink", &[b"target", content]),
            mode::EXECUTABLE => (b"regular", &[b"executable", b"", b"contents", content]),
            _ => (b"regular", &[b"contents", content]),
        };
        self.open_entry(name.unwrap_or_default(), kind);
        self.write(fields);
        self.close_entry();
    }
}
