//! What can be checked in the profiles before their conditions are decided.

use itertools::Itertools;

use super::component::{Component, ComponentLayer};
use super::condition::{When, allows};
use super::contents::Catalog;
use super::distro::{Distro, DistroLayer};
use super::error::{Error, Result, ensure, ensure_at, fault};
use super::flag::Flags;
use super::layer::Named;
use super::list::{List, Names};
use super::profile::Profile;
use super::release::{check_hex, check_tree_hash};
use super::rule::Rule;
use super::syntax::Syntax;
use super::tables::TablesLayer;
use super::vocabulary::*;
use super::written::{ReadStated, Written};

pub fn validate(catalog: &Catalog, table_layers: &[Written<TablesLayer>]) -> Result<()> {
    let (project, tables) = (&catalog.project, &catalog.tables);
    if let Some(out) = &project.out {
        let is_plain = !out.starts_with('~');
        ensure_at!(
            out,
            is_plain,
            "`out` does not expand `~`; write the whole path"
        );
    }
    for kind in tables.kinds.values() {
        check_component(catalog, kind, None)?;
    }
    for layer in catalog.shared_cases.iter().chain(&project.defaults) {
        check_component(catalog, layer, Some("a layer for all components"))?;
    }
    for (id, files) in &catalog.components {
        let layers = files.iter().filter_map(Profile::if_parsed);
        let layers = layers.chain(project.components.get(id)).collect_vec();
        (layers.iter()).try_for_each(|it| check_component(catalog, it, None))?;
        let built_in = layers.iter().copied().filter(|it| !it.is_project());
        for layer in built_in.flat_map(ComponentLayer::with_cases) {
            ensure_at!(
                layer,
                layer.part_of.is_none() && layer.rocm.is_none(),
                "a built-in component's file cannot have `part_of` or `rocm`",
                "`part_of` goes into profiles/stages.yaml"
            );
        }
        if let Some(first) = layers.first()
            && catalog.kinds_of(id)?.is_empty()
        {
            let error = fault!("`{id}` is no built-in component, and a new one needs a `kind`");
            let others = catalog.component_ids().filter(|other| *other != id);
            return Err(error.suggest(id, others).at(first.origin()));
        }
    }
    let distros = catalog.distros.values().flatten();
    (distros.filter_map(Profile::if_parsed)).try_for_each(|it| check_distro(catalog, it))?;
    for (name, _) in tables.gpus.iter() {
        name.read(|name| Syntax::check_id(name))?;
    }
    for protection in tables.protections.values() {
        protection.read(|protection| protection.on.check_patterns())?;
    }
    let stated = table_layers.iter().flat_map(|layer| &layer.rules);
    let stated = stated.flat_map(Named::keys).collect_vec();
    for (id, rule) in tables.rules.entries() {
        id.read(|id| match rule {
            Some(rule) => (Syntax::NAME.check(id)).and(rule.read(|it| check_rule(catalog, it))),
            None => all_known("rule to remove", [id], &stated),
        })?;
    }
    let defaults = project.defaults.iter().flat_map(ComponentLayer::with_cases);
    for with in defaults.flat_map(|layer| &layer.with) {
        let layers = catalog.possible_layers(None).into_iter();
        let switches = layers.flat_map(|it| &it.switches).flat_map(Named::keys);
        names_known("switch", with, &switches.collect_vec())?;
    }
    check_removals(catalog)
}

fn all_known(
    what: &str,
    names: impl IntoIterator<Item: AsRef<str>>,
    known: impl IntoIterator<Item: AsRef<str>> + Clone,
) -> Result<()> {
    let is_known = |name: &str| known.clone().into_iter().any(|it| it.as_ref() == name);
    match names.into_iter().find(|name| !is_known(name.as_ref())) {
        Some(name) => Err(Error::unknown(what, name.as_ref(), known)),
        None => Ok(()),
    }
}

/// Runs a check on each name of a map.
fn each_name<V>(map: &Named<V>, check: impl Fn(&str) -> Result<()>) -> Result<()> {
    (map.entries()).try_for_each(|(name, _)| name.read(|name| check(name)))
}

fn names_known<V>(
    what: &str,
    map: &Named<V>,
    known: impl IntoIterator<Item: AsRef<str>> + Clone,
) -> Result<()> {
    each_name(map, |name| all_known(what, [name], known.clone()))
}

