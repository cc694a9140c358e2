//! Finds the CMake files that one stage of a plan builds.

use std::path::Path;

use crate::plan::{Plan, Stage};
use crate::upstream::cmake::is_cmake_file;
use crate::upstream::git::{GitError, Mirror};

/// A clone that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{repository}: {cause}")]
pub struct DriftError {
    pub(super) repository: String,
    pub(super) cause: GitError,
}

/// A file's path and content.
pub type SourceText = (String, Vec<u8>);

/// A CMake project at one tag.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct TaggedProject {
    repository: String,
    tag: String,
    /// The folder of its top `CMakeLists.txt`, from the top of the repository.
    folder: String,
}

impl TaggedProject {
    /// `None` for a source that is not in git.
    pub fn of(plan: &Plan, stage: &Stage) -> Option<Self> {
        let own = (plan.archives.iter()).find(|archive| archive.component == stage.component);
        let archive = own.or(plan.archives.first())?;
        let git = archive.git.as_ref()?;
        let parts = |path: &str| {
            path.split('/')
                .filter(|part| !matches!(*part, "" | "."))
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };

        let in_build = parts(&stage.cmake_dir);
        let in_archive =
            in_build.strip_prefix(&parts(archive.unpack_into.as_deref().unwrap_or("."))[..])?;
        // A per-project archive starts at the component's folder, and any other at the repository's top.
        let top = if archive.subdir == git.subdir {
            "."
        } else {
            &git.subdir
        };
        let folder = [&parts(top), in_archive].concat().join("/");
        Some(Self {
            repository: git.repository(),
            tag: git.tag.clone(),
            folder: if folder.is_empty() {
                ".".into()
            } else {
                folder
            },
        })
    }

    pub fn cmake_files(&self, mirror: &Mirror) -> Result<Vec<SourceText>, DriftError> {
        self.read(mirror, &self.folder, |_| true)
    }

    /// The files that the project may include from outside its folder: those of the whole
    /// repository, but for the projects beside it.
    pub fn nearby_cmake_files(&self, mirror: &Mirror) -> Result<Vec<SourceText>, DriftError> {
        let siblings = Path::new(&self.folder)
            .parent()
            .filter(|parent| *parent != Path::new(""));
        self.read(mirror, ".", |path| {
            !path.starts_with(&self.folder)
                && siblings.is_none_or(|siblings| !path.starts_with(siblings))
        })
    }

    fn read(
        &self,
        mirror: &Mirror,
        folder: &str,
        wanted: impl Fn(&Path) -> bool,
    ) -> Result<Vec<SourceText>, DriftError> {
        let is_cmake = |path: &str| is_cmake_file(path) && wanted(Path::new(path));
        let files = mirror.clone_of(&self.repository).and_then(|clone| {
            let commit = clone.commit_of(&self.tag)?;
            clone.files(commit, folder, is_cmake)
        });
        files.map_err(|cause| DriftError {
            repository: self.repository.clone(),
            cause,
        })
    }
}
