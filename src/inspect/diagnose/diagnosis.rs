//! The result, for programs and as text.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

const WIDTH: usize = 100;
const LABEL_WIDTH: usize = 18;

/// What a log says about its failure.
#[derive(Debug, PartialEq, Serialize)]
pub struct Diagnosis {
    /// The version of this format.
    pub version: u32,
    /// The known failures, likeliest root cause first.
    pub findings: Vec<LogFinding>,
    /// The first error that was not recognised, unless it comes after the first finding.
    pub first_error: Option<UnknownError>,
}

/// One known failure, however often the log repeats it.
#[derive(Debug, PartialEq, Serialize)]
pub struct LogFinding {
    /// The kind of failure, as policy rules name it in `prevents`.
    pub kind: String,
    /// The id of the signature that matched.
    pub signature: String,
    /// The number of the first line that shows it, from 1.
    pub line: u64,
    /// That line.
    pub text: String,
    /// How many lines show it.
    pub count: u64,
    /// The component and the phase.
    #[serde(flatten)]
    pub step: BuildStep,
    /// Whether the line can have other causes too.
    pub suspected: bool,
    /// The cause, in plain words.
    pub cause: String,
    /// The fix, as raw flags or options.
    pub fix: String,
    /// The dependencies that the line is about.
    pub dependencies: Vec<Supplier>,
    /// The fix as a piece of `rocsmith.yaml`, where a setting can make it.
    pub setting: Option<String>,
    /// What generated recipes do about it unasked.
    pub by_default: Option<String>,
    /// The edits, patches and options of the component's generated recipes that deal with it.
    pub cures: Vec<String>,
    /// A public report of this kind of failure.
    pub evidence: String,
}

/// An error that no signature explains.
#[derive(Debug, PartialEq, Serialize)]
pub struct UnknownError {
    /// Its line number, from 1.
    pub line: u64,
    /// The line.
    pub text: String,
    /// The next few lines.
    pub context: Vec<String>,
    /// The component and the phase.
    #[serde(flatten)]
    pub step: BuildStep,
}

/// Where in a build a line stands, as far as the log shows it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct BuildStep {
    /// The component's id, or the log's name for a package that is not in the catalog.
    pub component: Option<String>,
    /// The phase.
    pub phase: Option<Phase>,
}

/// The phases of a package's build.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    /// Installing the build dependencies, unpacking and patching.
    Prepare,
    /// Running CMake.
    Configure,
    /// Compiling and linking.
    Build,
    /// Running the tests.
    Test,
    /// Installing into the build root.
    Install,
    /// Sharing out the files, and checking them.
    Package,
}

/// The component or outside dependency that has a name which the log mentions.
#[derive(Debug, PartialEq, Serialize)]
pub struct Supplier {
    /// Its id, as `needs` takes it.
    pub id: String,
    /// Its packages, on each selected distro that has any.
    pub packages: IndexMap<String, Vec<String>>,
}

impl Display for Diagnosis {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}", self.findings.iter().format("\n"))?;
        let lead = match self.findings.is_empty() {
            true => "No known failure was recognised. The first error is",
            false => "\nAn earlier error was not recognised, and may be the real cause. It is",
        };
        match &self.first_error {
            Some(error) => {
                writeln!(out, "{lead} on line {}{}:", error.line, error.step)?;
                let mut lines = [&error.text].into_iter().chain(&error.context);
                lines.try_for_each(|line| writeln!(out, "  {line}"))
            }
            None if self.findings.is_empty() => {
                out.write_str("No known failure was recognised, and no error line was found.\n")
            }
            None => Ok(()),
        }
    }
}

impl Display for BuildStep {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match (&self.phase, &self.component) {
            (Some(phase), Some(component)) => write!(out, ", in the {phase} phase of {component}"),
            (Some(phase), None) => write!(out, ", in the {phase} phase"),
            (None, Some(component)) => write!(out, ", in {component}"),
            (None, None) => Ok(()),
        }
    }
}

impl Display for LogFinding {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}, on line {}", self.kind, self.line)?;
        if self.count > 1 {
            write!(out, " and {} more", self.count - 1)?;
        }
        writeln!(out, "{}:\n  {}\n", self.step, self.text)?;
        let cause = if self.suspected {
            "Suspected cause"
        } else {
            "Cause"
        };
        field(out, cause, wrap(&self.cause))?;
        field(out, "Fix", wrap(&self.fix))?;
        for Supplier { id, packages } in &self.dependencies {
            let on = (packages.iter()).map(|(distro, it)| format!("{distro}: {}", it.join(" ")));
            field(out, "Dependency", [id.clone()].into_iter().chain(on))?;
        }
        let setting = self.setting.as_deref().unwrap_or_default();
        field(out, "rocsmith.yaml", setting.lines())?;
        let unasked = self.by_default.iter().chain(&self.cures);
        field(out, "Generated recipes", unasked.flat_map(|it| wrap(it)))?;
        field(out, "Evidence", [&self.evidence])
    }
}

fn field(out: &mut Formatter, label: &str, lines: impl IntoIterator<Item: Display>) -> fmt::Result {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    (labels.zip(lines)).try_for_each(|(label, line)| writeln!(out, "  {label:LABEL_WIDTH$} {line}"))
}

/// Breaks only at spaces, so that a flag can be copied whole.
fn wrap(text: &str) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(WIDTH - LABEL_WIDTH - 3).break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
}
