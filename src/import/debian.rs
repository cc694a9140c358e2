//! Carries the rest of `debian/`: its rules, which make expands, and the packager's own files.

use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use itertools::Itertools;
use lazy_regex::{regex, regex_captures, regex_is_match, regex_replace_all};
use walkdir::WalkDir;

use super::draft::{Draft, literal};
use super::patches::{self, AppliedPatch, our_folder};
use super::{flags, options};
use crate::existing::debian::{file_lines, is_superseded};

/// Stands for a `$` that make must leave for the generated rules.
const HIDDEN: &str = "\u{e000}";

/// Stands for the `-` before a command that may fail.
const MAY_FAIL: &str = "\u{e001}";

/// The commands of a target of their rules, as makefile code, with the build option `without` set.
fn commands(draft: &Draft, target: &str, without: &str) -> Result<Vec<String>> {
    let kept = ["CURDIR", "DEB_HOST_MULTIARCH", "DEB_HOST_GNU_TYPE"];
    let rules = draft.theirs.text("debian/rules")?;
    // Even a dry run starts a line that has `$(MAKE)` or `+`, and it does not print a leading `-`.
    let rules = regex_replace_all!(r"\$[({]MAKE[)}]", &rules, "\u{e000}(MAKE)");
    let rules = regex_replace_all!(
        r"(?m)([^\\]\n\t)[@+]*(-?)[@+]*",
        &rules,
        |_, start, sign: &str| { format!("{start}{}", sign.replace('-', MAY_FAIL)) }
    );
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(rules.as_bytes())?;
    let output = Command::new("make")
        .current_dir(&draft.theirs.folder)
        .env_clear()
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
        .envs(["DEB_BUILD_OPTIONS", "DEB_BUILD_PROFILES"].map(|name| (name, without)))
        .envs(["DEB_HOST_ARCH", "DEB_BUILD_ARCH"].map(|name| (name, "amd64")))
        .args(["--dry-run", "--silent", target, "--file"])
        .arg(file.path())
        .args(kept.map(|name| format!("{name}={HIDDEN}({name})")))
        .output()
        .context("reading debian/rules needs `make`")?;
    let said = output.stderr.to_str_lossy();
    ensure!(
        output.status.success(),
        "make cannot read debian/rules: {}",
        said.trim()
    );
    let text = output.stdout.to_str_lossy().replace('$', "$$");
    let text = text.replace(MAY_FAIL, "-").replace(HIDDEN, "$");
    let build_folder = format!("obj-{}", draft.plan.component);
    let text = regex_replace_all!(r"obj-\$\(DEB_HOST_\w+\)", &text, &build_folder);
    let text = regex_replace_all!(r"(^|\s)([\w.+-]+)/", &text, |whole: &str, space, name| {
        our_folder(draft, name).map_or(whole.to_owned(), |folder| format!("{space}{folder}/"))
    });
    let lines = regex!(r"(?m)^(.*\\\n)*.+")
        .find_iter(&text)
        .map(|it| it.as_str().trim());
    Ok(lines
        .filter(|it| ![":", "true"].contains(it))
        .map(str::to_owned)
        .collect())
}

/// What their rules hold.
#[derive(Default)]
struct TheirRules {
    options: Vec<(String, String)>,
    /// Those that `test_profile` takes away.
    test_options: Vec<(String, String)>,
    test_profile: &'static str,
    before_configure: Vec<String>,
    install: Vec<String>,
    targets: Vec<String>,
}

