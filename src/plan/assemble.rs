//! Puts one source package's plan together.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::about::about;
use super::build::BuildPlanner;
use super::ingredients::ingredients;
use super::model::{Build, Dependency, Package, Plan, Preset, Switch, Unsaved};
use super::names::PackageNames;
use super::packages::Packages;
use super::platform::Platform;
use super::sources::Sources;
use super::variables::Variables;
use super::{ignored, needs, own_packages, switches, targets};
use crate::catalog::*;

/// The main component, then those that are `part_of` it, each after the ones that it builds on.
fn stages<'a>(
    platform: &'a Platform,
    main: &'a ConfiguredComponent,
) -> Result<Vec<&'a ConfiguredComponent>> {
    let others: Vec<_> = platform
        .later_stages
        .iter()
        .map(|id| platform.component(id))
        .try_collect()?;
    let others = others
        .into_iter()
        .filter(|it| it.id() != main.id() && it.built_by() == Some(main.id()));
    let mut waiting = others
        .filter(|it| it.missing_because().is_none())
        .collect_vec();

    let mut stages = vec![main];
    while !waiting.is_empty() {
        let is_ready =
            |user: &&ConfiguredComponent| !waiting.iter().any(|other| user.builds_on(other.id()));
        let Some(ready) = waiting.iter().position(is_ready) else {
            let ids = waiting.iter().map(|stage| stage.id()).join(", ");
            return Err(fault!("its stages need each other: {ids}"));
        };
        ignored::check_later_stage(platform, waiting[ready], main)?;
        stages.push(waiting.remove(ready));
    }
    Ok(stages)
}

/// The architectures that the recipe is right for: only the selected one, if anything was chosen for it.
fn arches(platform: &Platform, main: &ConfiguredComponent, build: &Build) -> Vec<Arch> {
    let (selected, rules) = (platform.selection.arch, &platform.catalog.tables.rules);
    let by_rule =
        (build.rules.iter()).any(|id| rules.get(id).is_some_and(|it| it.when.arch.is_some()));
    match &main.distro.arches {
        Some(all) if all.contains(&selected) && !by_rule && !main.depends_on_arch => all.to_vec(),
        _ => vec![selected],
    }
}

/// The code at each point of the format, in the order of its stages and layers.
fn hooks(format: PackageFormat, stages: &[&ConfiguredComponent]) -> BTreeMap<String, String> {
    let all = stages.iter().flat_map(|stage| stage.hooks.iter()).unique();
    let of_format = all.filter(|(key, _)| key.starts_with(format.as_str()));
    let by_point = of_format
        .map(|(key, code)| (Hook::point_of(key), code.trim_end()))
        .into_group_map();
    (by_point.into_iter())
        .map(|(point, code)| (point.to_owned(), code.join("\n")))
        .collect()
}

fn checked_usage(usage: &Usage) -> Result<Usage> {
    Syntax::NAME.check(&usage.package)?;
    Syntax::TARGET.check(&usage.target)?;
    Syntax::PATH.check_relative(&usage.header)?;
    Ok(usage.clone())
}

/// Why a recipe whose build or presets lack a protection is refused.
fn lost_protection(build: &Build, presets: &[Preset]) -> Option<String> {
    let own = build
        .protections
        .iter()
        .find(|it| it.lost)
        .map(|it| (&it.id, String::new()));
    let in_preset = |it: &'_ Preset| {
        Some((
            it.review.lost.first()?.clone(),
            format!("in the variant `{}`, ", it.variant),
        ))
    };
    let (id, place) = own
        .map(|(id, place)| (id.clone(), place))
        .or_else(|| presets.iter().find_map(in_preset))?;
    Some(
        match build.doubts.iter().find(|doubt| doubt.loses.contains(&id)) {
            Some(doubt) => format!(
                "{} in {} takes the protection `{id}` away; change flags with `flags` or a rule, or add a rule with `vouches_for: {}` if it does not",
                doubt.subject, doubt.file, doubt.name
            ),
            None => format!(
                "{place}its flags lose the protection `{id}`; scope the flag to the host, or add a rule with `waives: {id}` and a `reason`"
            ),
        },
    )
}

