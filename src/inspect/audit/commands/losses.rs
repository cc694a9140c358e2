//! How one command line differs from the planned flags.

use itertools::Itertools;
use serde::Serialize;

use crate::catalog::{Language, Scope};
use crate::plan::{Build, CommandLine, Flag, FlagSet, LineSetting};

/// Options with one value, of which the last counts. Others, such as `-fsanitize=`, add up.
const SINGLE_VALUED: [&str; 5] = [
    "-ftrivial-auto-var-init",
    "-fuse-ld",
    "-mtls-dialect",
    "-mcode-object-version",
    "-march",
];

/// How a command line differs from the plan.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Losses {
    /// The plan has no flags for this language at all.
    pub unplanned: bool,
    /// Planned flags that are not on the line.
    pub missing: Vec<String>,
    /// Planned flags that are on the line to no effect.
    pub undone: Vec<Undone>,
    /// Flags that are planned for the CPU alone, and reach the GPU code too.
    pub reach_gpu: Vec<String>,
}

/// A planned flag that has no effect.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Undone {
    /// The planned flag, or a protection that the compiler gives with none.
    pub flag: String,
    /// What undoes it.
    pub by: String,
}

/// One language's flags, as the recipe puts them on a command line.
pub struct PlannedLine<'a> {
    build: &'a Build,
    language: Language,
    line: CommandLine,
    /// The settings that no protection is about.
    others: Vec<LineSetting>,
}

fn has(line: &CommandLine, flag: &str, side: Scope) -> bool {
    line.0.iter().any(|it| it.flag == flag && it.reaches(side))
}

/// What a flag sets, and whether it turns that on. Any optimisation or debug level will do for another.
fn subject(flag: &str) -> (String, String) {
    let name = flag.split('=').next().unwrap_or(flag);
    let switch = |key: &str, on: bool| (key.to_owned(), on.to_string());
    match flag.split_at_checked(2) {
        Some(("-D" | "-U", _)) => (format!("-D{}", &name[2..]), flag.to_owned()),
        Some(("-O", level)) => switch("-O", level != "0"),
        Some(("-g", "" | "0" | "1" | "2" | "3")) => switch("-g", flag != "-g0"),
        _ if SINGLE_VALUED.contains(&name) => (name.to_owned(), flag.to_owned()),
        Some((family, rest)) => {
            let positive = rest
                .strip_prefix("no-")
                .unwrap_or(rest)
                .replace(",--disable-", ",--enable-");
            switch(&[family, &positive].concat(), positive == rest)
        }
        None => switch(flag, true),
    }
}

/// The later flag of `line` that sets otherwise what `flag` sets.
fn overriding<'a>(line: &'a CommandLine, flag: &str, side: Scope) -> Option<&'a str> {
    let (key, value) = subject(flag);
    let ends_all = |other: &str| other == "-fno-sanitize=all" && flag.starts_with("-fsanitize=");
    let mut settings = line.0.iter().filter(|it| it.reaches(side));
    let last = settings.rfind(|it| ends_all(&it.flag) || subject(&it.flag).0 == key)?;
    (subject(&last.flag).1 != value).then_some(&last.flag)
}

impl<'a> PlannedLine<'a> {
    /// A compiler wrapper's own flags never show on a command line.
    pub fn new(build: &'a Build, set: &FlagSet) -> Self {
        let line = match set.live {
            Some(_) => CommandLine::parse(set.flags.iter().flat_map(Flag::words)),
            None => CommandLine::parse(set.before.iter().chain(&set.after).map(String::as_str)),
        };
        let is_judged = |flag: &str| {
            build
                .judge
                .protections()
                .any(|(id, _)| build.judge.is_about(id, flag))
        };
        Self {
            others: line
                .0
                .iter()
                .filter(|it| !is_judged(&it.flag))
                .cloned()
                .collect(),
            language: set.language,
            build,
            line,
        }
    }

    pub fn losses(&self, actual: &CommandLine, offloads: bool) -> Losses {
        let (mut missing, mut undone, mut reach_gpu) = (Vec::new(), Vec::new(), Vec::new());
        for &side in &[Scope::Host, Scope::Device][..1 + usize::from(offloads)] {
            for setting in self.line.0.iter().filter(|it| it.reaches(side)) {
                let flag = setting.flag.clone();
                let is_open =
                    self.others.contains(setting) && overriding(&self.line, &flag, side).is_none();
                if !has(actual, &flag, side) {
                    missing.push(flag);
                } else if let Some(by) = overriding(actual, &flag, side).filter(|_| is_open) {
                    undone.push(Undone {
                        flag,
                        by: by.to_owned(),
                    });
                } else if offloads
                    && has(actual, &flag, Scope::Device)
                    && !has(&self.line, &flag, Scope::Device)
                {
                    reach_gpu.push(flag);
                }
            }
        }
        let given = self
            .build
            .protections
            .iter()
            .filter(|it| it.state.is_given());
        undone.extend(given.filter_map(|it| self.undone_protection(&it.id, actual)));
        Losses {
            unplanned: false,
            missing: missing.into_iter().unique().collect(),
            undone: undone.into_iter().unique().collect(),
            reach_gpu: reach_gpu.into_iter().unique().collect(),
        }
    }

    fn undone_protection(&self, id: &str, actual: &CommandLine) -> Option<Undone> {
        let judge = &self.build.judge;
        let (_, protection) = judge.protections().find(|(known, _)| *known == id)?;
        protection
            .languages
            .contains(&self.language)
            .then_some(())?;
        let mut planned = CommandLine::parse(["-O2"]);
        planned.0.extend(self.line.0.iter().cloned());
        let wanted = judge.verdict(id, &planned, false);
        let (flag, by) = match wanted
            .because
            .clone()
            .filter(|it| wanted.is_on && has(actual, it, Scope::Host))
        {
            Some(flag) => {
                let found = judge.verdict(id, actual, true);
                let is_weaker = found
                    .level()
                    .zip(wanted.level())
                    .is_some_and(|(a, b)| a < b);
                (flag, found.because.filter(|_| !found.is_on || is_weaker)?)
            }
            None if self.language == Language::Link => (
                id.to_owned(),
                judge.taken_away_by(id, &CommandLine::default().linked_with(actual))?,
            ),
            None => (id.to_owned(), judge.taken_away_by(id, actual)?),
        };
        Some(Undone { flag, by })
    }
}

impl Losses {
    pub(super) fn count(&self) -> usize {
        usize::from(self.unplanned) + self.missing.len() + self.undone.len() + self.reach_gpu.len()
    }
}
