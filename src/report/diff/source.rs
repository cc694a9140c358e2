//! Compares releases, archives, patches and source edits.

use itertools::Itertools;

use super::change::{Change, Class};
use super::delta::{Delta, in_component, rows, without_subdir};
use crate::plan::Archive;

pub fn compare(delta: &mut Delta) {
    let (old, new) = (delta.old, delta.new);
    let is_pinned = old.release != old.stack_release || new.release != new.stack_release;
    let [before, after] = [old, new].map(|plan| {
        let stack = is_pinned.then_some(&plan.stack_release);
        let date = (old.release == new.release).then_some(&plan.date);
        rows([
            ("release", plan.release.to_string()),
            ("the stack's release", stack.iter().join("")),
            ("date", date.iter().join("")),
        ])
    });
    (delta.changes).extend(Change::in_tables(Class::Sources, &before, &after));

    if let (Some(old), Some(new)) = (old.archives.first(), new.archives.first()) {
        compare_archive(delta, "", old, new);
    }
    let [before, after] = [old, new].map(|plan| plan.archives.get(1..).unwrap_or_default());
    for id in before.iter().chain(after).map(|it| &it.component).unique() {
        match [before, after].map(|all| all.iter().find(|archive| archive.component == *id)) {
            [Some(old), Some(new)] => compare_archive(delta, &format!("{id}'s "), old, new),
            [old, new] => {
                let subject = format!("the source of {id}");
                delta.presence(Class::Sources, &subject, old.is_some(), new.is_some());
            }
        }
    }

    delta.table_of_texts(Class::Patches, |plan| {
        let patches = plan.patches.iter().map(|patch| {
            // A saved plan has only the hash, which a move into a monorepo changes.
            let content = match patch.bytes.as_slice() {
                [] => patch.sha256.clone(),
                bytes => without_subdir(plan, &String::from_utf8_lossy(bytes)),
            };
            (patch.file_name.clone(), content)
        });
        let edits = plan.edits.iter().map(|edit| {
            let effect = [in_component(plan, &edit.file), &edit.find, &edit.replace];
            (format!("edit {}", edit.name), effect.join("\n"))
        });
        patches.chain(edits).collect()
    });
}

/// `whose` starts each subject; it is empty for the main archive.
fn compare_archive(delta: &mut Delta, whose: &str, old: &Archive, new: &Archive) {
    let mut value = |subject: &str, old: Option<&str>, new: Option<&str>| {
        delta.value(Class::Sources, &format!("{whose}{subject}"), old, new);
    };
    let [was_in, is_in] = [old, new].map(|archive| Some(archive.git.as_ref()?.repository()));
    match (&old.git, &new.git) {
        (Some(before), Some(after)) if was_in == is_in => {
            value("tag", Some(&before.tag), Some(&after.tag));
            value("folder", Some(&before.subdir), Some(&after.subdir));
            if before.subdir == after.subdir {
                let [before, after] = [before, after].map(|git| git.sparse.join(" "));
                value("sparse folders", Some(&before), Some(&after));
            }
            let has_own = |archive: &Archive, subdir| (archive.subdir != subdir).then_some("");
            let (old, new) = (has_own(old, &*before.subdir), has_own(new, &*after.subdir));
            value("upstream's tarball of this project alone", old, new);
        }
        (_, Some(after)) if after.subdir != "." => {
            let note = format!(
                "{whose}source moved into the monorepo {}",
                after.repository()
            );
            delta.note(Class::Sources, note);
        }
        _ => {
            let before = was_in.as_ref().unwrap_or(&old.url);
            let after = is_in.as_ref().unwrap_or(&new.url);
            value("source", Some(before), Some(after));
        }
    }

    let mut pin = |what: &str, same_source: bool, old: &Option<String>, new: &Option<String>| {
        let (subject, old, new) = (format!("{whose}{what}"), old.as_deref(), new.as_deref());
        match (old, new) {
            (Some(_), Some(_)) if same_source => delta.value(Class::Hashes, &subject, old, new),
            _ => delta.presence(Class::Sources, &subject, old.is_some(), new.is_some()),
        }
    };
    pin("tarball hash", old.url == new.url, &old.sha256, &new.sha256);
    if let (Some(before), Some(after)) = (&old.git, &new.git) {
        let same_tag = was_in == is_in && before.tag == after.tag;
        let same_tree = same_tag && before.sparse == after.sparse;
        pin("tree hash", same_tree, &before.tree_hash, &after.tree_hash);
        pin("pinned commit", same_tag, &before.commit, &after.commit);
    }
}
