//! Turns CMake files into flat lists of commands.

use std::collections::HashMap;
use std::sync::Arc;

use bstr::ByteSlice;
use rayon::prelude::*;
use tree_sitter::{Node, Parser};

use super::project::File;

/// One call. `if`, `foreach` and the like are calls too.
#[derive(Debug)]
pub struct Command {
    /// In lower case.
    pub name: String,
    /// Without their quotes, and with variables as written.
    pub arguments: Vec<String>,
}

/// One file's commands, in order.
#[derive(Default)]
pub struct Script {
    pub commands: Vec<Command>,
    /// The text of a file that the parser could not wholly read, so that commands may be missing.
    pub unparsed: Option<String>,
}

impl Script {
    /// Every name in any argument.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let arguments = self.commands.iter().flat_map(|command| &command.arguments);
        (arguments.chain(&self.unparsed))
            .flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
    }
}

/// A file's path and commands.
pub type Parsed<'a> = (&'a str, Arc<Script>);

/// Parses the files of two tags, most of which are the same at both.
pub fn parse_both<'a>(old: &'a [File], new: &'a [File]) -> (Vec<Parsed<'a>>, Vec<Parsed<'a>>) {
    let mut by_content: HashMap<_, _> = (old.iter().chain(new))
        .map(|(_, content)| (content, Arc::default()))
        .collect();
    by_content
        .par_iter_mut()
        .for_each(|(content, script)| *script = Arc::new(parse(content)));
    let parsed = |files: &'a [File]| {
        let file = |(path, content): &'a File| (path.as_str(), Arc::clone(&by_content[content]));
        files.iter().map(file).collect()
    };
    (parsed(old), parsed(new))
}

/// Whether any command in the files has this name in an argument.
pub fn is_named_in(name: &str, files: &[File]) -> bool {
    let mut likely = files
        .iter()
        .filter(|(_, content)| content.contains_str(name));
    likely.any(|(_, content)| parse(content).names().any(|found| found == name))
}

fn parse(content: &[u8]) -> Script {
    let mut parser = Parser::new();
    let language = tree_sitter_cmake::LANGUAGE.into();
    parser
        .set_language(&language)
        .expect("the grammar fits the library");
    let tree = parser
        .parse(content, None)
        .expect("nothing cancels the parser");

    let mut commands = Vec::new();
    let mut ahead = vec![tree.root_node()];
    while let Some(node) = ahead.pop() {
        let children = children(node);
        if !node.kind().ends_with("_command") {
            ahead.extend(children.into_iter().rev());
        } else if let Some(name) = children.first() {
            let lists = children
                .iter()
                .filter(|child| child.kind() == "argument_list");
            commands.push(Command {
                name: content[name.byte_range()].to_str_lossy().to_lowercase(),
                arguments: (lists.flat_map(|list| self::children(*list)))
                    .filter(|child| child.kind() == "argument")
                    .map(|argument| unquoted(&content[argument.byte_range()].to_str_lossy()))
                    .collect(),
            });
        }
    }
    let unparsed = tree
        .root_node()
        .has_error()
        .then(|| content.to_str_lossy().into_owned());
    Script { commands, unparsed }
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

fn unquoted(argument: &str) -> String {
    let inner = argument
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inner.unwrap_or(argument).to_owned()
}
