//! `rocsmith lock`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::report::Outcome;
use super::selection::{SelectionArgs, project_root};
use crate::catalog::{Catalog, Folder, LOCK_FILE};
use crate::upstream::git::{Mirror, Upstream};
use crate::upstream::lock::{self, LockRequest, TagSource};

#[derive(clap::Args)]
pub struct LockArgs {
    /// The components [default: those that the project manages, or all]
    #[arg(value_name = "COMPONENT")]
    components: Vec<String>,
    /// Read the clones in this folder, and use no network
    #[arg(long, value_name = "DIR")]
    mirror: Option<PathBuf>,
    /// The server to fetch URL/OWNER/NAME.git from
    #[arg(
        long,
        value_name = "URL",
        default_value = "https://github.com",
        conflicts_with = "mirror"
    )]
    upstream: String,
    /// The tag of a release that rocsmith does not know [default: found by trying the usual forms]
    #[arg(long, value_name = "NAME")]
    tag: Option<String>,
    /// Pin the new commit of a tag that has moved, or a tree that differs from its known hash
    #[arg(long)]
    refresh: bool,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(mut args: LockArgs) -> anyhow::Result<Outcome> {
    let mut source = match args.mirror {
        Some(folder) => TagSource::Mirror(Mirror(folder)),
        // SAFETY: nothing has used libgit2 yet.
        None => TagSource::Upstream(unsafe { Upstream::new(&args.upstream) }?),
    };
    let root = project_root()?;
    let _turn = crate::output::take_turn(&root)?;
    let catalog = Catalog::load(Box::new(Folder(root.clone())))?;
    args.selection.choices.components = args.components;
    let request = LockRequest {
        root: &root,
        choices: &args.selection.choices,
        tag: args.tag.as_deref(),
        refresh: args.refresh,
    };

    // The status line is drawn only on a terminal.
    let status =
        ProgressBar::new_spinner().with_style(ProgressStyle::with_template("  {wide_msg}")?);
    let summary = lock::lock(catalog, &request, &mut source, &status);
    status.finish_and_clear();

    let summary = summary?;
    for failure in &summary.failures {
        eprintln!("error: {failure}");
    }
    let (pinned, kept) = (summary.pinned, summary.kept);
    eprintln!("{LOCK_FILE}: {pinned} pinned, {kept} already there");
    Ok(match summary.failures.is_empty() {
        true => Outcome::Clean,
        false => Outcome::Failed,
    })
}
