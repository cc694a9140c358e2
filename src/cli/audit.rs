//! `rocsmith audit`.

use std::path::PathBuf;

use serde_json::json;

use super::report::{self, Format, Outcome};
use crate::audit::{self, Options};

#[derive(clap::Args)]
pub struct Args {
    /// ELF files, offload bundles, static archives, .deb and .rpm packages, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also give the SHA-256 of each GPU code object's .text
    #[arg(long)]
    gpu_text: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let options = Options {
        gpu_text: args.gpu_text,
    };
    let audit = audit::audit_paths(&args.paths, options);
    let failing = (audit.files.iter())
        .filter(|file| !file.findings.is_empty())
        .count();
    match args.format {
        Format::Text => {
            let files: String = audit.files.iter().map(|it| format!("{it}\n")).collect();
            let total = audit.files.len();
            report::print(&format!(
                "{files}{total} audited, {failing} with findings\n"
            ))?;
        }
        Format::Json => {
            let errors: Vec<_> = (audit.errors.iter())
                .map(|error| json!({"path": error.path, "message": error.problem.to_string()}))
                .collect();
            report::print_json(&json!({"version": 1, "files": audit.files, "errors": errors}))?;
        }
    }
    for error in &audit.errors {
        eprintln!("error: {error}");
    }
    if !audit.errors.is_empty() {
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::from_findings(failing > 0))
}
