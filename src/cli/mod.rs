//! The command line: one file per command.

mod audit;
mod diagnose;
mod diff;
mod list;
mod lock;
mod plan;
mod probe;
pub mod report;
mod selection;

use std::process::ExitCode;

use clap::Parser;

use report::Outcome;

/// Generates packaging recipes for AMD's ROCm stack
#[derive(Parser)]
#[command(name = "rocsmith", version)]
enum Command {
    /// Print the resolved plans as JSON
    Plan(plan::Args),
    /// List components, releases, distros or GPU targets
    List(list::Args),
    /// Show what changes between two releases, revisions or saved plans
    Diff(diff::Args),
    /// Pin a release's tags to commits and Nix hashes in rocsmith.lock
    Lock(lock::Args),
    /// Try the planned flags and GPU targets on a real compiler
    Probe(probe::Args),
    /// Check built ELF files, folders and packages for hardening and GPU code
    Audit(audit::Args),
    /// Find the cause of a failed build in its log
    Diagnose(diagnose::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Plan(args) => plan::run(args),
        Command::List(args) => list::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Lock(args) => lock::run(args),
        Command::Probe(args) => probe::run(args),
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
