//! The report as one page that loads nothing else.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use indexmap::IndexMap;
use serde_json::json;
use sha2::{Digest, Sha256};
use tera::{Context, Tera};

use super::report::PolicyReport;

const PAGE: &str = include_str!("../../../templates/report/page.html");
const STYLE: &str = include_str!("../../../templates/report/style.css");
const SCRIPT: &str = include_str!("../../../templates/report/script.js");

/// The report as HTML. The page's security policy lets only its own style and script in.
pub fn html(report: &PolicyReport<'_>) -> tera::TeraResult<String> {
    let states = report.states().into_iter().map(|state| {
        let words = json!({
            "name": state.name(),
            "label": state.label(),
            "sign": state.sign(),
            "meaning": state.meaning(),
        });
        (state.name().replace(' ', "-"), words)
    });
    let hash = |text| BASE64_STANDARD.encode(Sha256::digest(text));
    let mut context = Context::from_serialize(report)?;
    context.insert("title", &report.title());
    context.insert("states", &states.collect::<IndexMap<_, _>>());
    context.insert("style", STYLE);
    context.insert("style_hash", &hash(STYLE));
    context.insert("script", SCRIPT);
    context.insert("script_hash", &hash(SCRIPT));
    Tera::one_off(PAGE, &context, true)
}
