//! Prints orders for people and for build engines.
//!
//! Ids, package names and versions have passed [`crate::catalog::Syntax`], and need no quoting.

use itertools::Itertools;
use serde_json::json;

use super::model::{Job, Order, OrderError};
use crate::catalog::PackageFormat;

const PACKAGE: &str = "@package@";

/// One line for each wave.
pub fn text(orders: &[Order]) -> String {
    let distro = |order: &Order| {
        let waves = (1..).zip(&order.waves).map(|(wave, jobs)| {
            let components = jobs.iter().map(|job| &job.component).join(" ");
            let reasons = reasons(jobs).map(|line| format!("    {line}\n")).join("");
            format!("  wave {wave}: {components}\n{reasons}")
        });
        format!("{}\n{}", order.distro, waves.collect::<String>())
    };
    orders.iter().map(distro).join("\n")
}

/// A line for each job that has reasons.
pub fn reasons(jobs: &[Job]) -> impl Iterator<Item = String> {
    (jobs.iter()).filter_map(|job| Some(format!("{}: {}", job.component, job.reason()?)))
}

/// A flowchart, without the arrows that others imply.
pub fn mermaid(orders: &[Order]) -> String {
    let mut lines = vec!["flowchart LR".to_owned()];
    for order in orders {
        // A bare id could be a keyword such as `end`, and `--` in one would start an arrow.
        let node = |id: &str| format!("{}__{id}", order.distro).replace('-', "_");
        lines.push(format!("  subgraph {}[\"{}\"]", node(""), order.distro));
        for (_, job) in order.jobs() {
            let id = node(&job.component);
            let label = [&job.component]
                .into_iter()
                .chain(&job.reasons)
                .join("<br>");
            lines.push(format!("    {id}[\"{label}\"]"));
            let arrow = |need: &String| format!("    {} --> {id}", node(need));
            lines.extend(job.after.iter().map(arrow));
        }
        lines.push("  end".to_owned());
    }
    lines.join("\n") + "\n"
}

/// A CI matrix on one line, of all jobs or of one wave's.
pub fn matrix(orders: &[Order], only_wave: Option<usize>) -> String {
    let jobs = (orders.iter())
        .flat_map(|order| order.jobs().map(move |(wave, job)| (wave, order, job)))
        .filter(|(wave, ..)| only_wave.is_none_or(|only| only == *wave))
        .sorted_by_key(|(wave, ..)| *wave);
    let entries = jobs.map(|(wave, order, job)| {
        let mut entry = json!({
            "wave": wave,
            "distro": order.distro,
            "format": order.format,
            "component": job.component,
            "source_package": job.source_package,
            "needs": job.needs.iter().join(" "),
        });
        if let Some(reason) = job.reason() {
            entry["reason"] = reason.into();
        }
        entry
    });
    format!("{}\n", json!({ "include": entries.collect_vec() }))
}

fn rpm_waves(orders: &[Order]) -> Result<&[Vec<Job>], OrderError> {
    match orders {
        [order] if order.format == PackageFormat::Rpm => Ok(&order.waves),
        _ => Err(OrderError::NotOneRpmDistro),
    }
}

/// The arguments of `mock --chain`. They are shell patterns, since the release is the packager's.
pub fn mock(orders: &[Order]) -> Result<String, OrderError> {
    let pattern = |job: &Job| format!("{}-{}-*.src.rpm\n", job.source_package, job.version);
    Ok(rpm_waves(orders)?.iter().flatten().map(pattern).collect())
}

/// The sources of a chain build, with `:` between waves: each package's name, or its `address`.
pub fn koji(orders: &[Order], address: Option<&str>) -> Result<String, OrderError> {
    let waves = rpm_waves(orders)?;
    if let Some(address) = address {
        let is_word = !address.contains(|c: char| c.is_whitespace() || c.is_control());
        if !(is_word && address.contains("://") && address.contains(PACKAGE)) {
            return Err(OrderError::BadAddress(address.to_owned()));
        }
        if waves.len() == 1 {
            return Err(OrderError::OneWave);
        }
    }
    let source = |job: &Job| (address.unwrap_or(PACKAGE)).replace(PACKAGE, &job.source_package);
    let mut waves = waves.iter().map(|jobs| jobs.iter().map(source).join(" "));
    Ok(waves.join(" : ") + "\n")
}
