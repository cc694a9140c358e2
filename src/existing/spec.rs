//! Has rpmspec expand a spec, and sorts what it prints.
//!
//! The spec's own macros and conditions are decided. In its scripts the distro's macros are hidden from
//! rpmspec and stay as they are written, so the result is the same on a machine that lacks them.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use itertools::Itertools;
use lazy_regex::{
    Captures, regex, regex_captures, regex_is_match, regex_replace, regex_replace_all,
};

use super::model::{ExistingPackage, ExistingRecipe, FileLine, Tags, component_path};

/// Stands for a `%` that rpmspec must not act on.
pub const HIDDEN: &str = "\u{e000}";

/// Begins a script's comment or empty line. rpmspec drops comments, and prints an empty line for each `%if`.
const VERBATIM: &str = "\u{e002}";

/// A release may hold only plain characters, so its macros get these values.
const IN_RELEASE: [(&str, &str); 2] = [("%{?dist}", ".ROCSMITHdist"), ("", "0ROCSMITHauto")];

/// rpm's folders on the 64-bit machines that recipes are for, each before those that hold it.
const FOLDERS: [(&str, &str); 9] = [
    ("_bindir", "/usr/bin"),
    ("_includedir", "/usr/include"),
    ("_libdir", "/usr/lib64"),
    ("_libexecdir", "/usr/libexec"),
    ("_mandir", "/usr/share/man"),
    ("_datadir", "/usr/share"),
    ("_prefix", "/usr"),
    ("_sysconfdir", "/etc"),
    ("_lib", "lib64"),
];

/// Whether a tag holds a list of other packages.
pub fn is_relation(tag: &str) -> bool {
    regex_is_match!(
        "(?i)requires|conflicts|^(provides|obsoletes|recommends|suggests|supplements|enhances)$",
        tag
    )
}

/// The recipe in `spec`, whose other files are in `folder`. `macros` are the distro's definitions.
pub fn read(
    spec: &[u8],
    folder: &Path,
    macros: &BTreeMap<String, String>,
) -> Result<ExistingRecipe> {
    let text = spec.to_str_lossy().replace("\r\n", "\n");
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(prepared(text.trim_start_matches('\u{feff}')).as_bytes())?;
    let folder = std::path::absolute(folder.join("."))?.display().to_string();
    let own = [("_sourcedir", &*folder), ("dist", IN_RELEASE[0].1)];
    let distro = macros.iter().map(|(name, value)| (&**name, &**value));
    let defines = FOLDERS.into_iter().chain(own).chain(distro);
    let output = Command::new("rpmspec")
        .args(defines.map(|(name, value)| format!("--define={name} {value}")))
        .arg("--parse")
        .arg(file.path())
        .output()
        .context("reading a spec needs `rpmspec`, from the package rpm-build (on Debian, rpm)")?;
    let said = output.stderr.to_str_lossy();
    let said = said.replace(&format!("{}: ", file.path().display()), "");
    ensure!(
        output.status.success(),
        "rpmspec cannot read the spec: {}",
        (said.lines().filter(|it| !it.starts_with("warning"))).join("; ")
    );
    let recipe = sorted(&output.stdout.to_str_lossy());
    ensure!(
        !recipe.version.is_empty() && !recipe.version.contains('%'),
        "its version `{}` needs a macro that this machine's rpm lacks",
        recipe.version
    );
    Ok(recipe)
}

