//! An explanation, for people.

use std::fmt::{self, Formatter};

use indexmap::IndexMap;
use itertools::Itertools;

use super::explanation::Explanation;
use crate::catalog::Scope;
use crate::terminal::folded;

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} on {}: {}", self.component, self.distro, self.heading)?;
        self.write_flags(f)?;
        if !self.targets.is_empty() {
            writeln!(f, "{}", folded("GPU targets: ", &self.targets.join(" ")))?;
        }
        for line in &self.lacking_below {
            writeln!(f, "{}", folded("linked library: ", line))?;
        }
        for setting in &self.settings {
            let (name, value, origin) = (&setting.name, setting.value.value(), &setting.origin);
            writeln!(f, "set: {name}={value}  [{origin}]")?;
        }
        for line in &self.unprotected {
            writeln!(f, "protection: {line}")?;
        }
        self.write_dropped(f)?;
        let is_unknown = self.flags.is_empty()
            && self.dropped.is_empty()
            && self.targets.is_empty()
            && self.settings.is_empty();
        if self.about_one_flag && is_unknown {
            writeln!(
                f,
                "not here: it is not among the distro's recorded flags, and no rule adds it to this recipe"
            )?;
        }
        self.write_rules(f)
    }
}

impl Explanation {
    fn write_flags(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut groups = IndexMap::<_, Vec<&str>>::new();
        for line in &self.flags {
            let origin = match &line.scoped_by {
                Some(by) if *by != line.origin && line.scope != Some(Scope::Both) => {
                    format!("{}, scoped by {by}", line.origin)
                }
                _ => line.origin.clone(),
            };
            let languages = line.languages.iter().join(",");
            let key = (languages, line.scope.map_or("", Scope::as_str), origin);
            groups.entry(key).or_default().push(&line.name);
        }
        let widths = groups.keys().map(|(languages, ..)| languages.len());
        let width = widths.max().unwrap_or(0);
        for ((languages, scope, origin), flags) in &groups {
            let label = format!("  {languages:width$}  {scope:6}  ");
            let text = format!("{}  [{origin}]", flags.join(" "));
            writeln!(f, "{}", folded(&label, &text))?;
        }
        Ok(())
    }

    fn write_dropped(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut groups = IndexMap::<_, Vec<&str>>::new();
        for line in &self.dropped {
            // A rule gives its reason further down.
            let reason = (line.reason.as_ref()).filter(|_| !self.rules.contains_key(&line.origin));
            let names = groups.entry((&line.origin, reason)).or_default();
            names.push(&line.name);
        }
        for ((origin, reason), names) in &groups {
            let reason = reason.map_or(String::new(), |reason| format!(": {reason}"));
            let text = format!("{}  [{origin}]{reason}", names.join(" "));
            writeln!(f, "{}", folded("dropped: ", &text))?;
        }
        Ok(())
    }

    fn write_rules(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (id, note) in &self.rules {
            let mut text = id.clone();
            if self.about_one_flag || note.is_project {
                text += &format!(" ({})", note.file);
            }
            if !note.applied {
                text += ", of no effect here";
            }
            text += &format!(": {} Evidence: {}", note.reason, note.evidence);
            writeln!(f, "{}", folded("rule ", &text))?;
        }
        Ok(())
    }
}
