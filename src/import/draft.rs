//! The YAML of one import as it grows, and the recipe that it gives.

use std::collections::BTreeMap;
use std::fmt::Display;

use anyhow::{Result, bail};
use itertools::Itertools;
use lazy_regex::regex_replace_all;
use serde_json::{Value, json};

use super::clone::PackageClone;
use super::profile::PendingProject;
use crate::catalog::{Catalog, PackageFormat, Syntax, Tree, Version};
use crate::existing::{ExistingRecipe, debian, spec};
use crate::format::{Mode, Recipe, conventions, render};
use crate::output::imported_hash;
use crate::plan::{self, Plan, Selection};

/// What became of one recipe.
#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct ImportReport {
    /// The source package.
    pub package: String,
    /// The component's id.
    pub component: String,
    /// What is now in the YAML.
    pub carried: Vec<String>,
    /// What the packager should know.
    pub notes: Vec<String>,
    /// What the generated recipe will not have.
    pub lost: Vec<String>,
}

pub struct Draft<'a> {
    pub theirs: &'a PackageClone,
    pub report: ImportReport,
    /// Our recipe as of the last step: its catalog, its plan, its files, and those read back.
    pub catalog: Catalog,
    pub plan: Plan,
    pub rendered: Recipe,
    pub ours: ExistingRecipe,
    additions: Additions,
}

/// All that the import adds to the project.
#[derive(Clone)]
struct Additions {
    project: PendingProject,
    selection: Selection,
    pin: Option<Version>,
    /// The components that get that pin.
    pinned: Vec<String>,
    /// A case for each component of the recipe that needs one.
    cases: BTreeMap<String, Value>,
}

impl Additions {
    fn case(&mut self, id: &str) -> &mut Value {
        let (distro, suffix) = (&self.selection.distros[0], &self.selection.suffix);
        let when = || json!({"when": {"distro": distro, "suffixed": suffix.is_some()}});
        self.cases.entry(id.to_owned()).or_insert_with(when)
    }

    /// An entry that follows the removal of ours must come in a later case, or it would inherit our keys.
    fn package(&mut self, id: &str, key: &str) -> &mut Value {
        let mut case = self.case(id);
        if case.get("packages").and_then(|it| it.get(key)) == Some(&Value::Null) {
            if case.get("cases").is_none() {
                case["cases"] = json!([{}]);
            }
            case = &mut case["cases"][0];
        }
        &mut case["packages"][key]
    }

    fn written(&self) -> Result<PendingProject> {
        let mut project = self.project.clone();
        for (id, case) in &self.cases {
            let pin = (self.pin.as_ref()).filter(|_| self.pinned.contains(id));
            project.add_case(id, case, pin)?;
        }
        Ok(project)
    }

    fn generate(&self, theirs: &PackageClone) -> Result<(Catalog, Plan, Recipe, ExistingRecipe)> {
        let (catalog, id) = (self.written()?.catalog()?, &self.selection.components[0]);
        let mut planned = plan::resolve(&catalog, &self.selection, conventions)?;
        let plan = match planned.plans.pop() {
            None => bail!("{id} has no recipe: {}", planned.absent[0].reason),
            Some(Plan {
                refusal: Some(reason),
                ..
            }) => bail!("{reason}"),
            Some(it) if it.component != *id => bail!("{id} is built as part of {}", it.component),
            Some(plan) => plan,
        };
        let recipe = render(&catalog, std::slice::from_ref(&plan), Mode::Recipe)?.remove(0);
        let bytes = |path: &str| recipe.bytes_of(path).map(<[u8]>::to_vec);
        let mut read = match plan.format {
            PackageFormat::Rpm => {
                let text = bytes(&format!("{}.spec", plan.source_package)).unwrap_or_default();
                spec::read(&text, &theirs.folder, &plan.takeover.macros)?
            }
            _ => debian::read(&|path| Ok(bytes(path)))?,
        };
        read.install_under(plan.prefix.as_deref());
        Ok((catalog, plan, recipe, read))
    }
}

