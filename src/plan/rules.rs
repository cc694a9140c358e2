//! Which rules hold for a build, and the one order of precedence.
//!
//! What the project says beats what is built in. Then a rule beats a profile's setting, a rule that
//! names components beats one that does not, and a waiver beats another rule. For one flag the
//! longer pattern then wins. Two rules that are still level and disagree are an error.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use super::gpu::GpuTable;
use super::model::Decider;
use super::platform::Platform;
use super::switches;
use super::variables::Variables;
use crate::catalog::*;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank {
    pub is_project: bool,
    is_rule: bool,
    names_components: bool,
    is_waiver: bool,
}

/// A rule whose condition holds so far.
#[derive(Debug, Clone)]
pub struct RankedRule {
    pub id: Written<String>,
    pub rank: Rank,
    rule: Written<Rule>,
}

impl Deref for RankedRule {
    type Target = Rule;
    fn deref(&self) -> &Rule {
        &self.rule
    }
}

impl RankedRule {
    fn new(id: Written<String>, rule: Written<Rule>, names_components: bool) -> Self {
        let rank = Rank {
            is_project: rule.is_project(),
            is_rule: true,
            names_components,
            is_waiver: !rule.waives.is_empty(),
        };
        Self { id, rank, rule }
    }

    pub fn decider(&self) -> Decider {
        Decider::new(&self.id, self.id.origin())
    }

    /// The rules from one file's `flags` share an id, and differ by their place.
    fn identity(&self) -> (&str, usize, usize) {
        (&self.id, self.id.origin().line, self.id.origin().column)
    }

    /// Whether the condition on GPU targets holds; `processors` is `None` without GPU code.
    pub fn meets_targets(&self, gpus: &GpuTable, processors: Option<&[&str]>) -> Result<bool> {
        let When {
            target,
            target_count,
            ..
        } = &self.when;
        let Some(processors) = processors else {
            return Ok(target.is_none() && target_count.is_none());
        };
        let wanted = target
            .as_ref()
            .map(|names| self.rule.read(|_| gpus.processors(names)));
        let has_one =
            (wanted.transpose()?).is_none_or(|it| it.iter().any(|name| processors.contains(name)));
        Ok(has_one && spans(target_count, &Version::of_major(processors.len() as u64)))
    }

    pub fn contradicts(&self, other: &Self, about: &str) -> Error {
        let (first, second) = (&other.id, &self.id);
        fault!(
            "the rules `{first}` and `{second}` contradict each other about `{about}`",
            "narrow the `when` of one, or remove one by setting its id to null"
        )
        .at(second.origin())
    }
}

impl PartialEq for RankedRule {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for RankedRule {}

impl Hash for RankedRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// The compiler of one language.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct LanguageCompiler {
    pub language: Language,
    pub family: Compiler,
    pub version: Version,
}

impl LanguageCompiler {
    pub fn of(component: &ConfiguredComponent, language: Language) -> Result<Self> {
        let is_hip = component.compilers == Toolchain::Hip && language != Language::Fortran;
        let (family, version) = match (is_hip || language == Language::Hip, &component.distro.gcc) {
            (true, _) => (Compiler::Clang, &component.llvm),
            (false, Some(version)) => (Compiler::Gcc, &**version),
            (false, None) => return Err(fault!("the distro has no `gcc`")),
        };
        Ok(Self {
            language,
            family,
            version: version.clone(),
        })
    }

    /// Whether flags for this language also reach GPU passes.
    pub fn offloads(&self) -> bool {
        self.family == Compiler::Clang && matches!(self.language, Language::Cxx | Language::Hip)
    }

    pub fn meets(&self, when: &When) -> bool {
        when.compiler.is_none_or(|family| family == self.family)
            && spans(&when.compiler_version, &self.version)
    }
}

/// The rules that hold for `component` in some variant, weakest first.
pub fn for_stage(
    platform: &Platform,
    component: &ConfiguredComponent,
    main: &Component,
) -> Result<Vec<RankedRule>> {
    let glibc = component.distro.glibc.as_ref();
    let holds = |when: &When| {
        when.holds(&component.situation)
            && glibc.map_or(when.glibc.is_none(), |it| spans(&when.glibc, it))
    };
    let stated = platform
        .catalog
        .tables
        .rules
        .iter()
        .filter(|(_, rule)| holds(&rule.when));
    let stated = stated
        .map(|(id, rule)| RankedRule::new(id.clone(), rule.clone(), rule.when.component.is_some()));
    let own = switches::as_rules(Variables::new(platform, component), main)?;
    let own = component.flags_as_rules().into_iter().chain(own);
    let mut rules: Vec<_> = stated
        .chain(own.map(|(id, rule)| RankedRule::new(id, rule, true)))
        .collect();
    rules.sort_by_key(|rule| rule.rank);
    Ok(rules)
}

/// An entry of a map, and who had the last word on it.
pub struct Decided<V> {
    pub name: Written<String>,
    pub value: Written<V>,
    pub by: Decider,
}

/// Lets `rules` act on one map of a component's settings. Those with the last word are added to `used`.
pub fn decide<V: PartialEq>(
    stated: &Named<V>,
    rules: &[RankedRule],
    of_rule: fn(&Rule) -> &Named<V>,
    used: &mut Vec<Written<String>>,
) -> Result<Vec<Decided<V>>> {
    let mut last_word: Map<_, (_, Rank, Option<&RankedRule>)> = Map::default();
    for (name, value) in stated.entries() {
        let rank = Rank {
            is_project: name.is_project(),
            ..Rank::default()
        };
        last_word.insert(name, (value, rank, None));
    }
    for rule in rules {
        for (name, value) in of_rule(rule).entries() {
            match last_word.get(name) {
                Some((_, rank, _)) if *rank > rule.rank => {}
                Some((other_value, rank, Some(other)))
                    if *rank == rule.rank && *other_value != value =>
                {
                    return Err(rule.contradicts(other, name));
                }
                _ => _ = last_word.insert(name, (value, rule.rank, Some(rule))),
            }
        }
    }
    used.extend(
        last_word
            .values()
            .filter_map(|(_, _, rule)| Some((*rule)?.id.clone())),
    );
    let decided = last_word
        .into_iter()
        .filter_map(|(name, (value, _, rule))| {
            Some(Decided {
                by: rule.map_or_else(|| Decider::file(name.origin()), RankedRule::decider),
                name: name.clone(),
                value: value.clone()?,
            })
        });
    Ok(decided.collect())
}
