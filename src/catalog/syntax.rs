//! The characters that each kind of name may hold.
//!
//! Names go into recipes as they are, so what passes here must mean nothing to rpm, make, Nix or sh.

use super::error::{Result, ensure, fault};

/// A kind of name.
#[derive(Debug, Clone, Copy)]
pub struct Syntax {
    what: &'static str,
    punctuation: &'static str,
}

impl Syntax {
    /// A CMake option.
    pub const OPTION: Self = Self::new("a CMake option's name", "_-.");
    /// An environment variable.
    pub const VARIABLE: Self = Self::new("an environment variable's name", "_");
    /// A package, a library or a rule.
    pub const NAME: Self = Self::new("a name", "_-.+");
    /// A package of an outside dependency.
    pub const EXTERNAL: Self = Self::new("a package's name", "_-.+:()/");
    /// What a package provides, with or without a version.
    pub const CAPABILITY: Self = Self::new("a provided name", "_-.+:()/~= ");
    /// A package's version.
    pub const VERSION: Self = Self::new("a version", ".+~");
    /// A path, tag or repository.
    pub const PATH: Self = Self::new("a path", "_-.+/");
    /// An installed file.
    pub const GLOB: Self = Self::new("an installed file's path", "_-.+/*?");
    /// An address.
    pub const URL: Self = Self::new("an address", "_-.+/:~=?&%");
    /// A compiler flag. CMake hands flags to a shell as they are, so none may need quoting.
    pub const FLAG: Self = Self::new("a flag", "_-.+/:=,");
    /// A tag of a spec, or a field of `debian/control`.
    pub const FIELD: Self = Self::new("a field's name", "-()");
    /// The value of an option that a switch sets.
    pub const SWITCHED: Self = Self::new("the value of a switch's option", "_-.+/:;=");
    /// A CMake target.
    pub const TARGET: Self = Self::new("a CMake target", "_-.+:");

    const fn new(what: &'static str, punctuation: &'static str) -> Self {
        Self { what, punctuation }
    }

    /// Returns `text` if it is such a name.
    pub fn check<S: AsRef<str>>(self, text: S) -> Result<S> {
        let name = text.as_ref();
        let allowed = |c: char| c.is_ascii_alphanumeric() || self.punctuation.contains(c);
        let fault = match name.chars().find(|c| !allowed(*c)) {
            Some(odd) => format!("it holds {odd:?}"),
            None if name.is_empty() => "it is empty".to_owned(),
            None => return Ok(text),
        };
        let Self { what, punctuation } = self;
        Err(fault!(
            "{name:?} cannot be {what}: {fault}",
            "use only letters, digits and {punctuation}"
        ))
    }

    /// As [`Self::check`], and the path must stay inside its folder.
    pub fn check_relative<S: AsRef<str>>(self, text: S) -> Result<S> {
        let path = text.as_ref();
        ensure!(
            !path.starts_with(['/', '-']) && path.split('/').all(|part| part != ".."),
            "`{path}` must be a relative path without `..`"
        );
        self.check(text)
    }

    /// Refuses what cannot be the id of a component, a distro or a GPU.
    pub fn check_id(id: &str) -> Result<()> {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        ensure!(
            id.starts_with(|c: char| c.is_ascii_lowercase()) && id.chars().all(allowed),
            "the id `{id}` must start with a letter, and hold only a-z, 0-9 and `-`"
        );
        Ok(())
    }
}

/// Returns `text` if it has one line. No recipe format can hold more in a word or a tag.
pub fn one_line(text: &str) -> Result<&str> {
    match text.chars().find(|c| c.is_control()) {
        Some(odd) => Err(fault!(
            "{text:?} must be one line of text, but holds {odd:?}"
        )),
        None => Ok(text),
    }
}

/// Prose for a comment: its words on one line.
pub fn prose(text: &str) -> Result<String> {
    one_line(&itertools::join(text.split_whitespace(), " ")).map(str::to_owned)
}
