//! A source package's archives, and the changes to them.

use bstr::ByteSlice;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::archive::{self, archive, join};
use super::model::{Archive, Patch, SourceEdit};
use super::stack::{Member, Stack};
use super::variables::{Variables, one_line, prose};
use crate::catalog::*;

/// All that is unpacked and changed before CMake runs.
#[derive(Default)]
pub struct Sources<'a> {
    pub archives: Vec<Archive>,
    /// Each component's source folder, from the top of the main archive.
    pub folders: Vec<(&'a str, String)>,
    pub patches: Vec<Patch>,
    pub edits: Vec<SourceEdit>,
}

impl<'a> Sources<'a> {
    /// The sources of `stages`, the first of which is the main component.
    pub fn of(stack: &Stack<'a>, stages: &[&Member<'a>]) -> Result<Self> {
        let mut sources = Self::default();
        for stage in stages {
            sources.add(stack, stage)?;
        }
        for stage in stages {
            for id in stage.facts.map(|facts| &facts.archives).into_keys() {
                sources.add(stack, &stack.member_at(id, Some(stage.release.version))?)?;
            }
        }
        match sources
            .patches
            .iter()
            .map(|patch| &patch.file_name)
            .duplicates()
            .next()
        {
            Some(name) => Err(Error::new(format!("two patches are called `{name}`"))),
            None => Ok(sources),
        }
    }

    pub fn folder(&self, id: &str) -> &str {
        let found = self.folders.iter().find(|(known, _)| *known == id);
        found.map_or(".", |(_, folder)| folder)
    }

    fn add(&mut self, stack: &Stack<'a>, member: &Member<'a>) -> Result<()> {
        if self.folders.iter().any(|(id, _)| *id == member.id) {
            return Ok(());
        }
        let mut archive = archive(stack, member)?;
        let holder = self
            .archives
            .iter()
            .find(|holder| holds(holder, &archive, stack.format));
        let folder = match holder {
            Some(holder) => join(
                holder.unpack_into.as_deref().unwrap_or("."),
                &archive.subdir,
            ),
            None => {
                archive.unpack_into = (!self.archives.is_empty()).then(|| member.id.to_owned());
                let folder = join(
                    archive.unpack_into.as_deref().unwrap_or("."),
                    &archive.subdir,
                );
                self.archives.push(archive);
                folder
            }
        };
        for (name, reason) in member.facts.map(|facts| &facts.patches) {
            let subdir = archive::folder(Variables::new(stack, member), |facts| &facts.subdir)?;
            let patch = patch(stack.shared.catalog, name, reason.value, &subdir, &folder);
            self.patches
                .push(patch.map_err(|error| error.at(reason.origin))?);
        }
        for (name, written) in member.facts.map(|facts| &facts.edits) {
            let edit = edit(Variables::new(stack, member), name, written.value, &folder);
            self.edits.push(
                edit.map_err(|error| error.within(format!("edits.{name}")).at(written.origin))?,
            );
        }
        self.folders.push((member.id, folder));
        Ok(())
    }

    /// Why Nix cannot fetch these sources.
    pub fn missing_hash(&self, release: &Version) -> Option<String> {
        let archive = self
            .archives
            .iter()
            .find(|archive| archive.sha256.is_none() && tree_hash(archive).is_none())?;
        let main = &self.archives[0].component;
        Some(match archive.git {
            Some(_) => format!(
                "no hash is known for the source of {}; run `rocsmith lock {main} --rocm {release}`",
                archive.component
            ),
            None => format!("give {} the `sha256` of {}", archive.component, archive.url),
        })
    }
}

fn tree_hash(archive: &Archive) -> Option<&String> {
    archive.git.as_ref()?.tree_hash.as_ref()
}

/// Whether unpacking `holder` brings the source of `other` along.
fn holds(holder: &Archive, other: &Archive, format: PackageFormat) -> bool {
    let is_tarball =
        format != PackageFormat::Nix || (tree_hash(holder).is_none() && holder.sha256.is_some());
    let sparse = holder.git.as_ref().map_or(&[][..], |git| &git.sparse);
    let is_checked_out = sparse.is_empty()
        || sparse
            .iter()
            .any(|folder| std::path::Path::new(&other.subdir).starts_with(folder));
    holder.url == other.url && (is_tarball || is_checked_out)
}

