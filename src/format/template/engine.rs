//! Compiles the templates of the formats in use, and runs them.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use tera::{Context, ErrorKind, Tera};

use super::{filters, guard, lexer};
use crate::catalog::{Catalog, Embedded, Error, Origin, PackageFormat, Result, SourceFile, Tree};
use crate::format::recipe::{File, FileRole};

/// The folder of `templates/` for the presets, which every format has.
pub const PRESETS_FOLDER: &str = "cmake";

/// Each template as it was written, by name.
type Templates = BTreeMap<String, Arc<SourceFile>>;

/// The compiled templates.
pub struct Engine {
    tera: Tera,
    templates: Templates,
}

impl Engine {
    /// Compiles the templates of `formats` and of presets, the project's in place of built-in ones.
    pub fn load(catalog: &Catalog, formats: impl Iterator<Item = PackageFormat>) -> Result<Self> {
        let mut templates = BTreeMap::new();
        for folder in formats.map(PackageFormat::as_str).chain([PRESETS_FOLDER]) {
            templates.extend(catalog.templates(folder)?);
        }
        refuse_unused(&templates)?;

        let mut tera = Tera::new();
        filters::register(&mut tera);
        guard::register(&mut tera);
        let prepared = (templates.iter()).map(|(name, text)| {
            (
                name,
                lexer::prepare(&text.text, text.is_project.then_some(guard::instrument)),
            )
        });
        tera.add_raw_templates(prepared)
            .map_err(|error| explain(&error, &templates))?;
        Ok(Self { tera, templates })
    }

    /// Whether the project has its own template of this name.
    pub fn is_replaced(&self, name: &str) -> bool {
        self.templates.get(name).is_some_and(|it| it.is_project)
    }

    /// Renders one template as the file at `path`.
    pub fn file(
        &self,
        template: &str,
        context: &Context,
        path: impl Into<String>,
        role: FileRole,
    ) -> Result<File> {
        let path = path.into();
        let bytes = guard::render(&self.tera, template, context)
            .map_err(|error| explain(&error, &self.templates).within(&path))?;
        Ok(File { path, bytes, role })
    }
}

/// Tera would quote the line as it was prepared, which is not the one that the user wrote.
fn explain(error: &tera::Error, templates: &Templates) -> Error {
    let (ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report)) = error.kind() else {
        return Error::new(error);
    };
    let Some(template) = templates.get(report.filename()) else {
        return Error::new(report.message());
    };
    let line = report.span().start_line;
    let text = template
        .text
        .lines()
        .nth(line.saturating_sub(1))
        .unwrap_or_default();
    Error::new(report.message()).at(&Origin {
        file: template.clone(),
        column: 1 + text.len() - text.trim_start().len(),
        length: text.trim().len(),
        line,
    })
}

/// A project's template under a misspelt name would otherwise be ignored in silence.
fn refuse_unused(templates: &Templates) -> Result<()> {
    for (name, text) in templates.iter().filter(|(_, text)| text.is_project) {
        let (folder, file) = name.split_once('/').unwrap_or_default();
        let built_in = (Embedded.list(&format!("templates/{folder}"))).map_err(Error::new)?;
        let mentions = [format!("\"{name}\""), format!("'{name}'")];
        let included = (templates.iter().cartesian_product(&mentions))
            .any(|((other, text), mention)| other != name && text.text.contains(mention));
        if !included && !built_in.iter().any(|known| known == file) {
            let fault = "this replaces no built-in template, and no other template includes it";
            return Err(Error::new(fault)
                .suggest(file, built_in)
                .in_file(&text.name));
        }
    }
    Ok(())
}
