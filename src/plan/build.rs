//! How one variant of a source package is built.

use std::sync::Arc;

use itertools::Itertools;

use super::doubts;
use super::flags::{FlagInputs, LanguageInputs};
use super::model::*;
use super::needs;
use super::platform::Platform;
use super::protections::Baseline;
use super::rules::{self, LanguageCompiler, RankedRule};
use super::sources::Sources;
use super::stage::{StageSettings, build_check, languages_of, setting};
use super::targets::{self, ResolvedTargets};
use super::variables::Variables;
use crate::catalog::*;

/// A source package's components, with the rules that may hold for each.
pub struct BuildPlanner<'a> {
    platform: &'a Platform<'a>,
    stages: Vec<(&'a ConfiguredComponent, Vec<RankedRule>)>,
    sources: &'a Sources,
    /// Each language of any stage, and the link step if there is one.
    languages: Vec<LanguageInputs>,
    /// The GPU targets of the variants that switch no feature.
    plain_targets: Option<ResolvedTargets<'a>>,
    pub has_binaries: bool,
}

/// One variant.
pub struct VariantBuild {
    pub build: Build,
    pub preset: Preset,
    settings: Vec<StageSettings>,
}

impl<'a> BuildPlanner<'a> {
    pub fn new(
        platform: &'a Platform,
        stages: &[&'a ConfiguredComponent],
        sources: &'a Sources,
    ) -> Result<Self> {
        let main = stages[0];
        let mut languages = stages
            .iter()
            .flat_map(|stage| languages_of(stage))
            .copied()
            .collect_vec();
        languages.extend((!languages.is_empty()).then_some(Language::Link));
        let inputs = |language: Language| {
            let groups = main
                .distro
                .flags
                .values()
                .filter(|group| group.languages.contains(&language));
            let live = main.distro.live_flags.get(language.as_str());
            Ok::<_, Error>(LanguageInputs {
                compiler: LanguageCompiler::of(main, language)?,
                recorded: groups
                    .flat_map(|group| group.words.iter().cloned())
                    .collect(),
                live: live
                    .map(|code| Variables::new(platform, main).code(code))
                    .transpose()?,
            })
        };

        Ok(Self {
            has_binaries: stages.iter().any(|stage| stage.has_binaries()),
            stages: stages
                .iter()
                .map(|stage| Ok::<_, Error>((*stage, rules::for_stage(platform, stage, main)?)))
                .try_collect()?,
            languages: languages
                .into_iter()
                .sorted()
                .dedup()
                .map(inputs)
                .try_collect()?,
            plain_targets: targets::resolve(platform, main, &[])?,
            platform,
            sources,
        })
    }

    fn main(&self) -> &'a ConfiguredComponent {
        self.stages[0].0
    }

    /// The variants that the toolchain can build.
    pub fn variants(&self) -> Vec<Variant> {
        let offered = self
            .main()
            .distro
            .variants
            .iter()
            .filter(|_| !self.languages.is_empty());
        let offered = offered.flat_map(|variants| variants.iter().copied());
        offered.chain([Variant::Release]).sorted().dedup().collect()
    }

    pub fn variant(&self, variant: Variant) -> Result<VariantBuild> {
        let (platform, main) = (self.platform, self.main());
        let in_variant = |rule: &&RankedRule| allows(&rule.when.variant, variant);
        let switching = self.stages[0]
            .1
            .iter()
            .filter(in_variant)
            .filter(|_| self.plain_targets.is_some());
        let switching =
            switching.filter_map(|rule| Some((rule.id.clone(), rule.target_feature.as_deref()?)));
        let (mut used, switches): (Vec<_>, Vec<_>) = switching.unzip();
        let switched = (!switches.is_empty()).then(|| targets::resolve(platform, main, &switches));
        let switched = switched.transpose()?.flatten();
        let targets = switched.as_ref().or(self.plain_targets.as_ref());

        let (mut rules, mut matched, mut settings) = (Vec::new(), Vec::new(), Vec::new());
        let (mut stages, mut env, mut checks) = (Vec::new(), Vec::new(), Vec::new());
        for (component, candidates) in &self.stages {
            let mut holding = Vec::new();
            for rule in candidates.iter().filter(in_variant) {
                let holds =
                    rule.meets_targets(&platform.gpus, targets.map(|it| &it.processors[..]))?;
                holding.extend(holds.then(|| rule.clone()));
            }
            let compiler = LanguageCompiler::of(component, Language::Cxx)?;
            let for_settings = holding
                .iter()
                .filter(|rule| compiler.meets(&rule.when) && rule.has_settings());
            let for_settings = for_settings.cloned().collect_vec();
            matched.extend(for_settings.iter().map(|rule| rule.id.clone()));
            let decided = StageSettings::decide(component, &for_settings, &mut used)?;
            let variables = Variables::new(platform, component)
                .in_build(&self.sources.folders, targets.map(|it| &it.text));
            let own_targets = targets.filter(|_| component.id() == main.id());
            stages.push(decided.stage(
                self.sources.folder(component.id()),
                variables,
                own_targets,
            )?);
            for variable in &decided.env {
                add_once(
                    &mut env,
                    setting(variables, &variable.name, variable)?,
                    &variable.name,
                    |it| (&it.name, &it.value),
                )?;
            }
            for check in &decided.checks {
                add_once(
                    &mut checks,
                    build_check(variables, check)?,
                    &check.name,
                    |it| (&it.name, &it.command),
                )?;
            }
            settings.push(decided);
            rules.push(holding);
        }

        let flags = platform
            .flag_cache
            .resolve(self.flag_inputs(&rules[0], &settings), &platform.judge)?;
        let mut build = Build {
            variant,
            generator: main
                .generator
                .as_deref()
                .copied()
                .unwrap_or(Generator::Ninja),
            flags: flags.sets.clone(),
            protections: flags.protections.clone(),
            wrapper_switches_off: Vec::new(),
            targets: targets.map(|it| it.targets.clone()),
            memory_per_job: settings.iter().filter_map(|it| it.memory_per_job).max(),
            doubts: Vec::new(),
            rules: Vec::new(),
            judge: Unsaved(platform.judge.clone()),
            stages,
            env,
            checks,
        };
        if self.has_binaries {
            let components = self.stages.iter().map(|(component, _)| *component);
            used.extend(doubts::weigh(platform, components, &rules, &mut build));
        } else {
            for protection in &mut build.protections {
                (protection.state, protection.waiver, protection.lost) =
                    (Protected::NotApplicable, None, false);
            }
        }
        let waivers = build.waivers().map(|id| id.to_owned().into());
        let review = RuleReview {
            in_force: used
                .iter()
                .chain(&flags.in_force)
                .cloned()
                .chain(waivers)
                .collect(),
            matched: matched
                .into_iter()
                .chain(flags.matched.iter().cloned())
                .collect(),
            waivers: build.waivers().map(str::to_owned).collect(),
            lost: build
                .protections
                .iter()
                .filter(|it| it.lost)
                .map(|it| it.id.clone())
                .collect(),
        };
        build.rules = used.iter().map(ToString::to_string).collect();
        Ok(VariantBuild {
            preset: preset(&build, review),
            build,
            settings,
        })
    }

