//! One escaper for each place that text can go. Each gives what the tool reads back as that text,
//! or refuses it.

use std::borrow::Cow;

use itertools::Itertools;

/// Text that a place cannot hold.
#[derive(Debug, thiserror::Error)]
#[error("{text:?} cannot be written: {reason}")]
pub struct Unwritable {
    text: String,
    reason: &'static str,
}

/// The result of escaping.
pub type Escaped = Result<String, Unwritable>;

fn refuse(text: &str, reason: &'static str) -> Escaped {
    let text = text.to_owned();
    Err(Unwritable { text, reason })
}

/// A part of a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part<'a> {
    /// Text, to be escaped.
    Text(&'a str),
    /// The recipe's own code.
    Code(&'a str),
}

/// A file that holds shell code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Script {
    /// A shell script.
    Plain,
    /// A section of a spec.
    Rpm,
    /// A recipe line of a makefile.
    Make,
    /// An indented string of Nix.
    Nix,
}

/// One line of text as it is, for a place that has no escapes.
pub fn line(text: &str) -> Escaped {
    match text.contains(|c: char| c.is_control() && c != '\t') {
        true => refuse(text, "it holds a line break or control character"),
        false => Ok(text.to_owned()),
    }
}

fn each_line(text: &str, escape: impl Fn(&str) -> Escaped) -> Escaped {
    (text.split('\n').map(escape)).process_results(|mut lines| lines.join("\n"))
}

/// One line of a spec, outside `%description`.
pub fn rpm(text: &str) -> Escaped {
    // A backslash would hide the first `%` of a pair from rpm's line reader, or join the next line.
    let mut out = line(text)?.replace('%', "%%").replace("\\%", "\\%{nil}%");
    if out.ends_with('\\') {
        out.push_str("%{nil}");
    }
    Ok(out)
}

/// The text of a `%description`.
pub fn rpm_description(text: &str) -> Escaped {
    each_line(text, |line| match line.trim_start().as_bytes() {
        [b'#', ..] => refuse(line, "rpm drops a line that starts with `#`; reword it"),
        [b'%', next, ..] if next.is_ascii_alphabetic() => refuse(
            line,
            "rpm takes a line that starts with `%` and a letter for a directive; reword it",
        ),
        _ => rpm(line),
    })
}

/// The value of a make variable.
pub fn make_value(parts: &[Part]) -> Escaped {
    let mut out = String::new();
    for part in parts {
        match part {
            Part::Code(code) => out.push_str(code),
            Part::Text(text) => out.push_str(
                &(line(text)?.replace('$', "$$"))
                    .replace('\\', "\\$()")
                    .replace('#', "\\#"),
            ),
        }
    }
    let guard = |is_blank| if is_blank { "$()" } else { "" };
    let start = guard(out.starts_with([' ', '\t']));
    Ok([start, &out, guard(out.ends_with([' ', '\t']))].concat())
}

/// The text of a comment in a makefile.
pub fn make_comment(text: &str) -> Escaped {
    Ok(line(text)? + if text.ends_with('\\') { "." } else { "" })
}

/// One line of a field of `debian/control`, where `${}` stands for `$`.
pub fn deb_field(text: &str) -> Escaped {
    Ok(line(text)?.replace("${", "${}{"))
}

/// The continuation lines of a field in any of Debian's control files.
pub fn deb_lines(text: &str, escape: fn(&str) -> Escaped) -> Escaped {
    each_line(text, |line| match line.trim_end() {
        "" => Ok(" .".to_owned()),
        dots if dots.bytes().all(|byte| byte == b'.') => {
            refuse(line, "in Debian's files a line of dots means an empty line")
        }
        line => Ok(format!(" {}", escape(line)?)),
    })
}

/// A Nix expression for a string.
pub fn nix_string(parts: &[Part]) -> Escaped {
    let mut out = String::from('"');
    for part in parts {
        match part {
            Part::Code(code) => out.extend(["${", code, "}"]),
            Part::Text(text) => {
                let text = line(text)?.replace('\\', "\\\\").replace('"', "\\\"");
                out.push_str(&text.replace("${", "\\${"));
                if out.ends_with('$') {
                    out.insert(out.len() - 1, '\\');
                }
            }
        }
    }
    Ok(out + "\"")
}

/// Lines of an indented string of Nix.
pub fn nix_lines(text: &str) -> Escaped {
    each_line(text, line)?;
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        match c {
            '$' if after.starts_with('{') => out.push_str("''$"),
            // A quote would run into the two that open an escape.
            '\'' if after.starts_with('\'') || after.starts_with("${") => out.push_str("''\\'"),
            ' ' if at == 0 => out.push_str("${\" \"}"),
            c => out.push(c),
        }
    }
    Ok(out)
}

/// One word of the shell code in `script`.
///
/// An rpm macro stays bare, since distros' macros for lists bring their own quotes.
pub fn shell_word(parts: &[Part], script: Script) -> Escaped {
    let mut out = String::new();
    for part in parts {
        match (*part, script) {
            (Part::Text(""), _) => {}
            (Part::Text(text), Script::Plain) => out.push_str(&line(&quote(text))?),
            (Part::Text(text), Script::Rpm) => out.push_str(&rpm(&quote(text))?),
            (Part::Text(text), Script::Make) => out += &line(&quote(text))?.replace('$', "$$"),
            (Part::Text(text), Script::Nix) => out.push_str(&nix_lines(&line(&quote(text))?)?),
            (Part::Code(code), _) if code.starts_with('$') => out.extend(["\"", code, "\""]),
            (Part::Code(code), Script::Nix) => out.extend(["\"${", code, "}\""]),
            (Part::Code(code), _) => out.push_str(code),
        }
    }
    Ok(if out.is_empty() { "\"\"".into() } else { out })
}

fn quote(text: &str) -> Cow<'_, str> {
    let is_inert = |byte: u8| byte.is_ascii_alphanumeric() || b"_-+./:=,@".contains(&byte);
    match text.bytes().all(is_inert) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")).into(),
    }
}

/// The value of a `-D` argument. CMake strips blanks from its end, and then one pair of quotes.
pub fn cmake_value<'a>(parts: &[Part<'a>]) -> Vec<Part<'a>> {
    let first = matches!(parts.first(), Some(Part::Text(text)) if text.starts_with('\''));
    match parts.last() {
        Some(Part::Text(text)) if text.ends_with([' ', '\t']) || first && text.ends_with('\'') => {
            [&[Part::Text("'")], parts, &[Part::Text("'")]].concat()
        }
        _ => parts.to_vec(),
    }
}

/// A sed command that replaces one literal text with another.
pub fn sed_replacement(find: &str, replace: &str) -> String {
    let escaped = |text: &str, special: &str| -> String {
        let escape = |c| special.contains(c).then_some('\\').into_iter().chain([c]);
        text.chars().flat_map(escape).collect()
    };
    let (find, replace) = (escaped(find, r"\.*[^$@"), escaped(replace, r"\&@"));
    format!("s@{find}@{replace}@g")
}
