//! `rocsmith policy`.

use super::report::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Outcome> {
    anyhow::bail!("policy is not built yet")
}
