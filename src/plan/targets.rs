//! The GPU targets of one build: the selected ones, cut to what the compiler and component take.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::gpu::{GpuTable, TargetId, processor_of, switch_text};
use super::model::{Decider, Dropped, Targets};
use super::platform::Platform;
use super::text::{Piece, Text};
use super::variables::Variables;
use crate::catalog::*;

/// The targets of a build.
pub struct ResolvedTargets<'a> {
    pub targets: Targets,
    /// The selected targets that are built; empty where only the fallback is.
    pub processors: Vec<&'a str>,
    /// The value of the CMake variables.
    pub text: Text,
}

/// What a component can build.
struct Limits<'a> {
    table: &'a GpuTable<'a>,
    component: &'a ConfiguredComponent,
    /// The only processors and generic targets that it takes.
    supported: Option<Vec<&'a str>>,
    dropped: Vec<Dropped>,
}

impl<'a> Limits<'a> {
    fn new(platform: &'a Platform, component: &'a ConfiguredComponent) -> Result<Self> {
        let table = &platform.gpus;
        let stated = (component.supported_targets).read(|names| table.processors(names))?;
        let known = |name: &&str| table.gpus[name].llvm.contains(&component.llvm);
        Ok(Self {
            supported: stated.map(|all| all.into_iter().filter(known).collect()),
            dropped: Vec::new(),
            table,
            component,
        })
    }

    fn compiler_knows(&self, processor: &str) -> bool {
        self.table.gpus[processor]
            .llvm
            .contains(&self.component.llvm)
    }

    /// Whether the code of the generic target `wide` runs on `narrow`.
    fn covers(&self, wide: &str, narrow: &str) -> bool {
        self.table.gpus[wide]
            .covers
            .iter()
            .any(|name| name == narrow)
    }

    fn takes_switch(&self, feature: &str, on: bool) -> bool {
        (self.component.supported_features.iter())
            .all(|switches| switches.contains(&switch_text(feature, on)))
    }

    fn leave_out(&mut self, id: &TargetId, by: &Origin, reason: String) {
        let (name, by) = (id.to_string(), Decider::file(by));
        self.dropped.push(Dropped { name, by, reason });
    }

