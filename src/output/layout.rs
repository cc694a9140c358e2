//! Gives each generated file its place in the output folder.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use super::disk::{is_safe_part, is_safe_path};
use super::error::OutputError;
use super::manifest;
use super::request::OutputRequest;
use crate::catalog::Layout;
use crate::format::{File, FileRole, Recipe};

/// A recipe and its place.
pub struct PlacedRecipe<'a> {
    pub recipe: &'a Recipe,
    /// Relative to the output folder.
    pub folder: String,
    /// Those of its files that the layout holds.
    pub files: Vec<&'a File>,
}

impl PlacedRecipe<'_> {
    /// The path of each file from the output folder.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        (self.files.iter()).map(|file| format!("{}/{}", self.folder, file.path))
    }

    /// The tarballs of a spec that the `sources` file of its clone does not list.
    pub fn unlisted_tarballs(&self, root: &Path) -> Option<String> {
        self.files.iter().find(|it| it.role == FileRole::RpmSpec)?;
        let listed = fs_err::read_to_string(root.join(&self.folder).join("sources")).ok()?;
        let tarballs = self.recipe.tarballs.iter();
        let unlisted = tarballs.filter(|it| !listed.contains(*it)).join(" ");
        (!unlisted.is_empty()).then(|| format!("{}: {unlisted}", self.recipe.source_package))
    }

    /// Where its clone keeps a manifest. dpkg-source allows no file of ours outside `debian/`.
    pub fn manifest_in_clone(&self) -> String {
        let is_debian = self.files.iter().any(|it| it.path.starts_with("debian/"));
        let inside = if is_debian { "debian/" } else { "" };
        format!("{}/{inside}{}", self.folder, manifest::FILE_NAME)
    }
}

/// The layout where none is chosen.
pub fn usual_layout(recipes: &[Recipe], root: &Path) -> Layout {
    let is_in_tree = |recipe: &Recipe| {
        let component = recipe.component.as_ref();
        component.is_some_and(|id| root.join(&recipe.stack_folder).join(id).is_dir())
    };
    match recipes.iter().any(|it| holds(root, it)) && !recipes.iter().any(is_in_tree) {
        true => Layout::DistGit,
        false => Layout::Tree,
    }
}

/// Whether `folder` has a recipe of the same source package and format.
fn holds(folder: &Path, recipe: &Recipe) -> bool {
    let heading = format!("{} (", recipe.source_package);
    recipe.files.iter().any(|file| match file.role {
        FileRole::RpmSpec => folder.join(&file.path).is_file(),
        FileRole::DebianChangelog => fs_err::read(folder.join(&file.path))
            .is_ok_and(|old| old.trim_ascii_start().starts_with(heading.as_bytes())),
        _ => false,
    })
}

/// The recipe whose clone is the output folder itself. A new clone has only its name to tell.
fn owner_of<'a>(recipes: &'a [Recipe], root: &Path) -> Option<&'a Recipe> {
    let is_named = |recipe: &&Recipe| {
        let name = &recipe.source_package;
        root.canonicalize().is_ok_and(|it| it.ends_with(name))
            && root.join(".git").exists()
            && !root.join(name).is_dir()
            && recipes.iter().all(|it| it.distro == recipe.distro)
    };
    (recipes.iter().find(|it| holds(root, it))).or_else(|| recipes.iter().find(is_named))
}

/// Places the recipes that the layout holds, and checks that they can stand together in the folder.
pub fn place<'a>(
    recipes: &'a [Recipe],
    request: &OutputRequest,
) -> Result<Vec<PlacedRecipe<'a>>, OutputError> {
    let (layout, root) = (request.layout, request.folder);
    let owner = owner_of(recipes, root).filter(|_| layout == Layout::DistGit);
    let mut placed = Vec::new();
    for recipe in recipes {
        let is_owner = owner.is_some_and(|it| std::ptr::eq(it, recipe));
        // Inside a clone, a run for the whole project writes that one package.
        if owner.is_some_and(|it| !is_owner && request.complete_distros.contains(&it.stack_folder))
        {
            continue;
        }
        let parts: &[&str] = match (layout, &recipe.component) {
            (Layout::Tree, Some(component)) => &[&recipe.stack_folder, component],
            (Layout::Tree, None) => &[&recipe.stack_folder],
            (Layout::DistGit, Some(_)) => &[&recipe.source_package],
            (Layout::DistGit, None) => continue,
        };
        let mut paths = recipe.files.iter().map(|file| file.path.as_str());
        let unsafe_part = parts.iter().copied().find(|part| !is_safe_part(part));
        if let Some(name) = unsafe_part.or_else(|| paths.find(|path| !is_safe_path(path))) {
            return Err(OutputError::UnsafeName(name.to_owned()));
        }
        let is_held = |file: &&File| layout == Layout::Tree || file.role != FileRole::Presets;
        placed.push(PlacedRecipe {
            recipe,
            folder: if is_owner {
                manifest::OWN_FOLDER.to_owned()
            } else {
                parts.join("/")
            },
            files: recipe.files.iter().filter(is_held).collect(),
        });
    }
    if layout == Layout::DistGit {
        require_clones(&placed, root)?;
    }
    // No two paths may be the same, and none may be the folder of another.
    let all = placed.iter().flat_map(PlacedRecipe::paths).collect_vec();
    let above: HashSet<_> = all.iter().flat_map(|path| folders_above(path)).collect();
    let clash = (all.iter().duplicates().next())
        .or_else(|| all.iter().find(|path| above.contains(path.as_str())))
        .or_else(|| placed.iter().map(|it| &it.folder).duplicates().next());
    match clash {
        Some(path) => Err(OutputError::Duplicate(path.clone())),
        None => Ok(placed),
    }
}

fn require_clones(placed: &[PlacedRecipe], root: &Path) -> Result<(), OutputError> {
    let distros = placed.iter().map(|placed| &placed.recipe.distro).unique();
    let distros = distros.cloned().collect_vec();
    if distros.len() > 1 {
        return Err(OutputError::SeveralDistros(distros));
    }
    let packages = (placed.iter().map(|placed| placed.folder.clone()))
        .filter(|package| !root.join(package).is_dir())
        .collect_vec();
    match packages.is_empty() {
        true => Ok(()),
        false => Err(OutputError::MissingClones(root.to_owned(), packages)),
    }
}

/// The folders that lead to a path, outermost first.
pub fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}
