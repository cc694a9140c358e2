//! What one CMake project is told: its options, its environment and the checks before it.

use itertools::Itertools;

use super::archive::{folder, join};
use super::model::{BuildCheck, Decider, Setting, Stage};
use super::rules::{Decided, RankedRule, decide};
use super::targets::ResolvedTargets;
use super::text::Text;
use super::variables::Variables;
use crate::catalog::*;

/// One component's settings, after the rules have acted on them.
pub struct StageSettings {
    tools: Vec<Decided<String>>,
    pub options: Vec<Decided<String>>,
    pub env: Vec<Decided<String>>,
    pub needs: Vec<Decided<List<Use>>>,
    pub checks: Vec<Decided<Check>>,
    pub memory_per_job: Option<u32>,
}

pub fn languages_of(component: &ConfiguredComponent) -> &[Language] {
    let languages = component.languages.as_ref();
    languages
        .filter(|_| component.compilers != Toolchain::None)
        .map_or(&[], |languages| languages)
}

pub fn setting(variables: Variables, name: &str, decided: &Decided<String>) -> Result<Setting> {
    let value = decided.value.read(|value| variables.text(one_line(value)?));
    Ok(Setting {
        name: name.to_owned(),
        value: value.map_err(|error| error.within(name))?,
        origin: decided.by.clone(),
    })
}

impl StageSettings {
    /// The rules that have the last word on something are added to `used`.
    pub fn decide(
        component: &Component,
        rules: &[RankedRule],
        used: &mut Vec<Written<String>>,
    ) -> Result<Self> {
        // The highest figure counts, unless the project states one.
        let stated = component.memory_per_job.as_ref();
        let of_rules = rules
            .iter()
            .filter(|_| stated.is_none_or(|it| !it.is_project()));
        let figures = of_rules.filter_map(|rule| Some((rule.memory_per_job?, Some(&rule.id))));
        let memory = (stated.map(|it| (**it, None)).into_iter().chain(figures))
            .max_by_key(|(megabytes, _)| *megabytes);
        used.extend(memory.and_then(|(_, rule)| rule.cloned()));
        Ok(Self {
            tools: decide(&component.tools, rules, |rule| &rule.tools, used)?,
            options: decide(&component.options, rules, |rule| &rule.options, used)?,
            env: decide(&component.env, rules, |rule| &rule.env, used)?,
            needs: decide(&component.needs, rules, |rule| &rule.needs, used)?,
            checks: decide(&component.checks, rules, |rule| &rule.checks, used)?,
            memory_per_job: memory.map(|(megabytes, _)| megabytes),
        })
    }

    pub fn option(&self, name: &str) -> Option<&Decided<String>> {
        self.options.iter().find(|option| *option.name == name)
    }

    pub fn stage(
        &self,
        source_folder: &str,
        variables: Variables,
        targets: Option<&ResolvedTargets>,
    ) -> Result<Stage> {
        let component = variables.component;
        let own = |name: &str, value: Text, origin: Decider| Setting {
            name: name.to_owned(),
            value,
            origin,
        };
        let (literal, built_in) = (
            |text: &str| Text::Literal(text.to_owned()),
            Origin::default(),
        );
        let mut options = Vec::new();
        for language in languages_of(component) {
            let tool = self
                .tools
                .iter()
                .find(|tool| *tool.name == language.as_str());
            if let Some((name, tool)) = language.compiler_option().zip(tool) {
                options.push(setting(variables, name, tool)?);
            }
        }
        if let Some(prefix) = &variables.platform.prefix {
            let layout = [
                ("CMAKE_INSTALL_PREFIX", prefix.as_str()),
                ("CMAKE_INSTALL_LIBDIR", "lib"),
            ];
            options.extend(layout.map(|(name, value)| {
                own(name, literal(value), Decider::new("the prefix", &built_in))
            }));
        }
        options.retain(|option| self.option(&option.name).is_none());
        for option in &self.options {
            options.push(setting(variables, &option.name, option)?);
        }
        // Some projects build their tests unless told not to, and a recipe builds them only on request.
        if let Some(written) = &component.test_option {
            let name = variables.name(Syntax::OPTION, written)?;
            options.extend(
                self.option(&name)
                    .is_none()
                    .then(|| own(&name, literal("OFF"), Decider::file(written.origin()))),
            );
        }
        for (name, targets) in targets
            .iter()
            .flat_map(|it| it.targets.variables.iter().map(move |name| (name, it)))
        {
            if let Some(clash) = self.option(name) {
                return Err(fault!(
                    "`{name}` takes the GPU targets, so it cannot be an option",
                    "choose them with `targets`, or narrow them with the component's `supported_targets`"
                )
                    .at(clash.name.origin()));
            }
            options.push(own(
                name,
                targets.text.clone(),
                Decider::new("GPU targets", &built_in),
            ));
        }
        Ok(Stage {
            component: component.id().to_owned(),
            cmake_dir: join(source_folder, &folder(variables, &component.cmake_dir)?),
            options,
        })
    }
}

pub fn build_check(variables: Variables, check: &Decided<Check>) -> Result<BuildCheck> {
    check.value.read(|Check { command, message }| {
        ensure!(!command.is_empty(), "the `command` is empty");
        Ok(BuildCheck {
            name: Syntax::NAME.check(check.name.to_string())?,
            command: command
                .iter()
                .map(|word| variables.text(one_line(word)?))
                .try_collect()?,
            message: prose(message)?,
        })
    })
}
