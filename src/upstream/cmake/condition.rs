//! Decides the condition of an `if`. `None` means that only a real run can.

use std::cmp::Ordering;

use regex::Regex;

use super::call::{UNKNOWN, in_source, is_known};
use super::state::{State, Surroundings, Word, items};

const MAX_PARENTHESES: usize = 64;

/// What a constant such as `ON`, `0` or `X-NOTFOUND` means; `None` for any other text.
pub fn truth(text: &str) -> Option<bool> {
    match text.to_uppercase().as_str() {
        "ON" | "YES" | "TRUE" | "Y" => Some(true),
        "" | "OFF" | "NO" | "FALSE" | "N" | "IGNORE" | "NOTFOUND" => Some(false),
        _ if text.ends_with("-NOTFOUND") => Some(false),
        _ => number(text).map(|number| number != 0.0),
    }
}

pub struct Condition<'a> {
    pub state: &'a mut State,
    pub surroundings: &'a dyn Surroundings,
    pub words: &'a [Word],
}

impl<'a> Condition<'a> {
    pub fn holds(mut self) -> Option<bool> {
        let holds = self.chain(0);
        holds.filter(|_| self.words.is_empty())
    }

    fn next(&mut self) -> Option<&'a Word> {
        self.words.split_off_first()
    }

    fn take(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        (self.words.first()).filter(|word| !word.is_quoted && is_wanted(&word.text))?;
        Some(&self.next()?.text)
    }

    /// CMake gives `AND` and `OR` the same rank. It joins neighbours in pairs, until one is left.
    fn chain(&mut self, depth: usize) -> Option<bool> {
        let mut terms = vec![("", self.negation(depth))];
        while let Some(joint) = self.take(|word| matches!(word, "AND" | "OR")) {
            terms.push((joint, self.negation(depth)));
        }
        let join = |pair: &[(&'a str, Option<bool>)]| match *pair {
            [(outer, left), (joint, right)] => match Some(joint == "OR") {
                decisive if left == decisive || right == decisive => (outer, decisive),
                _ => (outer, left.and(right)),
            },
            _ => pair[0],
        };
        while terms.len() > 1 {
            terms = terms.chunks(2).map(join).collect();
        }
        terms[0].1
    }

    fn negation(&mut self, depth: usize) -> Option<bool> {
        let is_negated = self.take(|word| word == "NOT").is_some();
        self.test(depth).map(|holds| holds != is_negated)
    }

    fn test(&mut self, depth: usize) -> Option<bool> {
        if depth < MAX_PARENTHESES && self.take(|word| word == "(").is_some() {
            let holds = self.chain(depth + 1);
            self.take(|word| word == ")")?;
            return holds;
        }
        let is_unary = |word: &str| {
            ["DEFINED", "EXISTS", "TARGET", "COMMAND", "POLICY"].contains(&word)
                || ["IS_DIRECTORY", "IS_ABSOLUTE", "IS_SYMLINK"].contains(&word)
        };
        if let Some(operator) = self.take(is_unary) {
            let operand = self.next().map_or("", |word| &word.text);
            return self.unary(operator, operand);
        }
        let Some(left) = self.next() else {
            return Some(false);
        };
        match self.take(|word| !matches!(word, "AND" | "OR" | ")")) {
            Some(operator) => {
                let right = self.next()?;
                self.binary(left, operator, right)
            }
            None if !is_known(&left.text) => None,
            None if left.is_quoted => truth(&left.text).or(Some(false)),
            None => truth(&left.text).or_else(|| {
                let value = self.state.get(&left.text).unwrap_or_default();
                // A value with any known text in it is no false constant.
                let is_open = !is_known(&value) && value.replace(UNKNOWN, "").len() < 2;
                truth(&value).or((!is_open).then_some(true))
            }),
        }
    }

    fn unary(&mut self, operator: &str, operand: &str) -> Option<bool> {
        match operator {
            _ if !is_known(operand) => None,
            "DEFINED" => {
                let braced = |start| operand.strip_prefix(start)?.strip_suffix('}');
                let value = match braced("ENV{") {
                    Some(name) => self.state.environment(name),
                    None => self.state.get(braced("CACHE{").unwrap_or(operand)),
                };
                (value.as_deref() != Some(UNKNOWN)).then_some(value.is_some())
            }
            "EXISTS" | "IS_DIRECTORY" if operand.is_empty() => Some(false),
            "EXISTS" | "IS_DIRECTORY" if operand.starts_with('/') => {
                self.surroundings.exists(&in_source("", operand)?)
            }
            "IS_ABSOLUTE" => Some(operand.starts_with('/')),
            "POLICY" => Some(true),
            "TARGET" => match self.state.targets.get(operand) {
                Some(surely) => surely.then_some(true),
                None if (operand.to_lowercase().split("::"))
                    .any(|part| self.state.found_packages.iter().any(|it| it == part)) =>
                {
                    Some(true)
                }
                // A package may have brought it.
                None => self.state.packages.is_empty().then_some(false),
            },
            _ => None,
        }
    }

    fn value(&mut self, word: &Word) -> Option<String> {
        let variable = (!word.is_quoted).then(|| self.state.get(&word.text));
        Some(variable.flatten().unwrap_or_else(|| word.text.clone())).filter(|it| is_known(it))
    }

    fn binary(&mut self, left: &Word, operator: &str, right: &Word) -> Option<bool> {
        let (left, other) = (self.value(left), self.value(right));
        let left = left?;
        let (order, relation) = match operator {
            "MATCHES" if is_known(&right.text) => {
                return Some(Regex::new(&right.text).ok()?.is_match(&left));
            }
            "IN_LIST" => {
                let list = self.state.get(&right.text).unwrap_or_default();
                let is_in = items(&list).any(|item| item == left);
                return (is_in || is_known(&list)).then_some(is_in);
            }
            _ => match (
                operator.strip_prefix("STR"),
                operator.strip_prefix("VERSION_"),
            ) {
                (Some(relation), _) => (left.cmp(&other?), relation),
                (_, Some(relation)) => (version(&left).cmp(&version(&other?)), relation),
                _ => match (number(&left), number(&other?)) {
                    (Some(left), Some(right)) => (left.total_cmp(&right), operator),
                    _ => return Some(false),
                },
            },
        };
        let wanted = match order {
            Ordering::Less => "LESS",
            Ordering::Equal => "EQUAL",
            Ordering::Greater => "GREATER",
        };
        Some(relation.contains(wanted))
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok()
}

fn version(text: &str) -> [u64; 4] {
    let mut numbers = text.split(['.', '-']).map_while(|part| part.parse().ok());
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}
