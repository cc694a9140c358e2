//! Carries what their recipe says in words: summaries, descriptions and the home page.

use anyhow::Result;
use serde_json::Value;

use super::draft::{Draft, literal};

fn differs(theirs: &str, ours: &str) -> bool {
    !theirs.trim().is_empty() && !theirs.split_whitespace().eq(ours.split_whitespace())
}

/// Sets both keys of `entry`, since a generated text about a package builds on both.
pub fn describe(entry: &mut Value, summary: &str, description: &str) {
    entry["summary"] = summary.into();
    if !description.trim().is_empty() {
        entry["description"] = format!("{}\n", description.trim()).into();
    }
}

fn report(draft: &mut Draft, name: &str, description: &str) {
    let what = match description.trim().is_empty() {
        true => "the summary of",
        false => "the summary and description of",
    };
    draft.carried(what, [name]);
}

/// What a spec says of its source package, and so of its main package.
pub fn of_source(draft: &mut Draft) -> Result<()> {
    let (theirs, about) = (&draft.theirs.recipe, &draft.plan.about);
    let summary = theirs.tags.get("Summary").unwrap_or_default();
    if differs(summary, &about.summary) || differs(&theirs.description, &about.description) {
        describe(draft.case(), summary, &theirs.description);
        report(draft, &theirs.name, &theirs.description);
    }
    Ok(())
}

pub fn of_packages(draft: &mut Draft) -> Result<()> {
    for theirs in &draft.theirs.recipe.packages {
        let (name, summary, description) = (&theirs.name, &theirs.summary, &theirs.description);
        let is_said = (draft.ours.package(name)).is_some_and(|ours| {
            !differs(summary, &ours.summary) && !differs(description, &ours.description)
        });
        if !is_said && !summary.is_empty() {
            describe(draft.package(name), summary, description);
            report(draft, name, description);
        }
        if [summary, description].iter().any(|it| it.contains("${")) {
            draft.lost("the substitution variables in the description of", [name]);
        }
    }
    Ok(())
}

pub fn homepage(draft: &mut Draft) -> Result<()> {
    let tags = &draft.theirs.recipe.tags;
    if let Some(address) = tags.get("URL").or(tags.get("Homepage"))
        && address.trim_end_matches('/') != draft.plan.about.homepage
    {
        draft.case()["homepage"] = literal(address);
        draft.carried("the home page", [address]);
    }
    Ok(())
}
