//! Flag policy: rules, and the protections that they are about.

use schemars::JsonSchema;
use serde::Deserialize;

use super::component::Check;
use super::condition::When;
use super::flag::Flags;
use super::layer::{Mergeable, Named};
use super::list::{List, Names};
use super::version::Version;
use super::vocabulary::*;

/// A change to flags, options or tools, with its condition and its reason.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Rule {
    /// The condition.
    pub when: When,
    /// Why.
    pub reason: String,
    /// A link, or the test that shows it.
    pub evidence: String,
    /// The kinds of build failure that the rule prevents, as `diagnose` names them.
    pub prevents: Names,

    /// The flags that `scope`, `replace` or `drop` acts on. A final `*` matches any ending.
    #[serde(rename = "match")]
    pub matches: Flags,
    /// The passes that the matched or added flags reach.
    pub scope: Option<Scope>,
    /// What to put in place of each matched flag.
    pub replace: Option<Flags>,
    /// Take the matched flags out.
    pub drop: bool,
    /// The match is for distro flags that no other rule knows.
    pub fallback: bool,
    /// Flags to add.
    pub add: Flags,
    /// The protection that `add` gives. Nothing is added where the flags give it already.
    pub protects: Option<String>,
    /// Two flags to put before and after all the others.
    pub wrap: Option<(String, String)>,
    /// Protections to go without. Their flags are taken out.
    pub waives: Names,
    /// The last release on which the waiver was seen to be needed.
    pub verified: Option<Version>,
    /// Hooks, templates, options or variables of the project that were seen to keep the protections.
    pub vouches_for: Names,

    /// A suffix such as `xnack+` for every GPU target that can have it.
    pub target_feature: Option<String>,
    /// The compiler for each language.
    pub tools: Named<String>,
    /// CMake options.
    pub options: Named<String>,
    /// Environment variables of the build.
    pub env: Named<String>,
    /// Dependencies.
    pub needs: Named<List<Use>>,
    /// Commands that must succeed in silence before the build starts.
    pub checks: Named<Check>,
    /// Megabytes that one compile job needs. The highest figure counts.
    pub memory_per_job: Option<u32>,
}

/// One kind of hardening, and how to tell it from a command line. A flag counts in any of its spellings.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Protection {
    /// What it does.
    pub summary: String,
    /// The languages that need a flag for it.
    pub languages: List<Language>,
    /// Flags that turn it on.
    pub on: Flags,
    /// Flags that turn it off, unless one of `on` follows.
    #[serde(default)]
    pub off: Flags,
    /// Flags that turn it off wherever they stand.
    #[serde(default)]
    pub defeated_by: Flags,
    /// What else the flags must give, or it has no effect.
    #[serde(default)]
    pub requires: Vec<Requirement>,
    /// Whether the level `full` demands it.
    #[serde(default)]
    pub floor: bool,
}

/// Something that a protection depends on, such as optimisation. The last flag about it counts.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    /// Flags that give it.
    pub on: Flags,
    /// Flags that take it away.
    pub off: Flags,
    /// Whether it is given where no flag is about it.
    #[serde(default)]
    pub by_default: bool,
}

impl Rule {
    /// Whether it does anything to flags.
    pub fn changes_flags(&self) -> bool {
        let lists = [&*self.matches, &*self.add, &*self.waives];
        self.wrap.is_some() || lists.iter().any(|list| !list.is_empty())
    }

    /// Whether it sets anything but flags and targets.
    pub fn has_settings(&self) -> bool {
        self.setting_names().next().is_some()
    }

    /// The names of the compilers, options, variables, dependencies and checks that it sets or removes.
    pub fn setting_names(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let maps: [(_, &dyn Mergeable); 5] = [
            ("tools", &self.tools),
            ("options", &self.options),
            ("env", &self.env),
            ("needs", &self.needs),
            ("checks", &self.checks),
        ];
        let names = maps.into_iter().flat_map(|(key, map)| {
            (map.mentions().into_iter()).map(move |(name, _)| (key, name.as_str()))
        });
        names.chain(self.memory_per_job.map(|_| ("memory_per_job", "")))
    }
}
