//! Carries their patches, and drops our patches and edits of the same lines.

use std::collections::HashSet;

use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;
use lazy_regex::{bytes_regex, bytes_regex_captures, regex, regex_is_match};
use regex::bytes::Captures;
use serde_json::Value;

use super::draft::Draft;

/// One of their patches, and how they apply it.
pub struct AppliedPatch {
    /// In the clone.
    pub path: String,
    /// The number after `-p`.
    pub strip: usize,
    /// From the component's source; empty for its top.
    pub folder: String,
}

/// The folder in which our recipe has the further source that they unpack as `name`.
pub fn our_folder(draft: &Draft, name: &str) -> Option<String> {
    let further = draft.plan.archives.iter().skip(1);
    let mut places = further.filter_map(|it| Some((it, it.unpack_into.as_ref()?)));
    let (archive, place) = places.find(|(it, place)| {
        place.eq_ignore_ascii_case(name) || it.top_folder.eq_ignore_ascii_case(name)
    })?;
    Some(
        format!("{place}/{}", archive.subdir)
            .trim_end_matches("/.")
            .to_owned(),
    )
}

/// The folder of another project of the same monorepo, if our recipe unpacks all of that.
pub fn sibling_folder(draft: &Draft, name: &str) -> Option<String> {
    let (projects, _) = draft.plan.archives[0].subdir.rsplit_once('/')?;
    let id = draft.catalog.component_id(name).ok()?;
    Some(format!("{projects}/{id}"))
}

/// Applies `change` to each path in the headers of a patch.
fn with_paths(patch: &[u8], change: impl Fn(&str) -> String) -> Vec<u8> {
    let headers =
        bytes_regex!(r"(?m-u)^(?:(--- )(\S+)(.*\n\+\+\+ )(\S+)|(diff --git )(\S+)( )(\S+))");
    let moved = |path: &[u8]| match path {
        b"/dev/null" => path.to_vec(),
        _ => change(&path.to_str_lossy()).into_bytes(),
    };
    let header = |found: &Captures| {
        let (_, [start, old, between, new]) = found.extract();
        [start, &moved(old), between, &moved(new)].concat()
    };
    headers.replace_all(patch, header).into()
}

/// The lines of a patch's hunks that start with one of `signs`, each with its file's name.
fn hunk_lines<'a>(patch: &'a [u8], signs: &[u8]) -> HashSet<(&'a [u8], &'a [u8])> {
    let (mut file, mut lines) = (&b""[..], HashSet::new());
    for line in patch.lines() {
        if let Some((_, path)) =
            bytes_regex_captures!(r"(?-u)^(?:\+\+\+|---) \S*?([^/\s]+)(?:\s|$)", line)
        {
            file = path;
        } else if let [sign, text @ ..] = line
            && signs.contains(sign)
            && text.trim_ascii().len() > "#endif".len()
        {
            lines.insert((file, text.trim_ascii()));
        }
    }
    lines
}

/// The comment above the line of `list` that names the patch. A line that is commented out is none.
fn comment_on(list: &str, path: &str) -> Option<String> {
    let name = path.rsplit('/').next()?;
    let mut entries = regex!(r"(?m)^((?:#.*\n)+)([^#\n].*)").captures_iter(list);
    let entry = entries.find(|it| it[2].split([' ', '\t', '/', ':']).contains(name))?;
    let lines = entry[1].lines().map(|it| it.trim_start_matches(['#', ' ']));
    let comment = lines
        .filter(|it| !regex_is_match!(r"^(Patch\d*:.*|\S+\.(patch|diff))$", it))
        .join(" ");
    Some(comment).filter(|it| !it.trim().is_empty())
}

