//! Compares releases, archives, patches and source edits.

use super::change::{Change, Class};
use super::delta::{Delta, in_component, without_subdir};
use crate::plan::Archive;

pub fn compare(delta: &mut Delta) {
    let (old, new) = (delta.old, delta.new);
    let mut release = |subject, old: &dyn ToString, new: &dyn ToString| {
        let (old, new) = (old.to_string(), new.to_string());
        if old != new {
            let change = Change::between(Class::Sources, subject, Some(&old), Some(&new));
            delta.changes.push(change);
        }
    };
    release("release", &old.release, &new.release);
    if (&old.release, &new.release) != (&old.stack_release, &new.stack_release) {
        release(
            "the stack's release",
            &old.stack_release,
            &new.stack_release,
        );
    }
    if old.release == new.release {
        release("date", &old.date, &new.date);
    }

    if let (Some(old), Some(new)) = (old.archives.first(), new.archives.first()) {
        compare_archive(delta, "", old, new);
    }
    delta.table(Class::Sources, |plan| {
        let name = |archive: &Archive| {
            (
                format!("the source of {}", archive.component),
                String::new(),
            )
        };
        plan.archives.iter().skip(1).map(name).collect()
    });
    for new in new.archives.iter().skip(1) {
        if let Some(old) = (old.archives.iter().skip(1)).find(|old| old.component == new.component)
        {
            compare_archive(delta, &format!("{}'s ", new.component), old, new);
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
            match (old.subdir == before.subdir, new.subdir == after.subdir) {
                (true, false) => value("per-project tarball", None, Some("")),
                (false, true) => value("per-project tarball", Some(""), None),
                _ => {}
            }
        }
        (_, Some(after)) if after.subdir != "." => {
            let place = after.repository();
            delta.note(
                Class::Sources,
                format!("{whose}source moved into the monorepo {place}"),
            );
        }
        _ => {
            let before = was_in.as_ref().unwrap_or(&old.url);
            value(
                "source",
                Some(before),
                Some(is_in.as_ref().unwrap_or(&new.url)),
            );
        }
    }

    let mut pin = |what: &str, same_source: bool, old: &Option<String>, new: &Option<String>| {
        let (subject, old, new) = (format!("{whose}{what}"), old.as_deref(), new.as_deref());
        match (old, new) {
            (Some(_), Some(_)) if same_source => delta.value(Class::Hashes, &subject, old, new),
            _ => delta.value(
                Class::Sources,
                &subject,
                old.and(Some("")),
                new.and(Some("")),
            ),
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