/// What must be installed for the build, and what for the tests besides.
fn outside_needs(
    platform: &Platform,
    main: &str,
    needs: &[Vec<Dependency>],
    builds_tests: bool,
) -> [Vec<Dependency>; 2] {
    let is_for_the_build = |need: &Dependency| {
        need.purpose.is_at_build_time() || builds_tests && need.purpose == Use::Test
    };
    let outside = needs
        .iter()
        .flatten()
        .filter(|need| need.built_by.as_deref() != Some(main));
    let is_store_tool =
        |need: &Dependency| platform.conventions.has_store() && need.purpose == Use::Build;
    let build = outside.clone().filter(|it| is_for_the_build(it));
    let build = build
        .unique_by(|need| (&need.package, is_store_tool(need)))
        .map(|need| {
            outside
                .clone()
                .find(|it| {
                    it.package == need.package
                        && it.min_version.is_some()
                        && need.min_version.is_none()
                })
                .map_or(need.clone(), |bounded| Dependency {
                    purpose: need.purpose,
                    ..bounded.clone()
                })
        })
        .collect_vec();
    let tests = outside.filter(|need| {
        need.purpose == Use::Test && build.iter().all(|it| it.package != need.package)
    });
    let tests = tests.unique_by(|need| &need.package).cloned().collect();
    [build, tests]
}

/// Leaves a switch the needs that are its alone, and gives it the packages that are not built by default.
fn complete_switch(
    switch: &mut Switch,
    stages: &[&ConfiguredComponent],
    build_needs: &[Dependency],
    packages: &mut Vec<Package>,
) {
    let is_always_needed = |need: &Dependency| match switch.is_on {
        true => stages.iter().any(|stage| stage.builds_on(&need.id)),
        false => build_needs.iter().any(|it| it.package == need.package),
    };
    let is_outside = |need: &Dependency| need.built_by.as_deref() != Some(stages[0].id());
    switch
        .needs
        .retain(|it| is_outside(it) && !is_always_needed(it));
    let is_left_out = |it: &mut Package| !switch.is_on && it.switch.as_ref() == Some(&switch.name);
    switch.packages = packages.extract_if(.., is_left_out).collect();
}

/// A variant's packages say so, and are an upgrade of the usual ones.
fn version(variables: Variables, sources: &Sources, variant: Variant) -> Result<String> {
    let component = variables.component;
    let mut version = match &component.version {
        Some(stated) => variables.version(stated)?,
        None => component.release.version.to_string(),
    };
    if sources.archives[0].cut.is_some() {
        version = variables.platform.conventions.repacked_version(version);
    }
    Ok(match variant {
        Variant::Release => version,
        _ => format!("{version}+{}", variant.as_str().replace('-', ".")),
    })
}

