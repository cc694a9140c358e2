//! The two matrices of a distro, and the explanation of each cell.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::Serialize;

use crate::catalog::*;
use crate::plan::{Decider, GpuTable, Plan, Protected, ProtectionState, Targets, processor_of};
use crate::report::explain::{self, FlagLine};
use crate::terminal::flattened;

/// What a cell says about a protection, or about a GPU target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CellState {
    On,
    HostOnly,
    Unproved,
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

impl CellState {
    /// Its name, its short form, its sign and its meaning.
    #[rustfmt::skip]
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::On => ["on", "on", "●", "It is on wherever it applies"],
            Self::HostOnly => ["host only", "host", "◐", "The CPU code has it, and the GPU code is untouched"],
            Self::Unproved => ["unproved", "?", "?", "The flags give it, but a hook, template or option may change them"],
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
            Self::Unproved
                | Self::Waived
                | Self::Lost
                | Self::Covered
                | Self::Fallback
                | Self::LeftOut
        )
    }

    fn of(protection: &ProtectionState) -> Self {
        match protection.state {
            _ if protection.lost => Self::Lost,
            Protected::On => Self::On,
            Protected::HostOnly => Self::HostOnly,
            Protected::Unproved => Self::Unproved,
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
    pub state: CellState,
    /// A position in the report's explanations.
    pub explanation: usize,
}

/// Why a cell has its state.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
pub struct CellExplanation {
    pub state: CellState,
    /// One sentence for each flag or reason.
    pub lines: Vec<String>,
    /// The rules that those name.
    pub rules: Vec<String>,
}

/// Makes matrices, and collects their explanations.
pub struct Explainer<'a> {
    catalog: &'a Catalog,
    gpus: GpuTable<'a>,
    pub explanations: IndexSet<CellExplanation>,
}

impl<'a> Explainer<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            gpus: GpuTable::new(catalog),
            explanations: IndexSet::new(),
        }
    }

    fn cell(&mut self, state: CellState, lines: Vec<String>, rules: Vec<String>) -> Cell {
        let explanation = CellExplanation {
            state,
            lines: lines.iter().map(|line| flattened(line)).collect(),
            rules,
        };
        Cell {
            state,
            explanation: self.explanations.insert_full(explanation).0,
        }
    }

    pub fn protections(&mut self, plans: &'a [Plan]) -> Matrix<'a> {
        let mut rows = IndexMap::new();
        for plan in plans {
            let (flags, dropped) = explain::lines(&plan.build, |_| true);
            let states = plan.build.protections.iter();
            let cells = states.map(|it| {
                (
                    it.id.as_str(),
                    self.protection(plan, it, [&flags, &dropped]),
                )
            });
            rows.insert(plan.component.as_str(), cells.collect());
        }
        let columns = self.catalog.tables.protections.keys().collect();
        Matrix { columns, rows }
    }

    fn protection(
        &mut self,
        plan: &Plan,
        found: &ProtectionState,
        [flags, dropped]: [&[FlagLine]; 2],
    ) -> Cell {
        let (state, judge) = (CellState::of(found), &plan.build.judge);
        let is_about_it = |line: &&FlagLine| {
            state != CellState::NotApplicable && judge.is_about(&found.id, &line.name)
        };
        let subject =
            |line: &FlagLine| format!("{} ({})", line.name, line.languages.iter().join(", "));
        let mut lines = Vec::from_iter(
            found
                .waiver
                .iter()
                .map(|id| format!("It is waived by {id}.")),
        );
        let mut deciders = Vec::<&Decider>::new();
        for line in flags.iter().filter(is_about_it) {
            let origin = line
                .added_by
                .as_ref()
                .map_or("the distro".to_owned(), Decider::in_full);
            let scoped = line
                .scope
                .filter(|it| *it != Scope::Both)
                .zip(line.scope_rule.as_ref());
            let scope = scoped.map(|(scope, by)| match Some(by) == line.added_by.as_ref() {
                true => format!(", for the {scope} only"),
                false => format!(", and {} keeps it to the {scope}", by.in_full()),
            });
            lines.push(format!(
                "{} comes from {origin}{}.",
                subject(line),
                scope.unwrap_or_default()
            ));
            deciders.extend(line.added_by.iter().chain(scoped.map(|(_, by)| by)));
        }
        for line in dropped.iter().filter(is_about_it) {
            lines.push(format!(
                "{} is taken out by {}.",
                subject(line),
                line.origin
            ));
            deciders.extend(&line.added_by);
        }
        if state == CellState::Unproved {
            (lines, deciders) = Default::default();
        } else if lines.is_empty() && state == CellState::On {
            lines.push("The distro's compilers do this with no flag.".to_owned());
        }
        let doubts = plan.build.doubts.iter().filter(|it| {
            state == CellState::Unproved || found.lost && it.loses.contains(&found.id)
        });
        lines.extend(
            doubts.map(|it| format!("The flags can be changed by {} in {}.", it.subject, it.file)),
        );
        let ids = found
            .waiver
            .iter()
            .chain(deciders.iter().map(|it| &it.name));
        let rules = ids.filter(|id| self.catalog.tables.rules.get(id).is_some());
        self.cell(state, lines, rules.unique().cloned().collect())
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
                (CellState::Fallback, Some(line.to_owned()))
            }
            (true, _) => (CellState::Built, None),
            (false, Some(dropped)) => {
                let line = format!("{} ({}).", dropped.reason, dropped.by);
                match is_built(processor_of(id)) {
                    true => (CellState::Covered, Some(line)),
                    false => (CellState::LeftOut, Some(line)),
                }
            }
            (false, None) => (CellState::NotSelected, None),
        };
        self.cell(state, line.into_iter().collect(), Vec::new())
    }
}
