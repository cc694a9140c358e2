//! The two matrices of a distro, and the explanation of each cell.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::Serialize;

use super::one_line;
use crate::catalog::*;
use crate::plan::{FlagSet, GpuTable, Plan, Protected, ProtectionState, Targets, processor_of};
use crate::report::explain;

/// What a cell says about a protection, or about a GPU target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    On,
    HostOnly,
    Waived,
    Lost,
    Off,
    NotApplicable,
    Built,
    Covered,
    Fallback,
    LeftOut,
    NotSelected,
}

impl State {
    /// Its name, its short form, its sign and its meaning.
    #[rustfmt::skip]
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::On => ["on", "on", "●", "It is on wherever it applies"],
            Self::HostOnly => ["host only", "host", "◐", "The CPU code has it, and the GPU code is untouched"],
            Self::Waived => ["waived", "waived", "▲", "A waiver turns it off"],
            Self::Lost => ["lost", "LOST", "✖", "It is asked for, but off with no waiver"],
            Self::Off => ["off", "off", "○", "Neither the distro nor the level asks for it"],
            Self::NotApplicable => ["not applicable", "n/a", "–", "Nothing is compiled that could have it"],
            Self::Built => ["built", "yes", "✓", "The recipe builds code for this GPU"],
            Self::Covered => ["covered", "yes*", "≈", "Code that is built without this feature switch runs here"],
            Self::Fallback => ["fallback", "fallback", "◆", "Built only so that dependants link"],
            Self::LeftOut => ["left out", "no", "✕", "This GPU is selected, but not built"],
            Self::NotSelected => ["not selected", "-", "·", "Only another component builds this GPU"],
        }
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn label(self) -> &'static str {
        self.words()[1]
    }

    pub fn sign(self) -> &'static str {
        self.words()[2]
    }

    pub fn meaning(self) -> &'static str {
        self.words()[3]
    }

    /// Whether the recipe differs from what was asked for.
    pub fn is_exception(self) -> bool {
        matches!(
            self,
            Self::Waived | Self::Lost | Self::Covered | Self::Fallback | Self::LeftOut
        )
    }

    fn of(protection: &ProtectionState) -> Self {
        match protection.state {
            _ if protection.lost => Self::Lost,
            Protected::On => Self::On,
            Protected::HostOnly => Self::HostOnly,
            Protected::Waived => Self::Waived,
            Protected::Off => Self::Off,
            Protected::NotApplicable => Self::NotApplicable,
        }
    }
}

/// Components against protections or GPU targets.
#[derive(Debug, Serialize)]
pub struct Matrix<'a> {
    pub columns: Vec<&'a str>,
    pub rows: IndexMap<&'a str, Row<'a>>,
}

/// One component's cells, by column.
pub type Row<'a> = IndexMap<&'a str, Cell>;

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Cell {
    pub state: State,
    /// A position in the report's explanations.
    pub explanation: usize,
}

/// Why a cell has its state.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Explanation {
    pub state: State,
    /// One sentence for each flag or reason.
    pub lines: Vec<String>,
    /// The rules that those name.
    pub rules: Vec<String>,
}

/// Makes matrices, and collects their explanations.
pub struct Explainer<'a> {
    rules: Rules<'a>,
    protections: Protections<'a>,
    gpus: GpuTable<'a>,
    pub explanations: IndexSet<Explanation>,
}

