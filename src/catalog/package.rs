//! What a profile can say about further binary packages, and about the switches of a build.

use schemars::JsonSchema;
use serde::Deserialize;

use super::layer::{Mergeable, Named, Stated};
use super::list::{List, Names, Words};
use super::vocabulary::{FileUse, Use};
use super::written::Written;

/// A binary package. If the recipe has one of that name already, this adds to it. A later layer replaces only the keys that it sets.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct OwnPackage {
    /// One line, with no full stop. Default: the component's.
    pub summary: Stated<String>,
    /// A few lines of at most 79 characters. Default: the component's.
    pub description: Stated<String>,
    /// An SPDX expression, for a spec. Default: the component's.
    pub license: Stated<String>,
    /// What kind of package it is. Default: `runtime` with `libraries`, and else `tools`.
    pub role: Stated<FileUse>,
    /// Those of the component's `libraries` that go here.
    pub libraries: Stated<Names>,
    /// Its files, written as under `files`. Where two paths overlap, the narrower one wins.
    pub files: Stated<Words>,
    /// Further lines of `%files` or of its `.install` file, as code.
    pub file_lines: Vec<Written<String>>,
    /// What it needs once installed: `runtime`, `devel`, `tools`, other packages of the recipe, components and outside dependencies.
    pub needs: Stated<Names>,
    /// Further names that it provides, each with or without `= VERSION`.
    pub provides: Vec<Written<String>>,
    /// Earlier packages whose place it takes.
    pub takes_over: Stated<Names>,
    /// Whether one package serves every CPU: `noarch` in rpm, and `Architecture: all` in Debian.
    pub any_arch: bool,
    /// Tags of the spec or fields of `debian/control`, each as one line of code. Debian's relations join ours, and its other fields replace ours.
    pub fields: Named<String>,
    /// The switch that must be on for the package to be built.
    pub switch: Stated<String>,
}

impl OwnPackage {
    /// This entry, with the keys of an `earlier` one that it does not set.
    pub(super) fn over(&self, earlier: &Self) -> Self {
        let mut fields = earlier.fields.clone();
        fields.merge(&self.fields);
        let lines = |own: &[_], earlier: &[_]| if own.is_empty() { earlier } else { own }.to_vec();
        Self {
            summary: self.summary.clone().or(earlier.summary.clone()),
            description: self.description.clone().or(earlier.description.clone()),
            license: self.license.clone().or(earlier.license.clone()),
            role: self.role.clone().or(earlier.role.clone()),
            libraries: self.libraries.clone().or(earlier.libraries.clone()),
            files: self.files.clone().or(earlier.files.clone()),
            file_lines: lines(&self.file_lines, &earlier.file_lines),
            needs: self.needs.clone().or(earlier.needs.clone()),
            provides: lines(&self.provides, &earlier.provides),
            takes_over: self.takes_over.clone().or(earlier.takes_over.clone()),
            any_arch: self.any_arch || earlier.any_arch,
            fields,
            switch: self.switch.clone().or(earlier.switch.clone()),
        }
    }
}

/// What changes when a switch is on.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwitchSettings {
    /// One sentence, for a comment in the recipe.
    pub about: Written<String>,
    /// CMake options.
    #[serde(default)]
    pub options: Named<String>,
    /// Further dependencies of the build.
    #[serde(default)]
    pub needs: Named<List<Use>>,
    /// Whether it also turns `test_option` on, and brings what is needed for `test`.
    #[serde(default)]
    pub builds_tests: bool,
    /// The Debian build profile that turns it away from its default, in place of the usual one.
    pub build_profile: Stated<String>,
}
