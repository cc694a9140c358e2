//! Findings, the YAML that mends them, and how both are printed.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use crate::plan::Plan;
use crate::terminal::{folded, visible};
use crate::upstream::cmake::Place;

/// What a finding is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Source,
    Patch,
    Edit,
    Documents,
    Option,
    Needs,
    Download,
    Flags,
    RunPath,
    Gpu,
    CmakeVersion,
    Configure,
    Soname,
    Files,
}

/// Keys of one component, as a project file would have them.
#[derive(Debug, Clone, PartialEq)]
pub struct Mend {
    pub component: String,
    pub keys: Value,
}

/// One way in which a recipe does not fit its source.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub topic: Topic,
    pub message: String,
    pub place: Option<Place>,
    pub mend: Option<Mend>,
    /// If not, it is said as something that could not be decided.
    pub certain: bool,
}

impl Fault {
    pub fn new(topic: Topic, message: impl Into<String>) -> Self {
        Self {
            topic,
            message: message.into(),
            place: None,
            mend: None,
            certain: true,
        }
    }

    /// Something that a check cannot decide.
    pub fn doubt(topic: Topic, message: impl Into<String>) -> Self {
        Self::new(topic, message).certain_if(false)
    }

    pub fn certain_if(self, condition: bool) -> Self {
        let certain = self.certain && condition;
        Self { certain, ..self }
    }

    pub fn at(self, place: impl Into<Option<Place>>) -> Self {
        let place = place.into();
        Self { place, ..self }
    }

    pub fn mended_by(self, mend: impl Into<Option<Mend>>) -> Self {
        let mend = mend.into();
        Self { mend, ..self }
    }

    /// Whether both say the same of the same place.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.topic, &self.message, &self.place) == (other.topic, &other.message, &other.place)
    }
}

/// A fault, with the recipes that have it.
struct Remark {
    component: String,
    distros: Vec<String>,
    fault: Fault,
}

/// What `verify` has found.
#[derive(Default)]
pub struct Verification {
    /// Each recipe's component and distro.
    recipes: Vec<(String, String)>,
    remarks: Vec<Remark>,
}

impl Verification {
    pub(super) fn add(&mut self, plan: &Plan, faults: Vec<Fault>) {
        (self.recipes).push((plan.component.clone(), plan.distro.clone()));
        for mut fault in faults {
            fault.mend.take_if(|_| !fault.certain);
            let is_same = |it: &&mut Remark| it.component == plan.component && it.fault == fault;
            match self.remarks.iter_mut().find(is_same) {
                Some(known) if known.distros.contains(&plan.distro) => {}
                Some(known) => known.distros.push(plan.distro.clone()),
                None => self.remarks.push(Remark {
                    component: plan.component.clone(),
                    distros: vec![plan.distro.clone()],
                    fault,
                }),
            }
        }
    }

    /// Whether any recipe was checked.
    pub fn is_empty(&self) -> bool {
        self.recipes.is_empty()
    }

    /// Whether a recipe does not fit its source.
    pub fn has_findings(&self) -> bool {
        self.remarks(true).next().is_some()
    }

    fn remarks(&self, certain: bool) -> impl Iterator<Item = &Remark> {
        (self.remarks.iter()).filter(move |remark| remark.fault.certain == certain)
    }

    /// One YAML document with the mends of all these remarks. A mend that only some distros need is a case.
    fn yaml<'a>(&self, remarks: impl IntoIterator<Item = &'a Remark>) -> Option<String> {
        let mut all = Value::Null;
        for remark in remarks {
            let Some(Mend { component, keys }) = &remark.fault.mend else {
                continue;
            };
            let mut layer = &mut all["components"][component];
            let recipes = self.recipes.iter();
            if recipes.filter(|(id, _)| *id == remark.component).count() > remark.distros.len() {
                let case = json!({"when": {"distro": remark.distros.join(" ")}});
                let cases = layer["cases"].take();
                let mut cases = cases.as_array().cloned().unwrap_or_default();
                let known = cases.iter().position(|it| it["when"] == case["when"]);
                let index = known.unwrap_or(cases.len());
                cases.extend(known.is_none().then_some(case));
                layer["cases"] = cases.into();
                layer = &mut layer["cases"][index];
            }
            merge(layer, keys);
        }
        let text = serde_yaml::to_string(&all)
            .ok()
            .filter(|_| !all.is_null())?;
        // Tools for YAML 1.1 would read these two as booleans.
        Some(
            text.replace(": ON\n", ": 'ON'\n")
                .replace(": OFF\n", ": 'OFF'\n"),
        )
    }

    /// The report for programs.
    pub fn json(&self) -> Value {
        let entry = |remark: &Remark| {
            let Fault {
                topic,
                message,
                place,
                ..
            } = &remark.fault;
            json!({
                "component": remark.component,
                "distros": remark.distros,
                "check": topic,
                "message": message,
                "file": place.as_ref().map(|place| &place.file),
                "line": place.as_ref().map(|place| place.line),
                "fix": self.yaml([remark]),
            })
        };
        json!({
            "version": 1,
            "recipes": self.recipes.len(),
            "findings": self.remarks(true).map(entry).collect_vec(),
            "undecided": self.remarks(false).map(entry).collect_vec(),
            "fix": self.yaml(&self.remarks),
        })
    }
}

/// Adds `more` to `all`. An entry of a map, such as one edit, is replaced as a whole.
fn merge(all: &mut Value, more: &Value) {
    for (key, value) in more.as_object().into_iter().flatten() {
        match (&mut all[key], value) {
            (Value::Object(entries), Value::Object(added)) => entries.extend(added.clone()),
            (slot, _) => *slot = value.clone(),
        }
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for remark in self.remarks(false).chain(self.remarks(true)) {
            let Fault {
                topic,
                message,
                place,
                certain,
                ..
            } = &remark.fault;
            let verdict = if *certain { "FAIL" } else { "undecided" };
            let (component, distros) = (&remark.component, remark.distros.join(", "));
            writeln!(out, "{verdict} {component} on {distros} [{topic}]")?;
            let place = place.as_ref().map(|place| format!("{place}: "));
            let text = visible(&(place.unwrap_or_default() + message));
            writeln!(out, "{}", folded("  ", &text))?;
            if let Some(yaml) = self.yaml([remark]) {
                write!(out, "\n{}", textwrap::indent(&yaml, "    "))?;
            }
            writeln!(out)?;
        }
        let mended = self.remarks.iter().filter(|it| it.fault.mend.is_some());
        if let Some(yaml) = self.yaml(&self.remarks).filter(|_| mended.count() > 1) {
            writeln!(out, "All fixes together, for rocsmith.yaml:\n\n{yaml}")?;
        }
        let (recipes, findings) = (self.recipes.len(), self.remarks(true).count());
        writeln!(out, "recipes verified: {recipes}, findings: {findings}")
    }
}
