//! The report for a pull request or a job's summary.

use itertools::Itertools;

use super::layout::{DiffRow, Length, counted, headline, sections, shares};
use super::report::DiffReport;

/// GitHub takes comments of up to 65,536 characters. The rest is for headings.
const MAX_ROW_BYTES: usize = 60_000;

/// The report as Markdown. What is not risky is folded.
pub fn markdown(report: &DiffReport, length: Length) -> String {
    let sections = sections(report, length, code);
    let mut room = (sections.iter())
        .map(|section| section.rows.iter().map(|row| bullet(row).len()).sum())
        .collect_vec();
    if length == Length::Brief {
        let (risky, others) =
            room.split_at(sections.partition_point(|section| section.class.is_risky()));
        let risky = shares(MAX_ROW_BYTES, risky);
        let others = shares(MAX_ROW_BYTES - risky.iter().sum::<usize>(), others);
        room = [risky, others].concat();
    }

    let mut page = format!("## {}\n", headline(report, code));
    for (section, mut room) in sections.iter().zip(room) {
        let (mut body, mut left_out) = (String::new(), 0);
        for row in section.rows.iter().map(bullet) {
            match room.checked_sub(row.len()) {
                Some(left) => {
                    room = left;
                    body += &row;
                }
                None => left_out += 1,
            }
        }
        if left_out > 0 {
            body += &format!("- {} not shown; see `--full`\n", counted(left_out, "row"));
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
fn bullet(row: &DiffRow) -> String {
    let gap = if row.code.is_empty() { "" } else { "\n" };
    let code = row.code.iter().map(|line| format!("      {line}\n"));
    format!("- {}\n{gap}{}{gap}", row.text, code.collect::<String>())
}

/// A code span, in which no markup, mention or link is live.
fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    let pad = if longest > 0 || text.is_empty() {
        " "
    } else {
        ""
    };
    format!("{fence}{pad}{text}{pad}{fence}")
}
