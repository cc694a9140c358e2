//! GPU target ids, and the names that stand for them.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::catalog::*;

/// The set that stands for each distro's own list.
const DISTRO_SET: &str = "default";

/// A processor with its feature switches, as in `gfx90a:xnack+`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct TargetId<'a> {
    /// The processor or generic target.
    pub processor: &'a str,
    /// Whether each named feature is on, in the order that clang prints them.
    pub features: BTreeMap<&'a str, bool>,
}

impl<'a> TargetId<'a> {
    /// A processor with no switches.
    pub fn plain(processor: &'a str) -> Self {
        Self {
            processor,
            features: BTreeMap::new(),
        }
    }
}

/// A target id without its feature switches.
pub fn processor_of(target: &str) -> &str {
    target.split(':').next().unwrap_or_default()
}

/// A feature switch as it is written, such as `xnack+`.
pub fn switch_text(feature: &str, on: bool) -> String {
    format!("{feature}{}", if on { '+' } else { '-' })
}

impl fmt::Display for TargetId<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.processor)?;
        self.features
            .iter()
            .try_for_each(|(name, on)| write!(f, ":{}", switch_text(name, *on)))
    }
}

/// A target of a list.
#[derive(Debug, Clone)]
pub struct Listed<'a> {
    /// The target.
    pub id: TargetId<'a>,
    /// Whether it was asked for by its own or a product's name, and not through a set.
    pub by_name: bool,
}

/// The known GPUs and sets.
pub struct GpuTable<'a> {
    /// Processors and generic targets, by name.
    pub gpus: Map<&'a str, &'a Written<Gpu>>,
    sets: &'a Named<Names>,
}

impl<'a> GpuTable<'a> {
    /// The catalog's table.
    pub fn new(catalog: &'a Catalog) -> Self {
        let gpus = catalog.tables.gpus.iter();
        Self {
            gpus: gpus.map(|(name, gpu)| (name.as_str(), gpu)).collect(),
            sets: &catalog.tables.target_sets,
        }
    }

    /// The names of all sets.
    pub fn set_names(&self) -> impl Iterator<Item = &'a str> {
        let families = self
            .gpus
            .values()
            .flat_map(|gpu| gpu.sets.iter().map(String::as_str));
        families.chain(self.sets.keys()).unique()
    }

    /// The targets that `names` stand for, as a list that clang accepts.
    pub fn parse(&self, names: &[String], distro_list: &[String]) -> Result<Vec<Listed<'a>>> {
        let mut targets = Map::default();
        self.expand(names, distro_list, &mut Vec::new(), &mut targets)?;
        for [a, b] in targets.keys().array_combinations() {
            if a.processor == b.processor && !a.features.keys().eq(b.features.keys()) {
                return Err(fault!(
                    "the GPU targets `{a}` and `{b}` cannot be built together",
                    "clang wants a feature on every spelling of a processor, or on none"
                ));
            }
        }
        Ok(targets
            .into_iter()
            .map(|(id, by_name)| Listed { id, by_name })
            .collect())
    }

    /// The processors that `names` stand for.
    pub fn processors(&self, names: &[String]) -> Result<Vec<&'a str>> {
        let mut targets = Map::default();
        self.expand(names, &[], &mut Vec::new(), &mut targets)?;
        Ok(targets.keys().map(|id| id.processor).unique().collect())
    }

    fn expand(
        &self,
        names: &[String],
        distro_list: &[String],
        open_sets: &mut Vec<&'a str>,
        targets: &mut Map<TargetId<'a>, bool>,
    ) -> Result<()> {
        const MAX_SET_DEPTH: usize = 4;
        for token in names_in(names) {
            let mut parts = token.split(':');
            let name = parts.next().unwrap_or_default();
            let mut found = Map::default();
            if let Some(processor) = self.processor_named(name) {
                found.insert(TargetId::plain(processor), open_sets.is_empty());
            } else if let Some((set, members)) = self.set_named(name, distro_list) {
                if open_sets.contains(&set) || open_sets.len() == MAX_SET_DEPTH {
                    let path = open_sets.join(" -> ");
                    return Err(fault!(
                        "target sets form a cycle, or nest more than {MAX_SET_DEPTH} deep: {path} -> {set}"
                    ));
                }
                open_sets.push(set);
                let members = members.iter().unique().cloned().collect_vec();
                self.expand(&members, distro_list, open_sets, &mut found)?;
                open_sets.pop();
            } else {
                let known = self.gpus.keys().copied().chain(self.set_names());
                let products = self
                    .gpus
                    .values()
                    .flat_map(|gpu| gpu.products.iter().map(String::as_str));
                return Err(Error::unknown("GPU target", name, known.chain(products)));
            }
            for (mut id, by_name) in found {
                for switch in parts.clone() {
                    let (feature, on) = self
                        .switch(id.processor, switch)
                        .map_err(|error| error.within(token))?;
                    if id.features.insert(feature, on) == Some(!on) {
                        return Err(fault!("`{token}` turns `{feature}` both on and off"));
                    }
                }
                *targets.entry(id).or_default() |= by_name;
            }
        }
        Ok(())
    }

    fn processor_named(&self, name: &str) -> Option<&'a str> {
        if let Some((processor, _)) = self.gpus.get_key_value(name) {
            return Some(processor);
        }
        self.gpus.iter().find_map(|(processor, gpu)| {
            let is_product = gpu.products.iter().any(|product| same_name(product, name));
            (processor.eq_ignore_ascii_case(name) || is_product).then_some(*processor)
        })
    }

    fn set_named(&self, name: &str, distro_list: &[String]) -> Option<(&'a str, Vec<String>)> {
        if name.eq_ignore_ascii_case(DISTRO_SET) {
            return Some((DISTRO_SET, distro_list.to_vec()));
        }
        if let Some((set, members)) = self
            .sets
            .iter()
            .find(|(set, _)| set.eq_ignore_ascii_case(name))
        {
            return Some((set, members.to_vec()));
        }
        let mut families = self.gpus.values().flat_map(|gpu| gpu.sets.iter());
        let family = families.find(|set| set.eq_ignore_ascii_case(name))?;
        let members = self
            .gpus
            .iter()
            .filter(|(_, gpu)| gpu.sets.iter().any(|set| set == family));
        Some((
            family,
            members
                .map(|(processor, _)| processor.to_string())
                .collect(),
        ))
    }

    /// Reads a switch such as `xnack+`, which `processor` must have.
    pub fn switch(&self, processor: &str, switch: &str) -> Result<(&'a str, bool)> {
        let (name, on) = match (switch.strip_suffix('+'), switch.strip_suffix('-')) {
            (Some(name), _) => (name, true),
            (_, Some(name)) => (name, false),
            _ => {
                return Err(fault!("the feature `{switch}` must end in `+` or `-`"));
            }
        };
        let features = &self.gpus[processor].features;
        match features
            .iter()
            .find(|feature| feature.eq_ignore_ascii_case(name))
        {
            Some(feature) => Ok((feature, on)),
            None => Err(fault!("{processor} has no feature `{name}`").help(
                match features.is_empty() {
                    true => format!("it has none; write `{processor}` alone"),
                    false => format!("it has {}", features.join(" and ")),
                },
            )),
        }
    }
}
