//! The facts that belong to no one component, distro or release.

use schemars::JsonSchema;
use serde::Deserialize;

use super::component::Component;
use super::layer::Named;
use super::list::{List, Names, Words};
use super::rule::{Protection, Rule};
use super::version::{Range, Version};

/// A file directly in `profiles/` or `profiles/policy/`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Tables {
    /// The release to use when none is chosen.
    pub default_rocm: Option<Version>,
    /// The distros to use when none is chosen.
    pub default_distros: Option<Names>,
    /// The facts that components of one kind share.
    pub kinds: Named<Component>,
    /// The monorepos, each with the folders that its projects share.
    pub monorepos: Named<Names>,
    /// Licences, by SPDX id.
    pub licenses: Named<License>,
    /// What builds look for in each component or outside dependency, by its id.
    pub provides: Named<Provides>,
    /// GPU processors and generic targets.
    pub gpus: Named<Gpu>,
    /// Named lists of GPU targets.
    pub target_sets: Named<Names>,
    /// Kinds of hardening.
    pub protections: Named<Protection>,
    /// Flag rules and waivers, by id.
    pub rules: Named<Rule>,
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

/// A GPU processor, or a generic target.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gpu {
    /// The LLVM major versions that know it.
    #[schemars(with = "Version")]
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
