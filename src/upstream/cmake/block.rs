//! The nesting of a file's commands.

use std::sync::Arc;

use itertools::Itertools;

use super::script::{CmakeFile, Statement};

/// Some commands of one file.
#[derive(Clone)]
pub struct Block {
    pub file: Arc<str>,
    pub script: Arc<CmakeFile>,
    pub range: std::ops::Range<usize>,
}

impl Block {
    /// The parts of the `if`, loop or function that starts at `start`: each with the command that
    /// opens it.
    pub fn parts(&self, start: usize) -> Vec<(&Statement, Self)> {
        let commands = &self.script.commands;
        let opening = commands[start].name.as_str();
        let (mut marks, mut depth) = (vec![start], 0);
        for (index, command) in (start + 1..).zip(&commands[start + 1..self.range.end]) {
            let name = command.name.as_str();
            depth +=
                i32::from(name == opening) - i32::from(name.strip_prefix("end") == Some(opening));
            if depth < 0 || (depth == 0 && opening == "if" && name.starts_with("else")) {
                marks.push(index);
            }
            if depth < 0 {
                break;
            }
        }
        marks.extend((depth >= 0).then_some(self.range.end));
        let part = |(first, end): (usize, usize)| {
            let range = first + 1..end;
            (
                &commands[first],
                Self {
                    range,
                    ..self.clone()
                },
            )
        };
        marks.into_iter().tuple_windows().map(part).collect()
    }
}
