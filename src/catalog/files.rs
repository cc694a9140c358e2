//! One tree of input files, the built-in ones or a project's, read within limits.

use std::borrow::Cow;
use std::sync::Arc;

use super::error::{Error, Result, fault};
use super::origin::SourceFile;
use super::syntax::Syntax;
use super::tree::{MAX_FILE_BYTES, Tree};

pub struct Files {
    pub tree: Box<dyn Tree>,
    pub is_project: bool,
}

impl Files {
    pub fn bytes(&self, path: &str) -> Result<Option<Cow<'static, [u8]>>> {
        match self.tree.read(path).map_err(Error::new)? {
            Some(bytes) if bytes.len() > MAX_FILE_BYTES => {
                let limit = MAX_FILE_BYTES >> 20;
                Err(fault!("the file is over the limit of {limit} MiB").in_file(path))
            }
            found => Ok(found),
        }
    }

    pub fn text(&self, path: &str) -> Result<Option<Arc<SourceFile>>> {
        let Some(bytes) = self.bytes(path)? else {
            return Ok(None);
        };
        let Some(text) = str::from_utf8(&bytes).ok().filter(|it| !it.contains('\0')) else {
            return Err(fault!("the file is not UTF-8", "save it as UTF-8").in_file(path));
        };
        let kind = if self.is_project { "" } else { "built-in " };
        Ok(Some(Arc::new(SourceFile {
            name: [kind, path].concat(),
            text: text.trim_start_matches('\u{feff}').to_owned(),
            is_project: self.is_project,
        })))
    }

    /// The files directly in `folder`, less the hidden ones.
    pub fn names(&self, folder: &str) -> Result<Vec<String>> {
        let mut names = self.tree.list(folder).map_err(Error::new)?;
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        Ok(names)
    }

    /// The YAML files directly in `folder`, each with its name less the ending.
    pub fn yaml_files(&self, folder: &str) -> Result<Vec<(String, Arc<SourceFile>)>> {
        let mut files = Vec::new();
        for name in self.names(folder)? {
            let path = format!("{folder}/{name}");
            let bare = Syntax::check_id(&name).ok().map(|()| (&*name, "yml"));
            match name.rsplit_once('.').or(bare) {
                Some((stem, "yaml")) => {
                    files.extend(self.text(&path)?.map(|file| (stem.to_owned(), file)));
                }
                Some((stem, ending)) if ["yml", "yaml"].contains(&&*ending.to_lowercase()) => {
                    return Err(Error::new("a profile's name must end in `.yaml`")
                        .help(format!("rename it to {stem}.yaml"))
                        .in_file(&path));
                }
                _ => {}
            }
        }
        files.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(files)
    }
}
