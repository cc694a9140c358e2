//! `CMakePresets.json`.

use serde::Serialize;
use tera::Context;

use super::engine::Engine;
use super::{File, FileRole};
use crate::catalog::{Result, Variant};
use crate::plan::Plan;

/// One variant. Its two maps are JSON already: they are most of a recipe's bytes, and a loop in the
/// template would take longer than all the rest.
#[derive(Serialize)]
struct Preset {
    variant: Variant,
    cache_variables: String,
    environment: String,
}

/// The presets of every variant that the toolchain can build.
pub fn file(engine: &Engine, plan: &Plan) -> Result<File> {
    let presets = plan.presets.iter().map(|preset| Preset {
        variant: preset.variant,
        cache_variables: object(&preset.options),
        environment: object(&preset.env),
    });
    let mut context = Context::new();
    context.insert("component", &plan.component);
    context.insert("distro", &plan.distro);
    context.insert("release", &plan.release);
    context.insert("generator", &plan.build.generator);
    context.insert("presets", &presets.collect::<Vec<_>>());
    let template = "cmake/CMakePresets.json.tera";
    engine.file(template, &context, "CMakePresets.json", FileRole::Presets)
}

/// A JSON object, indented to its place in a preset.
fn object(members: &[(String, String)]) -> String {
    let mut out = Vec::with_capacity(2048);
    let string = |out: &mut Vec<u8>, text: &String| {
        serde_json::to_writer(out, text).expect("a string can be written to memory");
    };
    for (name, value) in members {
        out.extend(if out.is_empty() {
            b"{\n        "
        } else {
            b",\n        "
        });
        string(&mut out, name);
        out.extend(b": ");
        string(&mut out, value);
    }
    out.extend(if out.is_empty() { "{}" } else { "\n      }" }.bytes());
    String::from_utf8(out).expect("JSON is UTF-8")
}
