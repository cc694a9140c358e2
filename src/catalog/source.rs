//! One tree of input files, read with limits and parsed with errors that name the place.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use super::aliases::check_expansion;
use super::layer::{BUILT_IN, Origin, Written};
use super::tree::{MAX_FILE_BYTES, Tree};
use super::validate::check_id;
use super::{Error, Result};

/// The YAML scanner's time grows with the square of this depth.
const MAX_BRACKET_DEPTH: usize = 64;

/// Words of the parser's messages, and the likely fix.
const FIXES: [(&str, &str); 5] = [
    (
        "cannot start any token",
        "put quotes around a value that starts with @, % or `",
    ),
    (
        "mapping values are not allowed",
        "put quotes around a value that holds `: `, or check the indentation",
    ),
    (
        "patches: invalid type",
        "give each patch its reason: `patches: {fix.patch: Why.}`",
    ),
    (
        "needs: invalid type",
        "say what each is for: `needs: {zlib: link}`",
    ),
    (
        "flags: invalid type",
        "give each flag its passes: `flags: {-fno-plt: both}`",
    ),
];

/// The built-in files, or a project's.
pub struct Source {
    pub tree: Box<dyn Tree>,
    pub is_project: bool,
}

impl Source {
    pub fn origin(&self, path: &str) -> Origin {
        Origin {
            file: match self.is_project {
                true => path.to_owned(),
                false => format!("{BUILT_IN} {path}"),
            },
            is_project: self.is_project,
        }
    }

    pub fn bytes(&self, path: &str) -> Result<Option<Cow<'static, [u8]>>> {
        match self.tree.read(path).map_err(Error::new)? {
            Some(bytes) if bytes.len() > MAX_FILE_BYTES => {
                let limit = MAX_FILE_BYTES >> 20;
                Err(Error::new(format!("the file is over the limit of {limit} MiB")).at(path))
            }
            found => Ok(found),
        }
    }

    pub fn text(&self, path: &str) -> Result<Option<String>> {
        let Some(bytes) = self.bytes(path)? else {
            return Ok(None);
        };
        let text = str::from_utf8(&bytes)
            .ok()
            .filter(|text| !text.contains('\0'))
            .ok_or_else(|| {
                Error::new("the file is not UTF-8")
                    .help("save it as UTF-8")
                    .at(path)
            })?;
        Ok(Some(text.trim_start_matches('\u{feff}').to_owned()))
    }

    pub fn yaml<T: DeserializeOwned + Default>(&self, path: &str) -> Result<Option<Written<T>>> {
        let Some(text) = self.text(path)? else {
            return Ok(None);
        };
        let origin = self.origin(path);
        let value = parse(&text, self.is_project).map_err(|error| error.at(&origin))?;
        Ok(Some(Written { value, origin }))
    }

    /// The YAML files directly in `folder`, sorted, without their ending.
    pub fn yaml_names(&self, folder: &str) -> Result<Vec<String>> {
        let mut stems = Vec::new();
        for name in self.tree.list(folder).map_err(Error::new)? {
            let bare = check_id(&name).is_ok().then_some((name.as_str(), "yml"));
            match name.rsplit_once('.').or(bare) {
                _ if name.starts_with('.') => {}
                Some((stem, "yaml")) => stems.push(stem.to_owned()),
                Some((stem, ending)) if ["yml", "yaml"].contains(&&*ending.to_lowercase()) => {
                    return Err(Error::new("a profile's name must end in `.yaml`")
                        .help(format!("rename it to {stem}.yaml"))
                        .at(format!("{folder}/{name}")));
                }
                _ => {}
            }
        }
        stems.sort();
        Ok(stems)
    }
}

fn parse<T: DeserializeOwned + Default>(text: &str, is_project: bool) -> Result<T> {
    let mut depth = 0_usize;
    for byte in text.bytes() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_BRACKET_DEPTH {
            let message = format!("brackets nest deeper than the limit of {MAX_BRACKET_DEPTH}");
            return Err(Error::new(message));
        }
    }
    if is_project {
        check_expansion(text).map_err(|error| explain(&error, text))?;
    }
    match serde_yaml::from_str::<Option<T>>(text) {
        Ok(value) => Ok(value.unwrap_or_default()),
        Err(error) => Err(explain(&error, text)),
    }
}

/// Turns the parser's message into one with the likely fix.
fn explain(error: &serde_yaml::Error, text: &str) -> Error {
    let message = error.to_string();
    let line_number = error.location().map_or(0, |place| place.line());
    let line = text
        .lines()
        .nth(line_number.saturating_sub(1))
        .unwrap_or("");
    if message.contains("`<<`") {
        return Error::new(format!(
            "line {line_number}: YAML merge keys (`<<`) are not read"
        ))
        .help("alias the whole value (`options: *shared`), or use `defaults`");
    }
    if let Some(odd) = line.chars().find(|c| {
        matches!(
            c,
            '\t' | '\u{a0}' | '\u{200b}' | '\u{feff}' | '\u{2018}'..='\u{201d}'
        )
    }) {
        return Error::new(message).help(format!(
            "line {line_number} holds U+{:04X}; YAML needs plain spaces and straight quotes",
            u32::from(odd)
        ));
    }
    if let Some((head, expected)) = message.split_once(", expected one of ")
        && let Some(name) = head.rsplit('`').nth(1)
    {
        return Error::new(format!("line {line_number}: {head}"))
            .suggest(name, expected.split('`').skip(1).step_by(2));
    }
    match FIXES.iter().find(|(words, _)| message.contains(words)) {
        Some((_, fix)) => Error::new(message).help(fix),
        None => Error::new(message),
    }
}
