//! The recipes that a rule or a finding concerns.

use std::collections::{BTreeMap, BTreeSet};

use crate::plan::Plan;

/// Component ids, by distro.
pub type Recipes = BTreeMap<String, BTreeSet<String>>;

pub fn recipes<'a>(plans: impl IntoIterator<Item = &'a Plan>) -> Recipes {
    let mut recipes = Recipes::new();
    for plan in plans {
        let components = recipes.entry(plan.distro.clone()).or_default();
        components.insert(plan.component.clone());
    }
    recipes
}