impl<'a> Draft<'a> {
    pub fn new(
        theirs: &'a PackageClone,
        project: PendingProject,
        (selection, pin): (Selection, Option<Version>),
    ) -> Result<Self> {
        let (id, stack) = (selection.components[0].clone(), &selection.rocm);
        let pinned = (pin.iter())
            .map(|release| format!("{id} is pinned to {release}, since the project is at {stack}"));
        let report = ImportReport {
            package: theirs.recipe.name.clone(),
            component: id.clone(),
            notes: pinned.collect(),
            ..ImportReport::default()
        };
        let mut additions = Additions {
            project,
            selection,
            pin,
            pinned: vec![id.clone()],
            cases: BTreeMap::new(),
        };
        additions.case(&id);
        let (catalog, plan, rendered, ours) = additions.generate(theirs)?;
        let mut draft = Self {
            theirs,
            report,
            catalog,
            plan,
            rendered,
            ours,
            additions,
        };
        // Later stages come from the same release as the main one.
        draft.step("the release of its later stages", |draft| {
            for stage in draft.plan.build.stages.iter().skip(1) {
                let (id, additions) = (&stage.component, &mut draft.additions);
                if additions.pin.is_some() && draft.catalog.pinned_release(id)?.is_none() {
                    additions.pinned.push(id.clone());
                    additions.case(id);
                }
            }
            Ok(())
        })?;
        Ok(draft)
    }

    /// Runs a step. If our recipe cannot be made with what it adds, `what` is lost instead.
    pub fn step(&mut self, what: &str, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (before, mut report) = (self.additions.clone(), self.report.clone());
        add(self)?;
        if self.additions.cases == before.cases {
            return Ok(());
        }
        match self.additions.generate(self.theirs) {
            Ok(made) => (self.catalog, self.plan, self.rendered, self.ours) = made,
            Err(error) => {
                let error = format!("{error:#}");
                let cause = error.lines().next().unwrap_or_default();
                report.lost.push(format!("{what}: {cause}"));
                (self.additions, self.report) = (before, report);
            }
        }
        Ok(())
    }

    /// The project with the import in it.
    pub fn finish(mut self) -> Result<(PendingProject, ImportReport)> {
        self.replaces(&self.theirs.main_file)?;
        // The hashes are of least interest, so they come last.
        let case = self.case();
        case["imported"] = (case
            .as_object_mut()
            .and_then(|it| it.shift_remove("imported")))
        .into();
        Ok((self.additions.written()?, self.report))
    }

    /// The main component's case.
    pub fn case(&mut self) -> &mut Value {
        self.additions.case(&self.plan.component)
    }

    /// The case of any component of the recipe.
    pub fn case_of(&mut self, id: &str) -> &mut Value {
        self.additions.case(id)
    }

    /// A package's name as YAML has it: a parallel stack adds the suffix by itself.
    pub fn plain_name(&self, name: &str) -> String {
        match &self.additions.selection.suffix {
            Some(suffix) => name.replacen(suffix, "", 1),
            None => name.to_owned(),
        }
    }

    /// The entry of `packages` for one of their packages.
    pub fn package(&mut self, name: &str) -> &mut Value {
        let ours = self.plan.packages.iter().find(|it| it.name == name);
        let id = ours.map_or(&self.plan.component, |it| &it.component);
        // The entry must follow a library's package to its next soname.
        let by_soname = ours
            .and_then(|it| it.libraries.first())
            .and_then(|library| {
                let stem = name.strip_suffix(&library.soname)?;
                Some(format!("{stem}@soname:{}@", library.name)).filter(|_| stem.starts_with("lib"))
            });
        let name = by_soname.unwrap_or_else(|| self.plain_name(name));
        self.additions.package(id, &name)
    }

    /// The entry of `packages` with this key, in the case of the component `id`.
    pub fn package_of(&mut self, id: &str, key: &str) -> &mut Value {
        self.additions.package(id, key)
    }

    pub fn carried(&mut self, what: &str, items: impl IntoIterator<Item = impl Display>) {
        add_to(&mut self.report.carried, what, items);
    }

    pub fn noted(&mut self, what: &str, items: impl IntoIterator<Item = impl Display>) {
        add_to(&mut self.report.notes, what, items);
    }

