//! Carries a spec's sources and scripts.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use itertools::Itertools;
use lazy_regex::{regex, regex_captures, regex_is_match, regex_replace_all};

use super::draft::Draft;
use super::patches::{self, AppliedPatch, our_folder, sibling_folder};
use super::{files, flags, options, switches};
use crate::existing::spec::with_folder_macros;
use crate::format::SOURCE_FOLDER;

/// Their further sources get numbers from here on, clear of ours.
const FIRST_SOURCE: usize = 100;

/// The commands of a section, each with the comment above it.
fn commands(draft: &Draft, heading: &str) -> Vec<(String, String)> {
    let recipe = &draft.theirs.recipe;
    let bodies = recipe.sections.iter().filter(|it| it.0 == heading);
    let body = bodies.map(|it| &it.1).join("");
    let body = (body.replace("${RPM_BUILD_ROOT}", "%{buildroot}"))
        .replace("$RPM_BUILD_ROOT", "%{buildroot}");
    let found = regex!(r"(?m)^((?:[ \t]*#.*\n)*)([ \t]*[^#\s](?:.*\\\n)*.*)").captures_iter(&body);
    let parts = found.map(|it| it.extract().1);
    (parts.map(|[comment, command]| (comment.to_owned(), command.to_owned()))).collect()
}

fn sets_flags(command: &str) -> bool {
    regex_is_match!(r"^(export +)?\w*FLAGS\w*=|^%set_build_flags", command)
}

/// Commands as a hook has them. Those that set flags are left out.
fn code(commands: &[(String, String)]) -> Vec<String> {
    let kept = commands.iter().filter(|(_, command)| !sets_flags(command));
    kept.map(|(comment, command)| comment.clone() + &with_folder_macros(command))
        .collect()
}

/// The value of each numbered tag such as `Source`, by its number.
fn numbered<'a>(draft: &Draft<'a>, kind: &str) -> BTreeMap<usize, &'a str> {
    let mut found = BTreeMap::new();
    for (tag, value) in &draft.theirs.recipe.tags.0 {
        if let Some(number) = tag.to_lowercase().strip_prefix(kind) {
            let next = found.last_key_value().map_or(0, |(last, _)| last + 1);
            found.insert(number.parse().unwrap_or(next), value.as_str());
        }
    }
    found
}

fn file_name(url: &str) -> &str {
    url.rsplit('/').next().unwrap_or_default()
}

/// What `%prep` does, other than unpacking the main source.
#[derive(Default)]
struct Preparation {
    patches: Vec<AppliedPatch>,
    commands: Vec<(String, String)>,
    top_folder: Option<String>,
}

fn preparation(draft: &Draft) -> Preparation {
    let (sources, patches) = (numbered(draft, "source"), numbered(draft, "patch"));
    let (mut found, mut folders) = (Preparation::default(), vec![String::new()]);
    let unpacked = |number: &str| {
        let url = sources.get(&number.parse().ok()?)?.split('#').next()?;
        let (name, _) = file_name(url).split_once(".tar")?;
        let sibling = sibling_folder(draft, name).map(|_| format!("../{name}"));
        Some((name, our_folder(draft, name).or(sibling)?))
    };
    for (comment, mut command) in commands(draft, "%prep") {
        let here = folders[folders.len() - 1].clone();
        let option = |letter: &str| {
            let mut all = regex!(r"\s-(\w)\s*([^\s-]\S*)").captures_iter(&command);
            all.find(|it| it[1] == *letter).map(|it| it[2].to_owned())
        };
        let strip = |usual| option("p").and_then(|it| it.parse().ok()).unwrap_or(usual);
        let applied = |name: &str, strip| AppliedPatch {
            path: file_name(name).to_owned(),
            folder: option("d").map_or(here.clone(), |it| format!("{here}/{it}")),
            strip,
        };
        if let Some((_, kind)) = regex_captures!(r"^\s*%\{?(setup|autosetup|autopatch)", &command) {
            if kind != "setup" && !command.contains(" -N") {
                let limit = |letter, usual| {
                    option(letter)
                        .and_then(|it| it.parse().ok())
                        .unwrap_or(usual)
                };
                let is_meant = |name: &&String| {
                    let number = patches.iter().find(|it| file_name(it.1) == *name);
                    number.is_none_or(|it| (limit("m", 0)..=limit("M", usize::MAX)).contains(it.0))
                };
                let names = draft.theirs.recipe.patches.iter().filter(is_meant);
                found
                    .patches
                    .extend(names.map(|name| applied(name, strip(1))));
            }
            found.top_folder = found.top_folder.or(option("n"));
            let Some(number) = option("a") else { continue };
            command = format!("tar -xf %{{SOURCE{number}}}");
        } else if let Some((_, number)) = regex_captures!(r"^\s*%patch *(\d*)", &command) {
            let number = option("P")
                .unwrap_or(number.to_owned())
                .parse()
                .unwrap_or(0);
            found
                .patches
                .extend(patches.get(&number).map(|name| applied(name, strip(0))));
            continue;
        }
        match command.split_whitespace().collect_vec()[..] {
            ["popd"] | ["cd", "-" | ".."] if folders.len() > 1 => drop(folders.pop()),
            ["cd" | "pushd", folder] => folders.push(format!("{here}/{folder}")),
            _ => {}
        }
        // Our recipe has unpacked, patched and edited this source already.
        let number = regex_captures!(r"^tar .*%\{SOURCE(\d+)\}\s*$", &command);
        match number
            .filter(|_| here.is_empty())
            .and_then(|(_, it)| unpacked(it))
        {
            Some((theirs, ours)) if theirs == ours => continue,
            Some((theirs, ours)) => command = format!("ln -s {ours} {theirs}"),
            None => {}
        }
        found.commands.push((comment, command));
    }
    found
}