/// `list` is the file of the clone that names the patches.
pub fn carry(draft: &mut Draft, patches: &[AppliedPatch], list: &str) -> Result<()> {
    let list = draft.theirs.find(list)?.unwrap_or_default();
    let list = list.to_str_lossy().replace("\r\n", "\n");
    let plan = draft.plan.clone();
    let own_folder = (plan.archives[0].git.as_ref()).map(|git| format!("{}/", git.subdir));
    let mut contents = Vec::new();
    for patch in patches {
        let written = draft.theirs.bytes(&patch.path)?;
        let bytes = with_paths(&written, |path| {
            let (side, from_top) = path.split_once('/').unwrap_or(("a", path));
            let stripped = path.splitn(patch.strip + 1, '/').last().unwrap_or(path);
            let inside = format!("{}/{stripped}", patch.folder);
            let inside = inside.trim_start_matches('/');
            let (first, rest) = inside.split_once('/').unwrap_or_default();
            let sibling = sibling_folder(draft, first).filter(|_| !patch.folder.is_empty());
            match our_folder(draft, first).or(sibling) {
                Some(folder) => format!("{side}/{folder}/{rest}"),
                // A plan knows the paths of upstream's commits as they are.
                None if own_folder
                    .as_ref()
                    .is_some_and(|it| from_top == format!("{it}{inside}")) =>
                {
                    path.to_owned()
                }
                None => format!("{}/{inside}", if patch.strip == 0 { "a" } else { side }),
            }
        });
        let subject = bytes_regex_captures!(
            r"(?m-u)^(?:Subject|Description): *(?:\[PATCH.*?\] *)?(\S.*(?:\n .*)?)",
            &bytes
        );
        let reason = subject.map_or("From the distro's recipe.".into(), |(_, it)| {
            it.to_str_lossy()
        });
        let reason = comment_on(&list, &patch.path).unwrap_or(reason.into());
        let reason = reason.split_whitespace().join(" ");
        let name = match patch.path.ends_with(".patch") || patch.path.ends_with(".diff") {
            true => draft.input(&patch.path, bytes.clone())?,
            false => draft.input(&format!("{}.patch", patch.path), bytes.clone())?,
        };
        draft.case()["patches"][name] = reason.into();
        contents.push(bytes);
    }
    draft.carried(
        "patches",
        patches.iter().filter_map(|it| it.path.rsplit('/').next()),
    );

    let all = contents.join(&b'\n');
    let (expected, added) = (hunk_lines(&all, b"- "), hunk_lines(&all, b"+"));
    let removed = hunk_lines(&all, b"-");
    let clashing = plan.patches.iter().filter(|ours| {
        let own = hunk_lines(&ours.bytes, b"+");
        !hunk_lines(&ours.bytes, b"-").is_disjoint(&expected)
            || !own.is_empty() && own.is_subset(&added)
            || patches.iter().any(|it| it.path.ends_with(&ours.file_name))
    });
    let gone = plan.edits.iter().filter(|edit| {
        let has_it = |(file, line): &(&[u8], &[u8])| {
            edit.file.as_bytes().ends_with(file) && line.contains_str(edit.find.trim())
        };
        removed.iter().any(has_it) && !added.iter().any(has_it)
    });
    let ours =
        (clashing.map(|it| ("patches", &it.file_name))).chain(gone.map(|it| ("edits", &it.name)));
    let sources = plan.archives.iter().map(|it| &it.component);
    let ids = sources
        .chain(plan.build.stages.iter().map(|it| &it.component))
        .unique()
        .collect_vec();
    for (key, name) in ours {
        for id in &ids {
            let layers = draft.catalog.possible_layers(Some(id));
            let mut keys = layers
                .iter()
                .flat_map(|it| it.keys())
                .filter(|it| it.0 == key);
            if keys.any(|(_, it)| it.mentions().iter().any(|it| **it.0 == *name)) {
                drop(keys);
                draft.case_of(id)[key][name] = Value::Null;
            }
        }
        draft.noted(
            &format!("one of rocsmith's {key} is dropped, since yours change the same lines"),
            [name],
        );
    }
    Ok(())
}
