//! What the policy does to the selected recipes, before it is put into any format.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::Serialize;

use super::cells::{CellExplanation, CellState, Explainer, Matrix};
use super::reach::recipes;
use super::rules::RuleEntry;
use crate::catalog::*;
use crate::plan::{Plan, Selection};
use crate::terminal::flattened;

/// The protections and GPU targets of each recipe, and the rules behind them.
#[derive(Debug, Serialize)]
pub struct PolicyReport<'a> {
    schema: SchemaVersion,
    rocm: &'a Version,
    arch: Arch,
    hardening: Hardening,
    pub(super) protections: Vec<ProtectionEntry>,
    pub(super) distros: Vec<DistroEntry<'a>>,
    /// Most cells are explained alike, so they refer to these by position.
    explanations: IndexSet<CellExplanation>,
    pub(super) rules: Vec<RuleEntry<'a>>,
}

#[derive(Debug, Serialize)]
pub struct ProtectionEntry {
    pub id: String,
    pub summary: String,
    pub floor: bool,
}

#[derive(Debug, Serialize)]
pub struct DistroEntry<'a> {
    pub id: &'a str,
    pub protections: Matrix<'a>,
    pub targets: Matrix<'a>,
}

/// Cells that differ from what was asked for, all for one reason.
pub struct Exception<'a> {
    pub components: Vec<&'a str>,
    pub columns: Vec<&'a str>,
    pub explanation: &'a CellExplanation,
}

impl<'a> PolicyReport<'a> {
    /// Reports on `plans`, which must be in the order that they were resolved in.
    pub fn of(catalog: &'a Catalog, selection: &'a Selection, plans: &'a [Plan]) -> Self {
        let mut explainer = Explainer::new(catalog);
        let distros = plans.chunk_by(|a, b| a.distro == b.distro);
        let distros = distros.map(|plans| DistroEntry {
            id: &plans[0].distro,
            protections: explainer.protections(plans),
            targets: explainer.targets(plans),
        });
        let protection = |(id, entry): (&Written<String>, &Written<Protection>)| ProtectionEntry {
            id: flattened(id),
            summary: flattened(&entry.summary),
            floor: entry.floor,
        };
        let all = recipes(plans);
        let mut reached = Map::<&str, Vec<&Plan>>::default();
        for plan in plans {
            for id in &plan.build.rules {
                reached.entry(id).or_default().push(plan);
            }
        }
        let rule = |(id, rule): (&'a Written<String>, _)| {
            RuleEntry::of(
                id,
                rule,
                reached.get(id.as_str()).map_or(&[], |it| it),
                &all,
            )
        };
        Self {
            schema: SchemaVersion::CURRENT,
            rocm: &selection.rocm,
            arch: selection.arch,
            hardening: selection.hardening,
            protections: catalog.tables.protections.iter().map(protection).collect(),
            distros: distros.collect(),
            explanations: explainer.explanations,
            rules: catalog.tables.rules.iter().map(rule).collect(),
        }
    }

    pub(super) fn title(&self) -> String {
        let (rocm, arch, level) = (self.rocm, self.arch, self.hardening);
        format!("Flag policy for ROCm {rocm} ({arch}, hardening {level})")
    }

    /// What the formats without clickable cells spell out below a matrix.
    pub(super) fn exceptions<'r>(&'r self, matrix: &'r Matrix<'_>) -> Vec<Exception<'r>> {
        let mut groups = IndexMap::<_, Vec<&str>>::new();
        for (component, cells) in &matrix.rows {
            let mut columns = IndexMap::<_, Vec<&str>>::new();
            for (column, cell) in cells.iter().filter(|(_, cell)| cell.state.is_exception()) {
                columns.entry(cell.explanation).or_default().push(column);
            }
            for key in columns {
                groups.entry(key).or_default().push(component);
            }
        }
        let exception = |((explanation, columns), components)| Exception {
            explanation: &self.explanations[explanation],
            components,
            columns,
        };
        groups.into_iter().map(exception).collect()
    }

    /// The states that some cell has.
    pub(super) fn states(&self) -> Vec<CellState> {
        let states = self.explanations.iter().map(|why| why.state);
        states.sorted().dedup().collect()
    }
}

impl std::fmt::Display for Exception<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}: {} ({}). {}",
            self.components.join(", "),
            flattened(&self.columns.join(", ")),
            self.explanation.state.name(),
            self.explanation.lines.join(" ")
        )
    }
}