/// What `%build` does, other than building the main CMake project.
#[derive(Default)]
struct Configuration {
    before: Vec<String>,
    options: Vec<(String, String)>,
    /// Such as the build of a further project, for the tests.
    after: Vec<String>,
    /// Its further projects are the later stages of our recipe, which builds them in its own way.
    has_our_stages: bool,
}

/// `None` unless `%build` starts with the one CMake project that our recipe builds.
fn configuration(draft: &mut Draft) -> Option<Configuration> {
    let build = [commands(draft, "%conf"), commands(draft, "%build")].concat();
    let configures = |it: &(String, String)| regex_is_match!(r"^\s*%\{?cmake\}?(\s|$)", &it.1);
    let moves = |it: &(String, String)| regex_is_match!(r"^\s*(cd|pushd|popd|mkdir)\b", &it.1);
    let (before, rest) = build.split_at(build.iter().position(configures)?);
    let (main, after) = rest.split_first()?;
    let (further, stages) = (
        after.iter().filter(|it| configures(it)).count(),
        draft.plan.build.stages.len(),
    );
    let has_our_stages = further > 0 && further + 1 == stages;
    let is_in_a_loop = after.iter().any(|it| it.1.starts_with("done"));
    if is_in_a_loop || further > 0 && (before.iter().any(moves) || stages > 1 && !has_our_stages) {
        return None;
    }
    let options = options::of_command(&main.1);
    let mut before = code(&before.iter().filter(|it| !moves(it)).cloned().collect_vec());
    // Commands that work out an option's value are of no use without that option.
    let computed = options.iter().filter(|it| it.1.contains(['$', '`']));
    let computed = computed
        .map(|it| &it.0)
        .filter(|it| !options::is_for_gpus(it))
        .collect_vec();
    if !computed.is_empty() && !before.is_empty() {
        let what = "the commands of %build before %cmake, which compute";
        match computed.iter().all(|it| options::is_replaced(it)) {
            true => draft.noted(
                &format!("rocsmith chooses flags and jobs, in place of {what}"),
                computed,
            ),
            false => draft.lost(what, computed),
        }
        before.clear();
    }
    let builds =
        |it: &(String, String)| regex_is_match!(r"^\s*%\{?(cmake|make|ninja)_build", &it.1);
    let end = after.iter().position(builds).map_or(0, |it| it + 1);
    let between = after[..end].iter().filter(|it| !builds(it));
    draft.lost(
        "%build, between %cmake and the build",
        between.map(|it| &it.1),
    );
    let after = Some(&after[end..]).filter(|rest| !has_our_stages && !rest.iter().all(moves));
    Some(Configuration {
        has_our_stages,
        before,
        options,
        after: code(after.unwrap_or_default()),
    })
}

/// The commands of `%install` after CMake's, less those that remove what we drop too.
fn installation(draft: &mut Draft, build: Option<&Configuration>) -> Result<Vec<String>> {
    let all = commands(draft, "%install");
    let installs = |it: &(String, String)| regex_is_match!(r"%\{?cmake_install", &it.1);
    let mut places = all.iter().positions(installs);
    let place = match build {
        Some(build) if build.has_our_stages => places.next_back(),
        Some(_) => places.next(),
        None => places.exactly_one().ok(),
    };
    let Some(place) = place.filter(|it| all[*it].1.starts_with('%')) else {
        draft.lost("%install", ["it does not start with one %cmake_install"]);
        return Ok(Vec::new());
    };
    draft.step("its %install", |draft| {
        draft.drop_hooks("rpm.install");
        Ok(())
    })?;
    let before = all[..place]
        .iter()
        .filter(|it| !installs(it))
        .map(|it| &it.1);
    draft.lost(
        "%install, before %cmake_install",
        before.filter(|it| !it.starts_with("cd ")),
    );
    let mut after = all[place + 1..].to_vec();
    after.retain(|(_, command)| {
        let removed = regex_captures!(
            r"^rm (?:-\w+ )*%\{buildroot\}/*\S*?/+(share/doc/\S*)\s*$",
            command
        );
        let dropped = draft.plan.dropped_files.iter();
        removed.is_none_or(|(_, path)| {
            !dropped
                .clone()
                .any(|it| files::overlap(&it.relative(), path))
        })
    });
    Ok(code(&after))
}

