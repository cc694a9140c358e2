//! A whole plan, and what it says of its source.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::build::{Build, Preset};
use super::decider::Unsaved;
use super::package::{Dependency, InstalledPath, Library, Package, Switch};
use crate::catalog::*;
use crate::plan::takeover::Takeover;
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
    /// What a parallel stack adds to each package's name.
    #[serde(default)]
    pub suffix: Option<String>,
    /// The distro profile's settings, which are code.
    pub settings: BTreeMap<String, String>,
    /// Further tags or fields of the source package, whose values are code of one line.
    #[serde(default)]
    pub fields: Vec<(String, String)>,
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
    /// The choices for whoever builds it.
    #[serde(default)]
    pub switches: Vec<Switch>,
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
    /// What it keeps of the hand-written recipe that it replaces.
    #[serde(skip)]
    pub takeover: Unsaved<Takeover>,
    /// Why no recipe can be written.
    pub refusal: Option<String>,
}

impl Plan {
    /// The folder of its stack: the distro's id, with any suffix and variant.
    pub fn stack_folder(&self) -> String {
        stack_folder(&self.distro, self.suffix.as_deref(), self.build.variant)
    }

    /// Its packages, and then those that a switch can add.
    pub fn possible_packages(&self) -> impl Iterator<Item = &Package> + Clone {
        (self.packages.iter()).chain(self.switches.iter().flat_map(|it| &it.packages))
    }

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
        libraries.map(Library::file_name).collect()
    }
}

/// The folder that keeps one stack's recipes and packages apart from another's.
pub fn stack_folder(distro: &str, suffix: Option<&str>, variant: Variant) -> String {
    let variant = (variant != Variant::Release).then_some(variant.as_str());
    itertools::join([distro].into_iter().chain(suffix).chain(variant), "+")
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
    /// The part of it that the source package holds; `None` for all of it.
    #[serde(default)]
    pub cut: Option<Cut>,
}

impl Archive {
    /// The Nix hash of the source tree.
    pub fn tree_hash(&self) -> Option<&str> {
        self.git.as_ref()?.tree_hash.as_deref()
    }
}

/// A smaller tarball with the same top folder, made from upstream's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    /// Its name.
    pub file_name: String,
    /// The folders that it lacks.
    pub left_out: Vec<String>,
    /// The folders inside those that it has all the same.
    pub kept: Vec<String>,
    /// The date of all its files, as `YYYY-MM-DD`.
    pub date: String,
}

impl Cut {
    /// The options with which GNU tar packs the same bytes for every user, on every machine.
    pub fn tar_options(&self) -> Vec<String> {
        let fixed = [
            "--format=gnu",
            "--sort=name",
            "--hard-dereference",
            "--owner=0",
            "--group=0",
            "--numeric-owner",
            "--mode=a=rX,u+w,a-s",
            "--use-compress-program=gzip -n",
        ];
        let date = format!("--mtime={}T00:00Z", self.date);
        fixed.map(String::from).into_iter().chain([date]).collect()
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
    /// Whether that hash is of the tree with its submodules.
    #[serde(default)]
    pub has_submodules: bool,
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
