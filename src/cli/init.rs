//! `rocsmith init`.

use std::fmt::Display;
use std::path::Path;

use itertools::Itertools;

use super::report::Outcome;
use super::selection::SelectionArgs;
use crate::catalog::{Catalog, Folder, PROJECT_FILE, split_names};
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

    let list = |names: &[String]| {
        Some(names.iter().flat_map(|line| split_names(line)).join(" "))
            .filter(|line| !line.is_empty())
    };
    let mut managed = Vec::new();
    for name in choices.components.iter().flat_map(|line| split_names(line)) {
        managed.push(match plan::set_named(&catalog, name) {
            Some((set, _)) => set.to_owned(),
            None => catalog.component_id(name)?.to_owned(),
        });
    }
    let chosen = [
        line("manage", list(&managed.into_iter().unique().collect_vec())),
        line("targets", list(&choices.targets)),
        line("arch", choices.arch),
        line("hardening", choices.hardening),
        line("prefix", choices.prefix),
        line("base", choices.base),
    ];
    let mut text = include_str!("../../templates/init/rocsmith.yaml")
        .replace("@rocm@", &selection.rocm.to_string())
        .replace("@distros@", &selection.distros.join(" "));
    for (key, setting) in chosen.into_iter().flatten() {
        let example = text
            .lines()
            .find(|line| line.starts_with(&format!("# {key}: ")))
            .map(str::to_owned);
        text = text.replacen(
            &example.expect("the template has an example of each key"),
            &setting,
            1,
        );
    }
    replace_file(path, text.as_bytes())?;
    eprintln!(
        "wrote {PROJECT_FILE}; set its `maintainer`, then run `rocsmith generate` or `rocsmith build`"
    );
    Ok(Outcome::Clean)
}

fn line(key: &str, value: Option<impl Display>) -> Option<(&str, String)> {
    Some((key, format!("{key}: {}", value?)))
}
