//! `rocsmith completions` and `rocsmith man`.

use clap_complete::Shell;
use clap_mangen::Man;

use super::report::{Outcome, print};

pub fn completions(mut command: clap::Command, shell: Shell) -> anyhow::Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    print(str::from_utf8(&script)?)?;
    Ok(Outcome::Clean)
}

/// One page, with a section for each command.
pub fn page(command: clap::Command) -> anyhow::Result<Outcome> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let top = Man::new(command.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    let mut text = String::from_utf8(page)?;
    push_sections(&command, &mut text)?;
    text += ".SH EXIT STATUS\n0 when done and nothing was found, 1 for differences or findings, 2 for an error.\n";
    print(&text)?;
    Ok(Outcome::Clean)
}

fn push_sections(parent: &clap::Command, text: &mut String) -> anyhow::Result<()> {
    for command in parent.get_subcommands() {
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let title = command.get_bin_name().unwrap_or_default().to_uppercase();
        *text += &format!(
            ".SH \"{title}\"\n{}",
            str::from_utf8(&section)?.replace(".SH ", ".SS ")
        );
        push_sections(command, text)?;
    }
    Ok(())
}
