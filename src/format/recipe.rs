//! What rendering hands to the output folder.

use crate::plan::Takeover;

/// The files of one source package on one distro, or the files that a distro's recipes share.
#[derive(Debug, Clone)]
pub struct Recipe {
    /// The distro's id.
    pub distro: String,
    /// The folder of its stack.
    pub stack_folder: String,
    /// The main component's id; `None` for shared files such as the Nix overlay.
    pub component: Option<String>,
    /// The distro's name for the source package.
    pub source_package: String,
    /// The upstream version, as the recipe states it.
    pub version: String,
    /// `Name <address>`, for changelog entries.
    pub maintainer: String,
    /// The release's date as `YYYY-MM-DD`. It dates changelog entries that nobody asked for by name.
    pub date: String,
    /// The file names of the tarballs that it builds from.
    pub tarballs: Vec<String>,
    /// The files, each with a first changelog entry where it has a changelog.
    pub files: Vec<File>,
    /// What it keeps of the hand-written recipe that it replaces.
    pub takeover: Takeover,
}

impl Recipe {
    /// The content of one of its files.
    pub fn bytes_of(&self, path: &str) -> Option<&[u8]> {
        let file = self.files.iter().find(|file| file.path == path)?;
        Some(&file.bytes)
    }
}

/// One rendered file.
#[derive(Debug, Clone)]
pub struct File {
    /// Relative to the recipe's folder, with `/` between its parts.
    pub path: String,
    /// The content.
    pub bytes: Vec<u8>,
    /// How the output folder treats it.
    pub role: FileRole,
}

/// How the output folder treats a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    /// Wholly generated.
    Plain,
    /// Wholly generated, and executable.
    Script,
    /// CMake presets, which a distro's package repository does not hold.
    Presets,
    /// The flag block for a hand-written recipe. It joins what is in its folder, and replaces none of it.
    FlagBlock,
    /// A spec, whose `Release:` line and `%changelog` belong to the packager.
    RpmSpec,
    /// `debian/changelog`, which belongs to the packager.
    DebianChangelog,
}