fn read_rules(draft: &mut Draft, text: &str) -> Result<TheirRules> {
    let ours = draft
        .rendered
        .bytes_of("debian/rules")
        .unwrap_or_default()
        .to_vec();
    let has_target = |name: &str| ours.contains_str(format!("\n{name}:"));
    let mut rules = TheirRules::default();
    let headings = regex!(r"(?m)^((?:override|execute)_[\w -]+):").captures_iter(text);
    let names = headings.flat_map(|it| it.extract::<1>().1[0].split_whitespace());
    for target in names.unique() {
        let parts = regex_captures!(
            r"^(override|execute_before|execute_after)_(dh_\w+)(-arch|-indep)?$",
            target
        );
        let Some((_, kind, tool, only)) = parts else {
            continue;
        };
        let mut lines = commands(draft, target, "")?;
        let mut name = target.to_owned();
        let runs_tool = |line: &str| line.split_whitespace().next() == Some(tool);
        if tool == "dh_auto_test" {
            if kind == "override" && !lines.is_empty() {
                draft.noted(
                    "the build runs the tests only under the profile for them, in place of",
                    [target],
                );
            }
            continue;
        } else if kind == "override" && has_target(&format!("override_{tool}")) {
            // Ours runs the tool, so theirs can only add to it.
            let calls = lines.iter().positions(|it| runs_tool(it)).collect_vec();
            if let ("dh_auto_configure", &[place]) = (tool, &calls[..]) {
                rules.test_profile = match text.contains("noinsttest") {
                    true => "noinsttest",
                    false => "nocheck",
                };
                let plain = commands(draft, target, rules.test_profile)?.join("\n");
                let plain = options::of_command(&plain);
                let all = options::of_command(&lines[place]).into_iter();
                (rules.options, rules.test_options) = all.partition(|it| plain.contains(it));
                rules
                    .before_configure
                    .extend(lines.drain(..=place).take(place));
            }
            let calls = lines
                .extract_if(.., |it| runs_tool(it))
                .filter(|it| it != tool);
            draft.lost(&format!("of {target}"), calls.collect_vec());
            name = format!("execute_after_{tool}{only}");
        }
        if lines.is_empty() && !name.starts_with("override") {
            continue;
        } else if name == "execute_after_dh_auto_install" {
            rules.install.extend(lines);
            continue;
        } else if has_target(&name) {
            draft.lost("the target", [target]);
            continue;
        }
        let mut body = lines
            .iter()
            .map(|it| format!("\t{}\n", it.replace('\n', "\n\t")))
            .join("");
        for option in ["nodoc", "nocheck"] {
            if !lines.is_empty()
                && commands(draft, target, option)?
                    .iter()
                    .all(|it| !lines.contains(it))
            {
                body = format!("ifeq (,$(filter {option},$(DEB_BUILD_OPTIONS)))\n{body}endif\n");
            }
        }
        rules.targets.push(format!("{name}:\n{body}"));
    }
    Ok(rules)
}

/// Each file of `debian/` is either replaced by ours, or stays theirs.
fn sort_files(draft: &mut Draft) -> Result<()> {
    let (folder, patches) = (&draft.theirs.folder, &draft.theirs.recipe.patches);
    let mut own = Vec::new();
    for entry in WalkDir::new(folder.join("debian")).sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?.display().to_string();
        let is_patch = patches
            .iter()
            .any(|it| path == format!("debian/patches/{it}"));
        if !entry.path().is_file()
            || is_patch
            || regex_is_match!(r"^debian/(changelog$|control$|\.|tmp/)", &path)
        {
            continue;
        }
        let bytes = draft.theirs.bytes(&path)?;
        // A list that is a program, or is for one CPU, cannot be written as YAML.
        let is_plain_list =
            is_superseded(&path) && !bytes.starts_with(b"#!") && !path.contains("install.");
        if is_plain_list || path == "debian/rules" {
            draft.replaces(&path)?;
        } else if draft.rendered.bytes_of(&path) != Some(&bytes) {
            draft.keep(&path)?;
            own.push(path.trim_start_matches("debian/").to_owned());
        }
    }
    draft.carried("your own files", own);
    Ok(())
}

