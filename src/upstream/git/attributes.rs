//! What a tree's own `.gitattributes` files do to a file on its way out of git.
//!
//! The settings of the clone and of the user must not count: the fetcher will not have them.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use gix_attributes::glob::pattern::Case;
use gix_attributes::search::{MetadataCollection, Outcome};
use gix_attributes::{Search, StateRef};
use lazy_regex::bytes_regex;
use regex::bytes::Captures;

use super::error::{GitError, GitResult};

/// The attribute files of the folders that lead to the current one.
pub struct Attributes {
    files: Search,
    names: MetadataCollection,
    outcome: Outcome,
}

/// The attributes of one path.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Treatment {
    pub export_ignore: bool,
    pub export_subst: bool,
    ident: bool,
    encoded: bool,
    line_ends: LineEnds,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum LineEnds {
    #[default]
    AsStored,
    Crlf,
    CrlfIfText,
}

impl Attributes {
    pub fn new() -> GitResult<Self> {
        let mut names = MetadataCollection::default();
        Ok(Self {
            files: Search::new_globals(None::<PathBuf>, &mut Vec::new(), &mut names)?,
            names,
            outcome: Outcome::default(),
        })
    }

    /// Adds the attribute file at `path`, until [`Self::leave`].
    pub fn enter(&mut self, path: &[u8], content: &[u8]) -> GitResult<()> {
        let is_top = !path.contains(&b'/');
        let (path, top) = (path.to_path_lossy().into_owned(), Some(Path::new("")));
        (self.files).add_patterns_buffer(content, path, top, &mut self.names, is_top)?;
        self.outcome = Outcome::default();
        self.outcome.initialize(&self.names);
        Ok(())
    }

    pub fn leave(&mut self) {
        self.files.pop_pattern_list();
    }

    pub fn of(&mut self, path: &[u8], is_folder: bool) -> Treatment {
        self.outcome.initialize(&self.names);
        self.files.pattern_matching_relative_path(
            path.as_bstr(),
            Case::Sensitive,
            Some(is_folder),
            &mut self.outcome,
        );
        let state = |name| {
            let mut all = self.outcome.iter().map(|found| found.assignment);
            all.find(|it| it.name.as_str() == name).map(|it| it.state)
        };
        let is_set = |name| state(name) == Some(StateRef::Set);
        let value = |name| match state(name)? {
            StateRef::Value(value) => Some(value.as_bstr().as_bytes()),
            _ => None,
        };
        let line_ends = |name| match (state(name)?, value(name)) {
            (StateRef::Set, _) | (_, Some(b"input")) => Some(LineEnds::Crlf),
            (StateRef::Unset, _) => Some(LineEnds::AsStored),
            (_, value) => (value? == b"auto").then_some(LineEnds::CrlfIfText),
        };
        // `crlf` is the old name of `text`.
        let text = line_ends("text").or(line_ends("crlf"));
        Treatment {
            export_ignore: is_set("export-ignore"),
            export_subst: is_set("export-subst"),
            ident: is_set("ident"),
            encoded: value("working-tree-encoding")
                .is_some_and(|it| !it.eq_ignore_ascii_case(b"utf-8")),
            line_ends: match value("eol") {
                Some(b"crlf") => text.unwrap_or(LineEnds::Crlf),
                _ => LineEnds::AsStored,
            },
        }
    }
}

/// The placeholders of `export-subst` that every git and every clone expand alike, with their values.
pub type Placeholders = Vec<(&'static str, String)>;

pub fn placeholders(commit: &git2::Commit) -> Placeholders {
    vec![
        ("%H", commit.id().to_string()),
        ("%T", commit.tree_id().to_string()),
        ("%at", commit.author().when().seconds().to_string()),
        ("%ct", commit.time().seconds().to_string()),
    ]
}

impl Treatment {
    /// A blob's content as git writes it out.
    pub fn apply(
        self,
        blob: &git2::Blob,
        path: &[u8],
        placeholders: &Placeholders,
    ) -> GitResult<Vec<u8>> {
        let unpredictable = |feature: String| GitError::Unpredictable {
            path: path.to_str_lossy().into_owned(),
            feature,
        };
        let mut content = blob.content().to_vec();
        if self.encoded {
            return Err(unpredictable("`working-tree-encoding`".into()));
        }
        if self.ident {
            if content.contains_str("$Id:") {
                return Err(unpredictable("`ident` on an expanded `$Id:`".into()));
            }
            content = content.replace("$Id$", format!("$Id: {} $", blob.id()));
        }
        if self.line_ends == LineEnds::Crlf
            || self.line_ends == LineEnds::CrlfIfText && is_text_without_cr(&content)
        {
            content = content.replace("\r\n", "\n").replace("\n", "\r\n");
        }
        if self.export_subst {
            let format = bytes_regex!(r"(?-u)\$Format:([^$]*)\$");
            let expand = |found: &Captures| {
                (placeholders.iter()).fold(found[1].to_vec(), |text, (name, value)| {
                    text.replace(name, value)
                })
            };
            if let Some(unknown) = format
                .captures_iter(&content)
                .find(|it| expand(it).contains(&b'%'))
            {
                return Err(unpredictable(format!("`{}`", unknown[0].as_bstr())));
            }
            content = format.replace_all(&content, expand).into_owned();
        }
        Ok(content)
    }
}

/// git's test for `text=auto`: at most one control character to 128 others.
fn is_text_without_cr(content: &[u8]) -> bool {
    let content = content.strip_suffix(b"\x1a").unwrap_or(content);
    let in_lines = || content.iter().filter(|byte| **byte != b'\n');
    let is_control = |byte: &&u8| byte.is_ascii_control() && !b"\x08\t\x1b\x0c".contains(byte);
    let controls = in_lines().filter(is_control).count();
    content.find_byteset(b"\0\r").is_none() && (in_lines().count() - controls) / 128 >= controls
}
