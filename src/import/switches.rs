//! Carries a spec's `%bcond`s, by reading it with each of them on and off.

use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;
use lazy_regex::{regex, regex_replace_all};

use super::draft::{Draft, literal};
use super::{files, options, prose};
use crate::existing::{ExistingPackage, ExistingRecipe};

const LOST: &str = "these %bconds, which are now fixed at their default value";

fn bconds(spec: &[u8]) -> Vec<String> {
    let text = spec.to_str_lossy();
    let found = regex!(r"(?m)^\s*%bcond(?:_with|_without)?\s+(\w+)").captures_iter(&text);
    found.map(|it| it[1].to_owned()).unique().collect()
}

/// What a spec does with one setting of a `%bcond`, as far as our recipe takes it over.
#[derive(PartialEq)]
struct Outcome {
    options: Vec<(String, String)>,
    /// The patches, and the words of all commands but CMake's.
    commands: Vec<String>,
    /// Each package's name and files.
    packages: Vec<(String, Vec<String>)>,
}

impl Outcome {
    fn of(recipe: &ExistingRecipe) -> Self {
        let cmake = regex!(r"(?m)^\s*%\{?cmake\}?(\s(.*\\\n)*.*|$)");
        let scripts = recipe.sections.iter().filter(|it| it.0 != "%check");
        let scripts = scripts.map(|it| &it.1).join("\n");
        let calls = cmake.find_iter(&scripts).map(|it| it.as_str());
        let options = calls.flat_map(options::of_command);
        let commands = cmake.replace_all(&scripts, "");
        let commands = regex_replace_all!(r"(?m)^\s*#.*", &commands, "");
        let files = |it: &ExistingPackage| it.files.iter().map(|it| it.code.clone()).collect();
        Self {
            options: options.filter(|it| !options::is_replaced(&it.0)).collect(),
            commands: (commands.split_whitespace().map_into())
                .chain(recipe.patches.clone())
                .collect(),
            packages: (recipe
                .packages
                .iter()
                .map(|it| (it.name.clone(), files(it))))
            .collect(),
        }
    }

    /// A switch can set options and add packages, but takes nothing away.
    fn only_adds_to(&self, off: &Self) -> bool {
        let has_option = |name: &String| self.options.iter().any(|it| it.0 == *name);
        let mut changed = self.options.iter().filter(|it| !off.options.contains(it));
        self.commands == off.commands
            && off.options.iter().all(|it| has_option(&it.0))
            && off.packages.iter().all(|it| self.packages.contains(it))
            && !changed.any(|it| options::is_for_gpus(&it.0))
    }
}

pub fn carry(draft: &mut Draft) -> Result<()> {
    let (theirs, ours) = (draft.theirs, bconds(&draft.rendered.files[0].bytes));
    for name in bconds(&theirs.bytes(&theirs.main_file)?) {
        let [Ok(on), Ok(off)] = ["with", "without"].map(|it| theirs.with_bcond(it, &name)) else {
            draft.lost(LOST, [name]);
            continue;
        };
        let [with, without] = [&on, &off].map(Outcome::of);
        if on.version != off.version {
            draft.noted("`--rocm` replaces the %bcond", [name]);
        } else if on.name != off.name {
            draft.noted("`--suffix` replaces the %bcond", [name]);
        } else if ours.contains(&name) {
            let differs = (with.commands != without.commands).then_some(name);
            draft.lost("the commands that differ with the %bcond", differs);
        } else if with == without {
            draft.noted("nothing is left to switch with the %bcond", [name]);
        } else if with.only_adds_to(&without) && name != "check" {
            let what = format!("the %bcond {name}");
            draft.step(&what, |draft| add_switch(draft, &name, [&on, &off]))?;
        } else {
            draft.lost(LOST, [name]);
        }
    }
    Ok(())
}

fn build_requires(recipe: &ExistingRecipe) -> impl Iterator<Item = &str> {
    let of_packages = recipe.packages.iter().map(|it| &it.tags);
    (of_packages.chain([&recipe.tags])).flat_map(|tags| tags.all("BuildRequires"))
}

fn add_switch(draft: &mut Draft, name: &str, [on, off]: [&ExistingRecipe; 2]) -> Result<()> {
    let usual = &draft.theirs.recipe;
    let [with, without] = [on, off].map(Outcome::of);
    let (id, is_on) = (name.replace('_', "-"), with == Outcome::of(usual));
    let changed = (with.options.iter()).filter(|it| !without.options.contains(it));
    let added = (on.packages.iter()).filter(|it| off.package(&it.name).is_none());
    let mut effects = (added.clone().map(|it| &it.name)).chain(changed.clone().map(|it| &it.0));

    let case = draft.case();
    case["switches"][&id]["about"] = format!("Turns on {}.", effects.join(", ")).into();
    for (option, value) in changed {
        case["switches"][&id]["options"][option] = literal(value);
        let when_off = without.options.iter().find(|it| it.0 == *option);
        case["options"][option] = when_off.map(|it| literal(&it.1)).into();
    }
    if is_on {
        case["with"][&id] = true.into();
    }
    for package in added {
        let entry = draft.package(&package.name);
        entry["switch"] = id.clone().into();
        // The later steps carry what the usual build has.
        if !is_on {
            prose::describe(entry, &package.summary, &package.description);
            package.files.iter().for_each(|it| files::list(entry, it));
            for tag in ["Requires", "Provides", "Obsoletes"] {
                if package.tags.get(tag).is_some() {
                    entry["fields"][tag] = literal(&package.tags.all(tag).join(", "));
                }
            }
        }
    }
    let is_new = |need: &&str| !build_requires(usual).contains(need);
    let needs = build_requires(on).filter(is_new).unique().join(", ");
    if !needs.is_empty() {
        let code = format!("%if %{{with {name}}}\nBuildRequires:  {needs}\n%endif\n");
        draft.case()["hooks"][format!("rpm.preamble/{id}")] = code.into();
    }
    draft.carried("the %bcond", [name]);
    Ok(())
}