pub fn plan(platform: &Platform, main: &ConfiguredComponent) -> Result<Plan> {
    let (selection, variables) = (platform.selection, Variables::new(platform, main));
    ignored::check_main_component(platform, main)?;
    let stages = stages(platform, main)?;
    let sources = Sources::of(platform, &stages)?;
    let builder = BuildPlanner::new(platform, &stages, &sources)?;

    let (wanted, variants) = (selection.variant, builder.variants());
    let offered = variants.iter().join(", ");
    ensure!(
        variants.contains(&wanted) || !builder.has_binaries,
        "the toolchain cannot build the variant `{wanted}`",
        "it has {offered}"
    );
    let selected = builder.variant(wanted)?;
    let preset = |variant| match variant == wanted {
        true => Ok(selected.preset.clone()),
        false => builder.variant(variant).map(|it| it.preset),
    };
    let variants = variants.into_iter().filter(|_| selection.with_presets);
    let presets: Vec<_> = variants.map(preset).try_collect()?;
    let (mut build, needs) = builder.finish(selected)?;
    if let Some(own) = &mut build.targets {
        own.lacking_below = targets::lacking_in(
            platform,
            &own.list,
            &needs::linked_components(platform, main)?,
        )?;
    }

    let mut packages = Packages::default();
    for (stage, needs) in stages.iter().zip(&needs) {
        packages.add(platform, stage, needs)?;
    }
    let of_stages = (stages.iter())
        .map(|stage| Variables::new(platform, stage).in_build(&sources.folders, None))
        .collect_vec();
    of_stages.iter().try_for_each(|it| packages.add_own(*it))?;
    let dropped_files = std::mem::take(&mut packages.dropped_files);
    let mut packages = packages.finish();
    let test_option = variables.optional_name(Syntax::OPTION, &main.test_option)?;
    let builds_tests = test_option.as_ref().is_some_and(|it| build.turns_on(it));
    let [mut build_needs, mut test_needs] =
        outside_needs(platform, main.id(), &needs, builds_tests);
    // In a store, a package can only refer to what was there when it was built.
    if platform.conventions.has_store() {
        for need in packages
            .iter()
            .filter(|it| it.switch.is_none())
            .flat_map(|it| &it.needs)
        {
            build_needs.extend((!build_needs.contains(need)).then(|| need.clone()));
        }
    }
    let mut switches = switches::of_recipe(&of_stages)?;
    for switch in &mut switches {
        complete_switch(switch, &stages, &build_needs, &mut packages);
        // `check` needs these too, where the switch is turned off.
        let for_tests = switch
            .needs
            .iter()
            .filter(|it| switch.is_on && it.purpose == Use::Test);
        test_needs.extend(for_tests.cloned());
    }
    let settings = main.distro.settings.iter().map(|(name, code)| {
        Ok::<_, Error>((
            name.to_string(),
            variables.code(code)?.trim_end().to_owned(),
        ))
    });
    let release = &main.release.version;
    let undated = || fault!("the release {release} has no `date`");

    let mut plan = Plan {
        component: main.id().to_owned(),
        distro: platform.id.to_owned(),
        format: platform.format,
        release: release.clone(),
        stack_release: platform.release.version.clone(),
        date: main.release.date.as_ref().ok_or_else(undated)?.to_string(),
        arches: arches(platform, main, &build),
        hardening: selection.hardening,
        toolchain: main.compilers,
        llvm: main.llvm.major(),
        cmake: main.distro.cmake.as_deref().cloned(),
        binaries: builder.has_binaries,
        source_package: PackageNames::of(platform, main)?.source,
        version: version(variables, &sources, wanted)?,
        maintainer: selection.maintainer.clone(),
        about: about(platform, &stages, &sources)?,
        prefix: platform.prefix.clone(),
        fields: own_packages::fields(variables, &main.fields)?,
        suffix: selection.suffix.clone(),
        usage: main.usage.read(checked_usage)?,
        hooks: hooks(platform.format, &stages),
        archives: sources.archives.clone(),
        ingredients: Unsaved(ingredients(
            platform,
            &stages,
            (&needs, &sources),
            builder.has_binaries,
        )?),
        patches: sources.patches.clone(),
        edits: sources.edits.clone(),
        replaces: stages
            .iter()
            .flat_map(|it| it.replaces.keys())
            .map(str::to_owned)
            .collect(),
        takeover: Unsaved(super::takeover::takeover(platform, main)?),
        requested_targets: targets::requested(platform, main)?,
        settings: settings.try_collect()?,
        refusal: lost_protection(&build, &presets),
        dropped_files,
        packages,
        switches,
        test_option,
        build_needs,
        test_needs,
        build,
        presets,
    };
    plan.refusal = plan.refusal.take().or(platform.conventions.refusal(&plan)?);
    Ok(plan)
}
