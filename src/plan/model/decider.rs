//! What a plan knows of its own making.

use std::{fmt, ops};

use serde::{Deserialize, Serialize};

use crate::catalog::Origin;

/// The rule or the file that decided something. A saved plan has only the name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Decider {
    /// The rule's id, or else the file.
    pub name: String,
    /// Where it was written.
    #[serde(skip)]
    pub origin: Origin,
}

impl Decider {
    /// A rule, or a step of rocsmith's own such as `the prefix`.
    pub fn new(name: &str, origin: &Origin) -> Self {
        Self {
            name: name.to_owned(),
            origin: origin.clone(),
        }
    }

    /// The file of `origin`.
    pub fn file(origin: &Origin) -> Self {
        Self::new(&origin.file.name, origin)
    }

    /// The name, and for a rule of the project its file too.
    pub fn in_full(&self) -> String {
        match &self.origin.file {
            file if file.is_project && file.name != self.name => format!("{self} in {}", file.name),
            _ => self.name.clone(),
        }
    }
}

impl PartialEq for Decider {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Decider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A part of a plan that is neither saved nor compared.
#[derive(Debug, Clone, Default)]
pub struct Unsaved<T>(pub T);

impl<T> PartialEq for Unsaved<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> ops::Deref for Unsaved<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}
