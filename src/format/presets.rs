//! `CMakePresets.json`.

use serde::Serialize;
use tera::Context;

use super::recipe::{File, FileRole};
use super::template::Engine;
use crate::catalog::{Result, Variant};
use crate::plan::Plan;

/// One variant, with its two maps as JSON.
#[derive(Serialize)]
struct PresetView {
    variant: Variant,
    cache_variables: String,
    environment: String,
}

/// The presets of every variant that the toolchain can build.
pub fn file(engine: &Engine, plan: &Plan) -> Result<File> {
    let presets = plan.presets.iter().map(|preset| PresetView {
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
    let members = members
        .iter()
        .map(|(name, value)| (name.clone(), value.as_str().into()));
    format!("{:#}", serde_json::Value::Object(members.collect())).replace('\n', "\n      ")
}
