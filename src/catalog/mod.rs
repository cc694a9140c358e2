//! What was written: the built-in profiles, and the project's layers above them.
//!
//! `files` and `yaml` read the layers, `load` and `validate` make a [`Catalog`] of them, and `merge`
//! gives the settings of one component on one distro. Each value knows its file and line.

mod component;
mod condition;
mod contents;
mod distro;
mod error;
mod files;
mod flag;
mod layer;
mod list;
mod load;
mod merge;
mod origin;
mod own_flags;
mod package;
mod profile;
mod project;
mod release;
mod rule;
mod strays;
mod syntax;
mod tables;
mod tree;
mod validate;
mod version;
mod vocabulary;
mod written;
mod yaml;

pub use component::{Check, Component, ComponentLayer, Edit, Usage};
pub use condition::{Situation, When, allows, spans};
pub use contents::{Catalog, same_name};
pub use distro::{Distro, DistroLayer, FlagGroup, Variable};
pub use error::{Error, Result};
pub(crate) use error::{ensure, ensure_at, fault};
pub use flag::{Flags, as_one_word, flag_matches, group_flags, takes_a_value};
pub use layer::{Map, Named};
pub use list::{List, Names, Words, names_in, split_names};
pub use merge::{ConfiguredComponent, KnownDistro};
pub use origin::{Origin, SourceFile};
pub use package::{OwnPackage, SwitchSettings};
pub use project::{PROJECT_FILE, Project, SchemaVersion};
pub use release::{KnownRelease, LOCK_FILE, Lock, Release};
pub use rule::{Protection, Requirement, Rule};
pub use syntax::{Syntax, one_line, prose};
pub use tables::{Gpu, License, Provides, Sought, Tables, TablesLayer};
pub use tree::{Embedded, Folder, MAX_FILE_BYTES, Tree};
pub use version::{Range, Version};
pub use vocabulary::*;
pub use written::{ReadStated, Written};
