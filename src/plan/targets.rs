//! The GPU targets of one build: the selected ones, cut to what the compiler and component take.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::gpu::{TargetId, switch_text};
use super::model::{Dropped, Targets};
use super::stack::{Member, Stack};
use super::text::{Piece, Text};
use super::variables::Variables;
use crate::catalog::*;

/// The Nix template binds `targets` from the recipe's overridable argument.
const NIX_TARGETS: &str = r#"lib.concatStringsSep ";" targets"#;

/// The targets of a build.
pub struct ResolvedTargets<'a> {
    pub targets: Targets,
    /// The selected targets that are built; empty where only the fallback is.
    pub processors: Vec<&'a str>,
    /// The value of the CMake variables.
    pub text: Text,
}

/// What a component can build.
struct Limits<'s, 'a> {
    stack: &'s Stack<'a>,
    member: &'s Member<'a>,
    llvm: &'a Version,
    processors: Option<Written<Vec<&'a str>, &'a Origin>>,
    switches: Option<Entry<'a, Names>>,
    dropped: Vec<Dropped>,
}

impl<'a> Limits<'_, 'a> {
    fn gpu(&self, processor: &str) -> Entry<'a, Gpu> {
        self.stack.shared.gpus.gpus[processor]
    }

    fn compiler_knows(&self, processor: &str) -> bool {
        self.gpu(processor).value.llvm.contains(self.llvm)
    }

    fn takes_switch(&self, feature: &str, on: bool) -> bool {
        self.switches
            .is_none_or(|switches| switches.value.contains(&switch_text(feature, on)))
    }

    fn leave_out(&mut self, id: &TargetId<'_>, by: &Origin, reason: String) {
        self.dropped.push(Dropped {
            name: id.to_string(),
            by: by.file.clone(),
            reason,
        });
    }

    /// The selected targets that the compiler knows.
    fn selected(&mut self) -> Result<Vec<TargetId<'a>>> {
        let distro_list = distro_list(self.member);
        let requested = self.stack.shared.selection.targets.as_deref();
        let mut known = Vec::new();
        for target in self
            .stack
            .shared
            .gpus
            .parse(requested.unwrap_or(distro_list), distro_list)?
        {
            if self.compiler_knows(target.id.processor) {
                known.push(target.id);
                continue;
            }
            let gpu = self.gpu(target.id.processor);
            let reason = format!(
                "clang {} does not know it (it is in LLVM {})",
                self.llvm.major(),
                gpu.value.llvm
            );
            if requested.is_some() && target.by_name {
                return Err(Error::new(format!(
                    "the GPU target `{}` cannot be built: {reason}",
                    target.id
                ))
                .help("choose another target, or a ROCm release with another compiler"));
            }
            self.leave_out(&target.id, gpu.origin, reason);
        }
        if known.is_empty() {
            return Err(Error::new(format!(
                "clang {} knows none of the selected GPU targets",
                self.llvm.major()
            )));
        }
        Ok(known)
    }

    fn keep_supported(&mut self, targets: Vec<TargetId<'a>>) -> Vec<TargetId<'a>> {
        let Some(supported) = self.processors.clone() else {
            return targets;
        };
        let mut kept = Vec::new();
        for id in &targets {
            if supported.value.contains(&id.processor) {
                kept.push(id.clone());
                continue;
            }
            let covered = &self.gpu(id.processor).value.covers;
            let in_its_place = supported
                .value
                .iter()
                .filter(|name| covered.iter().any(|c| c == *name))
                .collect_vec();
            let mut reason = format!(
                "{} {} does not support it",
                self.member.id, self.member.release.version
            );
            if !in_its_place.is_empty() {
                reason += &format!("; it builds {} instead", in_its_place.iter().join(", "));
            }
            self.leave_out(id, supported.origin, reason);
            let unlisted = in_its_place
                .into_iter()
                .filter(|name| targets.iter().all(|id| id.processor != **name));
            kept.extend(unlisted.map(|name| TargetId::plain(name)));
        }
        kept
    }

    /// Takes a refused switch off every spelling of its processor. Such code runs either way.
    fn drop_refused_switches(&mut self, targets: &mut [TargetId<'a>]) {
        let Some(switches) = self.switches else {
            return;
        };
        let refused = (targets.iter())
            .flat_map(|id| {
                id.features
                    .iter()
                    .map(move |(feature, on)| (id.processor, *feature, *on))
            })
            .filter(|(_, feature, on)| !self.takes_switch(feature, *on))
            .collect_vec();
        for id in targets {
            let asked = id.clone();
            id.features.retain(|feature, _| {
                !refused
                    .iter()
                    .any(|(p, f, _)| *p == asked.processor && f == feature)
            });
            if *id != asked {
                let reason = format!(
                    "{} does not take that spelling; it builds {id}, which covers it",
                    self.member.id
                );
                self.leave_out(&asked, switches.origin, reason);
            }
        }
    }

    fn substitutes(
        &self,
        selected: &[TargetId<'a>],
        kept: &[TargetId<'a>],
    ) -> BTreeMap<String, Vec<String>> {
        let substitutes = selected.iter().filter(|id| !kept.contains(id)).map(|id| {
            let covered = &self.gpu(id.processor).value.covers;
            let stands_in = |other: &&TargetId<'_>| {
                other.processor == id.processor
                    || covered.iter().any(|name| name == other.processor)
            };
            (
                id.to_string(),
                kept.iter()
                    .filter(stands_in)
                    .unique()
                    .map(TargetId::to_string)
                    .collect_vec(),
            )
        });
        substitutes
            .filter(|(_, others)| !others.is_empty())
            .collect()
    }

    /// Every target id that is taken, where there is any limit.
    fn accepted(&self) -> Option<Vec<String>> {
        let processors = match (&self.processors, self.switches) {
            (Some(supported), _) => supported.value.clone(),
            (None, Some(_)) => self
                .stack
                .shared
                .gpus
                .gpus
                .keys()
                .copied()
                .filter(|name| self.compiler_knows(name))
                .collect(),
            (None, None) => return None,
        };
        let spellings = processors.into_iter().flat_map(|processor| {
            let switches = self
                .gpu(processor)
                .value
                .features
                .iter()
                .cartesian_product([true, false]);
            let taken = switches.filter(|(feature, on)| self.takes_switch(feature, *on));
            [processor.to_owned()].into_iter().chain(
                taken.map(move |(feature, on)| format!("{processor}:{}", switch_text(feature, on))),
            )
        });
        Some(spellings.collect())
    }
}

fn distro_list<'a>(member: &Member<'a>) -> &'a [String] {
    member
        .distro
        .get(|distro| &distro.targets)
        .map_or(&[], |list| list)
}

