//! Where profiles and templates are read from: the binary, a folder, or a git revision.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;

use include_dir::{Dir, File, include_dir};

/// The most bytes that any one input file may have.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// Read-only files, named by relative paths with `/` between their parts.
pub trait Tree: Send + Sync {
    /// The file's content, or `None` if there is no such file.
    fn read(&self, path: &str) -> io::Result<Option<Cow<'static, [u8]>>>;

    /// The names of the files directly in `folder`; empty if there is no such folder.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// The names of the folders directly in `folder`, where a misspelt one should be caught.
    fn folders(&self, _folder: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

/// The profiles and templates inside the binary.
pub struct Embedded;

static PROFILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/profiles");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

impl Embedded {
    fn files(folder: &str) -> impl Iterator<Item = &'static File<'static>> {
        let (top, rest) = folder.split_once('/').unwrap_or((folder, ""));
        let top = match top {
            "profiles" => Some(&PROFILES),
            "templates" => Some(&TEMPLATES),
            _ => None,
        };
        let folder = top.and_then(|top| match rest {
            "" => Some(top),
            _ => top.dirs().find(|dir| dir.path().as_os_str() == rest),
        });
        folder.into_iter().flat_map(Dir::files)
    }
}

impl Tree for Embedded {
    fn read(&self, path: &str) -> io::Result<Option<Cow<'static, [u8]>>> {
        let (folder, _) = path.rsplit_once('/').unwrap_or_default();
        let (_, wanted) = path.split_once('/').unwrap_or_default();
        let found = Self::files(folder).find(|file| file.path().as_os_str() == wanted);
        Ok(found.map(|file| file.contents().into()))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let names = Self::files(folder).filter_map(|file| file.path().file_name()?.to_str());
        Ok(names.map(str::to_owned).collect())
    }
}

/// A folder on disk.
pub struct Folder(pub PathBuf);

impl Tree for Folder {
    fn read(&self, path: &str) -> io::Result<Option<Cow<'static, [u8]>>> {
        let file = match fs_err::File::open(self.0.join(path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(Some(bytes.into()))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.entries(folder, false)
    }

    fn folders(&self, folder: &str) -> io::Result<Vec<String>> {
        self.entries(folder, true)
    }
}

impl Folder {
    fn entries(&self, folder: &str, are_folders: bool) -> io::Result<Vec<String>> {
        let entries = match fs_err::read_dir(self.0.join(folder)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            opened => opened?,
        };
        let mut names = Vec::new();
        for entry in entries {
            let entry = entry?;
            if entry.path().is_dir() == are_folders {
                names.push(entry.file_name().to_string_lossy().into_owned());
            }
        }
        Ok(names)
    }
}
