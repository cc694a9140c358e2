//! The report for a terminal.

use itertools::Itertools;

use super::layout::{DiffRow, Length, counted, headline, sections, shares};
use super::report::DiffReport;

const MAX_LINES: usize = 150;
const WIDTH: usize = 120;

/// The report as text; empty if nothing differs. Risky changes are never cut short.
pub fn text(report: &DiffReport, length: Length) -> String {
    if report.changes.is_empty() {
        return String::new();
    }
    let sections = sections(report, length, str::to_owned);
    let bodies = (sections.iter())
        .map(|section| section.rows.iter().map(wrapped).collect_vec())
        .collect_vec();
    let mut room = (bodies.iter())
        .map(|rows| rows.iter().map(Vec::len).sum())
        .collect_vec();
    if length == Length::Brief {
        let risky = sections.partition_point(|section| section.class.is_risky());
        let taken = 1 + 2 * sections.len() + room[..risky].iter().sum::<usize>();
        let shared = shares(MAX_LINES.saturating_sub(taken), &room[risky..]);
        room[risky..].copy_from_slice(&shared);
    }

    let mut lines = vec![headline(report, str::to_owned)];
    for ((section, rows), room) in sections.iter().zip(bodies).zip(room) {
        let mark = if section.class.is_risky() { "! " } else { "" };
        let mut heading = format!("{mark}{} [{}]", section.class.title(), section.class.name());
        let (mut body, mut left_out) = (Vec::new(), 0);
        for row in rows {
            match body.len() + row.len() <= room {
                true => body.extend(row),
                false => left_out += 1,
            }
        }
        if left_out > 0 {
            heading += &format!(" ({} not shown; see --full)", counted(left_out, "row"));
        }
        lines.extend([String::new(), heading].into_iter().chain(body));
    }
    lines.join("\n") + "\n"
}

/// Breaks a row after its label, a comma or a semicolon, so that no single change is split.
fn wrapped(row: &DiffRow) -> Vec<String> {
    let mut lines = vec![String::from("  ")];
    let mut piece = String::new();
    let mut in_label = true;
    let mut words = row.text.split(' ').peekable();
    while let Some(word) = words.next() {
        piece.extend([word, " "]);
        let ends_label = word.ends_with(':') && std::mem::take(&mut in_label);
        if ends_label || word.ends_with([',', ';']) || words.peek().is_none() {
            match lines.last_mut() {
                Some(line) if line.len() == 2 || line.len() + piece.len() <= WIDTH => {
                    *line += &piece
                }
                _ => lines.push(format!("      {piece}")),
            }
            piece.clear();
        }
    }
    let code = row.code.iter().map(|line| format!("      {line}"));
    (lines.iter().map(|line| line.trim_end().to_owned()))
        .chain(code)
        .collect()
}
