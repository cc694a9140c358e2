//! `rocsmith diff`.

pub(super) mod sides;

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use itertools::Itertools;
use strum::VariantArray;

use super::report::{Outcome, print, print_json};
use super::selection::SelectionArgs;
use crate::format::{Mode, render};
use crate::report::diff::{self, Class, Length};
use crate::upstream::drift;
use crate::upstream::git::Mirror;

#[derive(clap::Args)]
#[command(override_usage = "rocsmith diff OLD NEW [COMPONENT]... [OPTIONS]
       rocsmith diff --git OLD..NEW [COMPONENT]... [OPTIONS]
       rocsmith diff --plans OLD.json NEW.json [OPTIONS]")]
pub struct DiffArgs {
    /// Two ROCm releases, unless --git is given, and then any components
    #[arg(value_name = "ARGUMENT")]
    words: Vec<String>,
    /// Compare two revisions of the project: OLD..NEW, OLD...NEW, or OLD against the working folder
    #[arg(long, value_name = "RANGE")]
    git: Option<String>,
    /// Compare two files that `rocsmith plan` wrote
    #[arg(long, num_args = 2, value_names = ["OLD.json", "NEW.json"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["git", "words", "patch", "Choices"])]
    plans: Option<Vec<PathBuf>>,
    /// Also compare upstream's CMake files, in the clones in this folder
    #[arg(long, value_name = "DIR")]
    mirror: Option<PathBuf>,
    /// The format of the report
    #[arg(long, value_enum, default_value_t)]
    format: DiffFormat,
    /// Name every change and component, however long the report gets
    #[arg(long)]
    full: bool,
    /// Print a unified diff of the generated files in place of the report
    #[arg(long, conflicts_with_all = ["format", "full"])]
    patch: bool,
    /// The classes of change that exit 1, separated by commas; `hardening` includes `hooks` and `templates`
    #[arg(long, value_name = "CLASSES", value_delimiter = ',', default_value = ANY, value_parser = class_names())]
    fail_on: Vec<String>,
    #[command(flatten)]
    selection: SelectionArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum DiffFormat {
    /// For people
    #[default]
    Text,
    /// For a pull request
    Markdown,
    /// For programs
    Json,
}

const ANY: &str = "any";
const RISKY: &str = "risky";

fn class_names() -> PossibleValuesParser {
    let sets = [
        PossibleValue::new(ANY).help("Every class"),
        PossibleValue::new(RISKY).help("Each class from `hardening` to `stale`"),
        PossibleValue::new("none").help("No class"),
    ];
    let classes =
        (Class::VARIANTS.iter()).map(|class| PossibleValue::new(class.name()).help(class.title()));
    PossibleValuesParser::new(sets.into_iter().chain(classes))
}

pub fn run(args: DiffArgs) -> anyhow::Result<Outcome> {
    let choices = &args.selection.choices;
    let [old, new] = match (&args.plans, &args.git) {
        (Some(files), _) => sides::of_files(&files[0], &files[1])?,
        (_, Some(range)) => sides::of_revisions(range, &args.words, choices)?,
        _ => sides::of_releases(&args.words, choices)?,
    };
    let names = [old.name, new.name];
    let mut report = diff::compare(names, &old.plans, &new.plans, &new.catalog);
    let causes = diff::causes((&old.catalog, &old.plans), (&new.catalog, &new.plans))?;
    diff::add_rebuilds(&mut report, &causes, &new.plans);
    if args.git.is_some() {
        report.add_general(diff::project_changes(&old.catalog, &new.catalog)?);
    }
    if let Some(folder) = args.mirror {
        let missing = drift::add_to(&mut report, &Mirror(folder), &old.plans, &new.plans)?;
        if !missing.is_empty() {
            let missing = missing.iter().join(", ");
            let missing =
                format!("these have no clone in the mirror, and were not read: {missing}");
            // A gate on upstream's files must not pass those that it has not seen.
            let gates = [RISKY, Class::Stale.name(), Class::Upstream.name()];
            anyhow::ensure!(
                !args
                    .fail_on
                    .iter()
                    .any(|name| gates.contains(&name.as_str())),
                missing
            );
            eprintln!("note: {missing}");
        }
    }

    let length = match args.full {
        true => Length::Full,
        false => Length::Brief,
    };
    match args.format {
        _ if args.patch => {
            let old = render(&old.catalog, &old.plans, Mode::Recipe)?;
            let new = render(&new.catalog, &new.plans, Mode::Recipe)?;
            print(&diff::patch(&old, &new))?;
        }
        DiffFormat::Text => print(&diff::text(&report, length))?,
        DiffFormat::Markdown => print(&diff::markdown(&report, length))?,
        DiffFormat::Json => print_json(&report.json())?,
    }

    let fails = |class: Class| {
        args.fail_on.iter().any(|name| {
            name == ANY
                || name == class.name()
                || (name == RISKY && class.is_risky())
                || (name == Class::Hardening.name() && class.is_code())
        })
    };
    Ok(Outcome::from_findings(report.classes().any(fails)))
}
