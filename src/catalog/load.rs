//! Finds the catalog's files, and parses them.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::contents::Catalog;
use super::error::{Error, Result, ensure};
use super::files::Files;
use super::layer::Mergeable;
use super::origin::SourceFile;
use super::profile::Profile;
use super::project::{PROJECT_FILE, Project};
use super::release::{LOCK_FILE, Lock, Release};
use super::strays::{
    check_distro_names, check_profile_folders, check_template_names, has_own_files,
};
use super::syntax::Syntax;
use super::tables::{Tables, TablesLayer};
use super::tree::{Embedded, Tree};
use super::validate::validate;
use super::version::Version;
use super::written::Written;
use super::yaml::parse;
use crate::parallel::in_parallel;

/// A project that has this file holds a whole catalog, as rocsmith's own repository does.
const CATALOG_FILE: &str = "profiles/catalog.yaml";

/// The embedded table file that only `verify` and `diagnose` read.
const PROVIDES_FILE: &str = "provides";

impl Catalog {
    /// Loads the built-in profiles, and above them the project whose top folder is `tree`.
    pub fn load(tree: Box<dyn Tree>) -> Result<Self> {
        let mut own = Files {
            tree,
            is_project: true,
        };
        let project_file = own.text(PROJECT_FILE)?;
        let project = project_file.as_ref().map(parse::<Project>).transpose()?;
        let locked = locked_releases(&own)?;
        let mut files = vec![Files {
            tree: Box::new(Embedded),
            is_project: false,
        }];
        let is_whole_catalog = own.bytes(CATALOG_FILE)?.is_some();
        if is_whole_catalog {
            own.is_project = false;
            files = vec![own];
        } else if project.is_some() || has_own_files(&own)? {
            check_template_names(&own)?;
            files.push(own);
        }
        files.iter().try_for_each(check_profile_folders)?;

        let mut table_files = yaml_files(&files, &["profiles", "profiles/policy"])?;
        // A project's tables may take away what an embedded profile relies on.
        let defers = !is_whole_catalog && table_files.iter().all(|(_, file)| !file.is_project);
        let provides = table_files.extract_if(.., |(name, _)| defers && name == PROVIDES_FILE);
        let deferred_tables = provides
            .map(|(_, file)| Profile::new(&file, true))
            .try_collect()?;
        let table_layers = in_parallel(&table_files, |(_, file)| parse::<TablesLayer>(file))?;
        let mut catalog = Self {
            project: project.as_deref().cloned().unwrap_or_default(),
            tables: Tables::of(table_layers.iter().map(|layer| &**layer)),
            shared_cases: (table_layers.iter().flat_map(|it| it.cases.clone())).collect(),
            components: layers_by_id(&files, "profiles/components", defers)?,
            distros: layers_by_id(&files, "profiles/distros", defers)?,
            releases: release_files(&files, !is_whole_catalog)?,
            deferred_tables,
            locked,
            files,
        };
        catalog.tables.rules.merge(&catalog.project.rules);
        catalog.tables.sets.merge(&catalog.project.sets);
        (catalog.tables.target_sets).merge(&catalog.project.target_sets);
        catalog.name_project_components()?;
        validate(&catalog, &table_layers)?;
        let profiles = itertools::chain!(
            catalog.components.values().flatten().map(|it| &it.file),
            catalog.distros.values().flatten().map(|it| &it.file),
            table_files.iter().map(|(_, file)| file),
            &project_file,
        );
        let own = profiles
            .filter(|file| file.is_project)
            .map(|file| &*file.text);
        check_distro_names(&catalog, &own.collect_vec())?;
        Ok(catalog)
    }

    /// Keys the project's components by id, and adds those that are new.
    fn name_project_components(&mut self) -> Result<()> {
        for (name, layer) in take(self.project.components.edit()) {
            name.read(|written| {
                let id = match self.component_id(written) {
                    Ok(id) => id.to_owned(),
                    Err(_) if layer.as_ref().is_some_and(|it| it.kind.is_some()) => {
                        Syntax::check_id(written)?;
                        self.components.insert(written.clone(), Vec::new());
                        written.clone()
                    }
                    Err(unknown) => return Err(unknown),
                };
                let key = Written::new(id.clone(), name.origin());
                let earlier = self.project.components.edit().insert(key, layer);
                ensure!(earlier.is_none(), "`components` has `{id}` twice");
                Ok(())
            })?;
        }
        Ok(())
    }
}

fn yaml_files(all: &[Files], folders: &[&str]) -> Result<Vec<(String, Arc<SourceFile>)>> {
    let mut found = Vec::new();
    for (files, folder) in itertools::iproduct!(all, folders) {
        found.extend(files.yaml_files(folder)?);
    }
    Ok(found)
}

fn layers_by_id<T: DeserializeOwned + Default + Send + Sync>(
    all: &[Files],
    folder: &str,
    defers: bool,
) -> Result<BTreeMap<String, Vec<Profile<T>>>> {
    let files = yaml_files(all, &[folder])?;
    let layers = in_parallel(&files, |(id, file)| {
        Syntax::check_id(id).map_err(|error| error.in_file(&file.name))?;
        Profile::new(file, defers && !file.is_project)
    })?;
    let mut by_id = BTreeMap::<_, Vec<_>>::new();
    for ((id, _), layer) in files.into_iter().zip(layers) {
        by_id.entry(id).or_default().push(layer);
    }
    Ok(by_id)
}

fn release_files(all: &[Files], defers: bool) -> Result<BTreeMap<Version, Vec<Profile<Release>>>> {
    let mut releases = BTreeMap::<_, Vec<_>>::new();
    for (name, file) in yaml_files(all, &["profiles/releases"])? {
        let version = name.parse();
        let version = version.map_err(|fault| Error::new(fault).in_file(&file.name))?;
        let profile = Profile::<Release>::new(&file, defers && !file.is_project)?;
        profile.if_parsed().map_or(Ok(()), |it| it.validate())?;
        releases.entry(version).or_default().push(profile);
    }
    Ok(releases)
}

fn locked_releases(own: &Files) -> Result<BTreeMap<Version, Release>> {
    let file = own.text(LOCK_FILE)?;
    let lock = file.as_ref().map(parse::<Lock>).transpose()?;
    let mut releases = BTreeMap::new();
    for (name, release) in lock.iter().flat_map(|lock| lock.releases.entries()) {
        let version = name.read(|name| name.parse().map_err(Error::new))?;
        let release = release.as_deref().cloned().unwrap_or_default();
        release.validate()?;
        releases.insert(version, release);
    }
    Ok(releases)
}
