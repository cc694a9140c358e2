//! Where one component's source comes from.

use itertools::Itertools;

use super::model::{Archive, Cut, GitSource};
use super::variables::Variables;
use crate::catalog::*;

const TARBALL_ENDINGS: [&str; 3] = [".tar.gz", ".tar.xz", ".tar.bz2"];

/// A setting that every recipe needs.
pub fn required<'a>(key: &str, stated: &'a Option<Written<String>>) -> Result<&'a Written<String>> {
    (stated.as_ref()).ok_or_else(|| fault!("`{key}` is missing"))
}

/// A relative path that a profile may state; `.` if it does not.
pub fn folder(variables: Variables, stated: &Option<Written<String>>) -> Result<String> {
    let Some(path) = stated else {
        return Ok(".".to_owned());
    };
    let checked =
        path.read(|_| Syntax::PATH.check_relative(variables.name(Syntax::PATH, path)?))?;
    Ok(join(".", &checked))
}

/// Joins relative paths; the top is `.`.
pub fn join(folder: &str, path: &str) -> String {
    let parts = folder.split('/').chain(path.split('/'));
    match parts.filter(|part| !["", "."].contains(part)).join("/") {
        joined if joined.is_empty() => ".".to_owned(),
        joined => joined,
    }
}

pub fn archive(variables: Variables) -> Result<Archive> {
    let component = variables.component;
    let mut archive = match &component.url {
        Some(url) => url.read(|_| from_url(variables, variables.name(Syntax::URL, url)?))?,
        None => from_repository(variables)?,
    };
    let pinned = variables.platform.release.own.sha256.get(&archive.url);
    archive.sha256 = archive.sha256.or(pinned.map(ToString::to_string));
    if let Some(top) = &component.top_folder {
        archive.top_folder = variables.name(Syntax::NAME, top)?;
    }
    Ok(archive)
}

fn from_url(variables: Variables, url: String) -> Result<Archive> {
    let component = variables.component;
    let is_github_archive = url.starts_with("https://github.com/") && url.contains("/archive/");
    ensure!(
        !is_github_archive || component.top_folder.is_some(),
        "`{url}` does not unpack to a folder of its own name",
        "give `repository: OWNER/NAME` and `tag` in place of `url`, or add `top_folder`"
    );
    let file_name = url.rsplit('/').next().unwrap_or_default().to_owned();
    let stem = TARBALL_ENDINGS
        .iter()
        .find_map(|it| file_name.strip_suffix(it));
    let Some(stem) = stem.filter(|_| url.contains("://")) else {
        let endings = TARBALL_ENDINGS.join(", ");
        return Err(fault!("`{url}` is not the address of a {endings} file"));
    };
    Ok(Archive {
        component: component.id().to_owned(),
        top_folder: Syntax::NAME.check(stem.to_owned())?,
        unpack_into: None,
        subdir: folder(variables, &component.subdir)?,
        sha256: component.sha256.as_deref().cloned(),
        has_own_hash: component.sha256.iter().any(Written::is_project),
        git: None,
        cut: None,
        file_name,
        url,
    })
}

