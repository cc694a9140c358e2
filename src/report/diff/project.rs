//! Compares what two revisions of a project say outside any plan: templates, and waivers' conditions.

use std::collections::BTreeMap;

use serde_json::Value;

use super::change::{Change, Class};
use super::delta::{Table, with_diff};
use crate::catalog::{Catalog, PackageFormat, Range, Result, When};

/// The changed templates, and the waivers that reach further than they did.
///
/// A waiver counts even where it touches no selected recipe, say because it is for another release.
pub fn project_changes(old: &Catalog, new: &Catalog) -> Result<Vec<Change>> {
    let (before, after) = (templates(old)?, templates(new)?);
    let changed = Change::in_tables(Class::Templates, &before, &after).into_iter();
    let mut changes: Vec<_> = changed.map(|it| with_diff(it, &before, &after)).collect();

    for (id, rule) in new.tables.rules.iter() {
        let before = old.tables.rules.get(id);
        let vouched = rule
            .vouches_for
            .iter()
            .filter(|it| before.is_none_or(|rule| !rule.vouches_for.contains(it)));
        changes.extend(
            vouched.map(|name| Change::note(Class::Waivers, format!("{id} vouches for {name}"))),
        );
        let (kept, gained): (Vec<_>, Vec<_>) = (rule.waives.iter())
            .partition(|waived| before.is_some_and(|before| before.waives.contains(waived)));
        for protection in gained {
            changes.push(Change::note(
                Class::Waivers,
                format!("{id} waives {protection}"),
            ));
        }
        if let Some(before) = before.filter(|_| !kept.is_empty()) {
            changes.extend(widenings(id, &before.when, &rule.when));
        }
    }
    Ok(changes)
}

fn templates(catalog: &Catalog) -> Result<Table> {
    let formats = PackageFormat::ALL.iter().map(|format| format.as_str());
    let mut table = BTreeMap::new();
    for folder in formats.chain([crate::format::PRESETS_FOLDER]) {
        for (name, file) in catalog.templates(folder)? {
            table.insert(format!("templates/{name}"), file.text.clone());
        }
    }
    Ok(table)
}

/// The keys of a condition that admit something which they did not admit before.
fn widenings(id: &str, old: &When, new: &When) -> Vec<Change> {
    let [old, new] =
        [old, new].map(|when| serde_json::to_value(when).expect("its keys are strings"));
    let shown = |value: &Value| match value {
        Value::Null => "any".to_owned(),
        value => value.to_string().replace(['"', '[', ']'], ""),
    };
    let keys = old.as_object().into_iter().flatten();
    keys.filter(|(key, old)| !covers(old, &new[key]))
        .map(|(key, old)| {
            let (subject, old, new) =
                (format!("{id}'s `when.{key}`"), shown(old), shown(&new[key]));
            Change::between(Class::Waivers, &subject, Some(&old), Some(&new))
        })
        .collect()
}

fn covers(old: &Value, new: &Value) -> bool {
    let range = |text: &String| Range::try_from(text.clone()).ok();
    match (old, new) {
        (Value::Null, _) => true,
        (Value::Array(old), Value::Array(new)) => new.iter().all(|item| old.contains(item)),
        (Value::String(old), Value::String(new)) if old != new => {
            (range(old).zip(range(new))).is_some_and(|(old, new)| old.covers(&new))
        }
        _ => old == new,
    }
}
