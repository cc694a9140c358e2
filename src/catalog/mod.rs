//! What was written: the built-in profiles, and the project's layers above them.
//!
//! The catalog still holds conditions; [`crate::plan`] decides them. Built-in components,
//! distros and releases are parsed when first asked for. The project's files are all parsed at once,
//! so that a fault in one is never missed.

mod aliases;
mod component;
mod condition;
mod distro;
mod error;
mod layer;
mod list;
mod load;
mod project;
mod release;
mod removal;
mod rule;
mod source;
mod strays;
mod syntax;
mod tables;
mod tree;
mod validate;
mod version;
mod vocabulary;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use itertools::Itertools;

pub use component::{Check, Component, Edit, Usage};
pub use condition::{Situation, When, allows, spans};
pub use distro::{Distro, FlagGroup, Variable};
pub use error::{Error, Result};
pub use layer::{BUILT_IN, Entry, Layers, Map, Named, Origin, Written, merge};
pub use list::{List, Names, Words, split_names};
pub use project::{PROJECT_FILE, Project, SchemaVersion};
pub use release::{LOCK_FILE, Lock, Release};
pub use rule::{Protection, Protections, Rule, Rules, flag_matches};
pub use syntax::Syntax;
pub use tables::{Gpu, License, Provides, Tables};
pub use tree::{Embedded, Folder, MAX_FILE_BYTES, Tree};
pub use version::{Range, Version};
pub use vocabulary::*;

use load::Profile;
use source::Source;

/// Every profile, built in or the project's.
pub struct Catalog {
    sources: Vec<Source>,
    project: Written<Project>,
    lock: Written<BTreeMap<Version, Release>>,
    tables: Vec<Written<Tables>>,
    components: BTreeMap<String, Profile<Component>>,
    distros: BTreeMap<String, Profile<Distro>>,
    releases: BTreeMap<Version, Profile<Release>>,
    possible_stages: OnceLock<Result<Vec<String>>>,
}

/// A release, as far as it is known.
#[derive(Debug)]
pub struct KnownRelease<'a> {
    /// The release.
    pub version: &'a Version,
    /// The release whose component facts apply: itself, or the nearest earlier one with a profile.
    pub facts_of: &'a Version,
    /// Its tag and hashes.
    pub own: Layers<'a, Release>,
    /// The profile of `facts_of`.
    pub profile: Layers<'a, Release>,
}

