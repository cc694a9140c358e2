//! Refuses a setting of the user's that the recipe would not act on.

use super::platform::Platform;
use crate::catalog::*;

/// What holds for a whole source package, so that only its main component can say it.
const OF_THE_MAIN_COMPONENT: &str = "homepage flags link_flags generator test_option with fields usage \
    targets_variable supported_targets supported_features dismissed own_files imported";

/// What concerns only a build or its packages, which a mere source does not have.
const OF_A_BUILD: &str = "releases unavailable supplied_by part_of cmake_dir toolchain languages \
    binaries tools options env needs min_versions checks memory_per_job hooks package runtime_package \
    devel_package tools_package packages switches min_version below_version virtual_packages replaces takes_over";

pub fn is_only_a_source(component: &Component) -> bool {
    component.files.is_empty() && component.libraries.is_empty()
}

fn refuse_keys(
    component: &ConfiguredComponent,
    keys: &[&str],
    (why, fix): &(String, String),
) -> Result<()> {
    let is_listed = |key| {
        keys.iter()
            .flat_map(|list| list.split(' '))
            .any(|it| it == key)
    };
    match component
        .keys_by_name
        .iter()
        .find(|(key, _)| is_listed(*key))
    {
        Some((key, layer)) => Err(fault!("`{key}` would have no effect, since {why}")
            .help(fix)
            .at(&layer.of_word(key))),
        None => Ok(()),
    }
}

/// Refuses a rule of the user's that names `component` and not `main`, and that `is_lost` on it.
fn refuse_rules(
    platform: &Platform,
    [component, main]: [&ConfiguredComponent; 2],
    is_lost: fn(&Rule) -> bool,
    (why, fix): &(String, String),
) -> Result<()> {
    let mut own = platform
        .catalog
        .tables
        .rules
        .values()
        .filter(|it| it.is_project() && it.when.component.is_some());
    match own.find(|it| {
        is_lost(it) && it.when.holds(&component.situation) && !it.when.holds(&main.situation)
    }) {
        Some(rule) => Err(fault!("this rule would have no effect, since {why}")
            .help(fix)
            .at(rule.origin())),
        None => Ok(()),
    }
}

/// A later stage is built with the flags, GPU targets and version of the main component.
pub fn check_later_stage(
    platform: &Platform,
    stage: &ConfiguredComponent,
    main: &ConfiguredComponent,
) -> Result<()> {
    let (id, other) = (stage.id(), main.id());
    let fix =
        format!("set it on {other}, or limit it to the distros where {id} has a recipe of its own");
    let excuse = (format!("{id} is built as part of {other}"), fix);
    refuse_keys(stage, &[OF_THE_MAIN_COMPONENT, "version"], &excuse)?;
    refuse_rules(
        platform,
        [stage, main],
        |rule| rule.changes_flags() || rule.target_feature.is_some(),
        &excuse,
    )
}

/// A mere source is unpacked, patched and edited, and no more.
pub fn check_source(
    platform: &Platform,
    source: &ConfiguredComponent,
    main: &ConfiguredComponent,
) -> Result<()> {
    let (id, other) = (source.id(), main.id());
    let excuse = (
        format!("{id} is only a source for {other}"),
        format!("set it on {other}"),
    );
    refuse_keys(source, &[OF_THE_MAIN_COMPONENT, OF_A_BUILD], &excuse)?;
    refuse_rules(platform, [source, main], |_| true, &excuse)
}

pub fn check_main_component(platform: &Platform, main: &ConfiguredComponent) -> Result<()> {
    if main.targets_variable.is_none() {
        let excuse = (
            format!("{} has no GPU code", main.id()),
            "give it a `targets_variable`".to_owned(),
        );
        refuse_keys(main, &["supported_targets supported_features"], &excuse)?;
    }
    // A distro's setting that no template reads is most likely misspelt.
    let known = platform.conventions.settings();
    for (name, _) in main.distro.settings.iter() {
        let mut own = platform.own_templates.values();
        if !known.contains(&name.as_str()) && !own.any(|file| file.text.contains(name.as_str())) {
            let error = fault!("no template reads the setting `{name}`");
            return Err(error.suggest(name, known).at(name.origin()));
        }
    }
    Ok(())
}
