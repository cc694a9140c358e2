//! Fills in `@name@`.

use super::platform::Platform;
use super::text::{Piece, Text};
use crate::catalog::*;

/// Deeper than this, variables must be defined by each other.
const MAX_DEPTH: usize = 6;

const BUILT_IN: &str = "run_path id package rocm series next_series rocm_number stack stack_series suffix tag llvm at source staged targets";

/// What `@name@` can refer to for one component.
#[derive(Clone, Copy)]
pub struct Variables<'a> {
    pub platform: &'a Platform<'a>,
    pub component: &'a ConfiguredComponent,
    /// Each component's source folder, from the top of the main archive.
    folders: Option<&'a Map<String, String>>,
    targets: Option<&'a Text>,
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

impl<'a> Variables<'a> {
    pub fn new(platform: &'a Platform, component: &'a ConfiguredComponent) -> Self {
        Self {
            platform,
            component,
            folders: None,
            targets: None,
            depth: 0,
        }
    }

    /// The same, with what only a build knows.
    pub fn in_build(self, folders: &'a Map<String, String>, targets: Option<&'a Text>) -> Self {
        let folders = Some(folders);
        Self {
            folders,
            targets,
            ..self
        }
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
    pub fn name(&self, syntax: Syntax, template: &Written<String>) -> Result<String> {
        template.read(|template| syntax.check(self.text(template)?.value()))
    }

    /// The same, for a name that a profile may leave out.
    pub fn optional_name(
        &self,
        syntax: Syntax,
        template: &Option<Written<String>>,
    ) -> Result<Option<String>> {
        template
            .as_ref()
            .map(|it| self.name(syntax, it))
            .transpose()
    }

    /// A package's version, which dpkg wants to start with a digit.
    pub fn version(&self, template: &Written<String>) -> Result<String> {
        let version = self.name(Syntax::VERSION, template)?;
        ensure_at!(
            template,
            version.starts_with(|c: char| c.is_ascii_digit()),
            "the version `{version}` must start with a digit"
        );
        Ok(version)
    }

    /// Code that a distro's profile wrote.
    pub fn code(&self, template: &Written<String>) -> Result<String> {
        template.read(|template| Ok(self.text(template)?.code()))
    }

    fn push(&self, mut template: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        while let Some((before, name, rest)) = split_at_variable(template) {
            ensure!(
                self.depth < MAX_DEPTH && pieces.len() <= 1000,
                "`@{name}@` is defined by itself, or nests too deep"
            );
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
        let (platform, component) = (self.platform, self.component);
        let literal = match (name, &platform.prefix) {
            ("at", _) => "@".to_owned(),
            ("id", _) => component.id().to_owned(),
            ("package", _) => {
                return self.push(component.package.as_ref().map_or("@id@", |it| it), pieces);
            }
            ("rocm", _) => component.release.version.to_string(),
            ("series", _) => component.release.version.series(),
            ("next_series", _) => component.release.version.next_series(),
            ("rocm_number", _) => component.release.version.number().to_string(),
            ("stack", _) => platform.release.version.to_string(),
            ("stack_series", _) => platform.release.version.series(),
            ("suffix", _) => platform.suffix.unwrap_or_default().to_owned(),
            ("llvm", _) => component.llvm.major().to_string(),
            ("tag", _) => {
                let untagged = || {
                    Error::new(format!(
                        "the release {} has no `tag`",
                        component.release.version
                    ))
                };
                component
                    .release
                    .own
                    .tag
                    .as_ref()
                    .ok_or_else(untagged)?
                    .to_string()
            }
            ("prefix" | "install_prefix", Some(prefix)) => prefix.clone(),
            ("libdir", Some(_)) => "lib".to_owned(),
            ("run_path", _) => self.run_path()?,
            ("staged", _) => return self.push("@top@/staged@prefix@", pieces),
            ("source", _) => return self.push_source(component.id(), pieces),
            ("targets", _) => {
                let targets = self
                    .targets
                    .ok_or_else(|| fault!("`@targets@` needs a `targets_variable`"))?;
                pieces.extend(targets.pieces());
                return Ok(());
            }
            _ => {
                return match name.split_once(':') {
                    Some(("source", id)) => self.push_source(id, pieces),
                    Some(("soname", library)) => {
                        let known = &component.libraries;
                        let unknown = || Error::unknown("library", library, known.keys());
                        self.push(known.get(library).ok_or_else(unknown)?, pieces)
                    }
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
        let is_apart = base != "/usr" && Some(&base) != self.platform.prefix.as_ref();
        let base = if is_apart {
            format!(";{base}/lib")
        } else {
            String::new()
        };
        Ok(format!("$ORIGIN;$ORIGIN/../lib{base}"))
    }

    fn push_distro_variable(&self, name: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        let known = &self.component.distro.variables;
        let Some(variable) = known.get(name) else {
            let fault = format!("unknown variable `@{name}@` (`@at@` gives a plain @)");
            return Err(Error::new(fault).suggest(name, known.keys().chain(BUILT_IN.split(' '))));
        };
        let mut push = |Variable { value, code }: &Variable| {
            let Some(code) = code else {
                return self.push(value, pieces);
            };
            let (code, value) = (self.text(code)?.code(), self.text(value)?.value());
            pieces.push(Piece::Code { code, value });
            Ok(())
        };
        // A fault in a chain of variables is most likely in the user's link of it.
        if variable.is_project() {
            variable.read(push)
        } else {
            push(variable)
        }
    }

    fn push_source(&self, id: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        let lacking = || fault!("`@source:{id}@` needs `{id}` among the `archives`");
        let folder = self
            .folders
            .and_then(|all| all.get(id))
            .ok_or_else(lacking)?;
        self.push("@top@", pieces)?;
        pieces.extend((folder != ".").then(|| Piece::Literal(format!("/{folder}"))));
        Ok(())
    }

    fn push_path(&self, id: &str, pieces: &mut Vec<Piece>) -> Result<()> {
        let (platform, provider) = (self.platform, self.platform.provider(id)?);
        if !platform.conventions.has_store() {
            let folder = match provider {
                Some(it) if platform.prefix.is_some() && it.built_by().is_some() => "@prefix@",
                Some(_) => "@rocm_path@",
                None => "/usr",
            };
            return self.push(folder, pieces);
        }
        ensure!(
            self.component.needs.get(id).is_some(),
            "`@path:{id}@` needs `{id}` among the `needs`"
        );
        let package = match provider {
            Some(it) => {
                let name = it.devel_package.as_ref().map_or("@package@", |name| name);
                Some(
                    Self {
                        component: it,
                        ..*self
                    }
                    .text(name)?
                    .value(),
                )
            }
            None => self.externals(id)?.into_iter().next(),
        };
        pieces.push(Piece::Code {
            code: package.ok_or_else(|| fault!("`{id}` has no package, so no path"))?,
            value: self.text("@rocm_path@")?.value(),
        });
        Ok(())
    }

    /// The distro's packages for an outside dependency.
    pub fn externals(&self, id: &str) -> Result<Vec<String>> {
        let (externals, distro) = (&self.component.distro.externals, self.platform.id);
        let Some(packages) = externals.get(id) else {
            let fault = format!(
                "`{id}` is no component, and not among the `externals` of profiles/distros/{distro}.yaml"
            );
            return Err(Error::new(fault).suggest(
                id,
                externals
                    .keys()
                    .chain(self.platform.catalog.component_ids()),
            ));
        };
        let name = |package: &String| Syntax::EXTERNAL.check(self.text(package)?.value());
        packages.read(|packages| packages.iter().map(name).collect())
    }
}
