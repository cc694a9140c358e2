//! Finds the option or the dependency that keeps upstream away from a fault, by trying each.

use std::cell::OnceCell;
use std::path::Path;

use foldhash::HashSet;
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::report::{Fault, Mend};
use super::subject::{Examined, Tweak};
use super::supply::Supply;
use super::{calls, options};
use crate::catalog::Sought;
use crate::upstream::cmake::{Call, CmakeWalk, Place, in_source, is_cmakes_own, truth};

/// Whether an option or a path is about something that is better not built than packaged.
pub fn is_extra(name: &str) -> bool {
    let words = ["TEST", "BENCH", "SAMPLE", "EXAMPLE", "CLIENT", "COMPAT"];
    words.iter().any(|word| name.to_uppercase().contains(word))
}

/// What the project does after one tweak.
struct TweakOutcome {
    tweak: Tweak,
    faults: Vec<Fault>,
    reached: HashSet<Place>,
}

pub struct Remedies<'a> {
    subject: &'a Examined<'a>,
    walk: &'a CmakeWalk,
    /// The faults without any tweak.
    faults: &'a [Fault],
    outcomes: OnceCell<Vec<TweakOutcome>>,
}

impl<'a> Remedies<'a> {
    pub fn new(subject: &'a Examined<'a>, walk: &'a CmakeWalk, faults: &'a [Fault]) -> Self {
        Self {
            subject,
            walk,
            faults,
            outcomes: OnceCell::new(),
        }
    }

    /// The tweak that removes a fault and changes least else.
    pub fn without(&self, fault: &Fault) -> Option<Mend> {
        self.faults.iter().find(|known| known.is_like(fault))?;
        // Where an edit will do, no part of the build is given up.
        let builds = |it: &&Call| {
            it.name.starts_with("add_")
                && !it.name.ends_with("_options")
                && it.name != "add_definitions"
                && Some(&it.place) != fault.place.as_ref()
        };
        let kept = self
            .walk
            .calls
            .iter()
            .filter(builds)
            .filter(|_| fault.mend.is_some());
        let kept = kept.map(|call| &call.place).collect_vec();
        self.best(|outcome| {
            !outcome.faults.iter().any(|other| other.is_like(fault))
                && kept.iter().all(|place| outcome.reached.contains(*place))
        })
    }

    /// The option for an extra that avoids a call, and none of `kept`.
    pub fn avoiding(&self, place: &Place, kept: &[&Place]) -> Option<Mend> {
        let reaches =
            |reached: &HashSet<Place>, it: &Place| reached.iter().any(|own| own.holds(it));
        let before = reached(self.walk);
        self.best(|outcome| {
            matches!(&outcome.tweak, Tweak::Option(name, _) if is_extra(name))
                && reaches(&before, place)
                && !reaches(&outcome.reached, place)
                && kept
                    .iter()
                    .all(|it| reaches(&outcome.reached, it) || !reaches(&before, it))
        })
    }

    /// The edit that leaves out the folder of tests or examples in which a fault lies.
    pub fn without_folder(&self, fault: &Fault) -> Option<Mend> {
        let file = Path::new(&*fault.place.as_ref()?.file);
        let entries = self
            .walk
            .calls
            .iter()
            .filter(|it| it.name == "add_subdirectory");
        let mut entries = entries.filter(|call| call.place.line == call.place.last_line);
        let call = entries.find(|call| {
            let name = call.arguments.first().filter(|name| is_extra(name));
            name.and_then(|it| in_source(&call.folder, it))
                .is_some_and(|folder| file.starts_with(folder))
        })?;
        let (_, line) = self.subject.tree.line_with(&call.place, "(")?;
        let why = "It is not packaged, and no option turns it off.";
        self.subject
            .tree
            .edit(&call.place, "no-extras", [&line, ""], why)
    }

    fn best(&self, helps: impl Fn(&TweakOutcome) -> bool) -> Option<Mend> {
        let (subject, before) = (self.subject, reached(self.walk));
        let outcomes = self.outcomes.get_or_init(|| self.try_all());
        let best = outcomes
            .iter()
            .filter(|it| helps(it))
            .min_by_key(|outcome| {
                let is_new =
                    |it: &&Fault| it.certain && !self.faults.iter().any(|old| old.is_like(it));
                let is_option = matches!(outcome.tweak, Tweak::Option(..));
                let new_faults = outcome.faults.iter().filter(is_new).count();
                (
                    new_faults,
                    is_option,
                    before.symmetric_difference(&outcome.reached).count(),
                )
            })?;
        Some(subject.mend(match &best.tweak {
            Tweak::Option(name, value) => json!({"options": {name: value}}),
            Tweak::Need(id, kind) => subject.suppliers.declaring(id, *kind),
        }))
    }

    /// The outcomes of the tweaks that leave what the recipe packages.
    fn try_all(&self) -> Vec<TweakOutcome> {
        let subject = self.subject;
        let products = |walk: &CmakeWalk| {
            let targets = walk
                .calls
                .iter()
                .filter(|it| it.name.ends_with("add_library") || it.name.ends_with("_executable"));
            let targets = targets
                .filter(|it| !it.has("STATIC"))
                .filter_map(|it| it.arguments.first());
            targets
                .filter(|name| subject.packages(name))
                .unique()
                .count()
        };
        let least = products(self.walk);
        let outcome = |tweak: Tweak| {
            let tweaked = Examined {
                tweak: Some(&tweak),
                ..*subject
            };
            let walk = Some(tweaked.walk()).filter(|walk| products(walk) >= least)?;
            let faults = calls::faults(&tweaked, &walk.calls);
            Some(TweakOutcome {
                faults,
                reached: reached(&walk),
                tweak,
            })
        };
        self.tweaks().into_par_iter().filter_map(outcome).collect()
    }

    fn tweaks(&self) -> Vec<Tweak> {
        let switches = options::declarations(self.walk)
            .filter(|(name, call)| (call.name != "set" || call.has("BOOL")) && !is_cmakes_own(name))
            .map(|(name, _)| name)
            .chain(
                self.subject
                    .stage
                    .options
                    .iter()
                    .filter_map(|it| truth(&it.value.value()).map(|_| it.name.as_str())),
            );
        let switches = switches.unique().cartesian_product(["OFF", "ON"]);
        let types = self
            .walk
            .read
            .iter()
            .filter(|name| name.ends_with("_TYPE"))
            .sorted();
        let values = switches.chain(types.map(|name| (name.as_str(), "Release")));

        let missed = self.walk.calls.iter().flat_map(|call| {
            let (kind, words) = (Sought::by_command(&call.name), call.words());
            let names = match (kind, words.split_first()) {
                (Some(Sought::CmakePackage), Some((name, _))) => vec![*name],
                (Some(_), Some((_, rest))) => Sought::names(rest),
                _ => Vec::new(),
            };
            kind.into_iter().cartesian_product(names)
        });
        let missed = missed.filter_map(|(kind, name)| match self.subject.supply(kind, name) {
            Supply::Undeclared(id) => Some((id, kind)),
            _ => None,
        });
        (values.map(|(name, value)| Tweak::Option(name.to_owned(), value)))
            .chain(
                missed
                    .unique_by(|(id, _)| id.clone())
                    .map(|(id, kind)| Tweak::Need(id, kind)),
            )
            .collect()
    }
}

fn reached(walk: &CmakeWalk) -> HashSet<Place> {
    walk.calls.iter().map(|call| call.place.clone()).collect()
}
