//! Compares a distro's live flags with the profile's record of them.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::error::ProbeError;
use super::report::{Kind, Report};
use crate::catalog::{Language, group_flags};
use crate::plan::Plan;

/// The variable whose flags go to C and C++ alike.
const PREPROCESSOR: &str = "CPPFLAGS";

/// A distro's flags by variable, as its own tools print them.
#[derive(Debug)]
pub struct LiveFlags(BTreeMap<String, Vec<String>>);

impl FromStr for LiveFlags {
    type Err = ProbeError;

    /// Reads lines of `NAME=flags`, bare or as shell assignments.
    fn from_str(text: &str) -> Result<Self, ProbeError> {
        let mut variables = BTreeMap::new();
        for line in text.trim_start_matches('\u{feff}').lines().map(str::trim) {
            let line = line.strip_prefix("export ").unwrap_or(line);
            let Some((name, value)) = line.split_once('=') else {
                continue;
            };
            let quoted = ['"', '\''].into_iter().find_map(|quote| {
                let (inside, _) = value.strip_prefix(quote)?.split_once(quote)?;
                Some(inside)
            });
            let value = quoted.unwrap_or(value);
            // rpm's %set_build_flags gives each value as a default.
            let default = value.strip_prefix(&format!("${{{name}:-"));
            let value = default.and_then(|it| it.strip_suffix('}')).unwrap_or(value);
            variables.insert(
                name.to_owned(),
                group_flags(value.split_whitespace()).collect(),
            );
        }
        if !(Language::ALL.iter()).any(|language| variables.contains_key(language.flags_variable()))
        {
            return Err(ProbeError::LiveFlags(
                "no line such as CXXFLAGS=-O2 -g".into(),
            ));
        }
        Ok(Self(variables))
    }
}

impl LiveFlags {
    pub(super) fn compare(&self, plans: &[Plan], report: &mut Report) {
        for plan in plans {
            for set in &plan.build.flags {
                let Some(own) = self.0.get(&set.variable) else {
                    continue;
                };
                let is_c = matches!(set.language, Language::C | Language::Cxx | Language::Hip);
                let shared = self.0.get(PREPROCESSOR).filter(|_| is_c);
                let live = comparable(own.iter().chain(shared.into_iter().flatten()));
                let recorded = comparable(set.recorded.iter());
                let differences = [
                    (
                        &live - &recorded,
                        "the distro has it, and the profile does not",
                    ),
                    (
                        &recorded - &live,
                        "the profile has it, and the distro does not",
                    ),
                ];
                for (flags, message) in differences {
                    for flag in flags {
                        report.add(Kind::Drift, flag.into(), message.into(), plan, set.language);
                    }
                }
            }
        }
    }
}

/// Leaves out the flags that name the folder of one build.
fn comparable<'a>(flags: impl Iterator<Item = &'a String>) -> BTreeSet<&'a str> {
    let flags = flags.map(String::as_str);
    flags
        .filter(|flag| !flag.contains("-prefix-map="))
        .collect()
}
