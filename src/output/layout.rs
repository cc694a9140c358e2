//! Gives each generated file its place in the output folder.

use foldhash::HashSet;
use itertools::Itertools;

use super::{Error, Request};
use crate::format::{File, FileRole, Recipe};

/// How recipes are arranged in the output folder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// OUT/DISTRO/COMPONENT/, with CMake presets
    #[default]
    Tree,
    /// Only recipes and patches, into existing clones at OUT/SOURCE_PACKAGE/
    DistGit,
}

/// Where a recipe's files go.
pub(super) struct Placed {
    distro: String,
    /// Relative to the output folder.
    pub folder: String,
    /// The path from the output folder of each file that the layout holds.
    pub paths: Vec<String>,
    /// A name that would lead elsewhere. Nothing is read or written for such a recipe.
    pub unsafe_name: Option<String>,
}

impl Layout {
    /// The files of a recipe that the layout holds.
    pub(super) fn files(self, recipe: &Recipe) -> impl Iterator<Item = &File> {
        let files = recipe.files.iter();
        files.filter(move |file| self == Self::Tree || file.role != FileRole::Presets)
    }
}

impl Placed {
    /// `None` for a recipe that the layout does not hold.
    pub fn of(recipe: &Recipe, layout: Layout) -> Option<Self> {
        let parts: &[&str] = match (layout, &recipe.component) {
            (Layout::Tree, Some(component)) => &[&recipe.distro, component],
            (Layout::Tree, None) => &[&recipe.distro],
            (Layout::DistGit, Some(_)) => &[&recipe.source_package],
            (Layout::DistGit, None) => return None,
        };
        let mut paths = recipe.files.iter().map(|file| file.path.as_str());
        let unsafe_name = (parts.iter().copied().find(|part| !is_safe_part(part)))
            .or_else(|| paths.find(|path| !is_safe_path(path)));
        let folder = parts.join("/");
        let path = |file: &File| [&folder, "/", &file.path].concat();
        Some(Self {
            distro: recipe.distro.clone(),
            paths: layout.files(recipe).map(path).collect(),
            unsafe_name: unsafe_name.map(str::to_owned),
            folder,
        })
    }
}

/// Checks that the recipes can stand together, and returns the paths of all their files.
pub(super) fn check_together<'a>(
    placed: &'a [Placed],
    request: &Request,
) -> Result<HashSet<&'a str>, Error> {
    if let Some(name) = placed.iter().find_map(|placed| placed.unsafe_name.clone()) {
        return Err(Error::UnsafeName(name));
    }
    if request.layout == Layout::DistGit {
        require_clones(placed, request)?;
    }
    // No two paths may be the same, and none may be the folder of another.
    let all = || placed.iter().flat_map(|it| &it.paths).map(String::as_str);
    let mut folders = placed.iter().map(|it| it.folder.as_str()).duplicates();
    let mut paths = HashSet::default();
    let clash = (all().find(|path| !paths.insert(*path)))
        .or_else(|| all().flat_map(folders_above).find(|it| paths.contains(it)))
        .or_else(|| folders.next());
    clash.map_or(Ok(paths), |path| Err(Error::Duplicate(path.to_owned())))
}

fn require_clones(placed: &[Placed], request: &Request) -> Result<(), Error> {
    let distros = placed.iter().map(|placed| &placed.distro).unique();
    let distros = distros.cloned().collect_vec();
    if distros.len() > 1 {
        return Err(Error::SeveralDistros(distros));
    }
    let packages = (placed.iter().map(|placed| &placed.folder))
        .filter(|package| !request.folder.join(package).is_dir())
        .cloned()
        .collect_vec();
    if packages.is_empty() {
        return Ok(());
    }
    Err(Error::MissingClones {
        folder: request.folder.to_owned(),
        packages,
    })
}

/// The folders that lead to a path, outermost first.
pub(super) fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// Whether a path stays inside its folder, and clear of git's files and our own.
pub(super) fn is_safe_path(path: &str) -> bool {
    path.split('/').all(is_safe_part)
}

fn is_safe_part(part: &str) -> bool {
    !(matches!(part, "" | "." | "..")
        || part.eq_ignore_ascii_case(".git")
        || part.starts_with(".rocsmith-")
        || part
            .bytes()
            .any(|byte| byte == b'/' || byte.is_ascii_control()))
}
