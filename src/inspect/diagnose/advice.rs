//! Answers from the catalog: who supplies a name, what to put in the project file, and what our recipes do.

use indexmap::IndexSet;
use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use super::diagnosis::{BuildStep, LogFinding, Supplier};
use super::signatures::{SIGNATURES, Signature};
use crate::catalog::{Catalog, Sought, Use, flag_matches, same_name};
use crate::plan::{self, Selection};

/// A sentence names at most this many subjects.
const LISTED: usize = 8;
/// A shorter name would turn up in unrelated symbols, edits and options.
const DISTINCTIVE: usize = 6;

/// The first line that matched a signature, and a summary of the rest.
#[derive(Default)]
pub struct Sighting {
    pub line: u64,
    pub last_line: u64,
    pub text: String,
    pub count: u64,
    pub subjects: IndexSet<String>,
    pub step: BuildStep,
}

#[derive(Clone, Copy)]
pub struct Adviser<'a> {
    pub catalog: &'a Catalog,
    pub selection: &'a Selection,
}

impl<'a> Adviser<'a> {
    /// The id of the component or outside dependency that has a signature's subject.
    pub fn provider(self, signature: &Signature, name: &str) -> Option<&'a str> {
        let kind = signature.subject?;
        let listed = self.catalog.provides().flat_map(|(id, provides)| {
            let fitting = provides
                .names(kind)
                .iter()
                .filter(|it| flag_matches(it, name));
            fitting.map(move |it| (it.len(), id))
        });
        let ids = (self.catalog.component_ids()).chain(self.catalog.provides().map(|(id, _)| id));
        let by_id = ids.filter(|id| match kind {
            Sought::Symbol => id.len() >= DISTINCTIVE && name.to_lowercase().starts_with(id),
            Sought::PythonModule => false,
            _ => same_name(id, name.split(['/', '.']).next().unwrap_or(name)),
        });
        // The longest wins, so that `hip*` leaves `hipfftExecC2C` to its owner.
        let candidates = by_id.map(|id| (id.len(), id)).chain(listed);
        Some(candidates.max_by_key(|(length, _)| *length)?.1)
    }

    /// Fills in what the log says only at its `end`, or else the one selected component.
    pub fn completed(self, step: &BuildStep, end: &BuildStep) -> BuildStep {
        let selected = self.selection.components.iter().exactly_one().ok();
        let named = selected.filter(|_| self.selection.components_named);
        let name = (named.or(step.component.as_ref())).or(end.component.as_ref().or(selected));
        BuildStep {
            component: name.map(|it| self.catalog.component_id(it).unwrap_or(it).to_owned()),
            phase: step.phase.or(end.phase),
        }
    }

    /// The finding for a sighting of the signature with this index.
    pub fn finding(self, index: usize, seen: Sighting, end: &BuildStep) -> LogFinding {
        let ((id, signature), subjects) = (&SIGNATURES.all[index], &seen.subjects);
        let step = self.completed(&seen.step, end);
        let component = (step.component.as_ref()).and_then(|it| self.catalog.component_id(it).ok());
        let providers = subjects
            .iter()
            .filter_map(|it| self.provider(signature, it));
        let mut providers = IndexSet::from_iter(providers.chain(signature.dependency.as_deref()));
        providers.retain(|id| Some(*id) != component);
        let purpose = match signature.subject {
            Some(Sought::Program | Sought::PythonModule) => Use::Build,
            Some(Sought::LoadedLibrary) => Use::Run,
            _ => Use::Link,
        };
        let needs = IndexSet::from_iter(providers.iter().map(|id| format!("{id}: {purpose}")));
        let setting = match signature.lists_files {
            Some(add) => file_setting(subjects, add),
            None => (signature.setting.as_deref())
                .and_then(|yaml| for_each(&for_each(yaml, "{it}", subjects)?, "{need}", &needs)),
        };
        let key = format!("  {}:", component.unwrap_or("COMPONENT"));
        let listed = subjects.iter().take(LISTED).join(", ");
        let supplier = |id: &&str| self.supplier(component, id, purpose);
        LogFinding {
            kind: signature.kind.clone(),
            signature: id.clone(),
            line: seen.line,
            count: seen.count,
            // A name that no dependency is known to have may well be the project's own.
            suspected: signature.suspected || (signature.subject.is_some() && providers.is_empty()),
            cause: signature.cause.replace("{it}", &listed),
            fix: signature.fix.replace("{it}", &listed),
            dependencies: providers.iter().map(supplier).collect(),
            setting: setting.map(|it| it.replace("  COMPONENT:", &key)),
            by_default: signature.by_default.clone(),
            cures: component.map_or(vec![], |it| self.cures(it, signature, &seen, &providers)),
            evidence: signature.evidence.clone(),
            text: seen.text,
            step,
        }
    }

    fn supplier(self, component: Option<&str>, id: &str, purpose: Use) -> Supplier {
        let Self { catalog, selection } = self;
        // Any component will do as the one that asks, since they share the distro's names.
        let asker = component.or(catalog.component_ids().next()).unwrap_or(id);
        let packages = selection.distros.iter().filter_map(|distro| {
            let found = plan::packages_of(
                catalog,
                (selection, crate::format::conventions),
                (distro, asker),
                (id, purpose),
            );
            let names = found.ok()?.into_iter().map(|it| it.package).collect_vec();
            (!names.is_empty()).then(|| (distro.clone(), names))
        });
        let (id, packages) = (id.to_owned(), packages.collect());
        Supplier { id, packages }
    }

    /// The edits, patches and options of a component's recipes that bear on this failure.
    fn cures(self, id: &str, of: &Signature, seen: &Sighting, by: &IndexSet<&str>) -> Vec<String> {
        let mut selection = self.selection.clone();
        selection.components = vec![id.to_owned()];
        // A component with no recipe here has no cure to offer, and its log is still explained.
        let plans = plan::resolve(self.catalog, &selection, crate::format::conventions)
            .map_or(vec![], |it| it.plans);
        let names = seen.subjects.iter().map(String::as_str).chain(by.clone());
        let names = names.filter(|it| it.len() >= DISTINCTIVE).collect_vec();
        let is_about_code = of.subject.is_none_or(|it| it == Sought::Symbol);
        let squashed = |name: &str| name.replace(['-', '_'], "").to_lowercase();
        let mut cures = IndexSet::new();
        for plan in &plans {
            for it in &plan.edits {
                let place = format!("/{}:", it.file.split('/').tail(2).join("/"));
                let is_there = seen.text.contains(&place) && !place.ends_with("CMakeLists.txt:");
                let has_name = is_about_code && names.iter().any(|name| it.find.contains(name));
                if of.cured_by.contains(&it.name) || is_there || has_name {
                    cures.insert(format!("Edit {} of {}: {}", it.name, it.file, it.reason));
                }
            }
            let patches = (plan.patches.iter()).filter(|it| of.cured_by.contains(&it.file_name));
            cures.extend(patches.map(|it| format!("Patch {}: {}", it.file_name, it.reason)));
            for (option, value) in plan.build.options().map(|it| (&it.name, it.value.value())) {
                let is_about = |name: &&str| squashed(option).ends_with(&squashed(name));
                if of.cured_by.contains(option) || (value == "OFF" && names.iter().any(is_about)) {
                    cures.insert(format!("Option -D{option}={value}"));
                }
            }
        }
        Vec::from_iter(cures)
    }
}

