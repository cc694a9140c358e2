//! One file of the catalog, parsed at once or when it is first needed.
//!
//! Parsing every embedded file would take three quarters of the time of writing one recipe. They
//! cannot be wrong, since CI loads the same files from disk, so they wait until they are asked for.

use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;

use super::error::Result;
use super::origin::SourceFile;
use super::written::Written;
use super::yaml::parse;

pub struct Profile<T> {
    pub file: Arc<SourceFile>,
    layer: OnceLock<Written<T>>,
}

impl<T: DeserializeOwned + Default> Profile<T> {
    /// Only an embedded file may be `deferred`.
    pub fn new(file: &Arc<SourceFile>, deferred: bool) -> Result<Self> {
        let parsed = (!deferred).then(|| parse::<T>(file)).transpose()?;
        let layer = parsed.map(OnceLock::from).unwrap_or_default();
        let file = file.clone();
        Ok(Self { file, layer })
    }

    pub fn layer(&self) -> &Written<T> {
        (self.layer).get_or_init(|| parse(&self.file).expect("embedded profiles are valid"))
    }

    /// The layer, unless it is deferred and nothing has asked for it yet.
    pub fn if_parsed(&self) -> Option<&Written<T>> {
        self.layer.get()
    }

    /// The layer, if it is the user's.
    pub fn if_own(&self) -> Option<&Written<T>> {
        self.file.is_project.then(|| self.layer())
    }
}
