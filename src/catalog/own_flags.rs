//! Turns a component's `flags` and `link_flags` into rules, so that flags change in one way only.

use itertools::Itertools;

use super::component::Component;
use super::flag::{Flags, takes_a_value};
use super::list::List;
use super::rule::Rule;
use super::vocabulary::{FlagChoice, Language, Scope};
use super::written::Written;

impl Component {
    /// One rule for each entry, with the name of its file for an id.
    pub fn flags_as_rules(&self) -> Vec<(Written<String>, Written<Rule>)> {
        use Language::{C, Cxx, Hip, Link};
        let mut rules = Vec::new();
        for (entries, is_link) in [(&self.flags, false), (&self.link_flags, true)] {
            let entries =
                (entries.iter()).map(|(flag, choice)| (flag.to_string(), **choice, flag.origin()));
            // An option and its value may be two entries.
            let entries = entries.coalesce(|first, next| match takes_a_value(&first.0) {
                true => Ok((format!("{} {}", first.0, next.0), first.1, first.2)),
                false => Err((first, next)),
            });
            for (flags, choice, origin) in entries {
                let flags = Flags::from(List(vec![flags]));
                let mut rule = Rule {
                    reason: "the component's `flags` drop it".to_owned(),
                    ..Rule::default()
                };
                rule.scope = match choice {
                    FlagChoice::Both => Some(Scope::Both),
                    FlagChoice::Host => Some(Scope::Host),
                    FlagChoice::Device => Some(Scope::Device),
                    FlagChoice::Drop => None,
                };
                match rule.scope {
                    Some(_) => rule.add = flags,
                    None => (rule.matches, rule.drop) = (flags, true),
                }
                rule.when.language = match is_link {
                    true => Some(List(vec![Link])),
                    false => rule.scope.map(|_| List(vec![C, Cxx, Hip])),
                };
                let id = Written::new(origin.file.name.clone(), origin);
                rules.push((id, Written::new(rule, origin)));
            }
        }
        rules
    }
}
