//! Refuses a setting of the user's that the recipe would not act on.

use super::platform::Platform;
use crate::catalog::*;

/// What holds for a whole source package, so that only its main component can say it.
const OF_THE_MAIN_COMPONENT: [&str; 10] = [
    "homepage",
    "flags",
    "link_flags",
    "generator",
    "test_option",
    "targets_variable",
    "supported_targets",
    "supported_features",
    "usage",
    "version",
];

/// What concerns only the build or the packages, which a mere source does not have.
const OF_A_BUILD: [&str; 20] = [
    "cmake_dir",
    "languages",
    "binaries",
    "tools",
    "options",
    "env",
    "needs",
    "min_versions",
    "checks",
    "memory_per_job",
    "package",
    "runtime_package",
    "devel_package",
    "tools_package",
    "min_version",
    "below_version",
    "virtual_packages",
    "replaces",
    "takes_over",
    "hooks",
];

pub fn is_only_a_source(component: &Component) -> bool {
    component.files.is_empty() && component.libraries.is_empty()
}

fn refuse(component: &ConfiguredComponent, keys: &[&str], why: &str, main: &str) -> Result<()> {
    let id = component.id;
    let mut stated = component.keys_by_name.iter();
    stated
        .find(|(key, _)| keys.contains(key))
        .map_or(Ok(()), |(key, layer)| {
            Err(Error::new(format!(
                "`{key}` would have no effect, since {id} is {why} {main}"
            ))
            .help(format!(
                "set it on {main}, or put it in a case for the distros where {id} has a recipe"
            ))
            .at(&layer.of_word(key)))
        })
}

/// A later stage is built with the flags, GPU targets and version of the main component.
pub fn check_later_stage(
    platform: &Platform,
    stage: &ConfiguredComponent,
    main: &ConfiguredComponent,
) -> Result<()> {
    refuse(stage, &OF_THE_MAIN_COMPONENT, "built as part of", main.id)?;
    let is_lost = |rule: &&Written<Rule>| {
        let is_about_the_build = rule.changes_flags() || rule.target_feature.is_some();
        let names_only_the_stage =
            rule.when.component.is_some() && !rule.when.holds(&main.situation);
        rule.is_project()
            && is_about_the_build
            && names_only_the_stage
            && rule.when.holds(&stage.situation)
    };
    let (stage, main) = (stage.id, main.id);
    platform
        .catalog
        .tables
        .rules
        .values()
        .find(is_lost)
        .map_or(Ok(()), |rule| {
            Err(Error::new(format!(
                "this rule would not change the flags of {stage}, which is built as part of {main}"
            ))
            .help(format!(
                "name {main} in its `when`, or leave this distro out"
            ))
            .at(rule.origin()))
        })
}

/// A further archive is unpacked, patched and edited, and no more.
pub fn check_further_archive(source: &ConfiguredComponent, main: &str) -> Result<()> {
    let keys = [&OF_THE_MAIN_COMPONENT[..9], &OF_A_BUILD].concat();
    match is_only_a_source(source) {
        true => refuse(source, &keys, "only a source for", main),
        false => Ok(()),
    }
}

/// A distro's setting that no template reads is most likely misspelt.
pub fn check_distro_settings(platform: &Platform, distro: &Distro) -> Result<()> {
    let known = platform.conventions.settings();
    for (name, _) in distro.settings.iter() {
        let mut own = platform.own_templates.values();
        if !known.contains(&name.as_str()) && !own.any(|file| file.text.contains(name.as_str())) {
            let error = Error::new(format!("no template reads the setting `{name}`"));
            return Err(error.suggest(name, known).at(name.origin()));
        }
    }
    Ok(())
}
