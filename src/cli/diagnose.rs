//! `rocsmith diagnose`.

use std::io::Read;
use std::path::PathBuf;

use anyhow::Context;

use super::report::{self, Format, Outcome};
use super::selection::SelectionArgs;
use crate::inspect::diagnose::diagnose;

#[derive(clap::Args)]
pub struct DiagnoseArgs {
    /// The build log, plain or compressed with gzip, xz, lzma or zstd; - reads stdin
    log: PathBuf,
    /// The component that was built [default: the one that the log names]
    #[arg(long)]
    component: Option<String>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: DiagnoseArgs) -> anyhow::Result<Outcome> {
    let workspace = args.selection.load(args.component.as_slice())?;
    let (name, log): (_, Box<dyn Read>) = if args.log.as_os_str() == "-" {
        ("stdin".into(), Box::new(std::io::stdin()))
    } else {
        (
            args.log.to_string_lossy(),
            Box::new(fs_err::File::open(&args.log)?),
        )
    };
    let diagnosis = diagnose(&workspace.catalog, &workspace.selection, log)
        .with_context(|| format!("cannot read {name}"))?;
    match args.format {
        Format::Text => report::print(&diagnosis.to_string())?,
        Format::Json => report::print_json(&diagnosis)?,
    }
    Ok(Outcome::from_findings(!diagnosis.findings.is_empty()))
}
