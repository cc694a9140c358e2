//! `rocsmith schema`.

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, schema_for};
use serde_json::json;

use super::report::{Outcome, print_json};
use crate::catalog::{ComponentLayer, DistroLayer, Lock, Project, Release, TablesLayer};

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
pub struct SchemaArgs {
    /// The kind of file
    #[arg(value_enum, default_value_t)]
    file: FileKind,
}

pub fn run(args: SchemaArgs) -> anyhow::Result<Outcome> {
    let mut schema = match args.file {
        FileKind::Project => schema_for!(Project),
        FileKind::Component => schema_for!(ComponentLayer),
        FileKind::Distro => schema_for!(DistroLayer),
        FileKind::Release => schema_for!(Release),
        FileKind::Tables => schema_for!(TablesLayer),
        FileKind::Lock => schema_for!(Lock),
    };
    RecursiveTransform(allow_unquoted).transform(&mut schema);
    print_json(&schema)?;
    Ok(Outcome::Clean)
}

/// An editor sees `1` and `true` as no text, but rocsmith reads every scalar as it was typed.
fn allow_unquoted(schema: &mut Schema) {
    if schema.get("type") == Some(&json!(["string", "null"])) {
        schema.insert(
            "type".to_owned(),
            json!(["string", "number", "boolean", "null"]),
        );
    }
}