impl<'a> Explainer<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            rules: catalog.rules(),
            protections: catalog.protections(),
            gpus: GpuTable::new(catalog),
            explanations: IndexSet::new(),
        }
    }

    fn cell(&mut self, state: State, lines: Vec<String>, rules: Vec<String>) -> Cell {
        let explanation = Explanation {
            state,
            lines: lines.iter().map(|line| one_line(line)).collect(),
            rules,
        };
        Cell {
            state,
            explanation: self.explanations.insert_full(explanation).0,
        }
    }

    pub fn protections(&mut self, plans: &'a [Plan]) -> Matrix<'a> {
        // Most plans of a distro share their flags.
        let mut known = HashMap::<(Vec<*const FlagSet>, bool), Row<'a>>::default();
        let mut rows = IndexMap::new();
        for plan in plans {
            let flags = plan.build.flags.iter().map(Arc::as_ptr).collect();
            let row = known.entry((flags, plan.binaries)).or_insert_with(|| {
                let explained = explain::Explanation::of(&self.rules, plan, None);
                let states = plan.build.protections.iter();
                states
                    .map(|state| (state.id.as_str(), self.protection(state, &explained)))
                    .collect()
            });
            rows.insert(plan.component.as_str(), row.clone());
        }
        let columns = self.protections.keys().copied().collect();
        Matrix { columns, rows }
    }

    fn protection(&mut self, found: &ProtectionState, plan: &explain::Explanation) -> Cell {
        let (state, protection) = (State::of(found), self.protections[&*found.id].value);
        let is_about_it = |line: &&explain::Line| {
            let patterns = [&protection.on, &protection.off, &protection.defeated_by];
            let mut patterns = patterns.into_iter().flat_map(|patterns| patterns.iter());
            state != State::NotApplicable
                && (line.languages.iter()).any(|language| protection.languages.contains(language))
                && patterns.any(|pattern| flag_matches(pattern, &line.name))
        };
        let subject =
            |line: &explain::Line| format!("{} ({})", line.name, line.languages.iter().join(", "));
        let (mut lines, mut origins) = (Vec::new(), Vec::new());
        if let Some(waiver) = &found.waiver {
            lines.push(format!("It is waived by {waiver}."));
            origins.push(waiver);
        }
        for line in plan.flags.iter().filter(is_about_it) {
            let origin = match line.origin.as_str() {
                "distro" => "the distro",
                origin => origin,
            };
            let scoped = line.scope.zip(line.scoped_by.as_ref());
            let scoped = scoped.filter(|(scope, _)| *scope != Scope::Both);
            let scope = scoped.map(|(scope, by)| match *by == line.origin {
                true => format!(", for the {scope} only"),
                false => format!(", and {by} keeps it to the {scope}"),
            });
            let scope = scope.unwrap_or_default();
            lines.push(format!("{} comes from {origin}{scope}.", subject(line)));
            origins.push(&line.origin);
            origins.extend(scoped.map(|(_, by)| by));
        }
        for line in plan.dropped.iter().filter(is_about_it) {
            lines.push(format!(
                "{} is taken out by {}.",
                subject(line),
                line.origin
            ));
            origins.push(&line.origin);
        }
        if lines.is_empty() && state == State::On {
            lines.push("The distro's compilers do this with no flag.".to_owned());
        }
        // The id of a project's rule is followed by its file.
        let ids = origins.iter().filter_map(|origin| origin.split(' ').next());
        let rules = ids.filter(|id| self.rules.contains_key(id)).unique();
        self.cell(state, lines, rules.map(str::to_owned).collect())
    }

    pub fn targets(&mut self, plans: &'a [Plan]) -> Matrix<'a> {
        let with_targets = |plan: &'a Plan| Some((&*plan.component, plan.build.targets.as_ref()?));
        let components = plans.iter().filter_map(with_targets).collect_vec();
        let named = components.iter().flat_map(|(_, targets)| {
            let dropped = targets.dropped.iter().map(|dropped| &dropped.name);
            targets.list.iter().chain(dropped).map(String::as_str)
        });
        let place = |id: &&'a str| (self.gpus.gpus.get_index_of(processor_of(id)), *id);
        let columns = named.unique().sorted_by_key(place).collect_vec();
        let mut rows = IndexMap::new();
        for (component, targets) in components {
            let cells = columns.iter().map(|id| (*id, self.target(id, targets)));
            rows.insert(component, cells.collect());
        }
        Matrix { columns, rows }
    }

    fn target(&mut self, id: &str, targets: &Targets) -> Cell {
        let is_built = |id: &str| targets.list.iter().any(|built| built == id);
        let dropped = targets.dropped.iter().find(|dropped| dropped.name == id);
        let (state, line) = match (is_built(id), dropped) {
            (true, _) if targets.is_only_fallback => {
                let line = "The component supports none of the selected GPUs.";
                (State::Fallback, Some(line.to_owned()))
            }
            (true, _) => (State::Built, None),
            (false, Some(dropped)) => {
                let line = format!("{} ({}).", dropped.reason, dropped.by);
                match is_built(processor_of(id)) {
                    true => (State::Covered, Some(line)),
                    false => (State::LeftOut, Some(line)),
                }
            }
            (false, None) => (State::NotSelected, None),
        };
        self.cell(state, line.into_iter().collect(), Vec::new())
    }
}
