//! What a recipe says of its binary packages, their dependencies and its switches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::build::Setting;
use super::decider::Unsaved;
use crate::catalog::*;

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
    /// Further names that it provides, each with or without `= VERSION`.
    #[serde(default)]
    pub provides: Vec<String>,
    /// Earlier packages that it takes over.
    pub replaces: Vec<String>,
    /// What lies inside its `files`, and belongs to another package.
    #[serde(default)]
    pub excluded: Vec<InstalledPath>,
    /// Whether `summary` was written for this very package.
    #[serde(default)]
    pub is_described: bool,
    /// Whether one package serves every CPU, although the recipe is built for each.
    #[serde(default)]
    pub any_arch: bool,
    /// Further tags or fields, whose values are code of one line.
    #[serde(default)]
    pub fields: Vec<(String, String)>,
    /// Further lines of its file list, which are code.
    #[serde(default)]
    pub file_lines: Vec<String>,
    /// The switch that must be on for it to be built.
    #[serde(default)]
    pub switch: Option<String>,
}

impl Package {
    /// The link that a `devel` package holds of each library, or else the file of its soname and then `ending`.
    pub fn library_paths(&self, ending: &str) -> impl Iterator<Item = String> {
        self.libraries.iter().map(move |it| match self.role {
            FileUse::Devel => format!("lib/lib{}.so", it.name),
            _ => format!("lib/{}{ending}", it.file_name()),
        })
    }
}

/// A shared library.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Library {
    /// Its name without `lib`.
    pub name: String,
    /// What follows `.so.` in its soname.
    pub soname: String,
}

impl Library {
    /// The file that programs load, such as `librocrand.so.1`.
    pub fn file_name(&self) -> String {
        format!("lib{}.so.{}", self.name, self.soname)
    }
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

impl InstalledPath {
    /// The path from the prefix, with the library folder as `lib`.
    pub fn relative(&self) -> String {
        match &*self.rest {
            "" => self.folder.clone(),
            rest => [&self.folder, "/", rest].concat(),
        }
    }
}

/// A choice for whoever builds the recipe. The rest of the plan describes the default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    /// Its name, which has the syntax of an id.
    pub name: String,
    /// What it does when on; free text of one line.
    pub about: String,
    /// Whether it is on by default.
    pub is_on: bool,
    /// Debian's name for turning it away from that default, if it is not the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build_profile: Option<String>,
    /// For each stage, the options to add last when it is turned away from that default.
    pub options: BTreeMap<String, Vec<Setting>>,
    /// What the build needs only while it is on.
    pub needs: Vec<Dependency>,
    /// The packages that turning it on adds to the plan's own.
    pub packages: Vec<Package>,
}
