//! A distro's builder has no network.

use crate::upstream::cmake::Call;
use crate::upstream::verify::report::{Fault, Topic};
use crate::upstream::verify::subject::Examined;
use crate::upstream::verify::tree::file_name;

pub fn fault(subject: &Examined, call: &Call, before: &[Call]) -> Option<Fault> {
    let (what, advice) = match (call.name.as_str(), &call.words()[..]) {
        ("file", ["DOWNLOAD", url, ..]) => (remote(url)?.to_owned(), String::new()),
        ("fetchcontent_makeavailable" | "fetchcontent_populate", names) => names
            .iter()
            .find_map(|name| fetched(subject, name, call, before))?,
        (name, _) if name == "externalproject_add" || name.contains("download") => {
            (address(call)?.to_owned(), String::new())
        }
        _ => (
            call.command_lines()
                .iter()
                .find_map(|line| by_program(line))?,
            String::new(),
        ),
    };
    let message = format!("the build downloads {what}, and a builder has no network{advice}");
    Some(Fault::new(Topic::Download, message))
}

fn remote(url: &str) -> Option<&str> {
    Some(url)
        .filter(|url| !url.starts_with("file:") && (url.contains("://") || url.contains("git@")))
}

fn address(call: &Call) -> Option<&str> {
    remote(call.after(&["GIT_REPOSITORY", "URL"])?)
}

fn fetched(
    subject: &Examined,
    name: &str,
    call: &Call,
    before: &[Call],
) -> Option<(String, String)> {
    let is_about = |it: &&Call, wanted: &str| {
        (it.arguments.first()).is_some_and(|first| first.eq_ignore_ascii_case(wanted))
    };
    let mut declarations = before.iter().filter(|it| it.name == "fetchcontent_declare");
    let declared = declarations.find(|it| is_about(it, name)).unwrap_or(call);
    let option = format!("FETCHCONTENT_SOURCE_DIR_{}", name.to_uppercase());
    let is_at_hand = subject.stage.options.iter().any(|it| it.name == option)
        || before
            .iter()
            .any(|it| it.name == "set" && is_about(&it, &option))
        || declared.has("FIND_PACKAGE_ARGS");
    let advice = format!(". A source under `archives` can take its place, by the option {option}");
    Some((address(declared)?.to_owned(), advice)).filter(|_| !is_at_hand)
}

fn by_program(line: &[&str]) -> Option<String> {
    let has = |wanted: &[&str]| line.iter().any(|word| wanted.contains(&file_name(word)));
    let url = line.iter().find_map(|word| remote(word));
    if has(&["pip", "pip3"]) && has(&["install"]) && !has(&["--no-index", "--no-deps"]) {
        Some("Python packages with pip".to_owned())
    } else if has(&["submodule"]) && has(&["update"]) {
        Some("submodules with git".to_owned())
    } else {
        url.filter(|_| has(&["clone", "wget", "curl"]))
            .map(str::to_owned)
    }
}
