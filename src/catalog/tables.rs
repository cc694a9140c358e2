//! What belongs to no one component, distro or release.

use schemars::JsonSchema;
use serde::Deserialize;

use super::component::ComponentLayer;
use super::layer::{Named, Stated, layered};
use super::list::{List, Names, Words};
use super::rule::{Protection, Rule};
use super::version::{Range, Version};
use super::vocabulary::Linkage;
use super::written::Written;

layered! {
    /// A file directly in `profiles/` or `profiles/policy/`.
    #[schemars(rename = "Tables")]
    layer TablesLayer {
        /// Layers for many components at once, each with its `when`. They follow a component's built-in profile.
        cases: Vec<Written<ComponentLayer>>,
    }
    /// Those files, merged.
    merges into Tables {
        /// The release to use when none is chosen.
        default_rocm: Stated<Version>,
        /// The distros to use when none is chosen.
        default_distros: Stated<Names>,
        /// The settings that components of one kind share.
        kinds: Named<ComponentLayer>,
        /// The monorepos, each with the folders that its projects share.
        monorepos: Named<Names>,
        /// Licences, by SPDX id.
        licenses: Named<License>,
        /// What builds look for in each component or outside dependency, by its id.
        provides: Named<Provides>,
        /// How the code of a component or outside dependency reaches its users. Default: by its `libraries` and `binaries`.
        linkage: Named<Linkage>,
        /// Named lists of components and other sets.
        sets: Named<Names>,
        /// GPU processors and generic targets.
        gpus: Named<Gpu>,
        /// Named lists of GPU targets.
        target_sets: Named<Names>,
        /// Kinds of hardening.
        protections: Named<Protection>,
        /// Flag rules and waivers, by id.
        rules: Named<Rule>,
    }
}

/// A licence, as each format names it.
#[derive(Debug, Clone, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct License {
    /// The short name in `debian/copyright`.
    pub deb: String,
    /// The attributes of nixpkgs' `lib.licenses`.
    pub nix: Names,
    /// The text for `debian/copyright`.
    pub text: String,
}

/// The names under which builds look for a dependency. `diagnose` and `verify` find its id by them.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Provides {
    /// Names for `find_package`.
    pub cmake_packages: Words,
    /// Options that its CMake modules read. A final `*` matches any ending.
    pub cmake_options: Words,
    /// pkg-config modules.
    pub pkg_config: Words,
    /// Headers, as `#include` names them. A final `*` matches any ending.
    pub headers: Words,
    /// Libraries, without `lib` and `.so`.
    pub libraries: Words,
    /// Programs.
    pub programs: Words,
    /// Python modules, as `import` names them.
    pub python_modules: Words,
    /// Functions, types and macros. A final `*` matches any ending.
    pub symbols: Words,
}

/// The kinds of names that a build looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Sought {
    /// A name for `find_package`.
    #[strum(to_string = "CMake package")]
    CmakePackage,
    /// A pkg-config module.
    #[strum(to_string = "pkg-config module")]
    PkgConfig,
    /// A header.
    Header,
    /// A library to link.
    Library,
    /// A library that a running program loads.
    #[strum(to_string = "library")]
    LoadedLibrary,
    /// A program.
    Program,
    /// A Python module.
    #[strum(to_string = "Python module")]
    PythonModule,
    /// A function, type or macro.
    Symbol,
}

impl Provides {
    /// Its names of one kind.
    pub fn names(&self, kind: Sought) -> &[String] {
        match kind {
            Sought::CmakePackage => &self.cmake_packages,
            Sought::PkgConfig => &self.pkg_config,
            Sought::Header => &self.headers,
            Sought::Library | Sought::LoadedLibrary => &self.libraries,
            Sought::Program => &self.programs,
            Sought::PythonModule => &self.python_modules,
            Sought::Symbol => &self.symbols,
        }
    }
}

/// A GPU processor, or a generic target.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gpu {
    /// The LLVM major versions that know it.
    pub llvm: Range,
    /// The sets that it belongs to.
    #[serde(default)]
    pub sets: Names,
    /// The features that a target id may switch: `xnack`, `sramecc`.
    #[serde(default)]
    pub features: Names,
    /// Product names.
    #[serde(default)]
    pub products: List<String>,
    /// For a generic target, the processors that run its code.
    #[serde(default)]
    pub covers: Names,
}
