//! How a plan is built: its options, flags, protections and GPU targets.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::decider::{Decider, Unsaved};
use crate::catalog::*;
use crate::plan::judge::Judge;
use crate::plan::text::Text;

/// How one variant is built.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// The variant.
    pub variant: Variant,
    /// The CMake generator.
    pub generator: Generator,
    /// The CMake projects, in order. Each but the last is also installed to `staged/`, at the top of
    /// the source, for the later ones to find.
    pub stages: Vec<Stage>,
    /// Environment variables, other than flags.
    pub env: Vec<Setting>,
    /// Commands that must succeed in silence before CMake runs.
    pub checks: Vec<BuildCheck>,
    /// The flags of each language, and of the link step.
    pub flags: Vec<Arc<FlagSet>>,
    /// The state of each protection.
    pub protections: Vec<ProtectionState>,
    /// Names for the compiler wrapper's `hardeningDisable`.
    pub wrapper_switches_off: Vec<String>,
    /// The GPU targets; `None` without GPU code.
    pub targets: Option<Targets>,
    /// Megabytes that one compile job needs.
    pub memory_per_job: Option<u32>,
    /// The ids of the rules that had an effect.
    pub rules: Vec<String>,
    /// What the user wrote that can change the flags behind the plan's back.
    #[serde(default)]
    pub doubts: Vec<Doubt>,
    /// The judge of the protections.
    #[serde(skip)]
    pub judge: Unsaved<Arc<Judge>>,
}

/// A hook, template, option or variable that can change the flags, and that no rule vouches for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    /// Its name, as `vouches_for` takes it.
    pub name: String,
    /// What it is, for people.
    pub subject: String,
    /// The file that it is in.
    pub file: String,
    /// The protections that it can be seen to take away.
    pub loses: Vec<String>,
}

impl Build {
    /// The CMake options of every stage.
    pub fn options(&self) -> impl Iterator<Item = &Setting> {
        self.stages.iter().flat_map(|stage| &stage.options)
    }

    /// A CMake option, from the first stage that has it.
    pub fn option(&self, name: &str) -> Option<&Setting> {
        self.options().find(|option| option.name == name)
    }

    /// Whether a CMake option is set to a true value.
    pub fn turns_on(&self, name: &str) -> bool {
        self.option(name).is_some_and(|it| it.value.is_true())
    }

    /// The state of one protection.
    pub fn protection(&self, id: &str) -> Option<&ProtectionState> {
        self.protections.iter().find(|state| state.id == id)
    }

    /// The rules that waive a protection.
    pub fn waivers(&self) -> impl Iterator<Item = &str> {
        (self.protections.iter()).filter_map(|state| state.waiver.as_deref())
    }

    /// Whether the rule had an effect.
    pub fn applies(&self, rule: &str) -> bool {
        self.rules.iter().any(|applied| applied == rule)
    }
}

/// One CMake project.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// The component.
    pub component: String,
    /// The folder of its `CMakeLists.txt`, from the top of the main archive; `.` for the top.
    pub cmake_dir: String,
    /// Every `-D` option, with the compilers, the build type and the GPU targets.
    pub options: Vec<Setting>,
}

/// A CMake option or an environment variable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// Its name.
    pub name: String,
    /// Its value, of one line.
    pub value: Text,
    /// The rule or file that set it.
    pub origin: Decider,
}

/// A command that must succeed and print nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BuildCheck {
    /// Its name in the profile.
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<Text>,
    /// What to say when it does not; free text of one line.
    pub message: String,
}

/// The flags of one language.
///
/// A recipe sets `variable` to `before`, then `live` passed through `filter`, then `after`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FlagSet {
    /// The language.
    pub language: Language,
    /// The environment variable.
    pub variable: String,
    /// The compiler.
    pub compiler: Compiler,
    /// Its major version.
    pub compiler_version: u64,
    /// Whether the compiler also runs GPU passes with these flags.
    pub offloads: bool,
    /// The words that come first.
    pub before: Vec<String>,
    /// Code that gives the distro's flags at build time.
    pub live: Option<String>,
    /// For each live flag the first matching step counts, and a flag with none stays. One that has
    /// its scope already always stays.
    pub filter: Arc<[FilterStep]>,
    /// The words that come last.
    pub after: Vec<String>,
    /// The distro's flags as the profile records them.
    pub recorded: Arc<[String]>,
    /// The outcome for those recorded flags, in order.
    pub flags: Vec<Flag>,
    /// The flags that were taken out or replaced.
    pub dropped: Vec<Dropped>,
}

