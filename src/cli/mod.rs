//! The command line: one file per command.

mod audit;
mod diagnose;
pub mod report;

use std::process::ExitCode;

use clap::Parser;

use report::Outcome;

/// Generates packaging recipes for AMD's ROCm stack
#[derive(Parser)]
#[command(name = "rocsmith", version)]
enum Command {
    /// Check built ELF files, folders and packages for hardening and GPU code
    Audit(audit::Args),
    /// Find the cause of a failed build in its log
    Diagnose(diagnose::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Audit(args) => audit::run(args),
        Command::Diagnose(args) => diagnose::run(args),
    };
    match result {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Ok(Outcome::Failed) => ExitCode::from(2),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
