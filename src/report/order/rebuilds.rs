//! What a change makes stale besides its own recipe.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::catalog::Linkage;
use crate::plan::Plan;

/// The recipes to rebuild on one distro, each with its reasons.
pub type Rebuilds = BTreeMap<String, BTreeSet<String>>;

/// What has changed on one distro.
#[derive(Debug, Default)]
pub struct Causes {
    /// Components and outside dependencies with changed code.
    pub changed: BTreeSet<String>,
    /// For each component, its sonames that are gone.
    pub lost_sonames: BTreeMap<String, BTreeSet<String>>,
}

impl Causes {
    /// Records that a recipe has changed, or is new.
    pub fn add_recipe(&mut self, old: Option<&Plan>, new: &Plan) {
        for id in stages(new) {
            self.changed.insert(id.clone());
            let mut lost = old.map(|old| old.sonames(id)).unwrap_or_default();
            lost.retain(|soname| !new.sonames(id).contains(soname));
            (self.lost_sonames).extend((!lost.is_empty()).then(|| (id.clone(), lost)));
        }
    }

    /// The changed recipes among `plans`, and all that hold stale code or link a soname that is gone.
    pub fn rebuilds<'a>(&self, plans: impl IntoIterator<Item = &'a Plan>) -> Rebuilds {
        let (mut rebuilds, mut holders) = (Rebuilds::new(), BTreeMap::<_, Vec<_>>::new());
        let mut stale = self.changed.iter().collect_vec();
        let mut add = |plan: &Plan, reason| {
            let reasons = rebuilds.entry(plan.component.clone()).or_default();
            reasons.insert(reason);
        };
        for plan in plans {
            if stages(plan).any(|id| self.changed.contains(id)) {
                add(plan, "changed".to_owned());
            }
            for it in plan.ingredients.iter() {
                if it.linkage != Linkage::SharedLibrary {
                    holders.entry(&it.id).or_default().push((plan, it.linkage));
                } else if let Some(lost) = self.lost_sonames.get(&it.id) {
                    let lost = lost.iter().join(" and ");
                    add(plan, format!("links {lost}, which {} no longer has", it.id));
                    stale.extend(stages(plan));
                }
            }
        }
        while let Some(id) = stale.pop() {
            for (plan, linkage) in holders.remove(id).unwrap_or_default() {
                let code = linkage.as_str().replace('-', " ");
                add(plan, format!("is built with the {code} of {id}"));
                stale.extend(stages(plan));
            }
        }
        rebuilds
    }
}

fn stages(plan: &Plan) -> impl Iterator<Item = &String> {
    plan.build.stages.iter().map(|stage| &stage.component)
}
