//! Finds the tag of a release that has no profile.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::error::LockError;
use super::request::LockRequest;
use super::source::TagSource;
use crate::catalog::{Catalog, Release, Syntax, Version};
use crate::plan::{self, Selection};
use crate::upstream::git;

/// The releases in use that have no profile: the stacks', and those that components are pinned to.
pub fn without_profile(
    catalog: &Catalog,
    request: &LockRequest,
) -> Result<BTreeSet<Version>, LockError> {
    let project = &catalog.project;
    let stack = (request.choices.rocm.as_ref().or(project.rocm.as_deref()))
        .or(catalog.tables.default_rocm.as_deref());
    if let Some(given) = request.tag
        && let Some(Ok(known)) = stack.map(|version| catalog.release(version))
        && let Some(tag) = known.own.tag.as_deref().filter(|tag| *tag != given)
    {
        return Err(LockError::TagIsKnown(tag.clone()));
    }
    let pins = project.components.values().flat_map(|it| &it.rocm);
    let others = pins.chain(project.parallel_stacks.values()).map(|it| &**it);
    let is_new = |version: &&Version| !catalog.release_versions().contains(version);
    Ok(others.chain(stack).filter(is_new).cloned().collect())
}

/// Gives a release its tag in the catalog, unless it has one. Returns the release whose facts apply.
pub fn name(
    catalog: &mut Catalog,
    version: &Version,
    request: &LockRequest,
    source: &mut TagSource,
) -> Result<Version, LockError> {
    let entry = catalog.locked().get(version).cloned().unwrap_or_default();
    let mut repositories = Vec::new();
    let tags = match (&entry.tag, request.tag) {
        (Some(_), _) => return Ok(catalog.release(version)?.profile),
        (_, Some(tag)) => vec![Syntax::PATH.check(tag)?.to_owned()],
        _ => likely_tags(catalog, version)?,
    };
    for tag in &tags {
        let tag_only = Release {
            tag: Some(tag.clone().into()),
            ..entry.clone()
        };
        catalog.set_locked(version.clone(), tag_only);
        let facts_of = catalog.release(version)?.profile;
        repositories = repositories_at(catalog, request, tag)?;
        if repositories.is_empty() || any_has(source, &repositories, tag)? {
            return Ok(facts_of);
        }
    }
    Err(LockError::NoReleaseTag {
        version: version.clone(),
        tags: tags.iter().map(|tag| format!("`{tag}`")).join(", "),
        repositories: repositories.join(", "),
    })
}

/// The forms of the known releases' tags, with `version` in them. The nearest earlier release is first.
fn likely_tags(catalog: &Catalog, version: &Version) -> Result<Vec<String>, LockError> {
    let (earlier, later): (Vec<_>, Vec<_>) = catalog
        .release_versions()
        .partition(|known| *known < version);
    let mut tags = Vec::new();
    for known in earlier.into_iter().rev().chain(later) {
        let tag = catalog.release(known)?.own.tag;
        let start = tag.as_ref().and_then(|tag| {
            tag.strip_suffix(&known.to_string())
                .or(tag.strip_suffix(&known.series()))
        });
        if let Some(start) = start {
            let full = format!("{start}{version}");
            let short = full.strip_suffix(".0").map(str::to_owned);
            tags.extend([full].into_iter().chain(short));
        }
    }
    Ok(tags.into_iter().unique().collect())
}

/// The repositories that the selected recipes would fetch at `tag`.
fn repositories_at(
    catalog: &Catalog,
    request: &LockRequest,
    tag: &str,
) -> Result<Vec<String>, LockError> {
    let plans = plan::resolve(
        catalog,
        &Selection::new(catalog, request.choices)?,
        crate::format::conventions,
    )?
    .plans;
    let sources =
        (plans.iter().flat_map(|plan| &plan.archives)).filter_map(|archive| archive.git.as_ref());
    let at_tag = sources.filter(|git| git.tag == tag);
    Ok(at_tag
        .map(|git| git.repository())
        .sorted()
        .dedup()
        .collect())
}

fn any_has(source: &mut TagSource, repositories: &[String], tag: &str) -> Result<bool, LockError> {
    let mut absent = Vec::new();
    for repository in repositories {
        let failure = |cause| LockError::Repository(repository.clone(), cause);
        match source.commit_of(repository, tag) {
            Ok(_) => return Ok(true),
            Err(git::GitError::NoTag { .. } | git::GitError::TagNotFetched { .. }) => {}
            Err(cause @ (git::GitError::NoClone { .. } | git::GitError::Refused { .. })) => {
                absent.push(failure(cause))
            }
            Err(cause) => return Err(failure(cause)),
        }
    }
    match absent.len() == repositories.len() {
        true => Err(absent.swap_remove(0)),
        false => Ok(false),
    }
}
