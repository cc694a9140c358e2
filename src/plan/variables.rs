//! Fills in `@name@`.

use super::names::PackageNames;
use super::stack::{Member, Stack};
use super::text::{Piece, Text};
use crate::catalog::*;

/// Deeper than this, variables must be defined by each other.
const MAX_DEPTH: usize = 6;

const BUILT_IN: [&str; 14] = [
    "run_path",
    "id",
    "package",
    "rocm",
    "series",
    "rocm_number",
    "stack",
    "stack_series",
    "tag",
    "llvm",
    "at",
    "source",
    "staged",
    "targets",
];

/// What `@name@` can refer to for one component.
#[derive(Clone, Copy)]
pub struct Variables<'s, 'a> {
    pub stack: &'s Stack<'a>,
    pub member: &'s Member<'a>,
    /// Each component's source folder, from the top of the main archive.
    pub folders: &'s [(&'a str, String)],
    pub targets: Option<&'s Text>,
    depth: usize,
}

/// Splits `text` around its first `@name@`.
fn split_at_variable(text: &str) -> Option<(&str, &str, &str)> {
    let is_name = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_:-".contains(c);
    text.match_indices('@').find_map(|(at, _)| {
        let (name, rest) = text[at + 1..].split_once('@')?;
        let starts_well = name.starts_with(|c: char| c.is_ascii_lowercase());
        (starts_well && name.chars().all(is_name)).then_some((&text[..at], name, rest))
    })
}

/// Returns `text` if it has one line. No recipe format can hold more in a word or a tag.
pub fn one_line<S: AsRef<str>>(text: S) -> Result<S> {
    match text.as_ref().chars().find(|c| c.is_control()) {
        Some(odd) => Err(Error::new(format!(
            "{:?} must be one line of text, but holds {odd:?}",
            text.as_ref()
        ))),
        None => Ok(text),
    }
}

