//! Loads `profiles/policy/signatures/` and prepares its patterns.

use std::rc::Rc;

use aho_corasick::{AhoCorasick, MatchKind};
use include_dir::{Dir, include_dir};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::pattern::{Meaning, Pattern};
use super::sieve::Sieve;

static READING: &str = include_str!("../../../profiles/policy/signatures/reading.yaml");
static FAILURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/profiles/policy/signatures/failures");

/// A fault in the signature files.
#[derive(Debug, thiserror::Error)]
pub enum SignatureError {
    /// A file does not have the expected shape.
    #[error("signature file {0} is malformed")]
    Malformed(String, #[source] serde_yaml::Error),
    /// Two files use one id.
    #[error("signature {0} is defined twice")]
    Duplicate(String),
    /// The markers, or the patterns' plain texts, cannot be compiled.
    #[error(transparent)]
    Texts(#[from] aho_corasick::BuildError),
}

/// The one version of the file format.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
struct Version;

impl TryFrom<u32> for Version {
    type Error = &'static str;

    fn try_from(version: u32) -> Result<Self, Self::Error> {
        (version == 1)
            .then_some(Self)
            .ok_or("only version 1 is known")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReadingFile {
    #[serde(rename = "version")]
    _version: Version,
    markers: Vec<String>,
    terms: IndexMap<String, String>,
    ignored: Vec<String>,
    errors: Vec<String>,
    headings: Vec<String>,
    aftermath: Vec<String>,
    remarks: Vec<String>,
    successes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FailureFile {
    #[serde(rename = "version")]
    _version: Version,
    signatures: IndexMap<String, Signature>,
}

/// How much a match says about why the build stopped, strongest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It stops a build by itself.
    #[default]
    Cause,
    /// It may follow from an earlier error, or be survived.
    Symptom,
    /// Builds usually go on after it.
    Warning,
}

/// One known failure. docs/diagnose.md describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    pub kind: String,
    #[serde(default)]
    pub role: Role,
    #[serde(rename = "match")]
    patterns: Vec<String>,
    pub near: Option<String>,
    unless: Option<String>,
    #[serde(default)]
    pub suspected: bool,
    pub cause: String,
    pub fix: String,
    pub setting: Option<String>,
    pub by_default: Option<String>,
    pub evidence: String,
}

/// Every known failure, ready for matching.
pub struct Signatures {
    pub(super) by_id: IndexMap<String, Signature>,
    pub(super) markers: AhoCorasick,
    patterns: Vec<Pattern>,
    sieve: Sieve,
}

impl Signatures {
    /// The signatures that are embedded in the binary.
    pub fn built_in() -> Result<Self, SignatureError> {
        let reading: ReadingFile = parse("reading.yaml", READING.as_bytes())?;
        let mut by_id = IndexMap::new();
        for file in FAILURES.files().sorted_by_key(|file| file.path()) {
            let parsed: FailureFile = parse(&file.path().to_string_lossy(), file.contents())?;
            for (id, signature) in parsed.signatures {
                if by_id.insert(id.clone(), signature).is_some() {
                    return Err(SignatureError::Duplicate(id));
                }
            }
        }

        let mut groups = vec![
            (Meaning::Ignored, &reading.ignored[..]),
            (Meaning::Error, &reading.errors),
            (Meaning::Heading, &reading.headings),
            (Meaning::Aftermath, &reading.aftermath),
            (Meaning::Remark, &reading.remarks),
            (Meaning::Success, &reading.successes),
        ];
        for (index, signature) in by_id.values().enumerate() {
            groups.push((Meaning::Near(index), signature.near.as_slice()));
            groups.push((Meaning::Unless(index), signature.unless.as_slice()));
            groups.push((Meaning::Match(index), &signature.patterns));
        }
        let patterns: Vec<Pattern> = groups
            .into_iter()
            .flat_map(|(meaning, all)| all.iter().map(move |written| (meaning, written)))
            .map(|(meaning, written)| Pattern::new(meaning, written, &reading.terms))
            .collect();
        let sieve = Sieve::new(patterns.iter().map(Pattern::source))?;
        let markers = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostFirst)
            .build(&reading.markers)?;
        Ok(Self {
            by_id,
            markers,
            patterns,
            sieve,
        })
    }

    /// The id of each signature.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.by_id.keys().map(String::as_str)
    }

    /// Every pattern as a plain regular expression.
    pub fn expressions(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().map(Pattern::source)
    }

    /// Whether the plain texts that stand in for an expression let this line reach it.
    pub fn would_try(&self, expression: usize, line: &[u8]) -> bool {
        self.sieve.candidates(line).contains(&expression)
    }

    /// The patterns that a normalised line matches, in the order of the files.
    pub(super) fn matching(&self, line: &[u8]) -> Rc<[&Pattern]> {
        self.sieve
            .candidates(line)
            .map(|index| &self.patterns[index])
            .filter(|pattern| pattern.is_match(line))
            .collect()
    }
}

fn parse<T: DeserializeOwned>(name: &str, yaml: &[u8]) -> Result<T, SignatureError> {
    serde_yaml::from_slice(yaml).map_err(|error| SignatureError::Malformed(name.to_owned(), error))
}
