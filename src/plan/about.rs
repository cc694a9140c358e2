//! What a package says about itself.

use itertools::Itertools;

use super::archive::{join, required};
use super::license;
use super::model::About;
use super::platform::Platform;
use super::sources::Sources;
use super::variables::Variables;
use crate::catalog::*;

/// A setting of one line that every recipe needs.
pub fn line(key: &str, stated: &Option<Written<String>>) -> Result<String> {
    required(key, stated)?.read(|text| {
        ensure!(!text.trim().is_empty(), "`{key}` is empty");
        one_line(text.trim()).map(str::to_owned)
    })
}

/// The description, or else the summary as a sentence.
pub fn description(component: &Component) -> Result<String> {
    let Some(text) = component
        .description
        .as_ref()
        .filter(|it| !it.trim().is_empty())
    else {
        return Ok(line("summary", &component.summary)? + ".");
    };
    text.read(|text| {
        text.trim()
            .split(['\n', '\t'])
            .try_for_each(|line| one_line(line).map(drop))
    })?;
    Ok(text.trim().to_owned())
}

/// Files of the components' sources, from the top of the main archive.
fn source_files<'a>(
    sources: &Sources,
    lists: impl Iterator<Item = (&'a str, &'a Option<Written<Words>>)>,
) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for (id, files) in lists.filter_map(|(id, files)| Some((id, files.as_ref()?))) {
        for file in files.iter() {
            paths.push(join(
                sources.folder(id),
                files.read(|_| Syntax::GLOB.check_relative(file))?,
            ));
        }
    }
    Ok(paths.into_iter().unique().collect())
}

pub fn about(
    platform: &Platform,
    stages: &[&ConfiguredComponent],
    sources: &Sources,
) -> Result<About> {
    let main = stages[0];
    let (mut terms, mut licenses) = (Vec::new(), Map::default());
    for stage in stages {
        // The built-in kinds state their vendor's terms, which a project's own component must not inherit.
        let is_own = [&stage.license, &stage.copyright]
            .into_iter()
            .flatten()
            .all(Written::is_project);
        let id = stage.id;
        ensure!(
            stage.is_built_in || is_own,
            "give `{id}` a `license` and a `copyright` of its own"
        );
        let known = &platform.catalog.tables.licenses;
        let (own_terms, own) =
            required("license", &stage.license)?.read(|it| license::terms(known, it.trim()))?;
        terms.extend(own_terms);
        licenses.extend(own);
    }
    let terms = terms.into_iter().unique().collect_vec();
    let spelt = |choice: &Vec<String>| match (choice.len(), terms.len()) {
        (1, _) | (_, 1) => choice.join(" OR "),
        _ => format!("({})", choice.join(" OR ")),
    };
    let place = |id: &String| licenses.get_index_of(id).unwrap_or_default();

    let archive = &sources.archives[0];
    let homepage = match (&main.homepage, &archive.git) {
        (Some(stated), _) => Variables::new(platform, main).name(Syntax::URL, stated)?,
        (None, Some(git)) => format!("https://github.com/{}", git.repository()),
        (None, None) => archive
            .url
            .rsplit_once('/')
            .unwrap_or_default()
            .0
            .to_owned(),
    };
    // Each stage has a README, so a later one brings only the documents that the user names.
    let documented = stages
        .iter()
        .filter(|it| it.id == main.id || it.doc_files.iter().any(Written::is_project));
    let holders: Vec<_> = stages
        .iter()
        .map(|it| line("copyright", &it.copyright))
        .try_collect()?;
    Ok(About {
        summary: line("summary", &main.summary)?,
        description: description(main)?,
        copyright: (holders.iter().unique())
            .filter(|it| **it == holders[0] || !holders[0].contains(*it))
            .join(", "),
        license: terms.iter().map(spelt).join(" AND "),
        license_terms: terms
            .iter()
            .map(|choice| choice.iter().map(place).collect())
            .collect(),
        license_ids: licenses.keys().cloned().collect(),
        licenses: licenses.values().cloned().collect(),
        license_files: source_files(sources, stages.iter().map(|it| (it.id, &it.license_files)))?,
        doc_files: source_files(sources, documented.map(|it| (it.id, &it.doc_files)))?,
        homepage,
    })
}
