//! What a recipe says of its source, its dependencies and its packages.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::build::{Build, Preset};
use super::decider::Unsaved;
use crate::catalog::*;
use crate::plan::text::Text;

/// Everything that a recipe says.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The main component's id.
    pub component: String,
    /// The distro's id.
    pub distro: String,
    /// The recipe format.
    pub format: PackageFormat,
    /// The component's release.
    pub release: Version,
    /// The release of the stack around it, which differs where the component is pinned.
    pub stack_release: Version,
    /// The release's date, as `YYYY-MM-DD`.
    pub date: String,
    /// The CPU architectures that the recipe declares.
    pub arches: Vec<Arch>,
    /// The hardening level.
    pub hardening: Hardening,
    /// The compilers.
    pub toolchain: Toolchain,
    /// The major version of the HIP clang.
    #[serde(default)]
    pub llvm: u64,
    /// The version of the distro's CMake.
    #[serde(default)]
    pub cmake: Option<Version>,
    /// Whether any machine code is installed.
    pub binaries: bool,
    /// The distro's name for the source package.
    pub source_package: String,
    /// The package's version.
    pub version: String,
    /// `Name <address>`; free text of one line.
    pub maintainer: String,
    /// What the package is.
    pub about: About,
    /// The install prefix, where it is not the system's.
    pub prefix: Option<String>,
    /// The distro profile's settings, which are code.
    pub settings: BTreeMap<String, String>,
    /// The main archive, then any others.
    pub archives: Vec<Archive>,
    /// Patches, applied with `-p1` at the top of the main archive.
    pub patches: Vec<Patch>,
    /// Replacements in the source, made after the patches.
    pub edits: Vec<SourceEdit>,
    /// What must be installed for the build.
    pub build_needs: Vec<Dependency>,
    /// Whose code the packages hold or load.
    #[serde(skip)]
    pub ingredients: Unsaved<Vec<Ingredient>>,
    /// What the tests need besides.
    pub test_needs: Vec<Dependency>,
    /// The CMake option that builds the tests.
    pub test_option: Option<String>,
    /// How the selected variant is built.
    pub build: Build,
    /// One preset for each variant that the toolchain can build.
    pub presets: Vec<Preset>,
    /// The binary packages, those with libraries first.
    pub packages: Vec<Package>,
    /// Installed files that go into no package.
    pub dropped_files: Vec<InstalledPath>,
    /// How a program uses the library.
    pub usage: Option<Usage>,
    /// The user's own code, by the point that it goes to, without a final newline.
    pub hooks: BTreeMap<String, String>,
    /// The ids of earlier components that this source package took over.
    #[serde(default)]
    pub replaces: Vec<String>,
    /// The GPU targets that the user chose for the whole stack; `None` for the distro's.
    #[serde(default)]
    pub requested_targets: Option<Vec<String>>,
    /// Why no recipe can be written.
    pub refusal: Option<String>,
}

impl Plan {
    /// Our recipes whose packages it needs, to be built or installed; with repeats.
    pub fn needed_recipes(&self) -> impl Iterator<Item = &str> {
        let to_install = self.packages.iter().flat_map(|package| &package.needs);
        let needs = self.build_needs.iter().chain(to_install);
        needs.filter_map(|need| need.built_by.as_deref())
    }

    /// The sonames of one of its components.
    pub fn sonames(&self, component: &str) -> BTreeSet<String> {
        let packages = self.packages.iter().filter(|it| it.component == component);
        let libraries = packages.flat_map(|package| &package.libraries);
        (libraries.map(|it| format!("lib{}.so.{}", it.name, it.soname))).collect()
    }
}

/// A component or outside dependency whose code a recipe's packages hold or load.
#[derive(Debug, Clone)]
pub struct Ingredient {
    /// Its id.
    pub id: String,
    /// The main component of our recipe whose packages bring it.
    pub built_by: Option<String>,
    /// How its code gets there.
    pub linkage: Linkage,
    /// Whether its source is among the recipe's own.
    pub is_bundled: bool,
}

/// What a package is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct About {
    /// Free text of one line.
    pub summary: String,
    /// Free text, without a final newline.
    pub description: String,
    /// Free text of one line.
    pub copyright: String,
    /// The home page, which may hold `%`.
    pub homepage: String,
    /// The SPDX expression.
    pub license: String,
    /// Each licence in it.
    pub licenses: Vec<License>,
    /// Their SPDX ids.
    #[serde(default)]
    pub license_ids: Vec<String>,
    /// The expression as terms that all hold, each a choice among positions in `licenses`.
    #[serde(default)]
    pub license_terms: Vec<Vec<usize>>,
    /// The licence's files, from the top of the main archive.
    pub license_files: Vec<String>,
    /// The documents, from the top of the main archive.
    #[serde(default)]
    pub doc_files: Vec<String>,
}

