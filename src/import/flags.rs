//! Carries the flags that their code needs, and lists the others that our recipe lacks.

use anyhow::Result;
use itertools::Itertools;
use lazy_regex::{regex, regex_is_match};

use super::draft::Draft;
use crate::catalog::{Syntax, group_flags};

/// Whether the flag is one of those that hardening, debugging and optimisation are chosen with.
fn is_policy(flag: &str) -> bool {
    regex_is_match!(
        r"^-(O.*|g.*|Xarch_.*|pie|fPI[CE]|Wl,-z,.*|f(no-)?(stack|cf)-.*|[DU]_(FORTIFY|GLIBCXX).*)$",
        flag
    )
}

/// Whether the flag is right for every language, and names nothing on the build machine.
fn is_portable(flag: &str) -> bool {
    regex_is_match!(
        r"^-([DUl]\w|Wno-|f(no-strict-aliasing|wrapv|common)$)",
        flag
    ) && Syntax::FLAG.check(flag).is_ok()
}

/// `settings` are the values that their recipe gives to flag variables.
pub fn carry(draft: &mut Draft, settings: &[String]) -> Result<()> {
    // What a function or a command does to the distro's flags is the policy's work now.
    let plain = (settings.iter())
        .map(|it| regex!(r"[$%]\(.*\)|`.*`|[\x22']").replace_all(it, " "))
        .join(" ");
    let sets = draft.plan.build.flags.clone();
    let ours = sets.iter().flat_map(|set| &set.flags).map(|it| &it.flag);
    let theirs = group_flags(plain.split_whitespace())
        .filter(|it| it.starts_with('-') && !ours.clone().contains(it))
        .unique();
    let theirs = theirs.filter(|it| !regex_is_match!("^-[IL] ?/usr/(include|lib|lib64)/?$", it));
    let (policy, others): (Vec<_>, Vec<_>) = theirs.partition(|it| is_policy(it));
    let (portable, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|it| is_portable(it));
    draft.noted("rocsmith's flag policy takes the place of", policy);
    draft.lost(
        "flags; add those that the code needs under `flags` or `link_flags`",
        others,
    );
    for flag in &portable {
        let is_library = flag.starts_with("-l");
        draft.case()[if is_library { "link_flags" } else { "flags" }][flag] = "both".into();
    }
    draft.carried("flags", portable);
    Ok(())
}

/// Keeps a spec's `%global _lto_cflags %{nil}`.
pub fn without_lto(draft: &mut Draft) -> Result<()> {
    let sets = draft.plan.build.flags.clone();
    let ours = sets.iter().flat_map(|set| &set.flags).map(|it| &it.flag);
    for flag in ours.filter(|it| regex_is_match!("^-f(fat-)?lto", it)) {
        draft.case()["flags"][flag] = "drop".into();
        draft.carried("the lack of", [flag]);
    }
    Ok(())
}
