//! The audit of a file, for people.

use std::fmt;

use itertools::Itertools;

use super::report::{FileFinding, FileReport, FileVerdict};
use crate::terminal::visible;

/// Writes one labelled line. Names come from the audited files, so control characters are escaped.
pub fn line(out: &mut fmt::Formatter, label: &str, text: &str) -> fmt::Result {
    writeln!(out, "  {label:<8} {}", visible(text))
}

impl fmt::Display for FileReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{} ({})", visible(&self.path), self.kind)?;
        for FileFinding { check, message } in &self.findings {
            line(out, "FAIL", &format!("{check}: {message}"))?;
        }
        for (check, excuse) in &self.excused {
            line(out, "excused", &format!("{check}: {excuse}"))?;
        }
        let with = |verdict| {
            (self.evidence.iter()).filter(move |(check, _)| self.checks[check] == verdict)
        };
        for (check, evidence) in with(FileVerdict::Unknown) {
            line(out, "unknown", &format!("{check}: {evidence}"))?;
        }
        let lists = [
            ("pass", with(FileVerdict::Pass).map(|it| it.0).join(", ")),
            ("run path", self.run_path.join(":")),
            ("GPU", self.gpu_targets.iter().join(", ")),
        ];
        for (label, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            line(out, label, list)?;
        }
        for (target, objects) in self.gpu_text.iter().flatten() {
            for object in objects {
                let text = format!("{} {target} ({} bytes)", object.sha256, object.size);
                line(out, object.of, &text)?;
            }
        }
        Ok(())
    }
}