/// The spec up to its changelog, with macros hidden, and with the lines that rpmspec would swallow echoed.
fn prepared(spec: &str) -> String {
    let definitions = regex!(r"%\{?(?:global|define)\s+(\w+)").captures_iter(spec);
    let expanded: HashSet<_> = (definitions.map(|found| found.extract::<1>().1[0]))
        .chain(FOLDERS.map(|(name, _)| name))
        .chain(["name", "nil", "url", "summary"])
        .collect();
    let hide = |call: &Captures| {
        let name = call[0].trim_matches(['%', '{', '?', '}']);
        match expanded.contains(name) || regex_is_match!("^(with(out)?_.*|global|define)$", name) {
            true => call[0].to_owned(),
            false => call[0].replace('%', HIDDEN),
        }
    };
    let mut in_scripts = false;
    let mut prepare = |line: &str| {
        in_scripts |= line.starts_with("%prep");
        let echo = |text: &str| format!("%{{echo:{HIDDEN}{HIDDEN}{text}}}");
        if regex_is_match!(r"(?i)^\s*release\s*:.*autorelease", line) {
            let kept = regex_replace_all!(r"%(\{?\??(autorelease|dist))", line, "\u{e000}$1");
            format!("{}Release: {}", echo(kept.trim()), IN_RELEASE[1].1)
        } else if let Some((_, definition)) = regex_captures!(
            r"^\s*%(?:global|define)\s+((?:__(?:requires|provides)_exclude|__brp_|_python_|_\w+_payload|(?:opt|build_\w+|_lto_c|_distro_extra_\w+)flags\b).*[^\\])$",
            line
        ) {
            echo(&format!("{HIDDEN}global {definition}")) + line
        } else if !in_scripts
            || regex_is_match!(
                r"^\s*%(if|el(se|if)|endif|global|define|undefine|bcond|dnl|include)",
                line
            )
        {
            line.to_owned()
        } else if regex_is_match!(r"^\s*(#|$)", line) {
            VERBATIM.to_owned() + &line.replace('%', HIDDEN)
        } else {
            let calls = regex!(r"%%|%\{\??\w+\}|%\w+");
            // A macro may expand to nothing, and that empty line ends a continued command.
            let may_vanish = line.trim_start().starts_with("%{");
            let mark = if may_vanish { VERBATIM } else { "" };
            format!("{mark}{}", calls.replace_all(line, &hide))
        }
    };
    let is_changelog = |line: &str| regex_is_match!(r"(?i)^%\{?\??(auto)?changelog", line);
    let lines = spec.lines().take_while(|line| !is_changelog(line));
    lines.map(|line| prepare(line) + "\n").collect()
}

fn sorted(expanded: &str) -> ExistingRecipe {
    let mut recipe = ExistingRecipe::default();
    let mut sections = vec![(String::new(), String::new())];
    let mut echoed = Vec::new();
    let (preamble, scripts) =
        expanded.split_at(expanded.find("\n\u{e000}prep").unwrap_or(expanded.len()));
    for line in preamble
        .lines()
        .chain(scripts.lines().filter(|it| !it.is_empty()))
    {
        let echo = regex_captures!("^\u{e000}{2}(Release.*|\u{e000}global .*)"i, line);
        let line = echo
            .map_or(line, |(_, it)| it)
            .replace(HIDDEN, "%")
            .replace(VERBATIM, "");
        let is_heading = regex_is_match!(
            r"(?i)^%(package|description|prep|conf|build|install|check|clean|files|patchlist|sourcelist|generate_buildrequires|(pre|post)(un)?(trans)?|\w*trigger\w*|verifyscript|ldconfig_\w+)(\s|$)",
            &line
        );
        match sections.last_mut() {
            _ if echo.is_some() => echoed.push(line),
            Some((_, body)) if !is_heading => *body += &(line + "\n"),
            _ => sections.push((line.trim().to_owned(), String::new())),
        }
    }
    let main = tags(&sections[0].1);
    let [name, version, release] =
        ["Name", "Version", "Release"].map(|tag| main.get(tag).unwrap_or_default().to_owned());
    let with_macros = |text: &str| {
        let text = text.replace(&format!("{version}-{release}"), "%{version}-%{release}");
        let text = regex_replace_all!(r"\((x86|aarch)-64\)", &text, "%{?_isa}");
        text.replace(IN_RELEASE[0].1, IN_RELEASE[0].0)
    };
    let package_of = |heading: &str| {
        let heading = regex_replace_all!(r"\s-f\s+\S+", heading, "");
        match heading.split_whitespace().collect_vec()[..] {
            [_, "-n", whole, ..] => whole.to_owned(),
            [_, suffix, ..] => format!("{name}-{suffix}"),
            _ => name.clone(),
        }
    };
    let section = |kind: &str, package: &str| {
        let mut all = sections.iter();
        let found = all.find(|(it, _)| it.starts_with(kind) && package_of(it) == package);
        found.map_or("", |(_, body)| body)
    };
    recipe.tags = tags(&with_macros(&sections[0].1));
    for line in echoed {
        match regex_captures!(r"^%global (\w+flags)\b\s*(.*)", &line) {
            Some((_, name, value)) => recipe.flag_macros.push((name.into(), value.into())),
            None if line.starts_with('%') => recipe.definitions.push(line),
            None => recipe.tags.0.extend(tags(&line).0),
        }
    }
    recipe.description = section("%description", &name).trim().to_owned();
    let patches = (recipe.tags.0.iter()).filter(|(tag, _)| regex_is_match!(r"(?i)^patch\d*$", tag));
    let listed = section("%patchlist", &name).lines().map(str::trim);
    recipe.patches = (patches.map(|(_, value)| value.as_str()))
        .chain(listed.filter(|it| !it.is_empty() && !it.starts_with('#')))
        .map(|url| url.rsplit('/').next().unwrap_or_default().to_owned())
        .collect();
    for (heading, body) in &sections[1..] {
        if heading.starts_with("%files") {
            let package = package_of(heading);
            let tags = match package == name {
                true => recipe.tags.clone(),
                false => tags(&with_macros(section("%package", &package))),
            };
            recipe.packages.push(ExistingPackage {
                summary: tags.get("Summary").unwrap_or_default().to_owned(),
                description: section("%description", &package).trim().to_owned(),
                files: body.lines().flat_map(file_lines).collect(),
                name: package,
                tags,
            });
        }
        let is_read = regex_is_match!("^%(package|description|patchlist|files)", heading);
        if !is_read || heading.contains(" -f ") {
            recipe.sections.push((heading.clone(), with_macros(body)));
        }
    }
    (recipe.name, recipe.version) = (name, version);
    recipe
}

