//! Collects the changes of one recipe, without those that only spell out a new release.

use std::collections::BTreeMap;

use lazy_regex::{Captures, regex};

use super::change::{Change, ChangeKind, Class};
use crate::plan::Plan;

/// Values by subject. An empty value only says that the subject is there.
pub type Table = BTreeMap<String, String>;

/// Two plans of one recipe, and the changes found so far.
pub struct Delta<'a> {
    pub old: &'a Plan,
    pub new: &'a Plan,
    pub changes: Vec<Change>,
    /// Each way to write the old release, with the same for the new one.
    spellings: Vec<(String, String)>,
    /// Likewise for the compilers' versions, which count only in paths.
    compilers: Vec<(String, String)>,
}

impl<'a> Delta<'a> {
    pub fn new(old: &'a Plan, new: &'a Plan) -> Self {
        let releases = [
            (&old.release, &new.release),
            (&old.stack_release, &new.stack_release),
        ];
        let spellings = (releases.into_iter())
            .filter(|(old, new)| old != new)
            .flat_map(|(old, new)| {
                [
                    (old.to_string(), new.to_string()),
                    (old.series(), new.series()),
                    (old.number().to_string(), new.number().to_string()),
                ]
            })
            .collect();
        let compilers = (old.build.flags.iter().zip(&new.build.flags))
            .filter(|(old, new)| old.compiler == new.compiler)
            .map(|(old, new)| {
                [old, new]
                    .map(|set| set.compiler_version.to_string())
                    .into()
            })
            .filter(|(old, new)| old != new)
            .collect();
        Self {
            compilers,
            old,
            new,
            changes: Vec::new(),
            spellings,
        }
    }

    /// What `text` would be if only the release in it had changed, or the compiler in a path.
    pub fn carried_over(&self, text: &str) -> String {
        let carry = |number: &Captures| {
            let compilers = self.compilers.iter().filter(|_| text.contains('/'));
            let found = self
                .spellings
                .iter()
                .chain(compilers)
                .find(|(old, _)| *old == number[0]);
            found.map_or(&number[0], |(_, new)| new).to_owned()
        };
        regex!("[0-9]([0-9.]*[0-9])?")
            .replace_all(text, carry)
            .into_owned()
    }

    /// Whether two values are the same but for the release.
    pub fn follows(&self, old: &str, new: &str) -> bool {
        old == new || self.carried_over(old) == new
    }

    pub fn note(&mut self, class: Class, subject: impl Into<String>) {
        self.changes.push(Change::note(class, subject));
    }

    /// Compares one value, which may be absent.
    pub fn value(&mut self, class: Class, subject: &str, old: Option<&str>, new: Option<&str>) {
        if !old
            .zip(new)
            .map_or(old == new, |(old, new)| self.follows(old, new))
        {
            self.changes.push(Change::between(class, subject, old, new));
        }
    }

    /// Says that something came or went.
    pub fn presence(&mut self, class: Class, subject: &str, old: bool, new: bool) {
        self.value(class, subject, old.then_some(""), new.then_some(""));
    }

    /// Compares one value of the plans.
    pub fn field(&mut self, class: Class, subject: &str, get: impl Fn(&Plan) -> Option<String>) {
        let (old, new) = (get(self.old), get(self.new));
        self.value(class, subject, old.as_deref(), new.as_deref());
    }

    /// Says that a part changed, where its value is too long to show.
    pub fn part<T: PartialEq>(&mut self, class: Class, name: &str, get: impl Fn(&Plan) -> &T) {
        if get(self.old) != get(self.new) {
            self.note(class, format!("{name} changed"));
        }
    }

    /// The changes between two tables, but for those that follow the release.
    pub fn between(&self, class: Class, old: &Table, new: &Table) -> Vec<Change> {
        let mut changes = Change::in_tables(class, old, new);
        let mut renamed = Vec::new();
        changes.retain(|change| match change.kind {
            ChangeKind::Changed => !self.follows(&old[&change.subject], &new[&change.subject]),
            ChangeKind::Removed => {
                let subject = self.carried_over(&change.subject);
                let follows = !old.contains_key(&subject)
                    && (new.get(&subject))
                        .is_some_and(|value| self.follows(&old[&change.subject], value));
                renamed.extend(follows.then_some(subject));
                !follows
            }
            _ => true,
        });
        changes.retain(|change| !renamed.contains(&change.subject));
        changes
    }

    /// Compares a table made from each plan.
    pub fn table(&mut self, class: Class, rows: impl Fn(&Plan) -> Table) {
        let changes = self.between(class, &rows(self.old), &rows(self.new));
        self.changes.extend(changes);
    }

    /// Like [`Self::table`], for values that are too long to show.
    pub fn table_of_texts(&mut self, class: Class, rows: impl Fn(&Plan) -> Table) {
        let changes = self.between(class, &rows(self.old), &rows(self.new));
        self.changes.extend(changes.into_iter().map(without_values));
    }
}

/// A table of the values that are not empty.
pub fn rows<const N: usize>(rows: [(&str, String); N]) -> Table {
    let present = rows.into_iter().filter(|(_, value)| !value.is_empty());
    present.map(|(name, value)| (name.into(), value)).collect()
}

/// The same change, naming only its subject.
pub fn without_values(change: Change) -> Change {
    match change.kind {
        ChangeKind::Changed => Change::note(change.class, format!("{} changed", change.subject)),
        _ => Change {
            new: None,
            ..change
        },
    }
}

/// The same change, with the lines that differ in place of its values, which `old` and `new` hold.
pub fn with_diff(change: Change, old: &Table, new: &Table) -> Change {
    let [old, new] = [old, new].map(|table| {
        let lines = table
            .get(&change.subject)
            .into_iter()
            .flat_map(|text| text.split_terminator('\n'));
        lines.collect::<Vec<_>>()
    });
    let lines = similar::TextDiff::from_slices(&old, &new);
    Change {
        diff: Some(lines.unified_diff().context_radius(1).to_string()),
        ..without_values(change)
    }
}

/// A path from the top of the main archive, without the folder that a monorepo adds.
pub fn in_component<'a>(plan: &Plan, path: &'a str) -> &'a str {
    let rest = (plan.archives.first()).and_then(|main| path.strip_prefix(&main.subdir));
    match rest {
        Some("") => ".",
        rest => rest.and_then(|rest| rest.strip_prefix('/')).unwrap_or(path),
    }
}

/// A text without the folders that monorepos add to the paths in it.
pub fn without_subdir(plan: &Plan, value: &str) -> String {
    let subdirs = plan.archives.iter().filter(|archive| archive.subdir != ".");
    subdirs.fold(value.to_owned(), |value, archive| {
        value.replace(&format!("/{}", archive.subdir), "")
    })
}
