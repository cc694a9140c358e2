//! Cuts the distro's GPU list, at build time, down to what a component takes.

use itertools::Itertools;

use crate::plan::{Targets, processor_of};

/// The code that gives the targets: the distro's own, or that inside a shell pipeline which
/// `substituted` turns into a value.
pub fn live_targets(targets: &Targets, substituted: fn(&str) -> String) -> Option<String> {
    let live = targets.live.as_ref()?;
    let Some(accepted) = &targets.accepted else {
        return Some(live.clone());
    };
    let quoted = if live.starts_with('$') { "'" } else { "" };
    let mut steps = vec![
        format!("echo {quoted}{live}{quoted}"),
        r"tr ';' '\n'".to_owned(),
    ];
    let replacements = targets
        .substitutes
        .iter()
        .into_group_map_by(|(_, others)| others.join(r"\n"));
    let mut replacements = replacements.iter().sorted().map(|(others, ids)| {
        let ids = ids.iter().map(|(id, _)| id.replace('+', "[+]")).join("|");
        format!("s/^({ids})$/{others}/")
    });
    if !targets.substitutes.is_empty() {
        steps.push(format!("sed -E '{}'", replacements.join("; ")));
    }
    let processors = accepted
        .iter()
        .map(|id| processor_of(id))
        .unique()
        .join("|");
    let keep = format!("grep -xE '({processors})(:.*)?'");
    steps.push(match &targets.fallback {
        Some(fallback) => format!("{{ {keep} || echo {fallback}; }}"),
        None => keep,
    });
    steps.extend(["sort -uV".to_owned(), "paste -sd';'".to_owned()]);
    Some(substituted(&steps.join(" | ")))
}
