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
    eol_crlf: bool,
    text: Option<TextAttribute>,
    /// `crlf`, the old name of `text`.
    crlf: Option<TextAttribute>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TextAttribute {
    Yes,
    No,
    Auto,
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
        let mut treatment = Treatment::default();
        for found in self.outcome.iter() {
            let state = found.assignment.state;
            let value = state.as_bstr().map(|value| value.as_bytes());
            let text = match (state, value) {
                (StateRef::Set, _) | (_, Some(b"input")) => Some(TextAttribute::Yes),
                (StateRef::Unset, _) => Some(TextAttribute::No),
                (_, Some(b"auto")) => Some(TextAttribute::Auto),
                _ => None,
            };
            match found.assignment.name.as_str() {
                "export-ignore" => treatment.export_ignore = state == StateRef::Set,
                "export-subst" => treatment.export_subst = state == StateRef::Set,
                "ident" => treatment.ident = state == StateRef::Set,
                "working-tree-encoding" => {
                    treatment.encoded =
                        value.is_some_and(|name| !name.eq_ignore_ascii_case(b"utf-8"));
                }
                "eol" => treatment.eol_crlf = value == Some(b"crlf"),
                "text" => treatment.text = text,
                "crlf" => treatment.crlf = text,
                _ => {}
            }
        }
        treatment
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
        if self.writes_crlf(&content) {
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

    fn writes_crlf(self, content: &[u8]) -> bool {
        self.eol_crlf
            && match self.text.or(self.crlf) {
                Some(TextAttribute::No) => false,
                Some(TextAttribute::Auto) => is_text_without_cr(content),
                Some(TextAttribute::Yes) | None => true,
            }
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