impl FlagSet {
    /// The rules and files that had an effect, with repeats.
    pub fn deciders(&self) -> impl Iterator<Item = &Decider> {
        let of_flags = (self.flags.iter()).flat_map(|it| it.added_by.iter().chain(&it.scoped_by));
        of_flags.chain(self.dropped.iter().map(|it| &it.by))
    }
}

/// One step of the filter on a distro's live flags.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FilterStep {
    /// Whole flags, or their starts followed by `*`.
    pub patterns: Vec<String>,
    /// What to put in place of a match; empty to drop it. `None` keeps it.
    pub replacement: Option<Vec<String>>,
    /// For a kept flag, the word to put before it.
    pub prefix: Option<String>,
    /// Always false. Templates that were copied from version 0.1 read it.
    pub log: bool,
}

/// A flag that reaches the compiler.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    /// The flag, with a space between its words, and without any `-Xarch_` word.
    pub flag: String,
    /// The passes that it reaches.
    pub scope: Scope,
    /// The rule or file that put it there; `None` for the distro's own.
    pub added_by: Option<Decider>,
    /// The rule that chose its scope.
    pub scoped_by: Option<Decider>,
}

impl Flag {
    /// The flag as a command line has it.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.scope.word().into_iter().chain(self.flag.split(' '))
    }
}

/// A flag or GPU target that was left out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    /// The flag or target.
    pub name: String,
    /// The rule or file that left it out.
    pub by: Decider,
    /// Why.
    pub reason: String,
}

/// Whether a build has a protection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProtectionState {
    /// The protection's id.
    pub id: String,
    /// Its state.
    pub state: Protected,
    /// The rule that waives it.
    pub waiver: Option<String>,
    /// Whether it is off although the distro or the level asks for it. The recipe is then refused.
    #[serde(default)]
    pub lost: bool,
}

/// The states of a protection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protected {
    /// All of the code has it.
    On,
    /// The CPU code has it, and the GPU code is untouched.
    HostOnly,
    /// The flags give it, but a hook, template or option may change them.
    Unproved,
    /// A waiver turns it off.
    Waived,
    /// Neither the distro nor the hardening level asks for it.
    Off,
    /// Nothing is compiled that could have it.
    NotApplicable,
}

impl Protected {
    /// Whether the planned flags give the protection.
    pub fn is_given(self) -> bool {
        matches!(self, Self::On | Self::HostOnly | Self::Unproved)
    }
}

/// The GPUs that a build is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Targets {
    /// The CMake variables that take them. The stages' options set these already.
    pub variables: Vec<String>,
    /// The target ids.
    pub list: Vec<String>,
    /// The list that the user chose, before this component's limits; `None` for the distro's.
    pub requested: Option<Vec<String>>,
    /// The code for the distro's own list, where the recipe defers to it.
    pub live: Option<String>,
    /// The only target ids that the component takes; `None` for any.
    pub accepted: Option<Vec<String>>,
    /// For each selected target that is not accepted, those of `list` that are built in its place.
    #[serde(default)]
    pub substitutes: BTreeMap<String, Vec<String>>,
    /// The target to build when none of the selected ones is accepted, so that dependants link.
    pub fallback: Option<String>,
    /// Whether `list` is just that fallback.
    #[serde(default)]
    pub is_only_fallback: bool,
    /// The selected targets that were left out.
    pub dropped: Vec<Dropped>,
    /// For each linked component, the targets of `list` that it cannot be built for.
    #[serde(default)]
    pub lacking_below: BTreeMap<String, Vec<String>>,
}

/// One variant, for CMake alone: no distro tool runs, so all values are spelt out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    /// The variant.
    pub variant: Variant,
    /// The options of the first stage, in the macro syntax of presets: escaped, but for JSON.
    pub options: Vec<(String, String)>,
    /// The environment, with the flags, in the same syntax.
    pub env: Vec<(String, String)>,
    /// How the policy fares in this variant.
    #[serde(skip)]
    pub review: Unsaved<RuleReview>,
}

/// What `policy check` asks of one variant.
#[derive(Debug, Clone, Default)]
pub struct RuleReview {
    /// The rules whose condition holds, and that are about something which the build has.
    pub matched: Vec<Written<String>>,
    /// Those that decide something, or would if some flag turned up or went away.
    pub in_force: Vec<Written<String>>,
    /// The waivers that take a protection away.
    pub waivers: Vec<String>,
    /// The protections that are asked for, and off with no waiver.
    pub lost: Vec<String>,
}
