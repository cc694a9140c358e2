//! A fault in what was written, with where it is and how to mend it.

use std::fmt;

use itertools::Itertools;

/// The result of reading or resolving profiles.
pub type Result<T> = std::result::Result<T, Error>;

/// A fault in a profile, the project file or the command line.
#[derive(Debug, Clone, thiserror::Error)]
pub struct Error {
    origin: Option<String>,
    message: String,
    help: Option<String>,
}

impl Error {
    /// An error that says what is wrong.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            origin: None,
            message: message.to_string(),
            help: None,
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
    pub fn suggest<S: AsRef<str>>(self, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let name: String = name.to_lowercase().chars().take(64).collect();
        let nearest = known
            .into_iter()
            .map(|known| {
                let likeness = strsim::jaro_winkler(&name, &known.as_ref().to_lowercase());
                (likeness, known)
            })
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

    /// Names the file at fault, unless a more exact place is known already.
    pub fn at(mut self, origin: impl fmt::Display) -> Self {
        self.origin.get_or_insert_with(|| origin.to_string());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, "\n  help: {help}")?;
        }
        Ok(())
    }
}