fn edit(variables: Variables<'_, '_>, name: &str, edit: &Edit, folder: &str) -> Result<SourceEdit> {
    if edit.find.is_empty() {
        return Err(Error::new("`find` is empty"));
    }
    Ok(SourceEdit {
        name: Syntax::NAME.check(name)?.to_owned(),
        file: join(folder, Syntax::PATH.check_relative(&edit.file)?),
        find: one_line(edit.find.clone())?,
        replace: variables.text(one_line(&edit.replace)?)?.value(),
        reason: prose(&edit.reason)?,
    })
}

fn patch(catalog: &Catalog, path: &str, reason: &str, subdir: &str, folder: &str) -> Result<Patch> {
    let file_name = Syntax::PATH
        .check_relative(path)?
        .rsplit('/')
        .next()
        .unwrap_or_default();
    if !file_name.ends_with(".patch") && !file_name.ends_with(".diff") {
        return Err(Error::new(format!(
            "the name of the patch `{path}` must end in .patch or .diff"
        )));
    }
    let written = catalog.patch(path)?;
    check_paths(&written, subdir).map_err(|error| error.within(path))?;
    let bytes = moved_into(&written, folder);
    Ok(Patch {
        file_name: file_name.to_owned(),
        reason: prose(reason)?,
        sha256: hex::encode(Sha256::digest(&bytes)),
        bytes,
        input: catalog.patch_input(path),
    })
}

/// Refuses what cannot apply with `-p1` in the component's folder, which is `subdir` in its repository.
fn check_paths(patch: &[u8], subdir: &str) -> Result<()> {
    let headers = (patch.lines().tuple_windows())
        .filter(|(old, new, hunk)| opens_file([old, new, hunk]))
        .flat_map(|(old, new, _)| [old, new]);
    let paths = headers
        .flat_map(|line| line[4..].split_str("\t").next())
        .collect_vec();
    if paths.is_empty() && !patch.contains_str("diff --git ") {
        return Err(Error::new("it is not a unified diff"));
    }
    for path in paths {
        let fault = match path.split_once_str("/") {
            None => "its paths need a first folder, such as a/ and b/",
            Some((_, rest)) if rest.starts_with_str(format!("{subdir}/")) => {
                "its paths start at the top of the repository"
            }
            Some(_) => continue,
        };
        return Err(
            Error::new(fault).help("make it with `git diff --relative` in the component's folder")
        );
    }
    Ok(())
}

/// Whether three lines start a file's changes. A removed line can look like the first alone.
fn opens_file([old, new, hunk]: [&[u8]; 3]) -> bool {
    old.starts_with(b"--- ") && new.starts_with(b"+++ ") && hunk.starts_with(b"@@ ")
}

/// Rewrites a `-p1` patch to apply in `folder`, so that it outlives a move into a monorepo.
fn moved_into(patch: &[u8], folder: &str) -> Vec<u8> {
    if folder == "." {
        return patch.to_vec();
    }
    let lines = patch.lines_with_terminator().collect_vec();
    let starts = |index: usize, start: &str| {
        lines
            .get(index)
            .is_some_and(|line| line.starts_with_str(start))
    };
    let is_first_header = |index: usize| {
        lines[index..]
            .first_chunk()
            .copied()
            .is_some_and(opens_file)
    };
    let mut moved = Vec::with_capacity(patch.len());
    for (index, line) in lines.iter().enumerate() {
        let is_header = is_first_header(index) || index.checked_sub(1).is_some_and(is_first_header);
        let bare_path = ["rename from ", "rename to ", "copy from ", "copy to "]
            .into_iter()
            .find(|start| starts(index, start));
        moved.extend(if is_header && !line[4..].starts_with_str("/dev/null") {
            line.replacen("/", format!("/{folder}/"), 1)
        } else if starts(index, "diff --git ") {
            line.replacen(" a/", format!(" a/{folder}/"), 1).replacen(
                " b/",
                format!(" b/{folder}/"),
                1,
            )
        } else if let Some(start) = bare_path {
            line.replacen(start, format!("{start}{folder}/"), 1)
        } else {
            line.to_vec()
        });
    }
    moved
}
