//! Every profile that was loaded, and the ways to look one up.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::component::ComponentLayer;
use super::distro::DistroLayer;
use super::error::{Error, Result, ensure_at, fault};
use super::files::Files;
use super::layer::Named;
use super::origin::SourceFile;
use super::profile::Profile;
use super::project::{PROJECT_FILE, Project};
use super::release::{KnownRelease, Release};
use super::tables::{Provides, Tables, TablesLayer};
use super::version::Version;
use super::written::Written;

/// Every profile, built in or the project's.
pub struct Catalog {
    /// The project file; empty if there is none.
    pub project: Project,
    /// What belongs to no one component, distro or release.
    pub tables: Tables,
    pub(super) files: Vec<Files>,
    /// The layers that the tables have for many components at once.
    pub(super) shared_cases: Vec<Written<ComponentLayer>>,
    pub(super) components: BTreeMap<String, Vec<Profile<ComponentLayer>>>,
    pub(super) distros: BTreeMap<String, Vec<Profile<DistroLayer>>>,
    /// The table files that have only `provides`, and are not yet in `tables`.
    pub(super) deferred_tables: Vec<Profile<TablesLayer>>,
    pub(super) releases: BTreeMap<Version, Vec<Profile<Release>>>,
    pub(super) locked: BTreeMap<Version, Release>,
}

impl Catalog {
    /// What builds look for in each component or outside dependency.
    pub fn provides(&self) -> impl Iterator<Item = (&str, &Provides)> {
        let deferred = self.deferred_tables.iter().map(Profile::layer);
        let tables = deferred.flat_map(|it| &it.provides);
        (tables.chain([&self.tables.provides]).flat_map(Named::iter))
            .map(|(id, names)| (id.as_str(), &**names))
    }