impl Catalog {
    /// The project file; empty if there is none.
    pub fn project(&self) -> Entry<'_, Project> {
        self.project.entry()
    }

    /// The shared tables, built-in ones first.
    pub fn tables(&self) -> Layers<'_, Tables> {
        self.tables.iter().collect()
    }

    /// Every rule, by id.
    pub fn rules(&self) -> Rules<'_> {
        self.tables().map(|tables| &tables.rules)
    }

    /// Every protection, by id.
    pub fn protections(&self) -> Protections<'_> {
        self.tables().map(|tables| &tables.protections)
    }

    /// What builds look for in each component or outside dependency.
    pub fn provides(&self) -> impl Iterator<Item = (&str, &Provides)> {
        let all = self.tables().map(|tables| &tables.provides);
        all.into_iter().map(|(id, names)| (id, names.value))
    }

    /// The ids of all components, sorted.
    pub fn component_ids(&self) -> impl Iterator<Item = &str> {
        self.components.keys().map(String::as_str)
    }

    /// The ids of all distros, sorted.
    pub fn distro_ids(&self) -> impl Iterator<Item = &str> {
        self.distros.keys().map(String::as_str)
    }

    /// The releases that have a profile, oldest first.
    pub fn release_versions(&self) -> impl DoubleEndedIterator<Item = &Version> {
        self.releases.keys()
    }

    /// What the lock file pins, by release.
    pub fn locked(&self) -> &BTreeMap<Version, Release> {
        &self.lock.value
    }

    /// Pins a release in memory, as an entry of the lock file would.
    pub fn set_locked(&mut self, version: Version, release: Release) {
        self.lock.value.insert(version, release);
    }

    /// The files of a component.
    pub fn component(&self, id: &str) -> Result<Layers<'_, Component>> {
        let unknown = || Error::unknown("component", id, self.component_ids());
        self.components.get(id).ok_or_else(unknown)?.layers(self)
    }

    /// The id of the component that `name` is some spelling of.
    pub fn component_id(&self, name: &str) -> Result<&str> {
        if let Some(id) = self.component_ids().find(|id| same_name(id, name)) {
            return Ok(id);
        }
        for id in self.component_ids() {
            let aliases = self.component(id)?.get(|facts| &facts.aliases);
            if aliases.is_some_and(|aliases| aliases.iter().any(|alias| same_name(alias, name))) {
                return Ok(id);
            }
        }
        Err(Error::unknown("component", name, self.component_ids()))
    }

    /// The components that some layer makes `part_of` another.
    pub fn possible_stages(&self) -> Result<&[String]> {
        let stages = self
            .possible_stages
            .get_or_init(|| self.find_possible_stages());
        stages.as_deref().map_err(Error::clone)
    }

    /// The id of the distro that `name` is some spelling of.
    pub fn distro_id(&self, name: &str) -> Result<&str> {
        let found = self.distro_ids().find(|id| same_name(id, name));
        found.ok_or_else(|| Error::unknown("distro", name, self.distro_ids()))
    }

    /// The ids of a distro and of those that it extends, and their files, the most general first.
    pub fn distro(&self, id: &str) -> Result<(Vec<String>, Layers<'_, Distro>)> {
        let (mut ids, mut layers) = (Vec::new(), Vec::new());
        let mut next = Some(Written {
            value: id,
            origin: "",
        });
        while let Some(name) = next {
            let id = self
                .distro_id(name.value)
                .map_err(|error| error.at(name.origin))?;
            if ids.iter().any(|seen| seen == id) {
                let cycle = format!("`extends` forms a cycle: {} -> {id}", ids.join(" -> "));
                return Err(Error::new(cycle).at(name.origin));
            }
            ids.push(id.to_owned());
            let files = self.distros[id].layers(self)?;
            next = files.entry(|distro| &distro.extends).map(|parent| Written {
                value: parent.value.as_str(),
                origin: parent.origin.file.as_str(),
            });
            layers.splice(0..0, files.0);
        }
        Ok((ids, Layers(layers)))
    }

    /// A release that has a profile or is in the lock file.
    pub fn release(&self, version: &Version) -> Result<KnownRelease<'_>> {
        let earlier = self.releases.range(..=version).next_back();
        let known = match (earlier, self.lock.value.get_key_value(version)) {
            (Some((facts_of, _)), _) if facts_of == version => Some(facts_of),
            (_, locked) => locked.map(|(version, _)| version),
        };
        let (Some(version), Some((facts_of, profile))) = (known, earlier) else {
            let before = self.releases.range(..version).rev().take(2).collect_vec();
            let after = self.releases.range(version..).take(2);
            let nearest = before
                .into_iter()
                .rev()
                .chain(after)
                .map(|(known, _)| known)
                .join(", ");
            return Err(Error::new(format!("unknown ROCm release `{version}`")).help(format!(
                "the nearest valid ones are {nearest}; `rocsmith lock --rocm VERSION` pins a new one"
            )));
        };
        let mut own = match facts_of == version {
            true => profile.layers(self)?,
            false => Layers::default(),
        };
        own.0.extend(
            self.lock
                .value
                .get(version)
                .map(|locked| self.lock.entry().with(locked)),
        );
        Ok(KnownRelease {
            version,
            facts_of,
            own,
            profile: profile.layers(self)?,
        })
    }

    /// A template's text: the project's, or else the built-in one.
    pub fn template(&self, name: &str) -> Result<Option<Written<String>>> {
        let path = format!("templates/{name}");
        for source in self.sources.iter().rev() {
            if let Some(value) = source.text(&path)? {
                return Ok(Some(Written {
                    value,
                    origin: source.origin(&path),
                }));
            }
        }
        Ok(None)
    }

    /// The names of the templates in one folder of `templates/`.
    pub fn template_names(&self, folder: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for source in &self.sources {
            names.extend(
                source
                    .tree
                    .list(&format!("templates/{folder}"))
                    .map_err(Error::new)?,
            );
        }
        let templates = names
            .iter()
            .filter(|name| name.ends_with(".tera") && !name.starts_with('.'));
        Ok(templates
            .map(|name| format!("{folder}/{name}"))
            .sorted()
            .dedup()
            .collect())
    }

    /// The path of a patch of the project's, from the project's folder.
    pub fn patch_input(&self, name: &str) -> Option<String> {
        let own = self.sources.last()?;
        let paths = [name.to_owned(), format!("profiles/patches/{name}")];
        let mut found = paths
            .into_iter()
            .filter(|path| matches!(own.bytes(path), Ok(Some(_))));
        found.next().filter(|_| own.is_project)
    }

    /// A patch, from beside the project file or else from `profiles/patches/`.
    pub fn patch(&self, name: &str) -> Result<Cow<'static, [u8]>> {
        for source in self.sources.iter().rev() {
            for path in [name, &format!("profiles/patches/{name}")] {
                if let Some(bytes) = source.bytes(path)? {
                    return Ok(bytes);
                }
            }
        }
        Err(
            Error::new(format!("the patch `{name}` does not exist")).help(format!(
                "its path is relative to the folder of {PROJECT_FILE}"
            )),
        )
    }
}

/// Whether two names differ only in case and punctuation.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars()
            .filter(|c| !"-_ ".contains(*c))
            .map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
