//! Reads a patch, and makes it apply wherever its component's source lies.

use bstr::ByteSlice;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::model::{OriginalPatch, Patch, Unsaved};
use crate::catalog::*;

/// `subdir` is the component's folder in its repository, and `folder` its place in the unpacked source.
pub fn patch(
    catalog: &Catalog,
    (path, reason): (&Written<String>, &str),
    subdir: &str,
    folder: &str,
) -> Result<Patch> {
    let file_name = Syntax::PATH
        .check_relative(path.as_str())?
        .rsplit('/')
        .next()
        .unwrap_or_default();
    ensure!(
        file_name.ends_with(".patch") || file_name.ends_with(".diff"),
        "the name of the patch `{path}` must end in .patch or .diff"
    );
    let (written, input) = catalog.patch(path)?;
    let paths = changed_paths(&written).map_err(|error| error.within(path))?;

    // Upstream's commits name their files from the top of the monorepo.
    let own_start = format!("{subdir}/");
    let from_top = paths.iter().any(|path| path.starts_with_str(&own_start));
    let top = folder
        .strip_suffix(subdir)
        .map(|top| top.trim_end_matches('/'));
    let (cut, directory) = match (from_top, top) {
        (false, _) => ("", folder),
        (true, Some("")) => ("", "."),
        (true, Some(top)) => ("", top),
        (true, None) => (own_start.as_str(), folder),
    };
    if let Some(other) = paths.iter().find(|path| !path.starts_with_str(cut)) {
        let other = other.as_bstr();
        return Err(fault!(
            "`{path}` changes {other}, and this release's archive has only {subdir}",
            "split the patch, or set `whole_repository: true`"
        ));
    }
    let bytes = moved(&written, cut, directory);
    Ok(Patch {
        file_name: file_name.to_owned(),
        reason: prose(reason)?,
        sha256: hex::encode(Sha256::digest(&bytes)),
        original: Unsaved((bytes != *written).then(|| OriginalPatch {
            bytes: written.to_vec(),
            strip: 1 + cut.matches('/').count(),
            directory: directory.to_owned(),
        })),
        bytes,
        input,
    })
}

/// The files that a `-p1` patch changes.
pub fn changed_paths(patch: &[u8]) -> Result<Vec<&[u8]>> {
    let headers =
        (patch.lines().tuple_windows()).filter(|(old, new, hunk)| opens_file([old, new, hunk]));
    let headers = headers.flat_map(|(old, new, _)| [&old[4..], &new[4..]]);
    let of_git = patch
        .lines()
        .filter_map(|line| line.strip_prefix(b"diff --git "));
    let paths = headers
        .chain(of_git)
        .flat_map(|line| line.split_str("\t").next());
    let paths = paths.filter(|path| !path.starts_with_str("/dev/null"));
    let paths: Option<Vec<_>> = paths
        .map(|path| Some(path.split_once_str("/")?.1))
        .collect();
    match paths {
        Some(paths) if paths.is_empty() => Err(fault!("it is not a unified diff")),
        Some(paths) => Ok(paths),
        None => Err(fault!(
            "its paths need a first folder, such as a/ and b/",
            "make it with `git diff`"
        )),
    }
}

/// Whether three lines start a file's changes. A removed line can look like the first alone.
fn opens_file([old, new, hunk]: [&[u8]; 3]) -> bool {
    old.starts_with(b"--- ") && new.starts_with(b"+++ ") && hunk.starts_with(b"@@ ")
}

/// Rewrites the paths of a `-p1` patch: they lose `cut` from their start, and move into `folder`.
fn moved(patch: &[u8], cut: &str, folder: &str) -> Vec<u8> {
    let put = if folder == "." {
        String::new()
    } else {
        format!("{folder}/")
    };
    let after =
        |line: &[u8], start: &str| line.replacen([start, cut].concat(), [start, &put].concat(), 1);
    let lines = patch.lines_with_terminator().collect_vec();
    let is_first_header = |index: usize| {
        lines[index..]
            .first_chunk()
            .copied()
            .is_some_and(opens_file)
    };
    let mut moved = Vec::with_capacity(patch.len());
    for (index, line) in lines.iter().enumerate() {
        let is_header = is_first_header(index) || index.checked_sub(1).is_some_and(is_first_header);
        let starts = ["rename from ", "rename to ", "copy from ", "copy to "];
        moved.extend(if is_header && !line[4..].starts_with_str("/dev/null") {
            after(line, "/")
        } else if line.starts_with_str("diff --git ") {
            after(&after(line, " a/"), " b/")
        } else if let Some(start) = starts.iter().find(|start| line.starts_with_str(start)) {
            after(line, start)
        } else {
            line.to_vec()
        });
    }
    moved
}
