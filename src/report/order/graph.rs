//! Which recipes have a package in each recipe's build root, and the waves that follow from it.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use itertools::Itertools;

use super::model::{Job, OrderError};
use crate::catalog::Use;
use crate::plan::{Dependency, Plan};

/// A binary package of one of our recipes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Built<'a> {
    component: &'a str,
    package: &'a str,
}

impl<'a> Built<'a> {
    fn of(need: &'a Dependency) -> Option<Self> {
        Some(Self {
            component: need.built_by.as_deref()?,
            package: &need.package,
        })
    }
}

/// Our packages in one build root, nearest first, each with the one that pulled it in.
type BuildRoot<'a> = IndexMap<Built<'a>, Option<Built<'a>>>;

/// The build root of each job.
pub struct Graph<'a> {
    plans: &'a BTreeMap<String, Plan>,
    roots: BTreeMap<&'a str, BuildRoot<'a>>,
}

impl<'a> Graph<'a> {
    /// `plans` must hold every plan that one of them needs.
    pub fn new(plans: &'a BTreeMap<String, Plan>, jobs: &'a BTreeSet<String>) -> Self {
        let pulled_in_by = |built: Built<'a>| {
            let plan = &plans[built.component];
            let packages = plan.packages.iter();
            let declared = packages
                .filter(move |package| package.name == built.package)
                .flat_map(move |package| {
                    let siblings = package.siblings.iter();
                    let siblings = siblings.map(move |package| Built { package, ..built });
                    siblings.chain(package.needs.iter().filter_map(Built::of))
                });
            // Sonames pull in what a package links. Where it has a job, that job follows them.
            let linked = (plan.build_needs.iter())
                .filter(move |need| need.purpose != Use::Build && !jobs.contains(built.component));
            declared.chain(linked.filter_map(Built::of))
        };
        let root = |job: &'a String| {
            let direct = plans[job].build_needs.iter().filter_map(Built::of);
            let mut root: BuildRoot<'a> = direct.map(|built| (built, None)).collect();
            let mut next = 0;
            while let Some((&user, _)) = root.get_index(next) {
                for built in pulled_in_by(user) {
                    root.entry(built).or_insert(Some(user));
                }
                next += 1;
            }
            (job.as_str(), root)
        };
        Self {
            plans,
            roots: jobs.iter().map(root).collect(),
        }
    }

    /// The components in some build root that have no job.
    pub fn unmanaged(&self) -> Vec<String> {
        let installed = self.roots.values().flat_map(IndexMap::keys);
        let ids = installed.map(|built| built.component);
        let ids = ids.filter(|id| !self.roots.contains_key(id));
        ids.sorted().dedup().map(str::to_owned).collect()
    }

    /// The packages in the build root of `job` that other jobs, or itself, must build.
    fn awaited(&self, job: &str) -> impl Iterator<Item = Built<'a>> {
        let installed = self.roots[job].keys().copied();
        installed.filter(|built| self.roots.contains_key(built.component))
    }

    /// Puts each job into the earliest wave that it can be in.
    pub fn waves(&self, distro: &str) -> Result<Vec<Vec<Job>>, OrderError> {
        let mut waiting = self.roots.keys().copied().collect_vec();
        let mut done = BTreeMap::<&str, BTreeSet<String>>::new();
        let mut waves = Vec::new();
        while !waiting.is_empty() {
            let is_ready = |job: &mut &str| {
                self.awaited(job)
                    .all(|built| done.contains_key(built.component))
            };
            let ready = waiting.extract_if(.., is_ready).collect_vec();
            if ready.is_empty() {
                return Err(self.cycle(distro, &waiting));
            }
            let wave = ready.iter().map(|id| self.job(id, &done)).collect_vec();
            done.extend((ready.into_iter()).zip(wave.iter().map(|job| job.needs.clone())));
            waves.push(wave);
        }
        Ok(waves)
    }

    /// `done` has the needs of each earlier job.
    fn job(&self, id: &str, done: &BTreeMap<&str, BTreeSet<String>>) -> Job {
        let direct: BTreeSet<&str> = self.awaited(id).map(|built| built.component).collect();
        let indirect: BTreeSet<&str> = (direct.iter())
            .flat_map(|id| done[id].iter().map(String::as_str))
            .collect();
        let plan = &self.plans[id];
        Job {
            component: plan.component.clone(),
            source_package: plan.source_package.clone(),
            version: plan.version.clone(),
            needs: direct.union(&indirect).map(|&id| id.into()).collect(),
            after: direct.difference(&indirect).map(|&id| id.into()).collect(),
            refusal: plan.refusal.clone(),
        }
    }

    /// The shortest cycle among the `stuck` jobs, of which each awaits another.
    fn cycle(&self, distro: &str, stuck: &[&'a str]) -> OrderError {
        let cycles = stuck.iter().filter_map(|start| self.way_back(start));
        let cycle = cycles.min_by_key(Vec::len).unwrap_or_default();
        let (mut components, mut steps) = (Vec::new(), Vec::new());
        for (job, awaited) in cycle {
            let path = std::iter::successors(Some(awaited), |built| self.roots[job][built]);
            let path = path.collect_vec().into_iter().rev();
            components.push(job);
            components.extend(path.clone().map(|built| built.component));
            let packages = path.map(|built| built.package).join(", which needs ");
            steps.push(format!("the build of {job} needs {packages}"));
        }
        OrderError::Cycle {
            distro: distro.to_owned(),
            components: components.into_iter().dedup().map(str::to_owned).collect(),
            steps,
        }
    }

    /// The shortest way from `start` to itself: each job, and the package that it awaits.
    fn way_back(&self, start: &'a str) -> Option<Vec<(&'a str, Built<'a>)>> {
        let mut ways = IndexMap::from([(start, Vec::new())]);
        let mut next = 0;
        loop {
            let (job, way) = ways.get_index(next).map(|(job, way)| (*job, way.clone()))?;
            for built in self.awaited(job) {
                let longer = || [&way[..], &[(job, built)]].concat();
                if built.component == start {
                    return Some(longer());
                }
                ways.entry(built.component).or_insert_with(longer);
            }
            next += 1;
        }
    }
}
