//! Words a report: a section for each class, and in it a row for each set of components.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::change::{Change, ChangeKind, Class};
use super::report::{DiffReport, Places};
use crate::terminal::visible;

/// More components than this are counted and not named, where they are not the news.
const MAX_NAMES: usize = 6;

/// How much of a report is printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// What fits the format's limit.
    Brief,
    /// Everything.
    Full,
}

/// The changes of one class.
pub struct Section {
    pub class: Class,
    pub changes: usize,
    /// One for each set of components, as the format prints it.
    pub rows: Vec<String>,
    /// How many rows did not fit.
    pub left_out: usize,
}

/// Marks a text as data in some format.
pub type Quote = fn(&str) -> String;

type NameList<'a> = Vec<&'a str>;

/// The first line of a report.
pub fn headline(report: &DiffReport, quote: Quote) -> String {
    let [old, new] = report.names.each_ref().map(|name| quote(&visible(name)));
    let risky = report.classes().filter(|class| class.is_risky()).count();
    let summary = match (report.changes.len(), risky) {
        (0, _) => "no changes".to_owned(),
        (all, 0) => format!("{}, none risky", counted(all, "change")),
        (all, _) => format!("{}, {risky} risky", counted(all, "change")),
    };
    format!("{old} -> {new}: {summary}")
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `print` gives a row its format, from its text and the changed lines of its hooks and templates.
pub fn sections(
    report: &DiffReport,
    length: Length,
    quote: Quote,
    print: fn(&str, &str) -> String,
) -> Vec<Section> {
    let quote = |text: &str| quote(&visible(text));
    let classes = report.changes.iter().chunk_by(|(change, _)| change.class);
    let section = |(class, changes): (Class, _)| {
        let changes: Vec<(&Change, &Places)> = Iterator::collect(changes);
        let mut rows = BTreeMap::<_, BTreeMap<NameList, Vec<&Change>>>::new();
        for (change, places) in &changes {
            for (distros, components) in blocks(report, class, places) {
                let row = rows.entry((Reverse(components.len()), components));
                row.or_default().entry(distros).or_default().push(change);
            }
        }
        let names_matter = length == Length::Full || class <= Class::Sources;
        let rows = rows.iter().map(|((_, components), by_distros)| {
            let part = |(distros, changes): (&NameList, &Vec<&Change>)| match distros.join("/") {
                distros if distros.is_empty() => sentence(changes, quote),
                distros => format!("on {}: {}", quote(&distros), sentence(changes, quote)),
            };
            let mut text = by_distros.iter().map(part).join("; ");
            if !components.is_empty() {
                text = format!("{}: {text}", label(report, components, names_matter, quote));
            }
            let changes = by_distros.values().flatten().sorted().dedup();
            print(&text, &changes.map(|change| listing(change)).join(""))
        });
        Section {
            class,
            changes: changes.len(),
            rows: rows.collect(),
            left_out: 0,
        }
    };
    classes.into_iter().map(section).collect()
}

fn listing(change: &Change) -> String {
    let name = format!("--- {}", change.subject.trim_end_matches(" changed"));
    let lines = (change.diff.iter()).flat_map(|diff| [&*name].into_iter().chain(diff.lines()));
    (lines.map(|line| format!("      {}\n", visible(line)))).collect()
}

/// Splits recipes into blocks: distros, and their components. No distros means all that they have.
fn blocks<'a>(
    report: &DiffReport,
    class: Class,
    places: &'a Places,
) -> BTreeMap<NameList<'a>, NameList<'a>> {
    let everywhere: BTreeSet<_> = places.values().flatten().collect();
    // The distros on which a component could have had the change, and has not.
    let spared = |(component, distros): (&String, &BTreeSet<String>)| {
        let possible = match class {
            Class::Components | Class::Removed => Some(&report.distros),
            _ => report.compared.get(component),
        };
        possible.map_or_else(Vec::new, |all| all.difference(distros).cloned().collect())
    };
    let is_whole = |place| spared(place).is_empty();
    let is_one_block = !places.iter().all(is_whole)
        && (places.iter().flat_map(spared)).all(|distro| !everywhere.contains(&distro));
    let mut blocks = BTreeMap::<NameList, NameList>::new();
    for place @ (component, distros) in places {
        let distros = match (is_one_block, is_whole(place)) {
            (true, _) => everywhere.iter().map(|distro| distro.as_str()).collect(),
            (false, true) => Vec::new(),
            (false, false) => distros.iter().map(String::as_str).collect(),
        };
        blocks.entry(distros).or_default().push(component);
    }
    if places.is_empty() {
        blocks.insert(Vec::new(), Vec::new());
    }
    blocks
}

fn label(
    report: &DiffReport,
    components: &NameList,
    names_matter: bool,
    quote: impl Fn(&str) -> String,
) -> String {
    let is_compared = |component: &&str| report.compared.contains_key(*component);
    let others = (report.compared.keys())
        .filter(|other| !components.contains(&other.as_str()))
        .collect_vec();
    let is_most = components.len() > MAX_NAMES && components.iter().all(is_compared);
    let is_few = others.len() * 2 < components.len() && (names_matter || others.len() <= MAX_NAMES);
    if is_most && others.is_empty() {
        "all components".to_owned()
    } else if is_most && is_few {
        format!("all but {}", quote(&others.iter().join(", ")))
    } else if components.len() > MAX_NAMES && !names_matter {
        counted(components.len(), "component")
    } else {
        quote(&components.join(", "))
    }
}

fn sentence(changes: &[&Change], quote: impl Fn(&str) -> String) -> String {
    let item = |change: &&Change| match (&change.old, &change.new) {
        (Some(old), Some(new)) => quote(&format!("{} {old} -> {new}", change.subject)),
        (None, Some(new)) => quote(&format!("{} ({new})", change.subject)),
        _ => quote(&change.subject),
    };
    let kinds = changes.chunk_by(|a, b| a.kind == b.kind);
    let mut clauses = kinds.map(|changes| match changes[0].kind {
        ChangeKind::Note | ChangeKind::Changed => changes.iter().map(item).join("; "),
        ChangeKind::Added => format!("added {}", changes.iter().map(item).join(", ")),
        ChangeKind::Removed => format!("removed {}", changes.iter().map(item).join(", ")),
    });
    clauses.join("; ")
}

/// Leaves rows out until the sections fit `budget`: small ones get all that they need, and the
/// others equal shares. Returns what is left of it.
pub fn shorten(sections: &mut [Section], mut budget: usize, size: fn(&str) -> usize) -> usize {
    let need = |section: &Section| section.rows.iter().map(|row| size(row)).sum::<usize>();
    let by_need = sections.iter_mut().sorted_by_key(|section| need(section));
    for (waiting, section) in (1..=by_need.len()).rev().zip(by_need) {
        let mut room = need(section).min(budget / waiting);
        budget -= room;
        let all = section.rows.len();
        (section.rows).retain(|row| {
            room.checked_sub(size(row))
                .map(|left| room = left)
                .is_some()
        });
        section.left_out = all - section.rows.len();
    }
    budget
}
