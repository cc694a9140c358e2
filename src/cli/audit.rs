//! `rocsmith audit`.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use super::report::{self, Format, Outcome};
use super::selection::VariantArgs;
use crate::inspect::audit::{self, Audit, AuditOptions, Problem};
use crate::plan::Plan;

#[derive(clap::Args)]
// Without a plan these would be ignored, and the user would believe that they were checked.
#[command(mut_group("Choices", |choices| choices.requires("component")))]
#[command(mut_arg("variant", |variant| variant.requires("component")))]
pub struct AuditArgs {
    /// ELF files, offload bundles, static archives, .deb and .rpm packages, or folders of them;
    /// with --component, also compile_commands.json or a verbose build log
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Compare the files with this component's plan, in place of the standard checks
    #[arg(long)]
    component: Option<String>,
    /// Also give the SHA-256 of each GPU code object's .text
    #[arg(long)]
    gpu_text: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    selection: VariantArgs,
}

pub fn run(args: AuditArgs) -> anyhow::Result<Outcome> {
    let options = AuditOptions {
        gpu_text: args.gpu_text,
    };
    let audit = match &args.component {
        Some(component) => {
            audit::audit_against(&args.paths, options, &plan(&args.selection, component)?)
        }
        None => audit::audit_paths(&args.paths, options),
    };
    let files = audit.files.iter().filter(|it| !it.findings.is_empty());
    let commands = audit.commands.iter().filter(|it| !it.findings.is_empty());
    let failing = files.count() + commands.count();
    print(&audit, failing, args.format)?;
    for error in &audit.errors {
        eprintln!("error: {error}");
    }
    if (audit.errors.iter()).any(|error| matches!(error.problem, Problem::Foreign)) {
        eprintln!("help: a compile_commands.json or a build log needs --component");
    }
    if !audit.errors.is_empty() {
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::from_findings(failing > 0))
}

fn plan(selection: &VariantArgs, component: &str) -> anyhow::Result<Plan> {
    let plans = selection.load(&[component.to_owned()])?.resolve()?;
    let names = (plans.iter()).map(|plan| format!("{} on {}", plan.component, plan.distro));
    let names = names.collect_vec().join(", ");
    plans.into_iter().exactly_one().map_err(|_| {
        anyhow::anyhow!("a file is built from one plan; choose with --distro among {names}")
    })
}

fn print(audit: &Audit, failing: usize, format: Format) -> anyhow::Result<()> {
    if format == Format::Json {
        let errors = (audit.errors.iter())
            .map(|error| json!({"path": error.path, "message": error.problem.to_string()}));
        return report::print_json(&json!({
            "version": 1,
            "files": audit.files,
            "commands": audit.commands,
            "errors": errors.collect_vec(),
        }));
    }
    let files = audit.files.iter().map(|it| format!("{it}\n"));
    let commands = audit.commands.iter().map(|it| format!("{it}\n"));
    let total = audit.files.len() + audit.commands.len();
    let summary = format!("{total} audited, {failing} with findings\n");
    Ok(report::print(
        &files.chain(commands).chain([summary]).join(""),
    )?)
}
