//! What a profile can say about a distro.

use schemars::JsonSchema;
use serde::Deserialize;

use super::component::Component;
use super::condition::When;
use super::layer::{Conditional, Named};
use super::list::{List, Names, Words};
use super::version::Version;
use super::vocabulary::*;

/// One layer of facts about a distro.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Distro {
    /// The condition under which this layer holds. `rocm` is the stack's release.
    pub when: Option<Box<When>>,
    /// Further layers, each with its own `when`, applied in order.
    pub cases: Vec<Distro>,
    /// The distro whose facts this one starts from. Not in a case.
    pub extends: Option<String>,
    /// The recipe format. Not in a case.
    pub format: Option<PackageFormat>,
    /// The name for people.
    pub name: Option<String>,
    /// The CPU architectures that recipes declare.
    pub arches: Option<List<Arch>>,
    /// The install prefix, where it is not the system's. Not in a case.
    pub prefix: Option<String>,

    /// gcc's major version.
    pub gcc: Option<Version>,
    /// The HIP clang's major version. Default: that of AMD's LLVM in the release.
    pub llvm: Option<Version>,
    /// glibc's version.
    pub glibc: Option<Version>,
    /// The variants that the toolchain has the runtimes for.
    pub variants: Option<List<Variant>>,

    /// The distro's default flags as recorded today, in named groups.
    pub flags: Named<FlagGroup>,
    /// For each language, code that gives the distro's flags at build time.
    pub live_flags: Named<String>,
    /// The compiler adds the distro's flags by itself.
    pub wrapped: Option<bool>,
    /// For each protection, the name that turns it off in that compiler wrapper.
    pub wrapper_switches: Named<Names>,
    /// Protections that the compiler gives with no flag.
    pub compiler_protections: Option<Names>,

    /// The distro's GPU targets as recorded today.
    pub targets: Option<Names>,
    /// Code that gives them at build time, joined by `;`; empty for none.
    pub live_targets: Option<String>,
    /// The outside dependencies that this code needs.
    pub live_targets_need: Option<Names>,

    /// Values for `@name@` in options, tools, checks and environment variables.
    pub variables: Named<Variable>,
    /// Lines of code and other values that the format's templates print.
    pub settings: Named<String>,
    /// The packages of each outside dependency; empty where the build root always has it.
    pub externals: Named<Words>,
    /// The repository of each outside package that is not in the default ones.
    pub repositories: Named<String>,
    /// Facts for every component, above those of its kind.
    pub defaults: Option<Box<Component>>,
    /// Facts for single components, above their own.
    pub components: Named<Component>,
}

impl Conditional for Distro {
    fn when(&self) -> Option<&When> {
        self.when.as_deref()
    }
    fn cases(&self) -> &[Self] {
        &self.cases
    }
}

/// Some of a distro's default flags.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FlagGroup {
    /// The languages that get them.
    pub languages: List<Language>,
    /// The flags.
    pub words: Words,
}

/// What `@name@` stands for.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    /// The value, for presets, and for recipes too if there is no code.
    pub value: String,
    /// The recipe's own way to say it: an rpm macro, a make reference or a Nix expression.
    pub code: Option<String>,
}
