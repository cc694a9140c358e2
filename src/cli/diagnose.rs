//! `rocsmith diagnose`.

use std::io::Read;
use std::path::PathBuf;

use anyhow::Context;

use super::report::{self, Format, Outcome};
use crate::inspect::diagnose::{Signatures, diagnose};

#[derive(clap::Args)]
pub struct Args {
    /// The build log, plain or compressed with gzip, xz or zstd; - reads stdin
    log: PathBuf,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (name, log): (_, Box<dyn Read + Send>) = if args.log.as_os_str() == "-" {
        ("stdin".into(), Box::new(std::io::stdin()))
    } else {
        (
            args.log.to_string_lossy(),
            Box::new(fs_err::File::open(&args.log)?),
        )
    };
    let diagnosis =
        diagnose(&Signatures::built_in()?, log).with_context(|| format!("cannot read {name}"))?;
    match args.format {
        Format::Text => report::print(&diagnosis.to_string())?,
        Format::Json => report::print_json(&diagnosis)?,
    }
    Ok(Outcome::from_findings(!diagnosis.findings.is_empty()))
}
