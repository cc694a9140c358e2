//! The report for a terminal.

use lazy_regex::regex;

use super::layout::{Length, counted, headline, sections, shorten};
use super::report::DiffReport;

const MAX_LINES: usize = 150;
const WIDTH: usize = 120;

/// The report as text; empty if nothing differs. Risky changes are never cut short.
pub fn text(report: &DiffReport, length: Length) -> String {
    if report.changes.is_empty() {
        return String::new();
    }
    let mut sections = sections(report, length, str::to_owned, |row, code| {
        wrapped(row) + code
    });
    if length == Length::Brief {
        let (headings, lines) = (1 + 2 * sections.len(), |row: &str| row.lines().count());
        let risky = sections.partition_point(|section| section.class.is_risky());
        let (risky, others) = sections.split_at_mut(risky);
        let rows = risky.iter().flat_map(|section| &section.rows);
        let taken = headings + rows.map(|row| lines(row)).sum::<usize>();
        shorten(others, MAX_LINES.saturating_sub(taken), lines);
    }
    let mut text = headline(report, str::to_owned) + "\n";
    for section in sections {
        let mark = if section.class.is_risky() { "! " } else { "" };
        text += &format!(
            "\n{mark}{} [{}]",
            section.class.title(),
            section.class.name()
        );
        if section.left_out > 0 {
            text += &format!(
                " ({} not shown; see --full)",
                counted(section.left_out, "row")
            );
        }
        text += &format!("\n{}", section.rows.concat());
    }
    text
}

/// Breaks a row after its label, a comma or a semicolon, so that no single change is split.
fn wrapped(row: &str) -> String {
    let label = row.find(": ").map_or(0, |at| at + 2);
    let pieces =
        [&row[..label], &row[label..]].map(|part| regex!(".+?(?:[,;] |$)").find_iter(part));
    let (mut text, mut line) = (String::new(), String::from("  "));
    for piece in pieces.into_iter().flatten().map(|piece| piece.as_str()) {
        if line.len() > 2 && line.len() + piece.trim_end().len() >= WIDTH {
            text.extend([line.trim_end(), "\n"]);
            line = " ".repeat(6);
        }
        line += piece;
    }
    text + line.trim_end() + "\n"
}
