//! The lock file, as it is built up and written.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use super::wanted::{Wanted, key_of_tree};
use crate::catalog::{Catalog, LOCK_FILE, Lock, Named, Release, SchemaVersion, Version};
use crate::output::replace_file;
use crate::upstream::git::Oid;

const HEADER: &str = "# Written by `rocsmith lock`. Commit it; comments in it are not kept.\n";

pub struct LockFile {
    path: PathBuf,
    releases: BTreeMap<Version, Release>,
    /// Releases without a profile. Each is written with its first tree.
    unwritten: BTreeMap<Version, Release>,
    with_profile: BTreeSet<Version>,
}

impl LockFile {
    pub fn new(root: &Path, catalog: &Catalog) -> Self {
        Self {
            path: root.join(LOCK_FILE),
            releases: catalog.locked().clone(),
            unwritten: BTreeMap::new(),
            with_profile: catalog.release_versions().cloned().collect(),
        }
    }

    /// Takes over the catalog's entry for a release that has just been given its tag.
    pub fn start(&mut self, version: &Version, catalog: &Catalog) {
        self.unwritten
            .insert(version.clone(), catalog.locked()[version].clone());
    }

    /// Whether a tree is pinned, and so is its commit.
    pub fn has(&self, version: &Version, key: &str, tree_key: &str) -> bool {
        let names = |pins: &Named<String>, key| pins.get(key).is_some();
        (self.releases.get(version))
            .is_some_and(|release| names(&release.commits, key) && names(&release.trees, tree_key))
    }

    /// The pinned trees of one repository.
    pub fn tree_keys(&self, version: &Version, key: &str) -> Vec<String> {
        let trees = self
            .releases
            .get(version)
            .into_iter()
            .flat_map(|release| release.trees.keys());
        let own = trees.filter(|tree_key| key_of_tree(tree_key) == key);
        own.map(str::to_owned).collect()
    }

    /// Pins one tree and writes the file. The trees of any earlier commit go.
    pub fn pin(
        &mut self,
        wanted: &Wanted,
        commit: Oid,
        date: &str,
        tree_key: &str,
        hash: String,
    ) -> io::Result<()> {
        self.releases
            .extend(self.unwritten.remove_entry(&wanted.release));
        let release = self.releases.entry(wanted.release.clone()).or_default();
        if !self.with_profile.contains(&wanted.release) {
            release.date.get_or_insert_with(|| date.to_owned().into());
        }
        let commit = commit.to_string();
        let earlier = release.commits.insert(&wanted.key, commit.clone());
        if earlier.is_some_and(|earlier| *earlier != commit) {
            release
                .trees
                .edit()
                .retain(|tree_key, _| key_of_tree(tree_key) != wanted.key);
        }
        release.trees.insert(tree_key, hash);
        for pins in [&mut release.commits, &mut release.trees] {
            pins.edit().sort_by(|a, _, b, _| a.as_str().cmp(b));
        }

        self.write()
    }

    /// Pins the SHA-256 of the tarball at `url`, and writes the file.
    pub fn pin_tarball(&mut self, version: &Version, url: &str, sha256: &str) -> io::Result<()> {
        let pins = &mut self.releases.entry(version.clone()).or_default().sha256;
        pins.insert(url, sha256.to_owned());
        pins.edit().sort_by(|a, _, b, _| a.as_str().cmp(b));
        self.write()
    }

    fn write(&self) -> io::Result<()> {
        let releases = (self.releases.iter())
            .map(|(version, release)| (version.to_string().into(), Some(release.clone().into())));
        let mut lock = Lock {
            schema: Some(SchemaVersion::CURRENT),
            releases: Named::default(),
        };
        lock.releases.edit().extend(releases);
        let text = serde_yaml::to_string(&lock).map_err(io::Error::other)?;
        replace_file(&self.path, [HEADER, &text].concat().as_bytes())
    }
}
