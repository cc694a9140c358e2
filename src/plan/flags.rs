//! Finds the rules that concern one language, and shares the outcome among components.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use itertools::Itertools;

use super::flag_list::FlagList;
use super::model::FlagSet;
use super::rules::{Active, LanguageCompiler};
use super::stack::{Member, Stack};
use crate::catalog::*;

/// One language's flags, and what they mean for the protections.
pub struct LanguageFlags {
    pub set: Arc<FlagSet>,
    /// All of the flags as one line, for a build with no distro tool.
    pub line: String,
    /// The rules and files that had an effect.
    pub used: Vec<String>,
    /// The rules and files that would act if some flag turned up.
    pub standing_by: Vec<String>,
    /// For each protection of the catalog, unless it does not concern this language.
    pub protections: Vec<Option<Coverage>>,
}

/// How one language stands with one protection.
pub struct Coverage {
    pub asked_for: bool,
    pub given: bool,
    pub host_only: bool,
    pub waiver: Option<String>,
}

/// Most components of a stack have the same flags. The key is the address of every input.
#[derive(Default)]
pub struct FlagCache(Mutex<HashMap<FlagInputs, Arc<LanguageFlags>>>);

type FlagInputs = (Language, Toolchain, Vec<usize>);

impl Active<'_> {
    /// Whether the rule changes flags of this language.
    pub fn concerns(&self, stack: &Stack<'_>, compiler: LanguageCompiler<'_>) -> bool {
        let rule = self.rule;
        let mut protections = rule.waives.iter().chain(&rule.protects).peekable();
        let is_for_language = match &rule.when.language {
            Some(languages) => languages.contains(&compiler.language),
            None if protections.peek().is_some() => protections.any(|id| {
                stack
                    .shared
                    .protections
                    .get(id.as_str())
                    .is_some_and(|p| p.value.languages.contains(&compiler.language))
            }),
            None => compiler.language != Language::Link,
        };
        let changes_flags = !(rule.matches.is_empty()
            && rule.add.is_empty()
            && rule.waives.is_empty()
            && rule.wrap.is_none());
        changes_flags && is_for_language && compiler.meets(&rule.when)
    }
}

pub fn resolve<'a>(
    stack: &Stack<'a>,
    member: &Member<'a>,
    rules: &[Active<'a>],
    language: Language,
) -> Result<Arc<LanguageFlags>> {
    let compiler = LanguageCompiler::of(stack, member, language)?;
    let rules = rules
        .iter()
        .copied()
        .filter(|rule| rule.concerns(stack, compiler))
        .collect_vec();
    let mut own = member.facts.map(|facts| {
        if language == Language::Link {
            &facts.link_flags
        } else {
            &facts.flags
        }
    });
    own.retain(|_, choice| {
        *choice.value == FlagChoice::Drop || !matches!(language, Language::Fortran | Language::Asm)
    });

    let inputs = (rules
        .iter()
        .map(|rule| std::ptr::from_ref(rule.rule).addr()))
    .chain(
        member
            .distro
            .0
            .iter()
            .map(|layer| std::ptr::from_ref(layer.value).addr()),
    )
    .chain(
        own.values()
            .map(|choice| std::ptr::from_ref(choice.value).addr()),
    );
    let key = (language, member.toolchain, inputs.collect());
    let cache = || {
        stack
            .flag_cache
            .0
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner())
    };
    if let Some(known) = cache().get(&key) {
        return Ok(known.clone());
    }
    let builder = FlagList::new(stack, member, compiler, &rules, own.into_iter())?;
    let flags = Arc::new(builder.finish()?);
    Ok(cache().entry(key).or_insert(flags).clone())
}
