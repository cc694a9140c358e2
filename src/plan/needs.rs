//! Turns a component's `needs` into the distro's packages.

use indexmap::IndexSet;
use itertools::Itertools;

use super::model::Dependency;
use super::names::PackageNames;
use super::platform::Platform;
use super::variables::Variables;
use crate::catalog::*;

/// The packages that stand for the component or outside dependency `id`.
pub fn dependencies(
    platform: &Platform,
    user: &ConfiguredComponent,
    id: &str,
    purpose: Use,
) -> Result<Vec<Dependency>> {
    let Some(provider) = platform.provider(id)? else {
        let packages = Variables::new(platform, user).externals(id)?.into_iter();
        // Only the first package is sure to have the dependency's own version.
        let mut lowest = user.min_versions.get(id).map(ToString::to_string);
        let bounded = |need| Dependency {
            min_version: lowest.take(),
            ..need
        };
        return packages
            .map(|package| dependency(user, id, package, purpose))
            .map_ok(bounded)
            .collect();
    };
    match provider.missing_because() {
        Some(_) if purpose == Use::Test => Ok(Vec::new()),
        Some(reason) => Err(fault!("needs `{id}`, but {reason}")),
        None => {
            let package = PackageNames::of(platform, provider)?
                .for_use(purpose)
                .to_owned();
            Ok(vec![on_component(platform, provider, package, purpose)?])
        }
    }
}

/// A dependency on one package of a component.
pub fn on_component(
    platform: &Platform,
    provider: &ConfiguredComponent,
    package: String,
    purpose: Use,
) -> Result<Dependency> {
    let bound = |stated: &Option<Written<String>>| {
        let stated = stated.as_ref().filter(|version| !version.is_empty());
        stated
            .map(|it| Variables::new(platform, provider).name(Syntax::VERSION, it))
            .transpose()
    };
    // A version scheme of its own says nothing about the release.
    let follows_rocm = provider.min_version.is_none() && provider.version.is_none();
    Ok(Dependency {
        min_version: bound(&provider.min_version)?
            .or_else(|| follows_rocm.then(|| provider.release.version.series())),
        below_version: bound(&provider.below_version)?,
        built_by: provider.built_by().map(str::to_owned),
        is_component: true,
        ..dependency(provider, provider.id(), package, purpose)?
    })
}

fn dependency(
    component: &ConfiguredComponent,
    id: &str,
    package: String,
    purpose: Use,
) -> Result<Dependency> {
    let repository = component.distro.repositories.get(&package);
    Ok(Dependency {
        id: id.to_owned(),
        repository: repository
            .map(|name| name.read(|it| prose(it)))
            .transpose()?,
        package,
        purpose,
        min_version: None,
        below_version: None,
        built_by: None,
        is_component: false,
    })
}

fn needed_for<'a>(component: &'a Component, purposes: &[Use]) -> Vec<&'a str> {
    let needs = component.needs.iter();
    let wanted = needs.filter(|(_, uses)| uses.iter().any(|it| purposes.contains(it)));
    wanted.map(|(id, _)| id.as_str()).collect()
}

/// `ids`, and all that they need for `purposes`, however indirectly.
pub fn closure<'a>(
    platform: &'a Platform,
    ids: &[&'a str],
    purposes: &[Use],
) -> Result<IndexSet<&'a str>> {
    let (mut all, mut next) = (IndexSet::from_iter(ids.iter().copied()), 0);
    while let Some(id) = all.get_index(next) {
        let provider = platform.provider(id)?;
        all.extend(provider.into_iter().flat_map(|it| needed_for(it, purposes)));
        next += 1;
    }
    Ok(all)
}

/// The components that `user` links, directly or through another's interface.
pub fn linked_components<'a>(
    platform: &'a Platform,
    user: &'a ConfiguredComponent,
) -> Result<Vec<&'a ConfiguredComponent>> {
    let all = closure(
        platform,
        &needed_for(user, &[Use::Public, Use::Link]),
        &[Use::Public],
    )?;
    let others = all.into_iter().filter(|id| *id != user.id());
    others
        .filter_map(|id| platform.provider(id).transpose())
        .collect()
}

/// Of `ids` and all that they need, those that need something which the distro cannot have, however
/// indirectly, and why. The others are there with `None`.
pub fn blocked_components<'a>(
    platform: &'a Platform,
    ids: &[&'a str],
) -> Result<Map<&'a str, Option<String>>> {
    let purposes = [Use::Build, Use::Link, Use::Public, Use::Run, Use::Jit];
    let all = closure(platform, ids, &purposes)?.into_iter().sorted();
    let all: Vec<_> = all
        .filter_map(|id| platform.provider(id).transpose())
        .try_collect()?;
    let built = all.iter().filter(|it| it.built_by().is_some());
    let users = built
        .flat_map(|user| {
            needed_for(user, &purposes)
                .into_iter()
                .map(|id| (id, user.id()))
        })
        .into_group_map();
    let mut blocked: Map<_, _> = all.iter().map(|it| (it.id(), None)).collect();
    for component in all {
        let (id, Some(reason)) = (component.id(), component.unavailable_because()) else {
            continue;
        };
        let mut waiting = vec![id];
        while let Some(provider) = waiting.pop() {
            for user in users.get(provider).into_iter().flatten() {
                blocked[user].get_or_insert_with(|| {
                    waiting.push(user);
                    format!("it needs {id}, which is not available: {reason}")
                });
            }
        }
    }
    Ok(blocked)
}
