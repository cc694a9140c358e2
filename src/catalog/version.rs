//! Versions of ROCm, compilers and glibc, and ranges of them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Up to three numbers. Missing ones are zero, and `7.10` is not `7.1`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Version(semver::Version);

impl Version {
    /// The first two numbers, as in `7.2`.
    pub fn series(&self) -> String {
        format!("{}.{}", self.0.major, self.0.minor)
    }

    /// The series after this one, as in `7.3`.
    pub fn next_series(&self) -> String {
        format!("{}.{}", self.0.major, self.0.minor + 1)
    }

    /// A version of one number.
    pub fn of_major(major: u64) -> Self {
        Self(semver::Version::new(major, 0, 0))
    }

    /// The first number.
    pub fn major(&self) -> u64 {
        self.0.major
    }

    /// AMD's one-number form, as in `70203`.
    pub fn number(&self) -> u64 {
        self.0.major * 10_000 + self.0.minor * 100 + self.0.patch
    }

    /// Parses `text`, taking `missing` for the numbers that it leaves out.
    fn parse(text: &str, missing: u32) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let digits = ["rocm-", "rocm ", "therock-", "v"]
            .iter()
            .find_map(|prefix| lower.strip_prefix(prefix))
            .unwrap_or(&lower);
        let numbers: Result<Vec<u32>, _> = digits.split('.').map(str::parse).collect();
        let (major, minor, patch) = match numbers.as_deref() {
            Ok(&[major]) => (major, missing, missing),
            Ok(&[major, minor]) => (major, minor, missing),
            Ok(&[major, minor, patch]) => (major, minor, patch),
            _ => return Err(format!("`{text}` is not a version such as 7.2.3")),
        };
        let [major, minor, patch] = [major, minor, patch].map(u64::from);
        Ok(Self(semver::Version::new(major, minor, patch)))
    }
}

impl FromStr for Version {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, 0)
    }
}

impl TryFrom<String> for Version {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Version> for String {
    fn from(version: Version) -> Self {
        version.to_string()
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Inclusive spans joined by commas: `6.1..6.4`, `..6.2, 7.2`, `7.0..`. `..6.2` takes in 6.2.4.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(inline, with = "Version")]
pub struct Range {
    text: String,
    spans: Vec<(Version, Version)>,
}

impl Range {
    /// Whether each span of `other` lies in one of these.
    pub fn covers(&self, other: &Self) -> bool {
        (other.spans.iter())
            .all(|(a, b)| (self.spans.iter()).any(|(first, last)| first <= a && b <= last))
    }

    /// Whether all of its versions have the same first number.
    pub fn is_one_major(&self) -> bool {
        let bounds = self.spans.iter().flat_map(|(first, last)| [first, last]);
        bounds.map(Version::major).all_equal()
    }

    /// Whether `version` is in one of the spans.
    pub fn contains(&self, version: &Version) -> bool {
        self.spans
            .iter()
            .any(|(first, last)| (first..=last).contains(&version))
    }
}

impl TryFrom<String> for Range {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let bound = |bound: &str, missing: u32| match bound.trim() {
            "" => Version::parse(&missing.to_string(), missing),
            bound => Version::parse(bound, missing),
        };
        let span = |span: &str| {
            let (first, last) = span.split_once("..").unwrap_or((span, span));
            let bounds = (bound(first, 0).ok()?, bound(last, u32::MAX).ok()?);
            (bounds.0 <= bounds.1 && !span.trim().is_empty()).then_some(bounds)
        };
        match text.split(',').map(span).collect() {
            Some(spans) => Ok(Self { text, spans }),
            None => Err(format!(
                "`{text}` is not a range such as 6.1..6.4, ..6.2 or 7.0.."
            )),
        }
    }
}

impl From<Range> for String {
    fn from(range: Range) -> Self {
        range.text
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The version of an outside dependency: any number of numbers, printed as they were written.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "Version")]
pub struct ToolVersion(Vec<u64>);

impl TryFrom<String> for ToolVersion {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let numbers = text.split('.').map(str::parse).collect::<Result<_, _>>();
        (numbers.map(Self)).map_err(|_| format!("`{text}` is not a version such as 3.9.1"))
    }
}

impl ToolVersion {
    /// Whether it is older than `other`. Missing numbers are zero.
    pub fn is_before(&self, other: &Self) -> bool {
        let padded = self.0.iter().chain(std::iter::repeat(&0));
        padded.take(other.0.len()).lt(&other.0)
    }
}

impl fmt::Display for ToolVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&itertools::join(&self.0, "."))
    }
}

impl JsonSchema for Version {
    fn schema_name() -> Cow<'static, str> {
        "Version".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number"] })
    }
}