/// Refuses the options and variables that would replace the planned flags.
fn check_settings(options: &Named<String>, env: &Named<String>) -> Result<()> {
    let replaces_flags = |name: &Written<String>| {
        let error = fault!("setting `{name}` would replace the distro's hardening flags");
        let help = "add flags with `flags` or `link_flags`, or with a rule";
        Err(error.help(help).at(name.origin()))
    };
    for (name, value) in options.iter() {
        let is_bare = !name.starts_with('-');
        ensure_at!(name, is_bare, "write the option `{name}` without `-D`");
        ensure_at!(
            name,
            **name != "CMAKE_INSTALL_PREFIX" || value.contains('@'),
            "the file lists would not follow `{name}`",
            "set `prefix` in its place"
        );
        if name
            .read(|it| Syntax::OPTION.check(it))?
            .starts_with("CMAKE_")
            && name.contains("_FLAGS")
        {
            return replaces_flags(name);
        }
    }
    for (name, _) in env.iter() {
        let text = name.read(|it| Syntax::VARIABLE.check(it))?;
        if text == "CPPFLAGS" || Language::ALL.iter().any(|it| it.flags_variable() == text) {
            return replaces_flags(name);
        }
    }
    Ok(())
}

fn check_condition(catalog: &Catalog, when: &When) -> Result<()> {
    let listed = |names: &Option<Names>| names.clone().unwrap_or_default().0;
    all_known(
        "component",
        listed(&when.component),
        catalog.component_ids(),
    )?;
    all_known("distro", listed(&when.distro), catalog.distros.keys())?;
    all_known("kind", listed(&when.kind), catalog.tables.kinds.keys())
}

fn check_case_condition(catalog: &Catalog, when: &When) -> Result<()> {
    match when.key_for_rules_only() {
        Some(key) => {
            Err(fault!("only a rule's `when` can have `{key}`").help("move this case to `rules`"))
        }
        None => check_condition(catalog, when),
    }
}

/// `place` names a layer that cannot say what a component is, since that decides which layers hold.
fn check_component(
    catalog: &Catalog,
    layer: &Written<ComponentLayer>,
    place: Option<&str>,
) -> Result<()> {
    let identity = (layer.kind.as_ref().map(Written::origin))
        .or(layer.rocm.as_ref().map(Written::origin))
        .or(layer.aliases.as_ref().map(Written::origin));
    if let Some((place, origin)) = place.zip(identity) {
        let error = fault!("{place} cannot set `kind`, `rocm` or `aliases`");
        return Err(error.help("a condition goes under `when`").at(origin));
    }
    if let Some(pin) = &layer.rocm {
        ensure_at!(
            pin,
            layer.when.is_none(),
            "a pin with `rocm` holds everywhere, so it cannot stand beside `when`"
        );
    }
    (layer.when).read(|when| check_case_condition(catalog, when))?;
    (layer.kind).read(|kind| all_known("kind", [kind], catalog.tables.kinds.keys()))?;

    let (settings, components) = (Component::of([&**layer]), catalog.component_ids());
    names_known("component", &settings.archives, components.clone())?;
    names_known("component", &settings.replaces, components.clone())?;
    (settings.part_of).read(|id| all_known("component", [id], components))?;
    each_name(&settings.hooks, |key| {
        all_known("hook", [Hook::point_of(key)], Hook::ALL)
    })?;
    names_known("language", &settings.tools, Language::ALL)?;
    check_settings(&settings.options, &settings.env)?;
    for (name, switch) in settings.switches.iter() {
        ensure_at!(
            name,
            **name != "check",
            "the switch `check` comes with `test_option`, and runs the tests"
        );
        name.read(|name| Syntax::check_id(name))?;
        check_settings(&switch.options, &Named::default())?;
        for (id, purposes) in switch.needs.iter() {
            ensure_at!(
                id,
                (purposes.iter()).all(|it| matches!(it, Use::Build | Use::Link)),
                "a switch needs `{id}` only for `build` or `link`",
                "name what an installed package needs under that package's `needs`"
            );
        }
    }
    settings.sha256.read(|hash| check_hex(hash, 64))?;
    settings.tree_hash.read(|hash| check_tree_hash(hash))?;
    if let Some(memory) = &settings.memory_per_job {
        ensure_at!(memory, **memory > 0, "`memory_per_job` must be above 0");
    }
    for (id, rule) in settings.flags_as_rules() {
        id.read(|_| check_rule(catalog, &rule))?;
    }
    for (flag, choice) in settings.link_flags.iter() {
        ensure_at!(
            choice,
            matches!(**choice, FlagChoice::Both | FlagChoice::Drop),
            "the link flag `{flag}` can only be `both` or `drop`"
        );
    }
    (layer.cases.iter()).try_for_each(|case| check_component(catalog, case, Some("a case")))
}

