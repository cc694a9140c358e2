//! Conditions, and the situations that they are held against.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::list::{List, Names};
use super::version::{Range, Version};
use super::vocabulary::*;

/// A condition. Every key that is given must hold; a list holds if any of its items does.
#[derive(Debug, Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct When {
    /// Component ids.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub component: Option<Names>,
    /// Component kinds.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub kind: Option<Names>,
    /// ROCm releases.
    #[schemars(with = "Option<Version>")]
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub rocm: Option<Range>,
    /// Distros, with those that extend them.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub distro: Option<Names>,
    /// Recipe formats.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub format: Option<List<PackageFormat>>,
    /// Who supplies the compiler and runtime.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub base: Option<Base>,
    /// Whether packages install under a prefix of their own.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub prefixed: Option<bool>,
    /// CPU architectures.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub arch: Option<List<Arch>>,
    /// The component's toolchain.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub toolchain: Option<List<Toolchain>>,
    /// The hardening level.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub hardening: Option<Hardening>,
    /// Rules only: build variants.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub variant: Option<List<Variant>>,
    /// Rules only: the languages whose flags change. The default is all but `link`.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub language: Option<List<Language>>,
    /// Rules only: the language's compiler.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub compiler: Option<Compiler>,
    /// Rules only: that compiler's major versions.
    #[schemars(with = "Option<Version>")]
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub compiler_version: Option<Range>,
    /// Rules only: glibc versions.
    #[schemars(with = "Option<Version>")]
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub glibc: Option<Range>,
    /// Rules only: a flag that the language has. The rule then adds its flags last.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub flag: Option<String>,
    /// Rules only: GPU targets or sets, of which the build has at least one.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub target: Option<Names>,
    /// Rules only: how many GPU targets the component can build, of those that were selected.
    #[schemars(with = "Option<Version>")]
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub target_count: Option<Range>,
}

/// A key with its value left out would otherwise hold everywhere.
fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(value: D) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

/// What is known about a recipe before its flags and targets are decided.
#[derive(Debug, Clone, Copy)]
pub struct Situation<'a> {
    /// The component's id; empty for the distro as a whole.
    pub component: &'a str,
    /// The component's kind.
    pub kind: &'a str,
    /// The release whose facts apply.
    pub rocm: &'a Version,
    /// The distro and those that it extends.
    pub distros: &'a [String],
    /// The recipe format.
    pub format: PackageFormat,
    /// Who supplies the compiler and runtime.
    pub base: Base,
    /// Whether packages install under a prefix of their own.
    pub prefixed: bool,
    /// The CPU architecture.
    pub arch: Arch,
    /// The component's toolchain, once known.
    pub toolchain: Option<Toolchain>,
    /// The hardening level.
    pub hardening: Hardening,
}

/// Whether `list` is left out or has `item`.
pub fn allows<T: PartialEq<U>, U>(list: &Option<List<T>>, item: U) -> bool {
    list.as_ref()
        .is_none_or(|list| list.iter().any(|listed| *listed == item))
}

/// Whether `range` is left out or has `version`.
pub fn spans(range: &Option<Range>, version: &Version) -> bool {
    range.as_ref().is_none_or(|range| range.contains(version))
}

impl When {
    /// Whether the keys that are not for rules only hold.
    pub fn holds(&self, now: &Situation<'_>) -> bool {
        allows(&self.component, now.component)
            && allows(&self.kind, now.kind)
            && spans(&self.rocm, now.rocm)
            && now
                .distros
                .iter()
                .any(|id| allows(&self.distro, id.as_str()))
            && allows(&self.format, now.format)
            && self.base.is_none_or(|base| base == now.base)
            && self
                .prefixed
                .is_none_or(|prefixed| prefixed == now.prefixed)
            && allows(&self.arch, now.arch)
            && now.toolchain.map_or(self.toolchain.is_none(), |toolchain| {
                allows(&self.toolchain, toolchain)
            })
            && self.hardening.is_none_or(|level| level == now.hardening)
    }

    /// The first key given that only a rule may have.
    pub fn key_for_rules_only(&self) -> Option<&'static str> {
        [
            ("variant", self.variant.is_some()),
            ("language", self.language.is_some()),
            ("compiler", self.compiler.is_some()),
            ("compiler_version", self.compiler_version.is_some()),
            ("flag", self.flag.is_some()),
            ("glibc", self.glibc.is_some()),
            ("target", self.target.is_some()),
            ("target_count", self.target_count.is_some()),
        ]
        .into_iter()
        .find_map(|(key, given)| given.then_some(key))
    }
}