/// Repeats each line that has the placeholder, a map entry, for each value. With no value there is no setting.
fn for_each(yaml: &str, placeholder: &str, values: &IndexSet<String>) -> Option<String> {
    let fill = |line: &str| match line.contains(placeholder) {
        true => (values.iter().map(|it| line.replace(placeholder, it))).reduce(|a, b| a + &b),
        false => Some(line.to_owned()),
    };
    yaml.split_inclusive('\n').map(fill).collect()
}

/// The `libraries` and `files` entries that add these paths, or take them out.
fn file_setting(paths: &IndexSet<String>, add: bool) -> Option<String> {
    let compile = |(pattern, entry): (&String, _)| Some((Regex::new(pattern).ok()?, entry));
    let rules: Option<Vec<_>> = SIGNATURES.file_entries.iter().map(compile).collect();
    let mut facts = Value::Null;
    for path in paths {
        let (regex, entry) = rules.iter().flatten().find(|(it, _)| it.is_match(path))?;
        let matched = regex.find(path)?.as_str();
        let [key, name, value] = entry.each_ref().map(|it| regex.replace(matched, it));
        if !add || !value.is_empty() {
            facts[&*key][&*name] = json!(add.then_some(value));
        }
    }
    let setting = json!({ "components": { "COMPONENT": facts.as_object()? } });
    serde_yaml::to_string(&setting).ok()
}
