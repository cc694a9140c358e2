//! Where one component's source comes from.

use super::model::{Archive, GitSource};
use super::stack::{Member, Stack};
use super::variables::Variables;
use crate::catalog::*;

const TARBALL_ENDINGS: [&str; 3] = [".tar.gz", ".tar.xz", ".tar.bz2"];

/// A relative path that a profile may state; `.` if it does not.
pub fn folder(
    variables: Variables<'_, '_>,
    field: fn(&Component) -> &Option<String>,
) -> Result<String> {
    let Some(path) = variables.member.facts.entry(field) else {
        return Ok(".".to_owned());
    };
    let checked = Syntax::PATH.check_relative(variables.name(Syntax::PATH, path)?);
    checked
        .map(|path| join(".", &path))
        .map_err(|error| error.at(path.origin))
}

/// Joins relative paths; the top is `.`.
pub fn join(folder: &str, path: &str) -> String {
    let parts = folder
        .split('/')
        .chain(path.split('/'))
        .filter(|part| !["", "."].contains(part));
    match parts.collect::<Vec<_>>().join("/") {
        joined if joined.is_empty() => ".".to_owned(),
        joined => joined,
    }
}

pub fn archive<'a>(stack: &Stack<'a>, member: &Member<'a>) -> Result<Archive> {
    let variables = Variables::new(stack, member);
    let mut archive = match member.facts.entry(|facts| &facts.url) {
        Some(url) => from_url(variables, url)?,
        None => from_repository(variables)?,
    };
    if let Some(top) = member.facts.entry(|facts| &facts.top_folder) {
        archive.top_folder = variables.name(Syntax::NAME, top)?;
    }
    Ok(archive)
}

fn from_url(variables: Variables<'_, '_>, stated: Entry<'_, String>) -> Result<Archive> {
    let member = variables.member;
    let url = variables.name(Syntax::URL, stated)?;
    let is_github_archive = url.starts_with("https://github.com/") && url.contains("/archive/");
    if is_github_archive && member.facts.get(|facts| &facts.top_folder).is_none() {
        return Err(Error::new(format!(
            "`{url}` does not unpack to a folder of its own name"
        ))
        .help("give `repository: OWNER/NAME` and `tag` in place of `url`, or add `top_folder`")
        .at(stated.origin));
    }
    let file_name = url.rsplit('/').next().unwrap_or_default().to_owned();
    let stem = TARBALL_ENDINGS
        .iter()
        .find_map(|ending| file_name.strip_suffix(ending));
    let stem = stem.filter(|_| url.contains("://")).ok_or_else(|| {
        Error::new(format!(
            "`{url}` is not the address of a {} file",
            TARBALL_ENDINGS.join(", ")
        ))
        .at(stated.origin)
    })?;
    Ok(Archive {
        component: member.id.to_owned(),
        top_folder: Syntax::NAME
            .check(stem.to_owned())
            .map_err(|error| error.at(stated.origin))?,
        unpack_into: None,
        subdir: folder(variables, |facts| &facts.subdir)?,
        sha256: member.facts.get(|facts| &facts.sha256).cloned(),
        git: None,
        file_name,
        url,
    })
}

fn from_repository(variables: Variables<'_, '_>) -> Result<Archive> {
    let (stack, member) = (variables.stack, variables.member);
    let (facts, release) = (&member.facts, &member.release.own);
    let stated = member.required("repository` or `url", |facts| &facts.repository)?;
    let repository = variables.name(Syntax::PATH, stated)?;
    let Some((owner, repo)) = repository
        .split_once('/')
        .filter(|(_, repo)| !repo.contains('/'))
    else {
        return Err(
            Error::new(format!("the repository `{repository}` is not `owner/name`"))
                .at(stated.origin),
        );
    };
    let own_tag = facts.entry(|facts| &facts.tag);
    let tag = match own_tag {
        Some(tag) => variables.name(Syntax::PATH, tag)?,
        None => variables.text("@tag@")?.value(),
    };
    // The release's hashes are for the catalog's tags only.
    let key = match own_tag.is_some_and(|tag| tag.origin.is_project) {
        true => format!("{repository}@{tag}"),
        false => repository.clone(),
    };

    let subdir = folder(variables, |facts| &facts.subdir)?;
    let shared = stack
        .shared
        .tables
        .lookup(|tables| &tables.monorepos, &repository)
        .filter(|_| subdir != ".");
    let sparse: Vec<String> = match (facts.get(|facts| &facts.sparse), shared) {
        (Some(folders), _) => folders
            .iter()
            .map(|folder| Syntax::PATH.check_relative(folder.clone()))
            .collect::<Result<_>>()?,
        (None, Some(shared)) => [&subdir]
            .into_iter()
            .chain(shared.iter())
            .cloned()
            .collect(),
        (None, None) => Vec::new(),
    };
    let tree_key = if sparse.is_empty() {
        key.clone()
    } else {
        format!("{key}:{}", sparse.join(","))
    };
    let own_sha256 = facts.get(|facts| &facts.sha256);
    let tree_hash = (facts.get(|facts| &facts.tree_hash)).or(release
        .lookup(|release| &release.trees, &tree_key)
        .filter(|_| own_sha256.is_none()));
    let sha256 = |key: &str| {
        own_sha256
            .or(release.lookup(|release| &release.sha256, key))
            .cloned()
    };

    let project = subdir.rsplit('/').next().unwrap_or_default();
    let project_sha256 = sha256(&format!("{key}/{project}"));
    let has_own_archive = shared.is_some()
        && release.is(|release| &release.project_archives)
        && !facts.is(|facts| &facts.whole_repository)
        && (stack.format != PackageFormat::Nix
            || (tree_hash.is_none() && project_sha256.is_some()));

    // GitHub names the top folder so.
    let version_tag = tag
        .strip_prefix('v')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let suffix = version_tag.unwrap_or(&tag).replace(['/', '+'], "-");
    let home = format!("https://github.com/{repository}");
    let (url, name, top_folder, archive_subdir, sha256) = match has_own_archive {
        true => (
            format!("{home}/releases/download/{tag}/{project}.tar.gz"),
            project,
            project.to_owned(),
            ".".to_owned(),
            project_sha256,
        ),
        false => (
            format!("{home}/archive/refs/tags/{tag}.tar.gz"),
            repo,
            format!("{repo}-{suffix}"),
            subdir.clone(),
            sha256(&key),
        ),
    };
    Ok(Archive {
        component: member.id.to_owned(),
        file_name: format!("{name}-{suffix}.tar.gz"),
        unpack_into: None,
        git: Some(GitSource {
            owner: owner.to_owned(),
            repo: repo.to_owned(),
            commit: release.lookup(|release| &release.commits, &key).cloned(),
            tree_hash: tree_hash.cloned(),
            tag,
            subdir,
            sparse,
            tree_key,
        }),
        url,
        top_folder,
        subdir: archive_subdir,
        sha256,
    })
}
