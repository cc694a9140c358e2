//! The place where something was written.

use std::fmt;
use std::sync::Arc;

/// A quoted line is cut to this many characters on each side of the place.
const CONTEXT: usize = 60;

/// A profile, a template or the project file.
#[derive(Debug, Default)]
pub struct SourceFile {
    /// The file, as messages name it.
    pub name: String,
    /// Its content.
    pub text: String,
    /// Whether the file is the user's.
    pub is_project: bool,
}

/// A place in a file.
#[derive(Clone, Default)]
pub struct Origin {
    /// The file.
    pub file: Arc<SourceFile>,
    /// The line, counted from 1; 0 for the file as a whole.
    pub line: usize,
    /// The column, counted from 1.
    pub column: usize,
    /// How many characters the value has.
    pub length: usize,
}

impl Origin {
    /// A file as a whole.
    pub fn of_file(name: &str) -> Self {
        let file = SourceFile {
            name: name.to_owned(),
            ..SourceFile::default()
        };
        Self {
            file: Arc::new(file),
            ..Self::default()
        }
    }

    /// The place of one `word` of the list or expression that starts here.
    pub fn of_word(&self, word: &str) -> Self {
        let lines = (1..).zip(self.file.text.lines());
        let mut places = lines.skip_while(|(line, _)| *line < self.line);
        let found = places.find_map(|(line, text)| {
            let columns = text.match_indices(word);
            let mut columns = columns.map(|(at, _)| text[..at].chars().count() + 1);
            let column = columns.find(|column| line > self.line || *column >= self.column)?;
            Some(Self {
                file: self.file.clone(),
                length: word.chars().count(),
                line,
                column,
            })
        });
        found.unwrap_or_else(|| self.clone())
    }

    /// The line, with the value underlined.
    pub fn quotation(&self) -> Option<String> {
        let text = self.file.text.lines().nth(self.line.checked_sub(1)?)?;
        let before = self.column.saturating_sub(1).min(CONTEXT);
        let shown = text.chars().skip(self.column.saturating_sub(1) - before);
        let shown = shown.map(|c| if c.is_control() { ' ' } else { c });
        let shown: String = shown.take(2 * CONTEXT).collect();
        let rest = shown.chars().count().saturating_sub(before);
        let (line, marks) = (self.line.to_string(), self.length.min(rest).max(1));
        let (margin, gap) = (" ".repeat(line.len()), " ".repeat(before));
        let underline = gap + &"^".repeat(marks);
        Some(format!(" {line} | {shown}\n {margin} | {underline}"))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.file.name),
            line => write!(f, "{}:{line}:{}", self.file.name, self.column),
        }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
