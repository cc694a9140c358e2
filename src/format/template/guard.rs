//! Keeps a project's template from failing in silence or running away.
//!
//! Tera takes an undefined name in a condition for false, and limits neither loops nor output. So
//! each name in a condition is passed through the filter `known`, and each loop, include,
//! assignment and component through `metered`.

use std::cell::Cell;
use std::io;
use std::sync::LazyLock;

use regex::Regex;
use tera::{Context, Error, Kwargs, State, Tera, TeraResult, Value};

use super::lexer::string_length;

/// The most bytes that one file may have.
const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// The most work that one file may take: a step for each turn of a loop, include or component, and
/// for each [`BYTES_PER_STEP`] of assigned text.
const MAX_STEPS: usize = 100_000;
const BYTES_PER_STEP: usize = 64;

thread_local! {
    static STEPS: Cell<usize> = const { Cell::new(0) };
}

/// Adds the filters that [`instrument`] calls.
pub fn register(tera: &mut Tera) {
    tera.register_filter("known", |value: &Value, arguments: Kwargs, _: &State| {
        if !value.is_undefined() {
            return Ok(value.clone());
        }
        let name: &str = arguments.must_get("name")?;
        Err(Error::message(format!(
            "`{name}` is not defined; where it may be missing, test `{name} is defined`"
        )))
    });
    tera.register_filter("metered", |value: &Value, _: Kwargs, _: &State| {
        spend(value).map(|()| value.clone())
    });
    // A comprehension has no statement to meter, so a long list of numbers pays when it is made.
    tera.register_function("range", |arguments: Kwargs, _: &State| {
        let (start, end): (i64, i64) = (
            arguments.get("start")?.unwrap_or(0),
            arguments.must_get("end")?,
        );
        let step = arguments.get("step_by")?.unwrap_or(1_usize).max(1);
        let numbers = Value::from(
            (start..end)
                .step_by(step)
                .take(MAX_STEPS)
                .collect::<Vec<_>>(),
        );
        spend(&numbers).map(|()| numbers)
    });
}

fn spend(value: &Value) -> TeraResult<()> {
    let items = value.as_array().map_or(0, <[_]>::len);
    let bytes = value.as_str().map_or(0, str::len);
    STEPS.set(STEPS.get() + 1 + items + bytes / BYTES_PER_STEP);
    match STEPS.get() {
        ..=MAX_STEPS => Ok(()),
        _ => Err(Error::message(format!(
            "the template takes more than the limit of {MAX_STEPS} steps"
        ))),
    }
}

/// Adds the guards to what lies between the delimiters of a statement or an expression.
pub fn instrument(body: &str, is_statement: bool) -> String {
    const STEP: &str = "set _metered = 0 | metered";
    let body = check_conditions(body);
    match body.split_whitespace().next().filter(|_| is_statement) {
        Some("for" | "component") => format!("{body}%}}{{% {STEP} "),
        Some("include") => format!(" {STEP} %}}{{%{body}"),
        Some("set" | "set_global") => match body.split_once('=') {
            Some((target, value)) if !target.contains('|') => {
                format!("{target}= ({value}) | metered ")
            }
            // A block's text is not at hand, so it is the name's last value that pays.
            _ => {
                let name = body
                    .split([' ', '|'])
                    .filter(|word| !word.is_empty())
                    .nth(1);
                let name = name.unwrap_or_default();
                format!(" set _metered = {name} | default(value=0) | metered %}}{{%{body}")
            }
        },
        _ => body,
    }
}

/// Wraps each variable after an `if` or `elif` in `known`, unless the template allows for its absence.
fn check_conditions(body: &str) -> String {
    const KEYWORDS: &[&str] = &[
        "if", "elif", "else", "and", "or", "not", "in", "is", "for", "true", "false", "none",
        "null", "True", "False", "None",
    ];
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| compile(r#"["'`]|[A-Za-z0-9_.](?:[A-Za-z0-9_.]|\[-?[0-9]+\])*"#));
    static NEEDS_NO_CHECK: LazyLock<Regex> = LazyLock::new(|| {
        compile(r"^(?-u)\s*(\(|\[|\?|=($|(?u:[^=]))|is\s+(not\s+)?(un)?defined|\|\s*default)")
    });

    let (mut out, mut rest) = (String::new(), body);
    let (mut in_condition, mut names_test, mut binds) = (false, false, false);
    while let Some(found) = TOKEN.find(rest) {
        let (token, before) = (found.as_str(), &rest[..found.start()]);
        let length = match token {
            "\"" | "'" | "`" => string_length(&rest[found.start()..]),
            _ => token.len(),
        };
        let (token, after) = rest[found.start()..].split_at(length);
        let is_variable = token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && !KEYWORDS.contains(&token)
            && !names_test
            && !binds
            && !before.trim_end().ends_with('|');
        out.push_str(before);
        match in_condition && is_variable && !NEEDS_NO_CHECK.is_match(after) {
            true => out.push_str(&format!("({token} | known(name=\"{token}\"))")),
            false => out.push_str(token),
        }
        in_condition |= matches!(token, "if" | "elif");
        names_test = token == "is" || (names_test && token == "not");
        binds = token == "for" || (binds && token != "in");
        rest = after;
    }
    out + rest
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a constant")
}

/// Renders one file, within the limits.
pub fn render(tera: &Tera, template: &str, context: &Context) -> TeraResult<Vec<u8>> {
    STEPS.set(0);
    let mut output = Limited(Vec::with_capacity(1024));
    let result = tera.render_to(template, context, &mut output);
    let Limited(bytes) = output;
    if bytes.len() > MAX_OUTPUT_BYTES {
        let limit = MAX_OUTPUT_BYTES >> 20;
        return Err(Error::message(format!(
            "the output is over the limit of {limit} MiB"
        )));
    }
    result.map(|()| bytes)
}

/// Bytes that take no more once they are over the limit.
struct Limited(Vec<u8>);

impl io::Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.len() {
            ..=MAX_OUTPUT_BYTES => self.0.write(bytes),
            _ => Err(io::ErrorKind::FileTooLarge.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