    fn flag_inputs(&self, rules: &[RankedRule], settings: &[StageSettings]) -> FlagInputs {
        let distro = &self.main().distro;
        let is_optimised = |stage: &StageSettings| {
            let known = stage
                .option("CMAKE_BUILD_TYPE")
                .zip(distro.optimising_build_types.as_ref());
            known.is_some_and(|(option, types)| {
                types
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(&option.value))
            })
        };
        FlagInputs {
            languages: self.languages.clone(),
            rules: rules
                .iter()
                .filter(|rule| rule.changes_flags())
                .cloned()
                .collect(),
            baseline: Baseline {
                hardening: self.platform.selection.hardening,
                by_default: distro
                    .compiler_protections
                    .iter()
                    .flat_map(|ids| ids.to_vec())
                    .collect(),
                is_optimised: settings.iter().all(is_optimised),
            },
            is_wrapped: distro.wrapped.as_deref() == Some(&true),
        }
    }

    /// Completes the recipe's own variant, and gives each stage's dependencies.
    pub fn finish(
        &self,
        VariantBuild {
            mut build,
            settings,
            ..
        }: VariantBuild,
    ) -> Result<(Build, Vec<Vec<Dependency>>)> {
        let (platform, main) = (self.platform, self.main());
        let mut needs = Vec::new();
        for ((component, _), decided) in self.stages.iter().zip(&settings) {
            let mut own = Vec::new();
            for need in &decided.needs {
                for purpose in need.value.iter() {
                    own.extend(
                        need.name
                            .read(|id| needs::dependencies(platform, component, id, *purpose))?,
                    );
                }
            }
            needs.push(own);
        }
        let is_live = build.targets.as_ref().is_some_and(|it| it.live.is_some());
        for ids in main.distro.live_targets_need.iter().filter(|_| is_live) {
            for id in ids.iter() {
                needs[0].extend(ids.read(|_| needs::dependencies(platform, main, id, Use::Build))?);
            }
        }

        let waived = build
            .protections
            .iter()
            .filter(|it| it.waiver.is_some() && main.distro.wrapped.as_deref() == Some(&true));
        let switches = waived.filter_map(|it| main.distro.wrapper_switches.get(&it.id));
        build.wrapper_switches_off = switches
            .flat_map(|names| names.iter().map(|name| Syntax::NAME.check(name.clone())))
            .try_collect()?;
        let of_flags = build
            .flags
            .iter()
            .flat_map(|set| set.deciders())
            .map(|by| by.name.as_str());
        let used = of_flags
            .chain(build.rules.iter().map(String::as_str))
            .chain(build.waivers());
        let used = used
            .unique()
            .filter(|id| platform.catalog.tables.rules.get(id).is_some());
        build.rules = used.map(str::to_owned).collect();
        Ok((build, needs))
    }
}

/// The stages of a source package share their environment and their checks.
fn add_once<T, V: PartialEq>(
    all: &mut Vec<T>,
    new: T,
    written: &Written<String>,
    parts: fn(&T) -> (&String, &V),
) -> Result<()> {
    match all
        .iter()
        .map(parts)
        .find(|(name, _)| *name == parts(&new).0)
    {
        None => all.push(new),
        Some(known) if known == parts(&new) || !written.is_project() => {}
        Some(_) => {
            let fault =
                format!("`{written}` has another value in an earlier stage of the same recipe");
            return Err(Error::new(fault)
                .help("set it on the recipe's main component")
                .at(written.origin()));
        }
    }
    Ok(())
}

fn preset(build: &Build, review: RuleReview) -> Preset {
    let spelt_out = |setting: &Setting| (setting.name.clone(), setting.value.preset_value());
    let line = |set: &Arc<FlagSet>| {
        set.flags
            .iter()
            .flat_map(Flag::words)
            .collect_vec()
            .join(" ")
    };
    let flags = build
        .flags
        .iter()
        .map(|set| (set.variable.clone(), line(set)));
    Preset {
        variant: build.variant,
        options: build.stages[0].options.iter().map(spelt_out).collect(),
        env: flags.chain(build.env.iter().map(spelt_out)).collect(),
        review: Unsaved(review),
    }
}