    /// The ids of all components, sorted.
    pub fn component_ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.components.keys().map(String::as_str)
    }

    /// The ids of the distros that recipes can be written for, sorted.
    pub fn distro_ids(&self) -> impl Iterator<Item = &str> + Clone {
        (self.distros.keys().map(String::as_str)).filter(|id| self.is_whole_distro(id))
    }

    fn is_whole_distro(&self, id: &str) -> bool {
        self.distros[id].iter().all(|file| !file.layer().base_only)
    }

    /// The releases that have a profile, oldest first.
    pub fn release_versions(&self) -> impl DoubleEndedIterator<Item = &Version> {
        self.releases.keys()
    }

    /// What the lock file pins, by release.
    pub fn locked(&self) -> &BTreeMap<Version, Release> {
        &self.locked
    }

    /// Pins a release in memory, as an entry of the lock file would.
    pub fn set_locked(&mut self, version: Version, release: Release) {
        self.locked.insert(version, release);
    }

    /// The layers that are about the component `id` alone: its files, then the project file's entry.
    pub fn component_layers(
        &self,
        id: &str,
    ) -> impl DoubleEndedIterator<Item = &Written<ComponentLayer>> {
        let files = self.components.get(id).into_iter().flatten();
        (files.map(Profile::layer)).chain(self.project.components.get(id))
    }

    /// Those of them that the user wrote.
    pub fn own_layers(
        &self,
        id: &str,
    ) -> impl DoubleEndedIterator<Item = &Written<ComponentLayer>> {
        let files = self.components.get(id).into_iter().flatten();
        (files.filter_map(Profile::if_own)).chain(self.project.components.get(id))
    }

    /// Every layer of every distro, whatever its condition.
    pub fn distro_layers(&self) -> impl Iterator<Item = &Written<DistroLayer>> {
        let files = self.distros.values().flatten().map(Profile::layer);
        files.flat_map(DistroLayer::with_cases)
    }

    /// Every layer that may hold for the component `id`, or for any, whatever its condition.
    pub fn possible_layers(&self, id: Option<&str>) -> Vec<&Written<ComponentLayer>> {
        let is_wanted = |other: &str| id.is_none_or(|id| id == other);
        let mut layers = self.shared_cases.iter().collect_vec();
        layers.extend(&self.project.defaults);
        for id in self.component_ids().filter(|id| is_wanted(id)) {
            layers.extend(self.component_layers(id));
            let kinds = self.kinds_of(id).unwrap_or_default().into_iter();
            layers.extend(kinds.map(|(_, layer)| layer));
        }
        for distro in self.distro_layers() {
            let own = distro.components.iter().filter(|(id, _)| is_wanted(id));
            layers.extend(own.map(|(_, layer)| layer).chain(&distro.defaults));
        }
        let layers = layers.into_iter();
        layers.flat_map(ComponentLayer::with_cases).collect()
    }

    /// The layers that are not about one component by name, on these distros.
    pub(super) fn general_layers<'a>(
        &'a self,
        distros: impl Iterator<Item = &'a Written<DistroLayer>>,
    ) -> impl Iterator<Item = &'a Written<ComponentLayer>> {
        let of_distros = distros
            .flat_map(DistroLayer::with_cases)
            .flat_map(|it| &it.defaults);
        itertools::chain!(
            self.tables.kinds.values(),
            &self.shared_cases,
            of_distros,
            &self.project.defaults
        )
    }

    /// The kind of a component, after those that it starts from.
    pub(super) fn kinds_of(&self, id: &str) -> Result<Vec<(&str, &Written<ComponentLayer>)>> {
        let mut layers = self.component_layers(id).rev();
        let mut next = layers.find_map(|it| it.kind.as_ref());
        let (mut lineage, kinds) = (
            Vec::<(_, &Written<ComponentLayer>)>::new(),
            &self.tables.kinds,
        );
        while let Some(name) = next {
            let unknown = || Error::unknown("kind", name, kinds.keys()).at(name.origin());
            let kind = kinds.get(name).ok_or_else(unknown)?;
            let mut links = lineage.iter().flat_map(|(_, it)| &it.kind);
            let culprit = links.find(|it| it.is_project()).unwrap_or(name);
            let is_new = lineage.iter().all(|(known, _)| *known != name.as_str());
            ensure_at!(culprit, is_new, "the kind `{name}` starts from itself");
            lineage.insert(0, (name.as_str(), kind));
            next = kind.kind.as_ref();
        }
        Ok(lineage)
    }

    /// The ids of the components whose kind is one of `kinds`, or starts from one.
    pub fn components_of_kinds(&self, kinds: &[String]) -> Vec<String> {
        let is_of_kind = |id: &&str| {
            let mut own = self.kinds_of(id).into_iter().flatten();
            own.any(|(it, _)| kinds.iter().any(|kind| kind == it))
        };
        self.component_ids().filter(is_of_kind).map_into().collect()
    }

    /// The id of the component that `name` is some spelling of.
    pub fn component_id(&self, name: &str) -> Result<&str> {
        let is_alias = |id: &&str| {
            let mut files = self.components[*id].iter().rev();
            let aliases = files.find_map(|it| it.layer().aliases.as_ref());
            aliases.is_some_and(|all| all.iter().any(|alias| same_name(alias, name)))
        };
        let exact = self.components.get_key_value(name).map(|(id, _)| &**id);
        (exact.or_else(|| self.component_ids().find(|id| same_name(id, name))))
            .or_else(|| self.component_ids().find(is_alias))
            .ok_or_else(|| Error::unknown("component", name, self.component_ids()))
    }

    /// The id of the distro that `name` is some spelling of.
    pub fn distro_id(&self, name: &str) -> Result<&str> {
        let mut ids = self.distros.keys().map(String::as_str);
        let found = ids.find(|id| same_name(id, name) && self.is_whole_distro(id));
        found.ok_or_else(|| Error::unknown("distro", name, self.distro_ids()))
    }

    /// The nearest release up to `version` that has a profile.
    pub fn profile_for(&self, version: &Version) -> Option<&Version> {
        self.release_versions().rfind(|known| *known <= version)
    }

    /// A release that has a profile or is in the lock file.
    pub fn release(&self, version: &Version) -> Result<KnownRelease> {
        let locked = self.locked.get(version);
        let profile = self.profile_for(version);
        let Some(profile) = profile.filter(|it| *it == version || locked.is_some()) else {
            let before = self.releases.range(..version).rev().take(2).collect_vec();
            let after = self.releases.range(version..).take(2);
            let nearest = before.into_iter().rev().chain(after);
            let nearest = nearest.map(|(known, _)| known).join(", ");
            return Err(fault!(
                "unknown ROCm release `{version}`",
                "the nearest valid ones are {nearest}; `rocsmith lock --rocm VERSION` pins a new one"
            ));
        };
        let files = &self.releases[profile];
        Ok(KnownRelease::of(version, (profile, files), locked))
    }

    /// The templates of one folder of `templates/` by name, the project's in place of built-in ones.
    pub fn templates(&self, folder: &str) -> Result<BTreeMap<String, Arc<SourceFile>>> {
        let mut templates = BTreeMap::new();
        for files in &self.files {
            let names = files.names(&format!("templates/{folder}"))?;
            for name in names.iter().filter(|name| name.ends_with(".tera")) {
                let file = files.text(&format!("templates/{folder}/{name}"))?;
                templates.extend(file.map(|file| (format!("{folder}/{name}"), file)));
            }
        }
        Ok(templates)
    }

    /// A patch, and if it is the user's, its path from the project's folder.
    ///
    /// `profiles/patches/` comes first, since a recipe's copy may lie beside the project file.
    pub fn patch(&self, name: &Written<String>) -> Result<(Cow<'static, [u8]>, Option<String>)> {
        let (stored, beside) = (format!("profiles/patches/{name}"), name.to_string());
        let is_users = |files: &&Files| name.is_project() || !files.is_project;
        let in_profiles = self.files.iter().rev().map(|files| (files, &stored));
        let in_project = self.files.last().filter(is_users).map(|it| (it, &beside));
        let (own, built_in): (Vec<_>, Vec<_>) = in_profiles.partition(|(it, _)| it.is_project);
        for (files, path) in own.into_iter().chain(in_project).chain(built_in) {
            if let Some(bytes) = files.bytes(path)? {
                return Ok((bytes, files.is_project.then(|| path.clone())));
            }
        }
        let help = format!("its path is relative to the folder of {PROJECT_FILE}");
        Err(Error::new(format!("the file `{name}` does not exist")).help(help))
    }

    /// The user's patches and `own_files` that any layer names, from the project's folder.
    pub fn patch_inputs(&self) -> Vec<String> {
        let distros = self.distros.values().flatten().filter_map(Profile::if_own);
        let layers = itertools::chain!(
            self.general_layers(distros.clone()),
            distros
                .flat_map(DistroLayer::with_cases)
                .flat_map(|it| it.components.values()),
            self.component_ids().flat_map(|id| self.own_layers(id)),
        );
        let layers = layers.flat_map(ComponentLayer::with_cases).collect_vec();
        let patches = layers.iter().flat_map(|layer| &layer.patches);
        let own_files = layers.iter().flat_map(|layer| &layer.own_files);
        let inputs = (patches.flat_map(|all| all.iter().map(|(name, _)| name)))
            .chain(own_files.flat_map(|all| all.values()))
            .filter_map(|name| self.patch(name).ok()?.1);
        inputs.unique().collect()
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
