//! What changed in upstream's CMake files between two tags, and where a recipe has fallen behind.
//!
//! The files are parsed, not run: every branch counts, and a variable is expanded only where it
//! has one value.

mod facts;
mod project;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use crate::plan::{Plan, Stage};
use crate::report::diff::{Change, Class, DiffReport, successors};
use crate::upstream::cmake::{CmakeFile, is_cmakes_own};
use crate::upstream::git::{self, Mirror};
use facts::{Facts, Parsed};
pub use project::DriftError;
use project::{SourceText, TaggedProject};

/// Adds upstream's changes to a report. Returns the repositories of which the mirror has no clone.
///
/// It is an error if it has none of them.
pub fn add_to(
    report: &mut DiffReport,
    mirror: &Mirror,
    old: &[Plan],
    new: &[Plan],
) -> Result<BTreeSet<String>, DriftError> {
    // The recipes of several distros build the same source.
    let mut users = BTreeMap::<_, Vec<(&Plan, &Stage)>>::new();
    for (old, new) in successors(old, new) {
        let Some(old) = old else { continue };
        for stage in &new.build.stages {
            let earlier = (old.build.stages.iter()).find(|earlier| {
                earlier.component == stage.component
                    || (earlier.component == old.component && stage.component == new.component)
            });
            let projects = earlier
                .and_then(|earlier| TaggedProject::of(old, earlier))
                .zip(TaggedProject::of(new, stage));
            if let Some(projects) = projects.filter(|(old, new)| old != new) {
                users.entry(projects).or_default().push((new, stage));
            }
        }
    }

    let found: Vec<_> = (users.par_iter())
        .map(|((old, new), users)| drift(mirror, old, new, users))
        .collect();
    let (count, mut missing) = (found.len(), Vec::new());
    for outcome in found {
        match outcome {
            Ok(changes) => changes
                .into_iter()
                .for_each(|(plan, changes)| report.add(plan, changes)),
            Err(error) if matches!(error.cause, git::GitError::NoClone { .. }) => {
                missing.push(error)
            }
            Err(error) => return Err(error),
        }
    }
    if count > 0 && missing.len() == count {
        return Err(missing.swap_remove(0));
    }
    Ok(missing.into_iter().map(|error| error.repository).collect())
}

fn drift<'a>(
    mirror: &Mirror,
    old: &TaggedProject,
    new: &TaggedProject,
    users: &[(&'a Plan, &Stage)],
) -> Result<Vec<(&'a Plan, Vec<Change>)>, DriftError> {
    let (before, after) = (old.cmake_files(mirror)?, new.cmake_files(mirror)?);
    let (before, after) = parse_both(&before, &after);
    let unread = (before.iter().chain(&after))
        .filter(|(_, script)| script.unparsed.is_some())
        // A file that is the same at both tags hides no change.
        .filter(|(_, script)| Arc::strong_count(script) == 1)
        .map(|(path, _)| {
            Change::note(
                Class::Upstream,
                format!("{path} changed, and could be read only in part"),
            )
        })
        .collect::<Vec<_>>();
    let (before, after) = (Facts::read(&before), Facts::read(&after));
    let upstream = [
        unread,
        Change::in_tables(Class::Upstream, &before.table, &after.table),
    ]
    .concat();

    let passed = users.iter().flat_map(|(_, stage)| &stage.options);
    let mut gone: BTreeSet<&str> = (passed.map(|option| option.name.as_str()))
        .filter(|name| {
            before.names.contains(*name) && !after.names.contains(*name) && !is_cmakes_own(name)
        })
        .collect();
    if !gone.is_empty() {
        let nearby = new.nearby_cmake_files(mirror)?;
        gone.retain(|name| {
            !nearby
                .iter()
                .any(|(_, content)| CmakeFile::has_name(content, name))
        });
    }

    let of_recipe = |(plan, stage): &(&'a Plan, &Stage)| {
        let mut changes = upstream.clone();
        if stage.component != plan.component {
            (changes.iter_mut()).for_each(|change| {
                change
                    .subject
                    .insert_str(0, &format!("{}'s ", stage.component))
            });
        }
        changes.extend(stale_options(plan, stage, &gone, &after));
        changes.extend(stale_sonames(plan, &after));
        (*plan, changes)
    };
    Ok(users.iter().map(of_recipe).collect())
}

/// Parses the files of two tags, most of which are the same at both.
fn parse_both<'a>(
    old: &'a [SourceText],
    new: &'a [SourceText],
) -> (Vec<Parsed<'a>>, Vec<Parsed<'a>>) {
    let mut by_content: HashMap<_, _> = (old.iter().chain(new))
        .map(|(_, content)| (content, Arc::default()))
        .collect();
    by_content
        .par_iter_mut()
        .for_each(|(content, script)| *script = Arc::new(CmakeFile::parse(content)));
    let parsed = |files: &'a [SourceText]| {
        let file =
            |(path, content): &'a SourceText| (path.as_str(), Arc::clone(&by_content[content]));
        files.iter().map(file).collect()
    };
    (parsed(old), parsed(new))
}

fn stale_options(
    plan: &Plan,
    stage: &Stage,
    gone: &BTreeSet<&str>,
    upstream: &Facts,
) -> Vec<Change> {
    // A recipe may pass the GPU targets under several names, of which one is enough.
    let spellings = (plan
        .build
        .targets
        .as_ref()
        .map(|targets| &targets.variables))
    .filter(|names| {
        names
            .iter()
            .any(|name| upstream.names.contains(name.as_str()))
    });
    (stage.options.iter().map(|option| &option.name))
        .filter(|name| {
            gone.contains(name.as_str()) && !spellings.is_some_and(|names| names.contains(name))
        })
        .map(|name| {
            Change::note(
                Class::Stale,
                format!("passes {name}, which upstream no longer has"),
            )
        })
        .collect()
}

fn stale_sonames(plan: &Plan, upstream: &Facts) -> Vec<Change> {
    let libraries = plan.packages.iter().flat_map(|package| &package.libraries);
    libraries
        .filter_map(|library| {
            let theirs = upstream
                .soname(&library.name)
                .filter(|theirs| *theirs != library.soname)?;
            let (name, ours) = (&library.name, &library.soname);
            let subject =
                format!("packages lib{name}.so.{ours}, but upstream builds lib{name}.so.{theirs}");
            Some(Change::note(Class::Stale, subject))
        })
        .collect()
}
