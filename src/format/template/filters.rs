//! The filters that templates can use, beyond Tera's own.

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use crate::format::escape::{self, Escaped, Part, Script};

/// Lists of words are broken into lines of about this length.
const LINE_LENGTH: usize = 68;

/// Adds every filter.
pub fn register(tera: &mut Tera) {
    let mut of_text = |name, escape: fn(&str) -> Escaped| {
        tera.register_filter(name, move |text: &str, _: Kwargs, _: &State| {
            escape(text).map_err(Error::message)
        });
    };
    of_text("line", escape::line);
    of_text("rpm", escape::rpm);
    of_text("rpm_description", escape::rpm_description);
    of_text("make_comment", escape::make_comment);
    of_text("deb_field", escape::deb_field);
    of_text("deb_description", |text| {
        escape::deb_lines(text, escape::deb_field)
    });
    of_text("deb_lines", |text| escape::deb_lines(text, escape::line));
    of_text("nix_lines", escape::nix_lines);
    of_text("json", |text| Ok(serde_json::Value::from(text).to_string()));

    let mut of_value = |name, escape: fn(&[Part]) -> Escaped| {
        tera.register_filter(name, move |value: &Value, _: Kwargs, _: &State| {
            escape(&parts(value)?).map_err(Error::message)
        });
    };
    of_value("sh_word", |parts| escape::shell_word(parts, Script::Plain));
    of_value("rpm_word", |parts| escape::shell_word(parts, Script::Rpm));
    of_value("make_word", |parts| escape::shell_word(parts, Script::Make));
    of_value("nix_word", |parts| escape::shell_word(parts, Script::Nix));
    of_value("make_value", escape::make_value);
    of_value("nix_string", escape::nix_string);

    let mut of_option = |name, script: Script| {
        tera.register_filter(name, move |option: &Value, _: Kwargs, _: &State| {
            let (name, value) = cmake_option(option)?;
            let word = escape::shell_word(&value, script).map_err(Error::message)?;
            TeraResult::Ok(["-D", name, "=", &word].concat())
        });
    };
    of_option("rpm_option", Script::Rpm);
    of_option("make_option", Script::Make);
    of_option("nix_shell_option", Script::Nix);

    tera.register_filter("nix_option", nix_option);
    tera.register_filter("needs_shell", |value: &Value, _: Kwargs, _: &State| {
        let is_shell = |part: &Part| matches!(part, Part::Code(code) if code.starts_with('$'));
        parts(value).map(|parts| parts.iter().any(is_shell))
    });
    tera.register_filter("sed", |edit: &Value, _: Kwargs, _: &State| {
        let (find, replace) = (text_field(edit, "find")?, text_field(edit, "replace")?);
        TeraResult::Ok(escape::sed_replacement(find, replace))
    });
    tera.register_filter("fill", fill);
    tera.register_filter("date", date);
    tera.register_filter("indented", indented);
}

/// Reads a [`crate::plan::Text`].
fn parts(value: &Value) -> TeraResult<Vec<Part<'_>>> {
    let pieces = value.as_array().unwrap_or(std::slice::from_ref(value));
    (pieces.iter())
        .map(|piece| match piece.as_str() {
            Some(text) => Ok(Part::Text(text)),
            None => text_field(piece, "code").map(Part::Code),
        })
        .collect()
}

fn field<'a>(value: &'a Value, name: &'static str) -> TeraResult<&'a Value> {
    let missing = || Error::message(format!("the {} has no `{name}`", value.name()));
    value.get_from_path(name).ok_or_else(missing)
}

fn text_field<'a>(value: &'a Value, name: &'static str) -> TeraResult<&'a str> {
    (field(value, name)?.as_str()).ok_or_else(|| Error::message(format!("`{name}` is not text")))
}

fn cmake_option(option: &Value) -> TeraResult<(&str, Vec<Part<'_>>)> {
    let value = escape::cmake_value(&parts(field(option, "value")?)?);
    Ok((text_field(option, "name")?, value))
}

fn nix_option(option: &Value, _: Kwargs, _: &State) -> TeraResult<String> {
    let (name, value) = cmake_option(option)?;
    let (function, value) = match value[..] {
        [Part::Text("ON")] => ("cmakeBool", "true".to_owned()),
        [Part::Text("OFF")] => ("cmakeBool", "false".to_owned()),
        [Part::Code(call)] if call.contains(' ') => ("cmakeFeature", format!("({call})")),
        _ => (
            "cmakeFeature",
            escape::nix_string(&value).map_err(Error::message)?,
        ),
    };
    Ok(format!("(lib.{function} \"{name}\" {value})"))
}

/// Joins words with `sep`, or with `wrap` where the line is full.
fn fill(words: &[Value], arguments: Kwargs, _: &State) -> TeraResult<String> {
    let separator = arguments.get("sep")?.unwrap_or(" ");
    let line_break: &str = arguments.must_get("wrap")?;
    let width = arguments.get("width")?.unwrap_or(LINE_LENGTH);
    let (mut out, mut line_start) = (String::new(), 0);
    for word in words {
        let word = (word.as_str()).ok_or_else(|| Error::message("`fill` takes a list of words"))?;
        if !out.is_empty() && out.len() - line_start + word.len() >= width {
            out.push_str(line_break);
            line_start = out.len();
        } else if !out.is_empty() {
            out.push_str(separator);
        }
        out.push_str(word);
    }
    Ok(out)
}

fn date(date: &str, arguments: Kwargs, _: &State) -> TeraResult<String> {
    let format: &str = arguments.must_get("format")?;
    let date: jiff::civil::Date = date.parse().map_err(Error::message)?;
    jiff::fmt::strtime::format(format, date).map_err(Error::message)
}

/// Puts `by` before each line that is not empty.
fn indented(text: &str, arguments: Kwargs, _: &State) -> TeraResult<String> {
    let indent: &str = arguments.must_get("by")?;
    let lines = text.split_inclusive('\n');
    Ok(lines
        .flat_map(|line| [if line == "\n" { "" } else { indent }, line])
        .collect())
}
