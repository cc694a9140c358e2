//! A build's flags as templates see them: the variables, and the filters that they share.

use itertools::Itertools;
use serde::Serialize;

use crate::catalog::Scope;
use crate::plan::{Build, FilterStep};

/// Every language's flags.
#[derive(Serialize)]
pub struct Flags<'a> {
    variables: Vec<Variable<'a>>,
    filters: Vec<Filter<'a>>,
}

/// `before`, then `live` through the function `filter`, then `after`.
#[derive(Serialize)]
struct Variable<'a> {
    name: &'a str,
    before: Vec<String>,
    live: Option<&'a str>,
    filter: Option<String>,
    after: Vec<String>,
}

#[derive(Serialize)]
struct Filter<'a> {
    name: String,
    steps: &'a [FilterStep],
}

impl<'a> Flags<'a> {
    /// Languages with the same filter share the function of the first of them.
    pub fn of(build: &'a Build) -> Self {
        let (mut variables, mut filters) = (Vec::new(), Vec::<Filter>::new());
        for set in &build.flags {
            let is_filtered = set.live.is_some() && !set.filter.is_empty();
            let filter = is_filtered.then(|| {
                if let Some(same) = filters.iter().find(|known| *known.steps == *set.filter) {
                    return same.name.clone();
                }
                let name = format!("filter_{}", set.variable.to_lowercase());
                filters.push(Filter {
                    name: name.clone(),
                    steps: &set.filter,
                });
                name
            });
            if set.live.is_some() || !set.before.is_empty() || !set.after.is_empty() {
                variables.push(Variable {
                    name: &set.variable,
                    before: scoped_flags(&set.before),
                    live: set.live.as_deref(),
                    filter,
                    after: scoped_flags(&set.after),
                });
            }
        }
        Self { variables, filters }
    }
}

/// Joins each scope word to its flag, so that no line break parts them.
fn scoped_flags(words: &[String]) -> Vec<String> {
    (words.iter().cloned())
        .coalesce(|word, next| match Scope::of_word(&word).is_some() {
            true => Ok(word + " " + &next),
            false => Err((word, next)),
        })
        .collect()
}
