//! `rocsmith init`.

use std::path::Path;

use itertools::Itertools;

use super::report::Outcome;
use super::selection::SelectionArgs;
use crate::catalog::{Catalog, Folder, PROJECT_FILE, names_in};
use crate::output::replace_file;
use crate::plan::{self, Choices, Selection};

#[derive(clap::Args)]
pub struct InitArgs {
    /// The components or sets to manage [default: all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: InitArgs) -> anyhow::Result<Outcome> {
    let path = Path::new(PROJECT_FILE);
    anyhow::ensure!(
        path.symlink_metadata().is_err(),
        "{PROJECT_FILE} exists already; edit it instead"
    );
    let choices = Choices {
        components: args.components,
        ..args.selection.choices
    };
    let catalog = Catalog::load(Box::new(Folder(".".into())))?;
    let selection = Selection::new(&catalog, &choices)?;
    plan::resolve(&catalog, &selection, crate::format::conventions)?;

    // Every choice is named, so that a new one cannot be forgotten here.
    let Choices {
        rocm: _,
        distros: _,
        with_needs: _,
        variant: _,
        components,
        targets,
        arch,
        prefix,
        suffix,
        hardening,
        base,
    } = choices;
    let id = |name| match plan::set_named(&catalog, name) {
        Some((set, _)) => Ok(set),
        None => catalog.component_id(name),
    };
    let managed: Vec<_> = names_in(&components).map(id).try_collect()?;
    let chosen = [
        ("manage", managed.iter().unique().join(" ")),
        ("targets", names_in(&targets).join(" ")),
        ("arch", arch.iter().join("")),
        ("hardening", hardening.iter().join("")),
        ("prefix", prefix.unwrap_or_default()),
        ("suffix", suffix.unwrap_or_default()),
        ("base", base.iter().join("")),
    ];
    let settle = |line: &str| {
        let is_example = |key| line.starts_with(&format!("# {key}: "));
        match chosen.iter().find(|(key, _)| is_example(key)) {
            Some((key, value)) if !value.is_empty() => format!("{key}: {value}\n"),
            _ => format!("{line}\n"),
        }
    };
    let template = include_str!("../../templates/init/rocsmith.yaml");
    let text = (template.lines().map(settle).join(""))
        .replace("@rocm@", &selection.rocm.to_string())
        .replace("@distros@", &selection.distros.join(" "));
    replace_file(path, text.as_bytes())?;
    eprintln!(
        "wrote {PROJECT_FILE}; set its `maintainer`, then run `rocsmith generate` or `rocsmith build`"
    );
    Ok(Outcome::Clean)
}