fn tags(preamble: &str) -> Tags {
    let lines = regex!(r"(?m)^[ \t]*([A-Za-z][\w(),]*)[ \t]*:[ \t]*(.*\S)").captures_iter(preamble);
    let tags = lines.flat_map(|line| {
        let (_, [tag, value]) = line.extract();
        let values = match is_relation(tag) && !value.starts_with('(') {
            true => (regex!(r"[^\s,]+(\s+[<>=]+\s*[^\s,]+)?").find_iter(value))
                .map(|it| it.as_str().split_whitespace().join(" "))
                .collect(),
            false => vec![value.to_owned()],
        };
        values.into_iter().map(move |it| (tag.to_owned(), it))
    });
    Tags(tags.collect())
}

/// The entries on a line of `%files`.
fn file_lines(line: &str) -> Vec<FileLine> {
    let line = regex_replace_all!("/+", line.trim(), "/");
    let entry = |code: &str| {
        let path = regex_replace!(r"^%config\(noreplace\) +/etc", code, "/etc");
        let is_path = regex_is_match!(r"^/[^\s%]*$", &path);
        FileLine {
            code: with_folder_macros(code.trim_end_matches('/')),
            path: is_path.then(|| component_path(&path, "usr/lib64/")),
        }
    };
    match line.split_whitespace().collect_vec()[..] {
        [kind @ ("%license" | "%doc"), ref names @ ..] if !line.contains('"') => {
            let entries = names.iter().map(|name| entry(&format!("{kind} {name}")));
            entries.collect()
        }
        [first, ..] if !first.starts_with('#') => vec![entry(&line)],
        _ => Vec::new(),
    }
}

/// Puts rpm's macros back for the folders that begin a path.
pub fn with_folder_macros(code: &str) -> String {
    let put = |found: &Captures| {
        let (_, [before, path]) = found.extract();
        let path = format!("/{}", path.trim_start_matches('/'));
        let known = FOLDERS.iter().find_map(|(name, folder)| {
            let rest = path.strip_prefix(folder)?;
            (rest.is_empty() || rest.starts_with('/')).then(|| format!("{before}%{{{name}}}{rest}"))
        });
        known.unwrap_or_else(|| found[0].to_owned())
    };
    let paths = regex!(r"(^|\s|%\{buildroot\})(/+(?:usr|etc)\S*)");
    paths.replace_all(code, put).into()
}
