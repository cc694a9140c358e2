//! A source package's archives, and the changes to them.

use itertools::Itertools;

use super::archive::{archive, cut, folder, join};
use super::ignored;
use super::model::{Archive, Patch, SourceEdit};
use super::patch::{changed_paths, patch};
use super::platform::Platform;
use super::text::Piece;
use super::variables::Variables;
use crate::catalog::*;

/// All that is unpacked and changed before CMake runs.
#[derive(Default)]
pub struct Sources {
    pub archives: Vec<Archive>,
    /// Each component's source folder, from the top of the main archive.
    pub folders: Map<String, String>,
    pub patches: Vec<Patch>,
    pub edits: Vec<SourceEdit>,
    /// The components that are only unpacked.
    pub further: Vec<ConfiguredComponent>,
    /// What the build reads of the main archive.
    needed: Vec<String>,
}

impl Sources {
    /// The sources of `stages`, the first of which is the main component.
    pub fn of(platform: &Platform, stages: &[&ConfiguredComponent]) -> Result<Self> {
        let mut sources = Self::default();
        for stage in stages {
            sources.add(platform, stage)?;
        }
        for stage in stages {
            sources.add_archives_of(platform, stage, stages[0])?;
        }
        if let Some(name) = sources
            .patches
            .iter()
            .map(|it| &it.file_name)
            .duplicates()
            .next()
        {
            return Err(fault!("two patches are called `{name}`"));
        }
        // Nix makes a sparse checkout instead.
        if !platform.conventions.has_store() {
            sources.archives[0].cut = cut(stages[0], &sources.archives[0], &sources.needed)?;
        }
        Ok(sources)
    }

    pub fn folder(&self, id: &str) -> &str {
        self.folders.get(id).map_or(".", String::as_str)
    }

    fn add_archives_of(
        &mut self,
        platform: &Platform,
        user: &ConfiguredComponent,
        main: &ConfiguredComponent,
    ) -> Result<()> {
        for id in user.archives.keys() {
            if self.folders.contains_key(id) {
                continue;
            }
            let pinned = platform.component(id)?;
            let is_pinned = pinned.release.version != platform.release.version
                && ignored::is_only_a_source(pinned);
            let release = if is_pinned {
                &pinned.release
            } else {
                &user.release
            };
            let source = platform.configure(pinned.id(), release.clone())?;
            self.add(platform, &source)?;
            if ignored::is_only_a_source(&source) {
                ignored::check_source(platform, &source, main)?;
                self.add_archives_of(platform, &source, main)?;
                self.further.push(source);
            }
        }
        Ok(())
    }

    fn add(&mut self, platform: &Platform, component: &ConfiguredComponent) -> Result<()> {
        let variables = Variables::new(platform, component);
        let mut archive = archive(variables)?;
        let has_store = platform.conventions.has_store();
        let holder = self
            .archives
            .iter()
            .find(|it| holds(it, &archive, has_store));
        archive.unpack_into = match holder {
            Some(holder) => holder.unpack_into.clone(),
            None => (!self.archives.is_empty()).then(|| component.id().to_owned()),
        };
        let place = join(
            archive.unpack_into.as_deref().unwrap_or("."),
            &archive.subdir,
        );
        if archive.unpack_into.is_none() {
            let sparse = archive.git.iter().flat_map(|git| &git.sparse);
            (self.needed).extend(sparse.chain([&place]).map(|it| join(".", it)));
        }
        self.archives.extend(holder.is_none().then_some(archive));
        for (name, reason) in component.patches.iter() {
            let subdir = folder(variables, &component.subdir)?;
            let patch = name.read(|_| patch(platform.catalog, (name, reason), &subdir, &place))?;
            let changed = changed_paths(&patch.bytes)?.into_iter();
            (self.needed).extend(changed.map(|it| String::from_utf8_lossy(it).into_owned()));
            self.patches.push(patch);
        }
        for (name, written) in component.edits.iter() {
            self.edits
                .push(name.read(|name| edit(variables, name, written, &place))?);
        }
        self.folders.insert(component.id().to_owned(), place);
        Ok(())
    }
}

/// Whether unpacking `holder` brings the source of `other` along.
fn holds(holder: &Archive, other: &Archive, fetches_trees: bool) -> bool {
    let is_tarball = !fetches_trees || (holder.tree_hash().is_none() && holder.sha256.is_some());
    let sparse = holder.git.as_ref().map_or(&[][..], |git| &git.sparse);
    let has_folder = |folder: &String| std::path::Path::new(&other.subdir).starts_with(folder);
    holder.url == other.url && (is_tarball || sparse.is_empty() || sparse.iter().any(has_folder))
}

fn edit(variables: Variables, name: &str, edit: &Edit, folder: &str) -> Result<SourceEdit> {
    ensure!(!edit.find.is_empty(), "`find` is empty");
    let replace = variables.text(one_line(&edit.replace)?)?;
    let is_build_folder = |piece| matches!(piece, Piece::Code { code, value } if code.starts_with('$') && value.contains('$'));
    ensure!(
        !replace.pieces().into_iter().any(is_build_folder),
        "an edit cannot name the folder of the build"
    );
    Ok(SourceEdit {
        name: Syntax::NAME.check(name)?.to_owned(),
        file: join(folder, Syntax::PATH.check_relative(&edit.file)?),
        find: one_line(&edit.find)?.to_owned(),
        replace: replace.value(),
        replace_with_code: variables
            .platform
            .conventions
            .has_store()
            .then_some(replace),
        reason: prose(&edit.reason)?,
    })
}
