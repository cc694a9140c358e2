//! `rocsmith schema`.

use schemars::schema_for;

use super::report::{Outcome, print_json};
use crate::catalog::{Component, Distro, Lock, Project, Release, Tables};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FileKind {
    /// rocsmith.yaml
    #[default]
    Project,
    /// A file in profiles/components/
    Component,
    /// A file in profiles/distros/
    Distro,
    /// A file in profiles/releases/
    Release,
    /// A file directly in profiles/ or profiles/policy/
    Tables,
    /// rocsmith.lock
    Lock,
}

#[derive(clap::Args)]
pub struct Args {
    /// The kind of file
    #[arg(value_enum, default_value_t)]
    file: FileKind,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    print_json(&match args.file {
        FileKind::Project => schema_for!(Project),
        FileKind::Component => schema_for!(Component),
        FileKind::Distro => schema_for!(Distro),
        FileKind::Release => schema_for!(Release),
        FileKind::Tables => schema_for!(Tables),
        FileKind::Lock => schema_for!(Lock),
    })?;
    Ok(Outcome::Clean)
}
