//! The Nix hash of a commit's tree, straight from git's objects.

use base64::Engine;
use git2::{Oid, Repository};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::attributes::placeholders;
use super::error::GitResult;
use super::export::{self, Blob, ExportStep};
use super::mirror::LocalClone;
use super::mode;

/// Unpacking is most of the work, so this many files at a time are unpacked on all cores.
const BATCH: usize = 256;

/// The hash that `fetchFromGitHub` needs for a commit, with `sparse` as its `sparseCheckout`.
pub fn tree_hash(clone: &LocalClone, commit: Oid, sparse: &[String]) -> GitResult<String> {
    let commit = clone.0.find_commit(commit)?;
    let steps = export::list(&clone.0, &commit.tree()?, sparse)?;
    let (git_folder, placeholders) = (clone.0.path(), &placeholders(&commit));
    let read = |repository: &mut Option<Repository>, step: &ExportStep| -> GitResult<Vec<u8>> {
        let ExportStep::Blob(blob) = step else {
            return Ok(Vec::new());
        };
        let repository = match repository {
            Some(repository) => repository,
            None => repository.insert(Repository::open(git_folder)?),
        };
        (blob.treatment).apply(&repository.find_blob(blob.id)?, &blob.path, placeholders)
    };

    let mut nar = Nar(Sha256::new());
    nar.write(&[b"nix-archive-1", b"(", b"type", b"directory"]);
    for batch in steps.chunks(BATCH) {
        let contents: Vec<_> = batch.par_iter().map_init(|| None, read).collect();
        for (step, content) in batch.iter().zip(contents) {
            match step {
                ExportStep::Enter(name) => nar.open_entry(name, b"directory"),
                ExportStep::Leave => nar.close_entry(),
                ExportStep::Blob(blob) => nar.write_blob(blob, &content?),
            }
        }
    }
    nar.write(&[b")"]);
    let digest = base64::engine::general_purpose::STANDARD.encode(nar.0.finalize());
    Ok(format!("sha256-{digest}"))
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