    /// The selected targets that the compiler knows.
    fn selected(&mut self, requested: Option<&[String]>) -> Result<Vec<TargetId<'a>>> {
        let distro_list = self
            .component
            .distro
            .targets
            .as_ref()
            .map_or(&[][..], |list| list);
        let (clang, mut known) = (self.component.llvm.major(), Vec::new());
        for target in self
            .table
            .parse(requested.unwrap_or(distro_list), distro_list)?
        {
            let (gpu, id) = (self.table.gpus[target.id.processor], target.id);
            if self.compiler_knows(id.processor) {
                known.push(id);
                continue;
            }
            let reason = format!(
                "clang {clang} does not know it (it is in LLVM {})",
                gpu.llvm
            );
            ensure!(
                requested.is_none() || !target.by_name,
                "the GPU target `{id}` cannot be built: {reason}",
                "choose another target, or a ROCm release with another compiler"
            );
            self.leave_out(&id, gpu.origin(), reason);
        }
        ensure!(
            !known.is_empty(),
            "clang {clang} knows none of the selected GPU targets"
        );
        Ok(known)
    }

    /// What is built for a processor: itself, the members of a generic target, or the generic target of a member.
    fn in_place_of(&self, processor: &'a str) -> Vec<&'a str> {
        match &self.supported {
            Some(supported) if !supported.contains(&processor) => {
                let is_related =
                    |other: &&str| self.covers(processor, other) || self.covers(other, processor);
                supported.iter().copied().filter(is_related).collect()
            }
            _ => vec![processor],
        }
    }

    fn keep_supported(&mut self, targets: &[TargetId<'a>]) -> Vec<TargetId<'a>> {
        let Some(stated) = &self.component.supported_targets else {
            return targets.to_vec();
        };
        let is_listed = |name: &&str| targets.iter().any(|id| id.processor == *name);
        let brought_in = targets
            .iter()
            .flat_map(|id| self.in_place_of(id.processor))
            .filter(|it| !is_listed(it))
            .collect_vec();
        let mut kept = Vec::new();
        for id in targets {
            // A generic target that has to be built anyway serves all of its members.
            let generic = brought_in.iter().find(|it| self.covers(it, id.processor));
            let others = generic.map_or_else(|| self.in_place_of(id.processor), |it| vec![*it]);
            if others == [id.processor] {
                kept.push(id.clone());
                continue;
            }
            let (name, release) = (self.component.id(), &self.component.release.version);
            let reason = match (others.join(", "), generic) {
                (others, Some(_)) => format!("{name} {release} builds {others}, which covers it"),
                (others, _) if others.is_empty() => format!("{name} {release} does not support it"),
                (others, _) => {
                    format!("{name} {release} does not support it; it builds {others} instead")
                }
            };
            self.leave_out(id, stated.origin(), reason);
            kept.extend(
                others
                    .into_iter()
                    .filter(|it| !is_listed(it))
                    .map(TargetId::plain),
            );
        }
        kept
    }

    /// Takes a refused switch off every spelling of its processor. Such code runs either way.
    fn drop_refused_switches(&mut self, targets: &mut [TargetId<'a>]) {
        let Some(stated) = &self.component.supported_features else {
            return;
        };
        let switches = targets
            .iter()
            .flat_map(|id| id.features.iter().map(|switch| (id.processor, switch)));
        let refused = switches.filter(|(_, (feature, on))| !self.takes_switch(feature, **on));
        let refused = refused
            .map(|(processor, (feature, _))| (processor, *feature))
            .collect_vec();
        for id in targets {
            let asked = id.clone();
            id.features
                .retain(|feature, _| !refused.contains(&(asked.processor, feature)));
            if *id != asked {
                let name = self.component.id();
                let reason =
                    format!("{name} does not take that spelling; it builds {id}, which covers it");
                self.leave_out(&asked, stated.origin(), reason);
            }
        }
    }

    /// What a recipe builds for a target that it does not take. It may be asked for any member of a generic one.
    fn substitutes(
        &self,
        selected: &[TargetId],
        kept: &[TargetId],
    ) -> BTreeMap<String, Vec<String>> {
        let mut substitutes = BTreeMap::new();
        for generic in self.supported.iter().flatten() {
            let members = self.table.gpus[generic].covers.iter();
            let unsupported =
                members.filter(|it| !self.supported.iter().flatten().contains(&it.as_str()));
            substitutes.extend(unsupported.map(|it| (it.clone(), vec![generic.to_string()])));
        }
        for id in selected.iter().filter(|id| !kept.contains(id)) {
            let (own, all) = (id.processor, kept.iter().unique());
            let others = all.filter(|it| {
                it.processor == own
                    || self.covers(own, it.processor)
                    || self.covers(it.processor, own)
            });
            substitutes.insert(id.to_string(), others.map(TargetId::to_string).collect());
        }
        substitutes.retain(|_, others| !others.is_empty());
        substitutes
    }

    /// Every target id that is taken, where there is any limit.
    fn accepted(&self) -> Option<Vec<String>> {
        let known = || {
            self.table
                .gpus
                .keys()
                .copied()
                .filter(|it| self.compiler_knows(it))
                .collect()
        };
        let processors = (self.supported.clone())
            .or_else(|| self.component.supported_features.is_some().then(known))?;
        let spellings = processors.into_iter().flat_map(|processor| {
            let switches = self.table.gpus[processor]
                .features
                .iter()
                .cartesian_product([true, false]);
            let taken = switches.filter(|(feature, on)| self.takes_switch(feature, *on));
            let switched =
                taken.map(move |(feature, on)| format!("{processor}:{}", switch_text(feature, on)));
            [processor.to_owned()].into_iter().chain(switched)
        });
        Some(spellings.collect())
    }
}

/// The targets that the user chose, as far as the compiler knows them.
pub fn requested(
    platform: &Platform,
    component: &ConfiguredComponent,
) -> Result<Option<Vec<String>>> {
    let (table, Some(names)) = (&platform.gpus, &platform.selection.targets) else {
        return Ok(None);
    };
    let distro_list = component
        .distro
        .targets
        .as_ref()
        .map_or(&[][..], |list| list);
    let ids = table.parse(names, distro_list)?.into_iter().map(|it| it.id);
    let known = ids.filter(|id| table.gpus[id.processor].llvm.contains(&component.llvm));
    Ok(Some(known.map(|id| id.to_string()).collect()))
}

/// For each of `providers`, the targets of `list` that it cannot be built for.
pub fn lacking_in(
    platform: &Platform,
    list: &[String],
    providers: &[&ConfiguredComponent],
) -> Result<BTreeMap<String, Vec<String>>> {
    let mut lacking = BTreeMap::new();
    for provider in providers
        .iter()
        .filter(|it| it.targets_variable.iter().any(|names| !names.is_empty()))
    {
        let limits = Limits::new(platform, provider)?;
        let ids = list
            .iter()
            .filter(|id| limits.in_place_of(processor_of(id)).is_empty());
        lacking.insert(provider.id().to_owned(), ids.cloned().collect_vec());
    }
    lacking.retain(|_, ids| !ids.is_empty());
    Ok(lacking)
}

/// Resolves the targets, with each of `switches` on every target that can have it.
pub fn resolve<'a>(
    platform: &'a Platform,
    component: &'a ConfiguredComponent,
    switches: &[&str],
) -> Result<Option<ResolvedTargets<'a>>> {
    let Some(variables) = component
        .targets_variable
        .as_ref()
        .filter(|it| !it.is_empty())
    else {
        return Ok(None);
    };
    let mut limits = Limits::new(platform, component)?;
    let selected = limits.selected(platform.selection.targets.as_deref())?;
    // A store's own list is that of its compiler, whatever the profile records.
    let is_whole_list =
        platform.conventions.has_store() || limits.dropped.is_empty() && switches.is_empty();
    let mut switched = selected.clone();
    for id in &mut switched {
        let possible = switches
            .iter()
            .flat_map(|it| platform.gpus.switch(id.processor, it))
            .collect_vec();
        id.features.extend(possible);
    }
    let mut kept = limits.keep_supported(&switched);
    limits.drop_refused_switches(&mut kept);

    let fallback = limits
        .supported
        .iter()
        .flatten()
        .next()
        .map(ToString::to_string);
    let mut list = kept.iter().unique().map(TargetId::to_string).collect_vec();
    list.extend(fallback.clone().filter(|_| kept.is_empty()));
    ensure!(
        !list.is_empty(),
        "the compiler knows none of its `supported_targets`"
    );
    let requested = requested(platform, component)?;
    let live = component
        .distro
        .live_targets
        .as_ref()
        .filter(|code| !code.is_empty() && requested.is_none() && is_whole_list);
    let value = list.join(";");
    let targets = Targets {
        variables: variables.read(|all| {
            all.iter()
                .map(|it| Syntax::OPTION.check(it.clone()))
                .collect()
        })?,
        live: live
            .map(|code| Variables::new(platform, component).code(code))
            .transpose()?,
        accepted: limits.accepted(),
        substitutes: limits.substitutes(&selected, &kept),
        dropped: limits.dropped,
        is_only_fallback: kept.is_empty(),
        lacking_below: BTreeMap::new(),
        list,
        requested,
        fallback,
    };
    Ok(Some(ResolvedTargets {
        processors: kept.iter().unique().map(|id| id.processor).collect(),
        text: match platform.conventions.targets_code(&targets) {
            Some(code) => Text::Pieces(vec![Piece::Code { code, value }]),
            None => Text::Literal(value),
        },
        targets,
    }))
}
