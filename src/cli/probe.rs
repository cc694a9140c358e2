//! `rocsmith probe`.

use std::path::{Path, PathBuf};

use super::report::{self, Format, Outcome};
use super::selection::VariantArgs;
use crate::inspect::probe::{self, LiveFlags};

#[derive(clap::Args)]
pub struct ProbeArgs {
    /// The components whose flags to try [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// A gcc or clang driver, or a wrapper around one
    #[arg(long, value_name = "PATH")]
    compiler: PathBuf,
    /// Compare the profile with the distro's flags: lines such as CXXFLAGS=-O2 -g, or - for stdin
    #[arg(long, value_name = "FILE")]
    live_flags: Option<PathBuf>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    selection: VariantArgs,
}

pub fn run(args: ProbeArgs) -> anyhow::Result<Outcome> {
    let workspace = args.selection.load(&args.components)?;
    anyhow::ensure!(
        args.live_flags.is_none() || workspace.selection.distros.len() == 1,
        "live flags are those of one distro; name it with --distro"
    );
    let live = args
        .live_flags
        .as_deref()
        .map(read_live_flags)
        .transpose()?;
    let plans = workspace.resolve()?;
    let report = probe::probe(&args.compiler, &workspace.catalog, &plans, live.as_ref())?;
    match args.format {
        Format::Text => report::print(&report.to_string())?,
        Format::Json => report::print_json(&report)?,
    }
    Ok(Outcome::from_findings(!report.findings.is_empty()))
}

fn read_live_flags(path: &Path) -> anyhow::Result<LiveFlags> {
    let text = match path == Path::new("-") {
        true => std::io::read_to_string(std::io::stdin())?,
        false => fs_err::read_to_string(path)?,
    };
    Ok(text.parse()?)
}
