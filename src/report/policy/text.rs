//! The report for a terminal.

use itertools::Itertools;

use super::cells::Matrix;
use super::report::PolicyReport;
use crate::terminal::flattened;
use crate::terminal::folded;

/// The report as plain text.
pub fn text(report: &PolicyReport<'_>) -> String {
    let mut lines = vec![report.title(), String::new()];
    let legend = report.states().into_iter();
    lines.extend(legend.map(|state| format!("  {:9} {}", state.label(), state.meaning())));
    for distro in &report.distros {
        for (what, matrix) in [
            ("protections", &distro.protections),
            ("GPU targets", &distro.targets),
        ] {
            if !matrix.rows.is_empty() {
                lines.push(format!("\n{}: {what}\n", distro.id));
                lines.extend(table(matrix));
            }
            let exceptions = report.exceptions(matrix).into_iter();
            lines.extend(exceptions.map(|exception| folded("* ", &exception.to_string())));
        }
    }
    lines.push("\nRules".to_owned());
    for rule in &report.rules {
        lines.push(format!("\n{}", rule.id));
        let facts = rule.lines();
        lines.extend(facts.map(|(name, text)| folded(&format!("  {name:9} "), text)));
    }
    lines.join("\n") + "\n"
}

/// Each heading has a line of its own, so that a column is no wider than its cells.
fn table(matrix: &Matrix<'_>) -> Vec<String> {
    let margin = matrix.rows.keys().map(|id| id.len()).max().unwrap_or(0) + 1;
    let width = |column: usize| {
        let labels = matrix.rows.values().map(|row| row[column].state.label());
        labels.map(str::len).max().unwrap_or(0)
    };
    let widths = (0..matrix.columns.len()).map(width).collect_vec();
    let line = |first: &str, cells: &mut dyn Iterator<Item = &str>| {
        let cells = cells.zip(&widths);
        let cells = cells.format_with(" ", |(cell, width), f| f(&format_args!("{cell:width$}")));
        format!("{first:margin$} {cells}").trim_end().to_owned()
    };
    let headings = matrix.columns.iter().enumerate().map(|(index, name)| {
        let name = flattened(name);
        line("", &mut std::iter::repeat_n("|", index).chain([&*name]))
    });
    let rows = (matrix.rows.iter())
        .map(|(id, row)| line(id, &mut row.values().map(|cell| cell.state.label())));
    headings.chain(rows).collect()
}
