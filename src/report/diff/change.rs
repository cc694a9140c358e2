//! One difference, apart from where it occurs.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

/// The classes of change, in the order of a report.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "`title` describes each")]
pub enum Class {
    Hardening,
    Waivers,
    Hooks,
    Templates,
    DroppedTargets,
    Sonames,
    Removed,
    Hashes,
    Stale,
    Components,
    Rebuilds,
    Sources,
    Packages,
    Dependencies,
    Targets,
    Flags,
    Options,
    Patches,
    Upstream,
    Other,
}

impl Class {
    /// The heading in a report.
    pub fn title(self) -> &'static str {
        match self {
            Self::Hardening => "Lost hardening",
            Self::Waivers => "New or widened waivers",
            Self::Hooks => "Hooks and other code in recipes",
            Self::Templates => "Templates",
            Self::DroppedTargets => "Dropped GPU targets",
            Self::Sonames => "Sonames, and the packages named after them",
            Self::Removed => "Recipes that are gone",
            Self::Hashes => "Same source, different content",
            Self::Stale => "Recipes that no longer match upstream",
            Self::Components => "New, merged and renamed components",
            Self::Rebuilds => "Unchanged recipes that must be rebuilt",
            Self::Sources => "Releases and sources",
            Self::Packages => "Packages and their files",
            Self::Dependencies => "Dependencies",
            Self::Targets => "Other changes to GPU targets",
            Self::Flags => "Flags",
            Self::Options => "CMake options and the build",
            Self::Patches => "Patches and source edits",
            Self::Upstream => "Upstream's CMake files",
            Self::Other => "Other changes",
        }
    }

    /// The name for `--fail-on`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it changes code that rocsmith cannot judge, which may take any protection away.
    pub fn is_code(self) -> bool {
        matches!(self, Self::Hooks | Self::Templates)
    }

    /// Whether users can lose something by it.
    pub fn is_risky(self) -> bool {
        self < Self::Components
    }
}

/// What happened to the subject of a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    /// The subject says it all.
    Note,
    /// Its value went from `old` to `new`.
    Changed,
    /// It is new, perhaps with the value `new`.
    Added,
    /// It is gone.
    Removed,
}

/// One difference.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Change {
    /// Its class.
    pub class: Class,
    /// What happened.
    pub kind: ChangeKind,
    /// What it happened to.
    pub subject: String,
    /// The earlier value.
    pub old: Option<String>,
    /// The later value.
    pub new: Option<String>,
    /// For a hook or a template, a unified diff of its text.
    pub diff: Option<String>,
}

impl Change {
    /// A change that is told in words.
    pub fn note(class: Class, subject: impl Into<String>) -> Self {
        Self {
            class,
            kind: ChangeKind::Note,
            subject: subject.into(),
            old: None,
            new: None,
            diff: None,
        }
    }

    /// The change from one value to another. `None` is absence, and an empty value mere presence.
    pub fn between(class: Class, subject: &str, old: Option<&str>, new: Option<&str>) -> Self {
        let (kind, old, new) = match (old, new) {
            (Some(_), Some(_)) => (ChangeKind::Changed, old, new),
            (None, _) => (
                ChangeKind::Added,
                None,
                new.filter(|value| !value.is_empty()),
            ),
            (_, None) => (ChangeKind::Removed, None, None),
        };
        Self {
            kind,
            old: old.map(str::to_owned),
            new: new.map(str::to_owned),
            ..Self::note(class, subject)
        }
    }

    /// The changes between two tables of values by subject.
    pub fn in_tables<K: Ord + AsRef<str>, V: AsRef<str>>(
        class: Class,
        old: &BTreeMap<K, V>,
        new: &BTreeMap<K, V>,
    ) -> Vec<Self> {
        let change = |subject: &K| {
            let [old, new] = [old, new].map(|table| table.get(subject).map(V::as_ref));
            (old != new).then(|| Self::between(class, subject.as_ref(), old, new))
        };
        let subjects = old.keys().merge(new.keys()).dedup();
        subjects.filter_map(change).collect()
    }
}
