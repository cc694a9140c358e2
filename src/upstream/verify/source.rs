//! Finds an archive's source, and unpacks as much of it as the recipe needs.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use super::error::{VerifyError, VerifyResult};
use crate::plan::{Archive, Plan};
use crate::upstream::cache::cached_tarball;
use crate::upstream::git::{GitError, Mirror};

/// Several times the largest repository of the stack.
const MAX_UNPACKED_BYTES: u64 = 32 << 30;

/// Where the user has upstream's source. What is in neither place is looked for in the cache.
#[derive(Default)]
pub struct SourcePlaces {
    /// Tarballs and folders, each with its component.
    pub given: Vec<(String, PathBuf)>,
    /// Clones with the releases' tags.
    pub mirror: Option<Mirror>,
}

impl SourcePlaces {
    /// Puts the content of an archive's top folder at `to`: of a monorepo, only the `folders`.
    pub(super) fn unpack(
        &self,
        archive: &Archive,
        folders: &[String],
        to: &Path,
    ) -> VerifyResult<()> {
        let lacking = |why: String| VerifyError::NoSource {
            component: archive.component.clone(),
            why: format!("{why}; give it with --source {}=PATH", archive.component),
        };
        let given = (self.given.iter()).find(|(id, _)| *id == archive.component);
        let path = match (given, self.mirror.as_ref().zip(archive.git.as_ref())) {
            (Some((_, path)), _) => path.clone(),
            (None, Some((mirror, git))) => {
                let clone = match mirror.clone_of(&git.repository()) {
                    Err(error @ GitError::NoClone { .. }) => Err(lacking(error.to_string()))?,
                    clone => clone?,
                };
                let whole = to.with_extension("whole");
                let is_whole = archive.subdir == git.subdir;
                let folders = if is_whole {
                    folders
                } else {
                    std::slice::from_ref(&git.subdir)
                };
                clone.write_out(clone.commit_of(&git.tag)?, folders, &whole)?;
                let top = if is_whole {
                    whole
                } else {
                    whole.join(&git.subdir)
                };
                return Ok(fs_err::rename(top, to)?);
            }
            (None, None) => (cached_tarball(archive).filter(|path| path.exists()))
                .ok_or_else(|| lacking(format!("{} is not in the cache", archive.file_name)))?,
        };
        let bring = |folders: &[String], to: &Path| match path.is_dir() {
            true => copy(&path, to, folders, |from, to| {
                fs_err::copy(from, to).map(drop)
            }),
            false => untar(&path, to, folders),
        };
        let unpack = || {
            bring(folders, to)?;
            // It is the component's own folder of a monorepo, and not the repository.
            if !to.join(&archive.subdir).is_dir() {
                let own = to.join(&archive.subdir);
                fs_err::remove_dir_all(to)?;
                fs_err::create_dir_all(own.parent().unwrap_or(to))?;
                bring(&[], &own)?;
            }
            Ok(())
        };
        unpack().map_err(|cause| VerifyError::Unreadable {
            path: path.clone(),
            cause,
        })
    }
}

/// The folders of a monorepo that these plans read; empty for the whole archive.
pub fn needed_folders(archive: &Archive, plans: &[&Plan]) -> Vec<String> {
    let alike = plans.iter().flat_map(|plan| &plan.archives);
    let alike = alike.filter(|other| other.url == archive.url && other.subdir != ".");
    let sparse = alike
        .flat_map(|other| &other.git)
        .flat_map(|git| &git.sparse);
    let mut folders = sparse.cloned().collect_vec();
    if !folders.is_empty() {
        let stages = plans.iter().flat_map(|plan| &plan.build.stages);
        folders.extend(stages.map(|stage| stage.cmake_dir.clone()));
    }
    folders.into_iter().unique().collect()
}

/// As in git's sparse checkouts, the files beside a folder and its parents come along.
fn is_needed(path: &Path, is_folder: bool, folders: &[String]) -> bool {
    let holder = path.parent().filter(|_| !is_folder).unwrap_or(path);
    let touches =
        |folder: &String| path.starts_with(folder) || Path::new(folder).starts_with(holder);
    folders.is_empty() || folders.iter().any(touches)
}

/// Makes `to` a tree like `from`, without git's own files.
pub fn copy(
    from: &Path,
    to: &Path,
    folders: &[String],
    file: impl Fn(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    let relative = |path: &Path| path.strip_prefix(from).unwrap_or(path).to_owned();
    let entries = WalkDir::new(from).into_iter().filter_entry(|entry| {
        let is_folder = entry.file_type().is_dir();
        entry.file_name() != ".git"
            && entry.path() != to
            && is_needed(&relative(entry.path()), is_folder, folders)
    });
    fs_err::create_dir_all(to)?;
    for entry in entries.skip(1) {
        let entry = entry?;
        let (kind, target) = (entry.file_type(), to.join(relative(entry.path())));
        if kind.is_dir() {
            fs_err::create_dir_all(target)?;
        } else if kind.is_symlink() {
            fs_err::os::unix::fs::symlink(fs_err::read_link(entry.path())?, target)?;
        } else if kind.is_file() {
            file(entry.path(), &target)?;
        }
    }
    Ok(())
}

fn untar(tarball: &Path, to: &Path, folders: &[String]) -> io::Result<()> {
    let file = BufReader::new(fs_err::File::open(tarball)?);
    let stream: Box<dyn Read> = match tarball.extension().and_then(|it| it.to_str()) {
        Some("gz" | "tgz") => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
        Some("xz") => Box::new(liblzma::bufread::XzDecoder::new_multi_decoder(file)),
        Some("zst") => Box::new(zstd::Decoder::with_buffer(file)?),
        Some("tar") => Box::new(file),
        _ => Err(io::Error::other(
            "it is no folder, and no .tar, .tar.gz, .tar.xz or .tar.zst",
        ))?,
    };
    let outer = tempfile::tempdir_in(to.parent().unwrap_or(to))?;
    let mut bytes = 0_u64;
    for entry in tar::Archive::new(stream).entries()? {
        let mut entry = entry?;
        bytes = bytes.saturating_add(entry.size());
        if bytes > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 30;
            return Err(io::Error::other(format!(
                "it unpacks to more than {limit} GiB"
            )));
        }
        let path = entry.path()?;
        let below_top: PathBuf = path.iter().filter(|part| *part != ".").skip(1).collect();
        if is_needed(&below_top, entry.header().entry_type().is_dir(), folders) {
            // This writes nothing outside the folder, whether by `..` or through a link.
            entry.unpack_in(&outer)?;
        }
    }
    let tops: Vec<_> = fs_err::read_dir(outer.path())?.try_collect()?;
    match &tops[..] {
        [top] if top.file_type()?.is_dir() => fs_err::rename(top.path(), to),
        _ => Err(io::Error::other("its files are not all in one top folder")),
    }
}
