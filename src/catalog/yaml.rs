//! Parses YAML within limits, with errors that name the place and the likely fix.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DeserializeError as Fault, MergeKeyPolicy, MessageFormatter};

use super::error::{Error, Result};
use super::origin::SourceFile;
use super::written::{CURRENT_FILE, Written, origin_of};

const MAX_DEPTH: usize = 64;
/// These two limits count what aliases repeat.
const MAX_VALUES: usize = 200_000;
const MAX_TEXT_BYTES: usize = 16 << 20;

pub fn parse<T: DeserializeOwned + Default>(file: &Arc<SourceFile>) -> Result<Written<T>> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_nodes: MAX_VALUES,
            max_total_scalar_bytes: MAX_TEXT_BYTES,
            enforce_alias_anchor_ratio: false,
        },
        merge_keys: MergeKeyPolicy::Error,
        null_as_string: true,
        strict_booleans: true,
        with_snippet: false,
    };
    CURRENT_FILE.set(file.clone());
    let whole_file = origin_of(serde_saphyr::Location::UNKNOWN);
    match serde_saphyr::from_str_with_options::<Option<T>>(&file.text, options) {
        Ok(value) => Ok(Written::new(value.unwrap_or_default(), &whole_file)),
        Err(fault) => {
            let fault = fault.original_error();
            let origin = fault.location().map_or(whole_file, origin_of);
            let line = file.text.lines().nth(origin.line.saturating_sub(1));
            Err(explain(fault, line.unwrap_or_default()).at(&origin))
        }
    }
}

fn explain(fault: &Fault, line: &str) -> Error {
    let over = |limit: String| Error::new(format!("the file is past the limit of {limit}"));
    let is_odd = |c: &char| "\t\u{a0}\u{200b}\u{feff}‘’“”".contains(*c);
    let message = serde_saphyr::UserMessageFormatter.format_message(fault);
    let error = match fault {
        Fault::Budget { breach, .. } => match breach {
            BudgetBreach::Depth { .. } => over(format!("{MAX_DEPTH} levels of nesting")),
            BudgetBreach::ScalarBytes { .. } => over(format!("{} MiB of text", MAX_TEXT_BYTES >> 20)),
            _ => over(format!("{MAX_VALUES} values, with its aliases expanded")),
        },
        Fault::SerdeUnknownField {
            field, expected, ..
        } => Error::unknown("key", field, expected),
        Fault::SerdeUnknownVariant {
            variant, expected, ..
        } => Error::unknown("value", variant, expected),
        Fault::MergeKeyNotAllowed { .. } => Error::new("YAML merge keys (`<<`) are not read")
            .help("alias the whole value (`options: *shared`), or use `defaults`"),
        Fault::DuplicateMappingKey { key: Some(key), .. } => {
            Error::new(format!("duplicate key `{key}`"))
        }
        Fault::Unexpected { expected, .. } if expected.contains("mapping") => {
            Error::new("this key takes `name: value` entries")
                .help("for example `patches: {fix.patch: Why.}`, `needs: {zlib: link}` or `flags: {-fno-plt: both}`")
        }
        Fault::ExternalMessage { .. } => Error::new(message)
            .help("check the indentation, and put quotes around a value that holds `: ` or starts with @, % or `"),
        _ => Error::new(message),
    };
    match line.chars().find(is_odd).map(u32::from) {
        Some(odd) => error.help(format!(
            "the line holds U+{odd:04X}; YAML needs plain spaces and straight quotes"
        )),
        None => error,
    }
}
