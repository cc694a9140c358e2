//! The report as GitHub's Markdown.

use itertools::Itertools;

use super::cells::Matrix;
use super::report::PolicyReport;
use crate::terminal::flattened;

/// The report as Markdown.
pub fn markdown(report: &PolicyReport<'_>) -> String {
    let states = report.states().into_iter();
    let mut states = states.map(|state| format!("| {} | {} |", state.label(), state.meaning()));
    let mut protections = report.protections.iter().map(|protection| {
        let (id, summary) = (escape(&protection.id), escape(&protection.summary));
        let floor = if protection.floor { "yes" } else { "no" };
        format!("| {id} | {summary} | {floor} |")
    });
    let mut blocks = vec![
        format!("# {}", escape(&report.title())),
        format!("| Cell | Meaning |\n|---|---|\n{}", states.join("\n")),
        format!(
            "| Protection | Effect | In the floor |\n|---|---|---|\n{}",
            protections.join("\n")
        ),
    ];
    for distro in &report.distros {
        blocks.push(format!("## {}", distro.id));
        for (what, matrix) in [
            ("Protections", &distro.protections),
            ("GPU targets", &distro.targets),
        ] {
            if !matrix.rows.is_empty() {
                blocks.extend([format!("### {what}"), table(matrix)]);
            }
            let exceptions = report.exceptions(matrix).into_iter();
            let mut items = exceptions.map(|item| format!("- {}", escape(&item.to_string())));
            blocks.extend(Some(items.join("\n")).filter(|list| !list.is_empty()));
        }
    }
    blocks.push("## Rules".to_owned());
    for rule in &report.rules {
        let mut items = rule.lines().map(|(name, text)| match &rule.link {
            Some(link) if name == "evidence" => format!("- **{name}:** <{link}>"),
            _ => format!("- **{name}:** {}", escape(text)),
        });
        blocks.extend([format!("### {}", escape(rule.id)), items.join("\n")]);
    }
    blocks.join("\n\n") + "\n"
}

fn table(matrix: &Matrix<'_>) -> String {
    let heading = matrix.columns.iter().map(|name| escape(name)).join(" | ");
    let rule = "---|".repeat(matrix.columns.len() + 1);
    let mut rows = matrix.rows.iter().map(|(id, row)| {
        let cells = row.values().map(|cell| match cell.state.is_exception() {
            true => format!("**{}**", cell.state.label()),
            false => cell.state.label().to_owned(),
        });
        format!("| {id} | {} |", cells.format(" | "))
    });
    format!("| Component | {heading} |\n|{rule}\n{}", rows.join("\n"))
}

/// Text that means only itself, anywhere but at the start of a line.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in flattened(text).chars() {
        escaped.extend(r"\`*_[]<>|&~$#".contains(c).then_some('\\'));
        escaped.push(c);
    }
    escaped
}
