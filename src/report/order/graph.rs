//! Which recipes have a package in each recipe's build root, and the waves that follow from it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graphmap::DiGraphMap;

use super::model::{Job, JobSet, OrderError};
use crate::catalog::Use;
use crate::plan::{Dependency, Plan};

/// A component's build, or else one of its binary packages.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct BuildNode<'a> {
    component: &'a str,
    package: Option<&'a str>,
}

impl<'a> BuildNode<'a> {
    fn job(component: &'a str) -> Self {
        Self {
            component,
            package: None,
        }
    }

    fn package(need: &'a Dependency) -> Option<Self> {
        Some(Self {
            component: need.built_by.as_deref()?,
            package: Some(&need.package),
        })
    }
}

/// The jobs that must be done before a node is there, by their numbers.
#[derive(Clone, Default)]
struct Awaited {
    all: FixedBitSet,
    /// Those that another of them waits for.
    indirect: FixedBitSet,
    waves: usize,
}

/// What each job and each package waits for.
pub struct BuildGraph<'a> {
    plans: &'a BTreeMap<String, Plan>,
    jobs: &'a BTreeSet<String>,
    graph: DiGraphMap<BuildNode<'a>, ()>,
}

impl<'a> BuildGraph<'a> {
    /// `plans` must hold every plan that one of them needs.
    pub fn new(plans: &'a BTreeMap<String, Plan>, jobs: &'a BTreeSet<String>) -> Self {
        let mut graph = DiGraphMap::new();
        let mut unvisited = (jobs.iter())
            .map(|job| graph.add_node(BuildNode::job(job)))
            .collect_vec();
        while let Some(node) = unvisited.pop() {
            for next in waits_for(node, &plans[node.component], jobs.contains(node.component)) {
                unvisited.extend((!graph.contains_node(next)).then_some(next));
                graph.add_edge(node, next, ());
            }
        }
        Self { plans, jobs, graph }
    }

    /// The components in some build root that have no job.
    pub fn unmanaged(&self) -> Vec<String> {
        let ids = self.graph.nodes().map(|node| node.component);
        let ids = ids.filter(|id| !self.jobs.contains(*id));
        ids.sorted().dedup().map(str::to_owned).collect()
    }

    /// Puts each job into the earliest wave that it can be in.
    pub fn waves(&self, distro: &str) -> Result<Vec<Vec<Job>>, OrderError> {
        // Packages that need each other are one group. A group comes after all that it waits for.
        let groups = kosaraju_scc(&self.graph);
        let in_cycles = groups.iter().filter(|group| group.len() > 1).flatten();
        let cycles = (in_cycles.filter(|node| node.package.is_none()).sorted())
            .filter_map(|job| self.way_back(*job));
        if let Some((_, shortest)) = cycles.min_by_key(|(length, _)| *length) {
            return Err(cycle(distro, &shortest));
        }

        let ids: Arc<[String]> = self.jobs.iter().cloned().collect();
        let mut known = HashMap::<BuildNode, Awaited>::new();
        let mut jobs = Vec::new();
        for group in groups {
            let mut awaited = Awaited::default();
            let next = group.iter().flat_map(|node| self.graph.neighbors(*node));
            for earlier in next.filter_map(|node| known.get(&node)) {
                awaited.all.union_with(&earlier.all);
                awaited.indirect.union_with(&earlier.indirect);
                awaited.waves = awaited.waves.max(earlier.waves);
            }
            if let [
                BuildNode {
                    component,
                    package: None,
                },
            ] = group[..]
            {
                jobs.push((awaited.waves, self.job(component, &awaited, &ids)));
                awaited.indirect = awaited.all.clone();
                awaited
                    .all
                    .grow_and_insert(ids.partition_point(|id| id.as_str() < component));
                awaited.waves += 1;
            }
            known.extend(group.into_iter().map(|node| (node, awaited.clone())));
        }
        jobs.sort_by_cached_key(|(wave, job)| (*wave, job.component.clone()));
        let waves = jobs.into_iter().chunk_by(|(wave, _)| *wave);
        Ok((waves.into_iter())
            .map(|(_, jobs)| jobs.map(|(_, job)| job).collect())
            .collect())
    }

    fn job(&self, component: &str, awaited: &Awaited, ids: &Arc<[String]>) -> Job {
        let plan = &self.plans[component];
        let direct = awaited.all.difference(&awaited.indirect);
        Job {
            component: plan.component.clone(),
            source_package: plan.source_package.clone(),
            version: plan.version.clone(),
            needs: JobSet {
                ids: Arc::clone(ids),
                members: awaited.all.clone(),
            },
            after: direct.map(|number| ids[number].clone()).collect(),
            refusal: plan.refusal.clone(),
            reasons: BTreeSet::new(),
        }
    }

    /// The shortest way from a job to one of its own packages, with its length.
    fn way_back(&self, job: BuildNode<'a>) -> Option<(usize, Vec<BuildNode<'a>>)> {
        let is_back = |node| self.graph.contains_edge(node, job);
        astar(&self.graph, job, is_back, |_| 1, |_| 0)
    }
}

/// A job waits for its build needs, and a package for its job and for what is installed with it.
fn waits_for<'a>(node: BuildNode<'a>, plan: &'a Plan, has_job: bool) -> Vec<BuildNode<'a>> {
    let Some(name) = node.package else {
        return plan
            .build_needs
            .iter()
            .filter_map(BuildNode::package)
            .collect();
    };
    let mut nodes = Vec::new();
    for package in plan.packages.iter().filter(|package| package.name == name) {
        nodes.extend(package.siblings.iter().map(|name| BuildNode {
            package: Some(name),
            ..node
        }));
        nodes.extend(package.needs.iter().filter_map(BuildNode::package));
    }
    // Sonames pull in what a package links. Where it has a job, that job follows them.
    let linked = (plan.build_needs.iter()).filter(|need| need.purpose != Use::Build);
    match has_job {
        true => nodes.push(BuildNode::job(node.component)),
        false => nodes.extend(linked.filter_map(BuildNode::package)),
    }
    nodes
}

fn cycle(distro: &str, way: &[BuildNode]) -> OrderError {
    let steps = way.chunk_by(|_, next| next.package.is_some()).map(|step| {
        let packages = step
            .iter()
            .filter_map(|node| node.package)
            .join(", which needs ");
        format!("the build of {} needs {packages}", step[0].component)
    });
    let components = way.iter().map(|node| node.component.to_owned());
    OrderError::Cycle {
        distro: distro.to_owned(),
        components: components.dedup().collect(),
        steps: steps.collect(),
    }
}