/// Prose for a comment: its words on one line.
pub fn prose(text: &str) -> Result<String> {
    one_line(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

impl<'s, 'a> Variables<'s, 'a> {
    pub fn new(stack: &'s Stack<'a>, member: &'s Member<'a>) -> Self {
        Self {
            stack,
            member,
            folders: &[],
            targets: None,
            depth: 0,
        }
    }

    pub fn with_folders(self, folders: &'s [(&'a str, String)]) -> Self {
        Self { folders, ..self }
    }

    pub fn with_targets(self, targets: Option<&'s Text>) -> Self {
        Self { targets, ..self }
    }

    /// A value, in which the distro's variables stay code.
    pub fn text(&self, template: &str) -> Result<Text> {
        if !template.contains('@') {
            return Ok(Text::Literal(template.to_owned()));
        }
        let mut pieces = Vec::new();
        self.push(template, &mut pieces)?;
        Ok(Text::from_pieces(pieces))
    }

    /// A name of the given syntax, written in a profile.
    pub fn name(&self, syntax: Syntax, template: Entry<'_, String>) -> Result<String> {
        self.text(template.value)
            .and_then(|text| syntax.check(text.value()))
            .map_err(|error| error.at(template.origin))
    }

    /// A package's version, which dpkg wants to start with a digit.
    pub fn version(&self, template: Entry<'_, String>) -> Result<String> {
        match self.name(Syntax::VERSION, template)? {
            version if version.starts_with(|c: char| c.is_ascii_digit()) => Ok(version),
            version => Err(
                Error::new(format!("the version `{version}` must start with a digit"))
                    .at(template.origin),
            ),
        }
    }

    /// Code that a distro's profile wrote.
    pub fn code(&self, template: &str) -> Result<String> {
        Ok(self.text(template)?.code())
    }

    fn push(&self, mut template: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        while let Some((before, name, rest)) = split_at_variable(template) {
            if self.depth == MAX_DEPTH || pieces.len() > 1000 {
                return Err(Error::new(format!(
                    "`@{name}@` is defined by itself, or nests too deep"
                )));
            }
            pieces.push(Piece::Literal(before.to_owned()));
            Self {
                depth: self.depth + 1,
                ..*self
            }
            .push_variable(name, pieces)?;
            template = rest;
        }
        pieces.push(Piece::Literal(template.to_owned()));
        Ok(())
    }

    fn push_variable(&self, name: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        let (stack, member) = (self.stack, self.member);
        let literal = match (name, &stack.prefix) {
            ("at", _) => "@".to_owned(),
            ("id", _) => member.id.to_owned(),
            ("package", _) => {
                return self.push(
                    member.facts.text(|facts| &facts.package).unwrap_or("@id@"),
                    pieces,
                );
            }
            ("rocm", _) => member.release.version.to_string(),
            ("series", _) => member.release.version.series(),
            ("rocm_number", _) => member.release.version.number().to_string(),
            ("stack", _) => stack.release.version.to_string(),
            ("stack_series", _) => stack.release.version.series(),
            ("llvm", _) => member.llvm(stack)?.major().to_string(),
            ("tag", _) => {
                (member.release.own.get(|release| &release.tag).cloned()).ok_or_else(|| {
                    Error::new(format!(
                        "the release {} has no `tag`",
                        member.release.version
                    ))
                })?
            }
            ("prefix" | "install_prefix", Some(prefix)) => prefix.clone(),
            ("libdir", Some(_)) => "lib".to_owned(),
            ("run_path", _) => self.run_path()?,
            ("staged", _) => return self.push("@top@/staged@prefix@", pieces),
            ("source", _) => return self.push_source(member.id, pieces),
            ("targets", _) => {
                let targets = self
                    .targets
                    .ok_or_else(|| Error::new("`@targets@` needs a `targets_variable`"))?;
                pieces.extend(targets.pieces());
                return Ok(());
            }
            _ => {
                return match name.split_once(':') {
                    Some(("source", id)) => self.push_source(id, pieces),
                    Some(("path", id)) => self.push_path(id, pieces),
                    _ => self.push_distro_variable(name, pieces),
                };
            }
        };
        pieces.push(Piece::Literal(literal));
        Ok(())
    }

    /// Our own libraries, and those of a ROCm underneath that is outside the loader's path.
    fn run_path(&self) -> Result<String> {
        let base = self.text("@rocm_path@")?.value();
        let is_apart = base != "/usr" && Some(&base) != self.stack.prefix.as_ref();
        let base = if is_apart {
            format!(";{base}/lib")
        } else {
            String::new()
        };
        Ok(format!("$ORIGIN;$ORIGIN/../lib{base}"))
    }

    fn push_distro_variable(&self, name: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        let distro = &self.member.distro;
        match distro.lookup(|distro| &distro.variables, name) {
            Some(Variable { value, code: None }) => self.push(value, pieces),
            Some(Variable {
                value,
                code: Some(code),
            }) => {
                pieces.push(Piece::Code {
                    code: self.code(code)?,
                    value: self.text(value)?.value(),
                });
                Ok(())
            }
            None => {
                let known = distro
                    .map(|distro| &distro.variables)
                    .into_keys()
                    .chain(BUILT_IN);
                let what = format!("unknown variable `@{name}@` (`@at@` gives a plain @)");
                Err(Error::new(what).suggest(name, known))
            }
        }
    }

    fn push_source(&self, id: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        let Some((_, folder)) = self.folders.iter().find(|(known, _)| *known == id) else {
            return Err(Error::new(format!(
                "`@source:{id}@` needs `{id}` among the `archives`"
            )));
        };
        self.push("@top@", pieces)?;
        pieces.extend((folder != ".").then(|| Piece::Literal(format!("/{folder}"))));
        Ok(())
    }

    fn push_path(&self, id: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        let component = self.stack.find(id)?;
        if self.stack.format != PackageFormat::Nix {
            return match component {
                Some(other) if self.stack.prefix.is_some() && other.built_by().is_some() => {
                    self.push("@prefix@", pieces)
                }
                Some(_) => self.push("@rocm_path@", pieces),
                None => self.push("/usr", pieces),
            };
        }
        if self.member.facts.lookup(|facts| &facts.needs, id).is_none() {
            return Err(Error::new(format!(
                "`@path:{id}@` needs `{id}` among the `needs`"
            )));
        }
        let attribute = match component {
            Some(other) => Some(
                PackageNames::of(self.stack, other)?
                    .for_use(Use::Link)
                    .to_owned(),
            ),
            None => self.externals(id)?.into_iter().next(),
        };
        let code =
            attribute.ok_or_else(|| Error::new(format!("`{id}` has no package, so no path")))?;
        pieces.push(Piece::Code {
            code,
            value: self.text("@rocm_path@")?.value(),
        });
        Ok(())
    }

    /// The distro's packages for an outside dependency.
    pub fn externals(&self, id: &str) -> Result<Vec<String>> {
        let distro = &self.member.distro;
        let Some(packages) = distro.lookup(|distro| &distro.externals, id) else {
            let known = distro.map(|distro| &distro.externals).into_keys();
            return Err(Error::new(format!(
                "`{id}` is no component, and not among the `externals` of profiles/distros/{}.yaml",
                self.stack.id
            ))
            .suggest(id, known.chain(self.stack.shared.catalog.component_ids())));
        };
        packages
            .iter()
            .map(|package| Syntax::EXTERNAL.check(self.text(package)?.value()))
            .collect()
    }
}
