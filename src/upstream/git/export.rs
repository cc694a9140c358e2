//! Lists what nixpkgs' `fetchFromGitHub` leaves on disk for a commit.
//!
//! Without `sparseCheckout` it unpacks GitHub's tarball, which is `git archive`: `export-ignore` and
//! `export-subst` apply. With it, it runs a checkout in cone mode: those two do not apply, and the
//! files beside each listed folder and its parents come along. Either way a submodule is an empty
//! folder, and line endings follow the attributes.

use git2::{Oid, Repository, Tree};
use itertools::Itertools;

use super::attributes::{Attributes, Treatment};
use super::error::{GitError, GitResult};
use super::mode;

const MAX_DEPTH: usize = 256;

/// One step of a walk in which each folder's entries are sorted by name.
pub enum ExportStep {
    Enter(Vec<u8>),
    Leave,
    Blob(Blob),
}

/// A file or a symlink.
pub struct Blob {
    pub path: Vec<u8>,
    pub id: Oid,
    pub mode: i32,
    pub treatment: Treatment,
}

/// The steps below the top folder.
pub fn list(repository: &Repository, top: &Tree, sparse: &[String]) -> GitResult<Vec<ExportStep>> {
    let mut walk = Walk {
        repository,
        cones: (sparse.iter())
            .map(|folder| format!("{}/", folder.trim_matches('/')))
            .collect(),
        attributes: Attributes::new()?,
        steps: Vec::new(),
    };
    walk.folder(top, b"", 0)?;
    Ok(walk.steps)
}

struct Walk<'a> {
    repository: &'a Repository,
    /// The sparse folders, each with a final `/`; empty for a tarball.
    cones: Vec<String>,
    attributes: Attributes,
    steps: Vec<ExportStep>,
}

impl Walk<'_> {
    /// Lists a folder, and tells whether git makes it: only on the way to a file, even an ignored one.
    fn folder(&mut self, tree: &Tree, prefix: &[u8], depth: usize) -> GitResult<bool> {
        if depth > MAX_DEPTH {
            return Err(GitError::TooDeep(MAX_DEPTH));
        }
        let attributes = (tree.get_name(".gitattributes"))
            .filter(|entry| !matches!(entry.filemode(), mode::FOLDER | mode::SUBMODULE));
        if let Some(entry) = &attributes {
            let content = self.repository.find_blob(entry.id())?;
            (self.attributes).enter(&[prefix, entry.name_bytes()].concat(), content.content())?;
        }

        let is_tarball = self.cones.is_empty();
        let mut is_made = false;
        for entry in (tree.iter()).sorted_by(|a, b| a.name_bytes().cmp(b.name_bytes())) {
            let (name, mode) = (entry.name_bytes(), entry.filemode());
            let path = [prefix, name].concat();
            let is_folder = matches!(mode, mode::FOLDER | mode::SUBMODULE);
            let mut treatment = self.attributes.of(&path, is_folder);
            treatment.export_subst &= is_tarball;
            is_made |= mode != mode::FOLDER;
            match mode {
                _ if is_tarball && treatment.export_ignore => {}
                mode::FOLDER => {
                    let (inner, start) = ([&path[..], b"/"].concat(), self.steps.len());
                    if is_tarball || self.touches_a_cone(&inner) {
                        self.steps.push(ExportStep::Enter(name.to_vec()));
                        let tree = self.repository.find_tree(entry.id())?;
                        if self.folder(&tree, &inner, depth + 1)? {
                            is_made = true;
                            self.steps.push(ExportStep::Leave);
                        } else {
                            self.steps.truncate(start);
                        }
                    }
                }
                mode::SUBMODULE => self
                    .steps
                    .extend([ExportStep::Enter(name.to_vec()), ExportStep::Leave]),
                _ => self.steps.push(ExportStep::Blob(Blob {
                    path,
                    id: entry.id(),
                    mode,
                    treatment: match mode {
                        mode::SYMLINK => Treatment::default(),
                        _ => treatment,
                    },
                })),
            }
        }
        if attributes.is_some() {
            self.attributes.leave();
        }
        Ok(is_made)
    }

    fn touches_a_cone(&self, folder: &[u8]) -> bool {
        (self.cones.iter().map(String::as_bytes))
            .any(|cone| cone.starts_with(folder) || folder.starts_with(cone))
    }
}