/// The targets that the user chose, as far as the compiler knows them.
pub fn requested<'a>(stack: &Stack<'a>, member: &Member<'a>) -> Result<Option<Vec<String>>> {
    let (table, Some(names)) = (&stack.shared.gpus, &stack.shared.selection.targets) else {
        return Ok(None);
    };
    let llvm = member.llvm(stack)?;
    let ids = table
        .parse(names, distro_list(member))?
        .into_iter()
        .map(|target| target.id);
    Ok(Some(
        ids.filter(|id| table.gpus[id.processor].value.llvm.contains(llvm))
            .map(|id| id.to_string())
            .collect(),
    ))
}

/// Resolves the targets, with each of `switches` on every target that can have it.
pub fn resolve<'a>(
    stack: &Stack<'a>,
    member: &Member<'a>,
    switches: &[&str],
) -> Result<Option<ResolvedTargets<'a>>> {
    let Some(variables) = member
        .facts
        .get(|facts| &facts.targets_variable)
        .filter(|names| !names.is_empty())
    else {
        return Ok(None);
    };
    let table = &stack.shared.gpus;
    let mut limits = Limits {
        stack,
        member,
        llvm: member.llvm(stack)?,
        processors: None,
        switches: member.facts.entry(|facts| &facts.supported_features),
        dropped: Vec::new(),
    };
    if let Some(supported) = member.facts.entry(|facts| &facts.supported_targets) {
        let mut processors = table
            .processors(supported.value)
            .map_err(|error| error.at(supported.origin))?;
        for processor in processors.clone() {
            processors.extend(table.processors(&limits.gpu(processor).value.covers)?);
        }
        let value = processors
            .into_iter()
            .unique()
            .filter(|name| limits.compiler_knows(name))
            .collect();
        limits.processors = Some(Written {
            value,
            origin: supported.origin,
        });
    }

    let selected = limits.selected()?;
    let mut kept = selected.clone();
    for (id, switch) in (0..kept.len()).cartesian_product(switches) {
        let switch = table.switch(kept[id].processor, switch).ok();
        kept[id].features.extend(switch);
    }
    let mut kept = limits.keep_supported(kept);
    limits.drop_refused_switches(&mut kept);
    let fallback = limits
        .processors
        .as_ref()
        .and_then(|supported| supported.value.first())
        .map(|name| name.to_string());
    let mut list = kept.iter().unique().map(TargetId::to_string).collect_vec();
    if list.is_empty() {
        list.push(
            fallback
                .clone()
                .ok_or_else(|| Error::new("the compiler knows none of its `supported_targets`"))?,
        );
    }

    let requested = requested(stack, member)?;
    let accepted = limits.accepted();
    let is_distro_list =
        requested.is_none() && accepted.is_none() && limits.dropped.is_empty() && kept == selected;
    let is_nix = stack.format == PackageFormat::Nix;
    let live = (member.distro.text(|distro| &distro.live_targets))
        .filter(|code| !code.is_empty() && (is_distro_list || (is_nix && requested.is_none())))
        .map(|code| Variables::new(stack, member).code(code))
        .transpose()?;
    let value = list.join(";");
    let text = match if is_nix {
        Some(NIX_TARGETS.to_owned())
    } else {
        live.clone()
    } {
        Some(code) => Text::Pieces(vec![Piece::Code { code, value }]),
        None => Text::Literal(value),
    };
    Ok(Some(ResolvedTargets {
        processors: kept.iter().unique().map(|id| id.processor).collect(),
        targets: Targets {
            variables: variables
                .iter()
                .map(|name| Syntax::OPTION.check(name.clone()))
                .try_collect()?,
            substitutes: limits.substitutes(&selected, &kept),
            dropped: limits.dropped,
            is_only_fallback: kept.is_empty(),
            list,
            requested,
            live,
            accepted,
            fallback,
        },
        text,
    }))
}
