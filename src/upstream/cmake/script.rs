//! Turns a CMake file into a flat list of commands.

use bstr::ByteSlice;
use tree_sitter::{Node, Parser};

/// One call as it is written. `if`, `foreach` and the like are calls too.
#[derive(Debug)]
pub struct Statement {
    /// In lower case.
    pub name: String,
    /// Without their quotes, and with variables as written. Inner parentheses count as arguments.
    pub arguments: Vec<String>,
    /// How each argument is quoted.
    pub quoting: Vec<Quoting>,
    /// Its first and last line.
    pub lines: (usize, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    None,
    Quotes,
    Brackets,
}

/// One file's commands, in order.
#[derive(Default)]
pub struct CmakeFile {
    pub commands: Vec<Statement>,
    /// The text of a file that the parser could not wholly read, so that commands may be missing.
    pub unparsed: Option<String>,
}

pub fn is_cmake_file(path: &str) -> bool {
    path.ends_with("CMakeLists.txt") || path.ends_with(".cmake")
}

impl CmakeFile {
    pub fn parse(content: &[u8]) -> Self {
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
            if node.kind().ends_with("_command") {
                commands.extend(command(node, content));
            } else {
                let children: Vec<_> = node.named_children(&mut node.walk()).collect();
                ahead.extend(children.into_iter().rev());
            }
        }
        let unparsed = (tree.root_node().has_error()).then(|| content.to_str_lossy().into_owned());
        Self { commands, unparsed }
    }

    /// Every name in any argument.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let arguments = self.commands.iter().flat_map(|command| &command.arguments);
        (arguments.chain(&self.unparsed))
            .flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
    }

    /// Whether a command of the file has this name in an argument. Comments do not count.
    pub fn has_name(content: &[u8], name: &str) -> bool {
        content.contains_str(name) && Self::parse(content).names().any(|found| found == name)
    }
}

fn command(node: Node, content: &[u8]) -> Option<Statement> {
    let text = |node: Node| content[node.byte_range()].to_str_lossy();
    let mut command = Statement {
        name: text(node.named_child(0)?).to_lowercase(),
        arguments: Vec::new(),
        quoting: Vec::new(),
        lines: (node.start_position().row + 1, node.end_position().row + 1),
    };
    let mut cursor = node.walk();
    for list in (node.children(&mut cursor)).filter(|child| child.kind() == "argument_list") {
        for argument in list.children(&mut list.walk()) {
            if matches!(argument.kind(), "argument" | "(" | ")") {
                let written = text(argument);
                let (inner, quoting) = unquoted(&written);
                command.arguments.push(inner.to_owned());
                command.quoting.push(quoting);
            }
        }
    }
    Some(command)
}

fn unquoted(argument: &str) -> (&str, Quoting) {
    let between = |open: &str, close: &str| argument.strip_prefix(open)?.strip_suffix(close);
    let level = "=".repeat(argument.chars().skip(1).take_while(|c| *c == '=').count());
    (between("\"", "\"").map(|inner| (inner, Quoting::Quotes)))
        .or_else(|| {
            between(&format!("[{level}["), &format!("]{level}]"))
                .map(|inner| (inner, Quoting::Brackets))
        })
        .unwrap_or((argument, Quoting::None))
}
