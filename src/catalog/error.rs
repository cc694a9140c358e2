//! A fault in what was written, with where it is and how to mend it.

use std::fmt;

use itertools::Itertools;

use super::origin::Origin;

/// The result of reading or resolving profiles.
pub type Result<T> = std::result::Result<T, Error>;

/// A fault in a profile, the project file or the command line.
#[derive(Debug, Clone, thiserror::Error)]
pub struct Error {
    origin: Option<Box<Origin>>,
    message: String,
    help: Option<String>,
    /// The misspelt name, which may be one of several in the value at fault.
    word: Option<String>,
}

/// An error with a message, and perhaps with the likely fix. Both are format strings.
macro_rules! fault {
    ($message:literal $(, $help:literal)? $(,)?) => {
        $crate::catalog::Error::new(format!($message))$(.help(format!($help)))?
    };
}

/// Returns such an error unless a condition holds.
macro_rules! ensure {
    ($holds:expr, $($texts:tt)+) => {
        if !$holds {
            return Err($crate::catalog::fault!($($texts)+));
        }
    };
}

/// The same, and blames the place where a value was written.
macro_rules! ensure_at {
    ($written:expr, $holds:expr, $($texts:tt)+) => {
        if !$holds {
            return Err($crate::catalog::fault!($($texts)+).at($written.origin()));
        }
    };
}
pub(crate) use {ensure, ensure_at, fault};

impl Error {
    /// An error that says what is wrong.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            origin: None,
            message: message.to_string(),
            help: None,
            word: None,
        }
    }

    /// An error for a name that is none of `known`, naming the nearest ones.
    pub fn unknown<S: AsRef<str>>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        Self::new(format!("unknown {what} `{name}`")).suggest(name, known)
    }

    /// Adds the known names nearest to `name` as the likely fix.
    pub fn suggest<S: AsRef<str>>(
        mut self,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        self.word = Some(name.to_owned()).filter(|name| !name.is_empty());
        let name: String = name.to_lowercase().chars().take(64).collect();
        let likeness = |known: &S| strsim::jaro_winkler(&name, &known.as_ref().to_lowercase());
        let nearest = (known.into_iter().map(|known| (likeness(&known), known)))
            .sorted_by(|a, b| b.0.total_cmp(&a.0))
            .take(3)
            .map(|(_, known)| format!("`{}`", known.as_ref()))
            .join(", ");
        self.help(format!("the nearest valid ones are {nearest}"))
    }

    /// Adds the likely fix.
    pub fn help(mut self, help: impl fmt::Display) -> Self {
        self.help = Some(help.to_string());
        self
    }

    /// Names the key or component that the error is about.
    pub fn within(mut self, key: impl fmt::Display) -> Self {
        self.message = format!("{key}: {}", self.message);
        self
    }

    /// Names the place at fault, unless a more exact one is known already.
    pub fn at(mut self, origin: &Origin) -> Self {
        let word = self.word.as_deref().filter(|_| origin.line > 0);
        let place = || word.map_or_else(|| origin.clone(), |word| origin.of_word(word));
        self.origin.get_or_insert_with(|| Box::new(place()));
        self
    }

    /// Where the place at fault is the whole of `list`, names its `item` instead.
    pub fn at_item(mut self, list: &Origin, item: &str) -> Self {
        let is_whole = |it: &Origin| (it.line, it.column) == (list.line, list.column);
        self.origin.take_if(|it| is_whole(it));
        self.at(&list.of_word(item))
    }

    /// Names the file at fault.
    pub fn in_file(self, name: &str) -> Self {
        self.at(&Origin::of_file(name))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        f.write_str(&self.message)?;
        if let Some(quotation) = self.origin.as_ref().and_then(|it| it.quotation()) {
            write!(f, "\n{quotation}")?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  help: {help}")?;
        }
        Ok(())
    }
}