/// One upstream source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Archive {
    /// The component that it is the source of.
    pub component: String,
    /// The tarball, whose address may hold `%`.
    pub url: String,
    /// The name to save the tarball under.
    pub file_name: String,
    /// The tarball's top folder.
    pub top_folder: String,
    /// Where to unpack it, inside the main archive's top folder. `None` for the main archive.
    pub unpack_into: Option<String>,
    /// The component's folder inside the archive; `.` for its top.
    pub subdir: String,
    /// The tarball's SHA-256 in hex.
    pub sha256: Option<String>,
    /// Whether the project states a hash, which may have been that of another release.
    #[serde(default)]
    pub has_own_hash: bool,
    /// The same source in git.
    pub git: Option<GitSource>,
}

impl Archive {
    /// The Nix hash of the source tree.
    pub fn tree_hash(&self) -> Option<&str> {
        self.git.as_ref()?.tree_hash.as_deref()
    }
}

/// A tag of a repository on GitHub.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GitSource {
    /// The repository's owner.
    pub owner: String,
    /// The repository's name.
    pub repo: String,
    /// The tag.
    pub tag: String,
    /// The component's folder in the repository; `.` for its top.
    #[serde(default)]
    pub subdir: String,
    /// The folders of a sparse checkout; empty for the whole tree.
    pub sparse: Vec<String>,
    /// The tree's key in a release's `trees`.
    pub tree_key: String,
    /// The Nix hash of that tree.
    pub tree_hash: Option<String>,
    /// The commit that the tag named when it was locked.
    pub commit: Option<String>,
}

impl GitSource {
    /// `owner/name`.
    pub fn repository(&self) -> String {
        format!("{}/{}", self.owner, self.repo)
    }
}

/// A patch file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// Its name beside the recipe.
    pub file_name: String,
    /// Why; free text of one line.
    pub reason: String,
    /// The SHA-256 of `bytes`.
    pub sha256: String,
    /// The content.
    #[serde(skip)]
    pub bytes: Vec<u8>,
    /// The user's file that it was read from, relative to the project's folder.
    #[serde(skip)]
    pub input: Option<String>,
    /// The patch as it was written, where `bytes` has other paths.
    #[serde(skip)]
    pub original: Unsaved<Option<OriginalPatch>>,
}

/// A patch whose paths do not start at the top of the main archive.
#[derive(Debug, Clone)]
pub struct OriginalPatch {
    /// The content.
    pub bytes: Vec<u8>,
    /// How many folders to take off each path.
    pub strip: usize,
    /// The folder to apply it in.
    pub directory: String,
}

/// A literal replacement, on every line that has the text. The build fails if none has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceEdit {
    /// Its name in the profile.
    pub name: String,
    /// The file, from the top of the main archive.
    pub file: String,
    /// Free text of one line.
    pub find: String,
    /// Free text of one line.
    pub replace: String,
    /// The same with the recipe's own code for each variable, where only that code knows a folder.
    #[serde(default)]
    pub replace_with_code: Option<Text>,
    /// Why; free text of one line.
    pub reason: String,
}

/// A package that another needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dependency {
    /// The component or outside dependency.
    pub id: String,
    /// The distro's package, or the nixpkgs attribute, which may have dots.
    pub package: String,
    /// What it is needed for.
    pub purpose: Use,
    /// The lowest version.
    pub min_version: Option<String>,
    /// The lowest version that the recipe cannot be built against.
    #[serde(default)]
    pub below_version: Option<String>,
    /// Whether `id` is a component.
    #[serde(default)]
    pub is_component: bool,
    /// The main component of our recipe that builds it; `None` if someone else supplies it.
    pub built_by: Option<String>,
    /// The repository, where it is not in the distro's default ones; free text of one line.
    pub repository: Option<String>,
}

/// A binary package.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Package {
    /// Its name.
    pub name: String,
    /// The component that it comes from.
    pub component: String,
    /// `runtime`, `devel` or `tools`. In rpm, a `runtime` package holds the tools as well.
    pub role: FileUse,
    /// That component's summary; free text of one line.
    pub summary: String,
    /// That component's description; free text, without a final newline.
    #[serde(default)]
    pub description: String,
    /// That component's SPDX expression.
    #[serde(default)]
    pub license: String,
    /// Its shared libraries: `libNAME.so.SONAME*`, or in a `devel` package the link `libNAME.so`.
    pub libraries: Vec<Library>,
    /// Its other files and folders.
    pub files: Vec<InstalledPath>,
    /// Packages of the same source that it needs, at the same version.
    pub siblings: Vec<String>,
    /// Other packages that it needs, beyond those that the distro derives from sonames.
    pub needs: Vec<Dependency>,
    /// Under a prefix: the stack's sonames that it links, which no package offers.
    pub private_libraries: Vec<String>,
    /// Further names that an RPM provides, each with or without `= VERSION`.
    #[serde(default)]
    pub provides: Vec<String>,
    /// Earlier packages that it takes over.
    pub replaces: Vec<String>,
}

/// A shared library.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Library {
    /// Its name without `lib`.
    pub name: String,
    /// What follows `.so.` in its soname.
    pub soname: String,
}

/// A file or folder under the prefix. It may hold `*` and `?`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InstalledPath {
    /// The first part: `bin`, `include`, `libexec`, `share`, `lib` for the library folder, or other.
    pub folder: String,
    /// What follows it.
    pub rest: String,
    /// Its key under `files`, before variables were filled in.
    #[serde(skip)]
    pub written: Unsaved<String>,
}
