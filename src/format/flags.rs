//! A build's flags as templates see them: the variables, and the filters that they share.

use itertools::Itertools;
use serde::Serialize;

use crate::catalog::group_flags;
use crate::plan::{Build, FilterStep};

/// Every language's flags.
#[derive(Default, Serialize)]
pub struct FlagsView<'a> {
    variables: Vec<FlagVariable<'a>>,
    filters: Vec<FilterView>,
    /// The lists that the filters' steps name.
    lists: Vec<PatternList>,
    /// The options that a filter must keep together with their value.
    paired: Vec<&'a str>,
}

/// `before`, then `live` through the function `filter`, then `after`.
#[derive(Serialize)]
struct FlagVariable<'a> {
    name: &'a str,
    before: Vec<String>,
    live: Option<&'a str>,
    filter: Option<String>,
    /// A filter that does the same if it is told to give no scope; else `filter`.
    shared_filter: Option<String>,
    after: Vec<String>,
}

#[derive(Serialize)]
struct FilterView {
    name: String,
    steps: Vec<StepView>,
}

#[derive(PartialEq, Serialize)]
struct StepView {
    /// `drop`, `both`, `host`, `device` or `replace`.
    kind: &'static str,
    list: String,
    #[serde(flatten)]
    step: FilterStep,
}

#[derive(Serialize)]
struct PatternList {
    name: String,
    patterns: Vec<String>,
}

impl<'a> FlagsView<'a> {
    pub fn of(build: &'a Build) -> Self {
        let mut view = Self::default();
        let patterns = (build.flags.iter())
            .flat_map(|set| &*set.filter)
            .flat_map(|step| &step.patterns);
        let options = patterns.filter_map(|pattern| Some(pattern.split_once(' ')?.0));
        view.paired = ["-X*", "-mllvm"]
            .into_iter()
            .chain(options)
            .unique()
            .collect();
        // GPU languages have the whole filter, which others may share. And in make, a variable must
        // be set before the one that its live flags come from.
        for set in build.flags.iter().rev().sorted_by_key(|set| !set.offloads) {
            let steps = set.filter.iter().map(|step| view.step(step)).collect_vec();
            let unscoped = |filter: &&FilterView| {
                let drops = filter.steps.iter().take_while(|it| it.kind == "drop");
                !set.offloads
                    && drops.eq(&steps)
                    && filter
                        .steps
                        .iter()
                        .filter(|it| it.step.replacement.is_some())
                        .count()
                        == steps.len()
            };
            let shared = view.filters.iter().find(unscoped).map(|it| it.name.clone());
            let same = view
                .filters
                .iter()
                .find(|it| it.steps == steps)
                .map(|it| it.name.clone());
            let filter = (!steps.is_empty()).then(|| {
                same.unwrap_or_else(|| {
                    let own = if view.filters.is_empty() {
                        "FLAGS"
                    } else {
                        &set.variable
                    };
                    let name = format!("filter_{}", own.to_lowercase());
                    view.filters.push(FilterView {
                        name: name.clone(),
                        steps,
                    });
                    name
                })
            });
            if set.live.is_some() || !set.before.is_empty() || !set.after.is_empty() {
                view.variables.push(FlagVariable {
                    name: &set.variable,
                    before: group_flags(set.before.iter().map(String::as_str)).collect(),
                    live: set.live.as_deref(),
                    shared_filter: filter.clone().map(|own| shared.unwrap_or(own)),
                    filter,
                    after: group_flags(set.after.iter().map(String::as_str)).collect(),
                });
            }
        }
        view
    }

    /// A space in a pattern is written `?`, which matches it in sh and stands for it in make.
    fn step(&mut self, step: &FilterStep) -> StepView {
        let kind = match (step.replacement.as_deref(), step.prefix.as_deref()) {
            (Some([]), _) => "drop",
            (Some(_), _) => "replace",
            (_, Some("-Xarch_host")) => "host",
            (_, Some(_)) => "device",
            _ => "both",
        };
        let patterns = step
            .patterns
            .iter()
            .map(|it| it.replace(' ', "?"))
            .collect_vec();
        let known = self.lists.iter().find(|it| it.patterns == patterns);
        let list = known.map(|it| it.name.clone()).unwrap_or_else(|| {
            let name = match self
                .lists
                .iter()
                .filter(|it| it.name.starts_with(kind))
                .count()
            {
                0 => format!("{kind}_flags"),
                earlier => format!("{kind}_flags_{}", earlier + 1),
            };
            let patterns = patterns.clone();
            self.lists.push(PatternList {
                name: name.clone(),
                patterns,
            });
            name
        });
        let step = FilterStep {
            patterns,
            ..step.clone()
        };
        StepView { kind, list, step }
    }
}