    pub fn lost(&mut self, what: &str, items: impl IntoIterator<Item = impl Display>) {
        add_to(&mut self.report.lost, what, items);
    }

    /// Puts lines of their code at a hook point.
    pub fn hook(&mut self, point: &str, code: &[String]) {
        if !code.is_empty() {
            let lines = code.iter().flat_map(|it| it.lines()).map(str::trim_end);
            let text: String = lines.map(|line| format!("{line}\n")).collect();
            self.case()["hooks"][format!("{point}/imported")] = text.into();
            self.carried("commands, as a hook", [point]);
        }
    }

    /// Drops our own commands at a hook point, which could get in the way of theirs.
    pub fn drop_hooks(&mut self, point: &str) {
        let layers = self.catalog.possible_layers(Some(&self.plan.component));
        let hooks = layers
            .iter()
            .flat_map(|it| &it.hooks)
            .flat_map(|it| it.iter());
        let ours = hooks.filter(|(key, code)| {
            let planned = self.plan.hooks.get(point);
            !key.is_project() && planned.is_some_and(|it| it.contains(code.trim_end()))
        });
        for key in ours.map(|(key, _)| key.to_string()).collect_vec() {
            self.case()["hooks"][key] = Value::Null;
        }
    }

    /// Lets `generate` replace a file of the clone as it is now.
    pub fn replaces(&mut self, path: &str) -> Result<()> {
        if let Some(bytes) = self.theirs.find(path)? {
            self.case()["imported"][path] = imported_hash(path, &bytes).into();
        }
        Ok(())
    }

    /// The name by which YAML finds `bytes`, which are or come from the clone's file at `path`.
    ///
    /// A file of a clone inside the project stays where it is. Any other is copied to `profiles/patches/`.
    pub fn input(&mut self, path: &str, bytes: Vec<u8>) -> Result<String> {
        let project = &mut self.additions.project;
        let place = self.theirs.folder.join(path);
        let inside = place
            .strip_prefix(fs_err::canonicalize(&project.root)?)
            .ok();
        let inside = inside.and_then(|it| Syntax::PATH.check(it.to_str()?).ok());
        let is_same = self.theirs.find(path)?.as_ref() == Some(&bytes);
        if let Some(inside) = inside.filter(|_| is_same) {
            return Ok(inside.to_owned());
        }
        let short = path.trim_start_matches("debian/patches/");
        let name = format!("{}/{}/{short}", self.plan.distro, self.theirs.recipe.name);
        let copy = format!("profiles/patches/{}", Syntax::PATH.check_relative(&name)?);
        if project.read(&copy)?.is_some_and(|old| *old != *bytes) {
            bail!("{copy} exists, and differs from {path}; move it away");
        }
        project.files.insert(copy, bytes);
        if !is_same {
            self.replaces(path)?;
        }
        Ok(name)
    }

    /// Keeps a file of the clone in the recipe.
    pub fn keep(&mut self, path: &str) -> Result<()> {
        let input = self.input(path, self.theirs.bytes(path)?)?;
        self.case()["own_files"][path] = input.into();
        Ok(())
    }
}

/// Adds `items` to the line of a report that begins with `what`.
fn add_to(lines: &mut Vec<String>, what: &str, items: impl IntoIterator<Item = impl Display>) {
    let start = format!("{what}: ");
    for item in items {
        let item = item.to_string().split_whitespace().join(" ");
        match lines.iter_mut().find(|line| line.starts_with(&start)) {
            Some(line) if line[start.len()..].split(", ").contains(&*item) => {}
            Some(line) => *line += &format!(", {item}"),
            None => lines.push(format!("{start}{item}")),
        }
    }
}

/// Keeps `@name@` in their text from being taken for one of our variables.
pub fn literal(text: &str) -> Value {
    regex_replace_all!("@([a-z][a-z0-9_:-]*)@", text, "@at@$1@at@").into()
}

/// Adds to a list that may not be there yet.
pub fn push(list: &mut Value, item: impl Into<Value>) {
    match list.as_array_mut() {
        Some(items) => items.push(item.into()),
        None => *list = Value::Array(vec![item.into()]),
    }
}