pub fn carry(draft: &mut Draft) -> Result<()> {
    let recipe = &draft.theirs.recipe;
    let (sources, prepared) = (numbered(draft, "source"), preparation(draft));
    let address = sources
        .get(&0)
        .and_then(|it| it.split('#').next())
        .unwrap_or_default();
    ensure!(
        regex_is_match!(r"^$|://|\.(tar|tgz|zip)\b", address),
        "its first source, {address}, is no archive; a spec that builds nothing can stay as it is"
    );
    if !format!("{address} {}", recipe.version).contains(&draft.plan.release.to_string())
        && address != draft.plan.archives[0].url
    {
        draft.step("its source", |draft| {
            draft.case()["url"] = address.into();
            draft.case()["subdir"] = ".".into();
            draft.case()["top_folder"] = prepared.top_folder.clone().into();
            draft.carried("the source", [address]);
            Ok(())
        })?;
    }

    draft.step("its licence", files::license)?;
    draft.step("its patches", |draft| {
        patches::carry(draft, &prepared.patches, &draft.theirs.main_file)
    })?;
    let configured = configuration(draft);
    if configured.is_none() {
        draft.lost(
            "%build and its options",
            ["it does not start with the one CMake project that rocsmith builds"],
        );
    }
    let install = installation(draft, configured.as_ref())?;
    let Configuration {
        before,
        options,
        after,
        has_our_stages,
    } = configured.unwrap_or_default();
    draft.step("its options", |draft| {
        options::carry(draft, &options, !has_our_stages)
    })?;
    options::carry_gpus(draft, &options)?;
    carry_flags(draft, &options)?;

    let mut scriptlets = Vec::new();
    for (heading, body) in &recipe.sections {
        let is_test_run = |it: &(String, String)| regex_is_match!(r"ctest|^export ", &it.1);
        match heading.split(' ').next().unwrap_or_default() {
            "%prep" | "%conf" | "%build" | "%install" | "%clean" | "%ldconfig_scriptlets" => {}
            "%check" if commands(draft, heading).iter().all(is_test_run) => {}
            "%files" | "%sourcelist" => draft.lost("the section", [heading]),
            "%check" if draft.ours.sections.iter().any(|it| it.0 == "%check") => {
                draft.lost("the section", [heading]);
            }
            _ => scriptlets.push(format!("{heading}\n{}", body.trim_end())),
        }
    }
    let hooks = [
        ("rpm.prep", code(&prepared.commands)),
        ("rpm.before_configure", before),
        ("rpm.build", after),
        ("rpm.install", install),
        ("rpm.sections", scriptlets),
    ];
    let text = draft.theirs.text(&draft.theirs.main_file)?;
    let mut preamble = recipe.definitions.clone();
    for (point, mut code) in hooks {
        // The component has a folder of its own in the tarball of a release from a monorepo.
        if !code.is_empty() && !["rpm.build", "rpm.sections"].contains(&point) {
            code.insert(0, format!("cd {SOURCE_FOLDER}"));
        }
        let mut used = Vec::new();
        for (number, url) in sources.iter().filter(|it| *it.0 > 0) {
            let (old, number) = (format!("%{{SOURCE{number}}}"), FIRST_SOURCE + number);
            for line in code.iter_mut().filter(|it| it.contains(&old)) {
                *line = line.replace(&old, &format!("%{{SOURCE{number}}}"));
                preamble.push(format!("Source{number}:      {url}"));
                used.extend((!url.contains("://")).then_some(*url));
            }
        }
        draft.step(&format!("the commands for {point}"), |draft| {
            draft.hook(point, &code);
            used.iter().try_for_each(|name| draft.keep(name))
        })?;
    }
    draft.step("its macros and further sources", |draft| {
        let lines = license_comments(&text).into_iter();
        let lines = lines.chain(preamble.into_iter().unique());
        draft.hook("rpm.preamble", &lines.collect_vec());
        Ok(())
    })?;

    switches::carry(draft)
}

fn carry_flags(draft: &mut Draft, options: &[(String, String)]) -> Result<()> {
    let macros = &draft.theirs.recipe.flag_macros;
    let of_options = options.iter().filter(|it| it.0.contains("FLAGS"));
    let mut settings = of_options
        .chain(macros)
        .map(|it| it.1.clone())
        .collect_vec();
    for (_, command) in [commands(draft, "%conf"), commands(draft, "%build")].concat() {
        if sets_flags(&command) {
            settings.push(regex_replace_all!(r"\w*FLAGS\w*=|\\\n", &command, " ").into());
        }
    }
    draft.step("its flags", |draft| flags::carry(draft, &settings))?;
    if macros.contains(&("_lto_cflags".to_owned(), String::new())) {
        draft.step("its lack of LTO", flags::without_lto)?;
    }
    Ok(())
}

/// The comments above and below `License`, in which Fedora says which files have which licence.
fn license_comments(spec: &str) -> Vec<String> {
    let found = regex_captures!(r"(?mi)^((?:#.*\n)*)License\s*:.*\n((?:#.*\n)*)", spec);
    let lines = found.iter().flat_map(|it| it.1.lines().chain(it.2.lines()));
    lines.map(str::to_owned).collect()
}
