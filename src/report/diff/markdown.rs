//! The report for a pull request or a job's summary.

use super::layout::{Length, counted, headline, sections, shorten};
use super::report::DiffReport;

/// GitHub takes comments of up to 65,536 characters. The rest is for headings.
const MAX_ROW_BYTES: usize = 60_000;

/// The report as Markdown. What is not risky is folded.
pub fn markdown(report: &DiffReport, length: Length) -> String {
    let mut sections = sections(report, length, code, bullet);
    if length == Length::Brief {
        let risky = sections.partition_point(|section| section.class.is_risky());
        let (risky, others) = sections.split_at_mut(risky);
        shorten(others, shorten(risky, MAX_ROW_BYTES, str::len), str::len);
    }
    let mut page = format!("## {}\n", headline(report, code));
    for section in sections {
        let mut body = section.rows.concat();
        if section.left_out > 0 {
            body += &format!(
                "- {} not shown; see `--full`\n",
                counted(section.left_out, "row")
            );
        }
        let title = format!("{} ({})", section.class.title(), section.changes);
        page += &match section.class.is_risky() {
            true => format!("\n### {title}\n\n{body}"),
            false => format!("\n<details><summary>{title}</summary>\n\n{body}\n</details>\n"),
        };
    }
    page
}

/// A list item. Its code is an indented block, which nothing in it can end.
fn bullet(row: &str, code: &str) -> String {
    let gap = if code.is_empty() { "" } else { "\n" };
    format!("- {row}\n{gap}{code}{gap}")
}

/// A code span, in which no markup, mention or link is live.
fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    match longest > 0 || text.is_empty() {
        true => format!("{fence} {text} {fence}"),
        false => format!("{fence}{text}{fence}"),
    }
}