pub fn carry(draft: &mut Draft) -> Result<()> {
    let applied = draft.theirs.recipe.patches.iter().map(|name| AppliedPatch {
        path: format!("debian/patches/{name}"),
        strip: 1,
        folder: String::new(),
    });
    let applied = applied.collect_vec();
    let further = draft
        .plan
        .archives
        .iter()
        .filter_map(|it| it.unpack_into.as_ref());
    let further = further.map(|name| format!("orig-{name}")).collect_vec();
    draft.noted("the source package needs these further tarballs", further);
    draft.step("its patches", |draft| {
        patches::carry(draft, &applied, "debian/patches/series")
    })?;

    let text = draft.theirs.text("debian/rules")?;
    let mut rules = read_rules(draft, &text)?;
    if rules.options.iter().all(|it| it.0 != "CMAKE_BUILD_TYPE") {
        // What debhelper passes.
        rules
            .options
            .push(("CMAKE_BUILD_TYPE".into(), "None".into()));
    }
    let sequence = regex!(r"(?m)^\t.*\bdh .*--with[= ](\S+)").captures_iter(&text);
    draft.lost(
        "add-ons of dh; write each as dh-sequence-NAME in Build-Depends",
        sequence.map(|it| it[1].to_owned()),
    );
    if regex_is_match!(r"(TARGETS|ARCHS|ARCHITECTURES)=\S*\$\(shell", &text) {
        rules.options.retain(|(_, value)| !value.starts_with("gfx"));
    }
    draft.step("its options", |draft| {
        for export in regex!(r"(?m)^export +(\w+) *:?= *(.*)").captures_iter(&text) {
            let (line, [name, value]) = export.extract();
            match regex_is_match!("FLAGS|^(DEB_|DH_|DPKG_|(CC|CXX|FC|VERBOSE)$)", name) {
                true => {}
                false if options::is_computed(value) => draft.lost("a computed variable", [line]),
                false => draft.case()["env"][name] = literal(value.trim()),
            }
        }
        options::carry(draft, &rules.options, true)
    })?;
    options::carry_gpus(draft, &rules.options)?;
    let assignments = regex!(
        r"(?m)^(?:export +)?(?:DEB_)?(?:C|CXX|CPP|HIP|F|LD)FLAGS(?:_MAINT_(?:APPEND|PREPEND|SET))? *[:+?]?=((?:.*\\\n)*.*)"
    );
    let assigned = assignments
        .captures_iter(&text)
        .map(|it| it[1].replace("\\\n", " "));
    let of_options = rules.options.iter().filter(|it| it.0.contains("FLAGS"));
    let settings = assigned
        .chain(of_options.map(|it| it.1.clone()))
        .collect_vec();
    draft.step("its flags", |draft| flags::carry(draft, &settings))?;
    let subdir = Some(draft.plan.archives[0].subdir.clone()).filter(|it| it != ".");
    draft.noted(
        "paths into the source, in your commands and files, must now start with",
        subdir,
    );
    draft.step("the options for its tests", |draft| {
        let stages = draft.plan.build.stages.clone();
        for (stage, (name, value)) in stages.iter().cartesian_product(&rules.test_options) {
            let switch = &mut draft.case_of(&stage.component)["switches"]["test"];
            switch["about"] = "Builds the tests.".into();
            switch["build_profile"] = rules.test_profile.into();
            switch["options"][name] = literal(value);
            draft.case()["with"]["test"] = true.into();
            draft.carried(
                &format!("options, but for the profile {}", rules.test_profile),
                [format!("{name}={value}")],
            );
        }
        Ok(())
    })?;

    // Their list may also name what one of their packages installs under another name.
    let left_out = draft
        .theirs
        .find("debian/not-installed")?
        .unwrap_or_default();
    let packaged = draft.theirs.recipe.packages.iter().flat_map(|it| &it.files);
    for file in file_lines(&left_out.to_str_lossy()) {
        let is_dropped = |path: &String| {
            (draft.plan.dropped_files.iter()).any(|it| crate::plan::covers(&it.relative(), path))
        };
        if !file.path.iter().any(is_dropped)
            && !packaged.clone().any(|it| it.code.contains(&file.code))
        {
            let path = file
                .code
                .replace("${DEB_HOST_MULTIARCH}", "$(DEB_HOST_MULTIARCH)");
            rules.install.push(format!(
                "rm -rf debian/tmp/{}",
                path.trim_start_matches("debian/tmp/")
            ));
        }
    }
    draft.step("the commands of debian/rules", |draft| {
        draft.drop_hooks("deb.install");
        draft.hook("deb.before_configure", &rules.before_configure);
        draft.hook("deb.install", &rules.install);
        draft.hook("deb.rules", &rules.targets);
        Ok(())
    })?;
    draft.step("its own files", sort_files)
}
