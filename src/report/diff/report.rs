//! Each distinct change, with the recipes that it occurs in.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::change::{Change, Class};
use crate::plan::Plan;

/// Recipes: the distros of each component.
pub type Places = BTreeMap<String, BTreeSet<String>>;

/// All that differs between two sides.
#[derive(Debug, Default)]
pub struct DiffReport {
    /// What the old and the new side are.
    pub(super) names: [String; 2],
    /// The recipes that both sides have.
    pub(super) compared: Places,
    /// The distros of either side.
    pub(super) distros: BTreeSet<String>,
    /// A change to the project as a whole has no places.
    pub(super) changes: BTreeMap<Change, Places>,
}

fn insert(places: &mut Places, plan: &Plan) {
    let distros = places.entry(plan.component.clone()).or_default();
    distros.insert(plan.distro.clone());
}

impl DiffReport {
    /// Records changes in a recipe that both sides have.
    pub fn add(&mut self, plan: &Plan, changes: Vec<Change>) {
        insert(&mut self.compared, plan);
        self.add_unpaired(plan, changes);
    }

    pub(super) fn add_unpaired(&mut self, plan: &Plan, changes: Vec<Change>) {
        self.distros.insert(plan.distro.clone());
        for change in changes {
            insert(self.changes.entry(change).or_default(), plan);
        }
    }

    /// Records changes that belong to no one recipe.
    pub fn add_general(&mut self, changes: Vec<Change>) {
        for change in changes {
            self.changes.entry(change).or_default();
        }
    }

    /// The class of each change.
    pub fn classes(&self) -> impl Iterator<Item = Class> {
        self.changes.keys().map(|change| change.class)
    }

    /// The report as programs read it.
    pub fn json(&self) -> Value {
        let entry = |(change, recipes): (&Change, &Places)| {
            let mut entry = json!(change);
            entry["risky"] = json!(change.class.is_risky());
            entry["recipes"] = json!(recipes);
            entry
        };
        let changes: Value = self.changes.iter().map(entry).collect();
        json!({"schema": 1, "old": self.names[0], "new": self.names[1], "changes": changes})
    }
}
