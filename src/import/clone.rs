//! The folder with the hand-written recipe.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bstr::ByteSlice;
use itertools::Itertools;

use crate::catalog::{Folder, MAX_FILE_BYTES, PackageFormat, Tree};
use crate::existing::{ExistingRecipe, debian, is_generated, spec};

pub struct PackageClone {
    pub folder: PathBuf,
    /// The spec's name, or `debian/control`.
    pub main_file: String,
    pub recipe: ExistingRecipe,
    /// What the distro's rpm defines.
    macros: BTreeMap<String, String>,
}

impl PackageClone {
    /// `path` is a spec, a `debian/` folder, or a folder that holds one of them.
    pub fn read(
        path: &Path,
        format: PackageFormat,
        macros: &BTreeMap<String, String>,
    ) -> Result<Self> {
        let path = fs_err::canonicalize(path)?;
        let above = path.parent().unwrap_or(&path).to_owned();
        let (folder, main_file) = match format {
            PackageFormat::Rpm if path.is_file() => {
                let name = path.file_name().unwrap_or_default();
                (above, name.display().to_string())
            }
            PackageFormat::Rpm => {
                let names = Folder(path.clone()).list("")?.into_iter();
                match names.filter(|it| it.ends_with(".spec")).exactly_one() {
                    Ok(name) => (path, name),
                    Err(specs) => bail!("it holds {} specs; name one", specs.count()),
                }
            }
            PackageFormat::Deb if path.join("debian/control").is_file() => {
                (path, "debian/control".to_owned())
            }
            PackageFormat::Deb if path.ends_with("debian") => (above, "debian/control".to_owned()),
            PackageFormat::Deb => bail!("it is no debian/ folder, and holds none"),
            PackageFormat::Nix => bail!("only specs and debian/ folders can be imported"),
        };
        let mut clone = Self {
            folder,
            main_file,
            recipe: ExistingRecipe::default(),
            macros: macros.clone(),
        };
        let text = clone.bytes(&clone.main_file)?;
        ensure!(
            !is_generated(&text),
            "rocsmith wrote this recipe, so there is nothing to import; to import again, restore your own from git"
        );
        clone.recipe = match format {
            PackageFormat::Rpm => spec::read(&text, &clone.folder, macros)?,
            _ => debian::read(&|path| clone.find(path))?,
        };
        Ok(clone)
    }

    /// The spec as `rpmbuild --with` or `--without` would read it.
    pub fn with_bcond(&self, option: &str, bcond: &str) -> Result<ExistingRecipe> {
        let mut macros = self.macros.clone();
        macros.insert(format!("_{option}_{bcond}"), "1".to_owned());
        spec::read(&self.bytes(&self.main_file)?, &self.folder, &macros)
    }

    /// A file that the recipe needs, as text.
    pub fn text(&self, path: &str) -> Result<String> {
        Ok(self.bytes(path)?.to_str_lossy().replace("\r\n", "\n"))
    }

    /// A file that may be there.
    pub fn find(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        match Folder(self.folder.clone()).read(path)? {
            Some(bytes) if bytes.len() > MAX_FILE_BYTES => Err(io::Error::other(format!(
                "{path} is over the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            ))),
            found => Ok(found.map(Into::into)),
        }
    }

    /// A file that the recipe needs.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        let missing = || format!("{} does not exist", self.folder.join(path).display());
        self.find(path)?.with_context(missing)
    }
}