fn from_repository(variables: Variables) -> Result<Archive> {
    let (platform, component) = (variables.platform, variables.component);
    let release = &component.release.own;
    let stated = required("repository` or `url", &component.repository)?;
    let repository = variables.name(Syntax::PATH, stated)?;
    let Some((owner, repo)) = repository.split('/').collect_tuple() else {
        let fault = format!("the repository `{repository}` is not `owner/name`");
        return Err(Error::new(fault).at(stated.origin()));
    };
    let tag = match &component.tag {
        Some(tag) => variables.name(Syntax::PATH, tag)?,
        None => variables.text("@tag@")?.value(),
    };
    // The release's hashes are for the catalog's tags only.
    let key = match component.tag.iter().any(Written::is_project) {
        true => format!("{repository}@{tag}"),
        false => repository.clone(),
    };

    let subdir = folder(variables, &component.subdir)?;
    let shared = platform
        .catalog
        .tables
        .monorepos
        .get(&repository)
        .filter(|_| subdir != ".");
    let sparse: Vec<String> = match (&component.sparse, shared) {
        (Some(folders), _) => folders.read(|all| {
            all.iter()
                .map(|it| Syntax::PATH.check_relative(it.clone()))
                .collect()
        })?,
        (None, Some(shared)) => [&subdir]
            .into_iter()
            .chain(shared.iter())
            .cloned()
            .collect(),
        (None, None) => Vec::new(),
    };
    let tree_key = match sparse.is_empty() {
        true => key.clone(),
        false => format!("{key}:{}", sparse.join(",")),
    };
    let without_submodules = release.trees.get(&tree_key);
    let known_tree = without_submodules
        .or(release.trees.get(&format!("{tree_key}+submodules")))
        .filter(|_| component.sha256.is_none());
    let tree_hash = component.tree_hash.as_ref().or(known_tree);
    let sha256 = |key: &str| component.sha256.as_ref().or(release.sha256.get(key));

    let project = subdir.rsplit('/').next().unwrap_or_default();
    let project_sha256 = sha256(&format!("{key}/{project}"));
    let has_own_archive = shared.is_some()
        && release.project_archives == Some(true)
        && component.whole_repository.as_deref() != Some(&true)
        && (!platform.conventions.has_store() || (tree_hash.is_none() && project_sha256.is_some()));

    // GitHub names the top folder so.
    let version_tag =
        (tag.strip_prefix('v')).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let suffix = version_tag.unwrap_or(&tag).replace(['/', '+'], "-");
    let (path, name, top_folder, archive_subdir, sha256) = match has_own_archive {
        true => (
            format!("releases/download/{tag}/{project}"),
            project,
            project.to_owned(),
            ".",
            project_sha256,
        ),
        false => (
            format!("archive/refs/tags/{tag}"),
            repo,
            format!("{repo}-{suffix}"),
            &*subdir,
            sha256(&key),
        ),
    };
    Ok(Archive {
        component: component.id().to_owned(),
        url: format!("https://github.com/{repository}/{path}.tar.gz"),
        file_name: format!("{name}-{suffix}.tar.gz"),
        unpack_into: None,
        subdir: archive_subdir.to_owned(),
        sha256: sha256.map(ToString::to_string),
        has_own_hash: component
            .tree_hash
            .iter()
            .chain(&component.sha256)
            .any(Written::is_project),
        git: Some(GitSource {
            owner: owner.to_owned(),
            repo: repo.to_owned(),
            commit: release.commits.get(&key).map(ToString::to_string),
            tree_hash: tree_hash.map(ToString::to_string),
            has_submodules: component.tree_hash.is_none()
                && known_tree != without_submodules
                && known_tree.is_some(),
            subdir: subdir.clone(),
            tag,
            sparse,
            tree_key,
        }),
        top_folder,
        cut: None,
    })
}

/// The part of a component's `archive` that its `leave_out` spares. The build reads the `needed` paths.
pub fn cut(
    component: &ConfiguredComponent,
    archive: &Archive,
    needed: &[String],
) -> Result<Option<Cut>> {
    let is_one_project = archive.git.iter().any(|git| git.subdir != archive.subdir);
    let (Some(stated), Some(date), false) = (
        &component.leave_out,
        &component.release.date,
        is_one_project,
    ) else {
        return Ok(None);
    };
    let mut left_out: Vec<String> = stated.read(|all| {
        let checked = |it| Ok(join(".", Syntax::PATH.check_relative(it)?));
        all.iter().map(String::as_str).map(checked).collect()
    })?;
    left_out.retain(|it| it != "." && !needed.contains(it));
    // Whole folders stay, since debian/copyright cannot name only the files beside a folder.
    let kept = left_out.iter().cartesian_product(needed);
    let kept = kept.filter_map(|(folder, path)| {
        let inside = path.strip_prefix(folder)?.strip_prefix('/')?;
        Some(join(folder, inside.split('/').next()?))
    });
    let kept = kept.sorted().dedup();
    let kept = kept.map(|it| Syntax::PATH.check(it)).try_collect()?;
    Ok((!left_out.is_empty()).then(|| Cut {
        file_name: format!("{}-for-{}.tar.gz", archive.top_folder, component.id()),
        date: date.to_string(),
        left_out,
        kept,
    }))
}
