//! The choices that a recipe leaves to whoever builds it.
//!
//! The rest of a plan describes the default build. So a switch that is on by default acts there, as
//! a rule does, and its [`Switch`] says what to pass when it is turned off.

use itertools::Itertools;

use super::model::{Decider, Dependency, Setting, Switch};
use super::needs::dependencies;
use super::text::{Piece, Text};
use super::variables::Variables;
use crate::catalog::*;

/// The entry of `with` that turns the switch `name` on by default.
fn turned_on<'a>(main: &'a Component, name: &str) -> Option<&'a Written<bool>> {
    main.with.get(name).filter(|is_on| ***is_on)
}

fn options_when_on(
    variables: Variables,
    switch: &Written<SwitchSettings>,
) -> Result<Named<String>> {
    let mut options = switch.options.clone();
    if switch.builds_tests {
        let lacking = || fault!("`builds_tests` needs a `test_option`").at(switch.origin());
        let name = variables.component.test_option.as_ref();
        let name = variables.name(Syntax::OPTION, name.ok_or_else(lacking)?)?;
        let [name, value] = [name, "ON".to_owned()].map(|it| Written::new(it, switch.origin()));
        options.edit().insert(name, Some(value));
    }
    Ok(options)
}

/// A rule for each switch of one stage that `main` turns on by default.
pub fn as_rules(
    variables: Variables,
    main: &Component,
) -> Result<Vec<(Written<String>, Written<Rule>)>> {
    let mut rules = Vec::new();
    for (name, switch) in variables.component.switches.iter() {
        if let Some(origin) = turned_on(main, name).map(Written::origin) {
            let rule = Rule {
                options: options_when_on(variables, switch)?,
                needs: switch.needs.clone(),
                ..Rule::default()
            };
            let id = Written::new(origin.file.name.clone(), origin);
            rules.push((id, Written::new(rule, origin)));
        }
    }
    Ok(rules)
}

/// The switches of all `stages`, without their packages. One name is one switch.
pub fn of_recipe(stages: &[Variables]) -> Result<Vec<Switch>> {
    let (main, mut switches) = (stages[0], Map::<&str, Switch>::default());
    for variables in stages {
        let component = variables.component;
        for (name, stated) in component.switches.iter() {
            let is_on = turned_on(main.component, name).is_some();
            let about = stated.about.read(|it| prose(it))?;
            let build_profile = variables.optional_name(Syntax::NAME, &stated.build_profile)?;
            let switch = switches.entry(name).or_insert_with(|| Switch {
                name: name.to_string(),
                about,
                is_on,
                build_profile,
                ..Switch::default()
            });
            let options = flipped_options(*variables, stated, is_on)?;
            switch.options.insert(component.id().to_owned(), options);
            switch.needs.extend(needs(*variables, stated)?);
        }
    }
    refuse_unknown(main, &switches)?;
    Ok(switches.into_values().collect())
}

/// `defaults` may name a switch that only some components have.
fn refuse_unknown(main: Variables, switches: &Map<&str, Switch>) -> Result<()> {
    let layers = main.platform.catalog.own_layers(main.component.id());
    let own = layers.flat_map(ComponentLayer::with_cases).collect_vec();
    let is_own = |name: &str| {
        own.iter()
            .flat_map(|it| &it.with)
            .any(|it| it.get(name).is_some())
    };
    let mut names = main.component.with.iter().map(|(name, _)| name);
    match names.find(|name| !switches.contains_key(name.as_str()) && is_own(name)) {
        Some(name) => Err(Error::unknown("switch", name, switches.keys()).at(name.origin())),
        None => Ok(()),
    }
}

/// The options that turn the switch away from its default.
fn flipped_options(
    variables: Variables,
    switch: &Written<SwitchSettings>,
    is_on: bool,
) -> Result<Vec<Setting>> {
    let flipped = |(name, when_on): (&Written<String>, &Written<String>)| {
        let value = match (
            is_on,
            variables.component.options.get(name),
            when_on.as_str(),
        ) {
            (false, ..) => plain_value(variables, when_on)?,
            (true, Some(usual), _) => plain_value(variables, usual)?,
            (true, None, "ON") => Text::Literal("OFF".to_owned()),
            (true, None, "OFF") => Text::Literal("ON".to_owned()),
            (true, None, _) => {
                return Err(fault!(
                    "`{name}` has no value for when its switch is off",
                    "give it one under the component's `options`"
                )
                .at(name.origin()));
            }
        };
        Ok(Setting {
            name: name.to_string(),
            origin: Decider::file(name.origin()),
            value,
        })
    };
    options_when_on(variables, switch)?
        .iter()
        .map(flipped)
        .collect()
}

/// The value stands inside a condition of rpm or make, where quotes protect nothing.
fn plain_value(variables: Variables, value: &Written<String>) -> Result<Text> {
    value.read(|value| {
        let text = variables.text(value)?;
        for piece in text.pieces() {
            match piece {
                Piece::Literal(literal) if !literal.is_empty() => {
                    Syntax::SWITCHED.check(literal)?
                }
                _ => continue,
            };
        }
        Ok(text)
    })
}

fn needs(variables: Variables, switch: &SwitchSettings) -> Result<Vec<Dependency>> {
    let (platform, component) = (variables.platform, variables.component);
    let for_tests = (component.needs.iter())
        .filter(|(_, purposes)| switch.builds_tests && purposes.contains(&Use::Test))
        .map(|(id, _)| (id, Use::Test));
    let mut needs = Vec::new();
    let own = (switch.needs.iter()).flat_map(|(id, all)| all.iter().map(move |it| (id, *it)));
    for (id, purpose) in own.chain(for_tests) {
        needs.extend(id.read(|id| dependencies(platform, component, id, purpose))?);
    }
    Ok(needs)
}
