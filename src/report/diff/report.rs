//! Each distinct change, with the recipes that it occurs in.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::change::{Change, Class};
use crate::plan::Plan;

/// Recipes: the distros of each component.
pub type Places = BTreeMap<String, BTreeSet<String>>;

/// All that differs between two sides.
#[derive(Debug)]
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
    pub(super) fn new(names: [String; 2]) -> Self {
        Self {
            names,
            compared: Places::new(),
            distros: BTreeSet::new(),
            changes: BTreeMap::new(),
        }
    }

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
    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a> {
            schema: u32,
            old: &'a str,
            new: &'a str,
            changes: Vec<JsonChange<'a>>,
        }
        #[derive(Serialize)]
        struct JsonChange<'a> {
            #[serde(flatten)]
            change: &'a Change,
            risky: bool,
            recipes: &'a Places,
        }
        let entries = self.changes.iter().map(|(change, recipes)| JsonChange {
            change,
            risky: change.class.is_risky(),
            recipes,
        });
        Json {
            schema: 1,
            old: &self.names[0],
            new: &self.names[1],
            changes: entries.collect(),
        }
    }
}