fn check_distro(catalog: &Catalog, layer: &Written<DistroLayer>) -> Result<()> {
    layer.when.read(|when| {
        ensure!(
            when.llvm.is_none(),
            "a distro's `when` cannot have `llvm`, which the distro sets"
        );
        check_case_condition(catalog, when)
    })?;
    let settings = Distro::of([&**layer]);
    let protections = catalog.tables.protections.keys();
    names_known("language", &settings.live_flags, Language::ALL)?;
    names_known("component", &layer.components, catalog.component_ids())?;
    names_known(
        "protection",
        &settings.wrapper_switches,
        protections.clone(),
    )?;
    (settings.compiler_protections).read(|ids| all_known("protection", ids.iter(), protections))?;
    for group in settings.flags.values() {
        group.words.read(Flags::check_additions)?;
    }
    for component in layer.components.values().chain(&layer.defaults) {
        check_component(catalog, component, Some("a distro"))?;
    }
    for case in &layer.cases {
        let texts = [&case.extends, &case.prefix, &case.suffixed_prefix];
        ensure_at!(
            case,
            texts.iter().all(|it| it.is_none()) && case.format.is_none() && !case.base_only,
            "a case cannot set `extends`, `base_only`, `format`, `prefix` or `suffixed_prefix`"
        );
        check_distro(catalog, case)?;
    }
    Ok(())
}

fn check_rule(catalog: &Catalog, rule: &Rule) -> Result<()> {
    check_condition(catalog, &rule.when)?;
    let protections = rule.waives.iter().chain(&rule.protects);
    all_known("protection", protections, catalog.tables.protections.keys())?;
    names_known("language", &rule.tools, Language::ALL)?;
    check_settings(&rule.options, &rule.env)?;
    rule.matches.check_patterns()?;
    let wrap = rule.wrap.clone().into_iter().flat_map(<[_; 2]>::from);
    let wrap = Flags::from(List(wrap.collect()));
    (rule.replace.iter().chain([&rule.add, &wrap])).try_for_each(Flags::check_additions)?;

    let only_adds = rule.matches.is_empty() && rule.waives.is_empty() && !rule.has_settings();
    ensure!(
        rule.when.flag.is_none() || only_adds,
        "a rule with `when.flag` can only `add` flags"
    );
    let actions = [
        rule.scope.is_some() && rule.add.is_empty(),
        rule.replace.is_some(),
        rule.drop,
    ];
    ensure!(
        actions.iter().filter(|given| **given).count() == usize::from(!rule.matches.is_empty()),
        "`match` goes with exactly one of `scope`, `replace` and `drop`"
    );
    Ok(())
}

/// A `null` in the project file that removes nothing is a misspelt name, or a value that was left out.
fn check_removals(catalog: &Catalog) -> Result<()> {
    fn mentions(
        layer: &Written<ComponentLayer>,
    ) -> impl Iterator<Item = (&'static str, &Written<String>, bool)> {
        layer.keys().flat_map(|(key, value)| {
            (value.mentions().into_iter()).map(move |(name, removes)| (key, name, removes))
        })
    }
    let project = &catalog.project;
    let named = (project.components.iter()).map(|(id, layer)| (Some(id.as_str()), layer));
    for (id, layer) in named.chain(project.defaults.iter().map(|layer| (None, layer))) {
        let cases = ComponentLayer::with_cases(layer).into_iter();
        let mut removals = cases.flat_map(mentions).filter(|it| it.2).peekable();
        if removals.peek().is_none() {
            continue;
        }
        let set = catalog.possible_layers(id).into_iter().flat_map(mentions);
        let set = set.filter_map(|(key, name, removes)| (!removes).then_some((key, name.as_str())));
        let rules = catalog.tables.rules.values();
        let rules = rules.filter(|rule| id.is_none_or(|id| allows(&rule.when.component, id)));
        let known: foldhash::HashSet<_> =
            set.chain(rules.flat_map(|it| it.setting_names())).collect();
        for (key, name, _) in removals {
            ensure_at!(
                name,
                known.contains(&(key, name.as_str())),
                "`{name}` has no value, and removes nothing from `{key}`",
                "check its spelling; an empty value is \"\", and a flag is taken out with `drop`"
            );
        }
    }
    Ok(())
}
