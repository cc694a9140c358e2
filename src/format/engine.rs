//! Compiles the templates of the formats in use, and runs them.

use std::collections::BTreeMap;

use itertools::Itertools;
use tera::{Context, ErrorKind, Tera};

use super::{File, FileRole};
use super::{filters, guard, source};
use crate::catalog::{Catalog, Embedded, Error, PackageFormat, Result, Tree, Written};

const PRESETS_FOLDER: &str = "cmake";

/// Each template as it was written, by name.
type Templates = BTreeMap<String, Written<String>>;

/// The compiled templates.
pub struct Engine {
    tera: Tera,
    templates: Templates,
}

impl Engine {
    /// Compiles the templates of `formats` and of presets, the project's in place of built-in ones.
    pub fn load(catalog: &Catalog, formats: &[PackageFormat]) -> Result<Self> {
        let mut templates = BTreeMap::new();
        let folders = formats.iter().map(|format| format.as_str());
        for folder in folders.chain([PRESETS_FOLDER]) {
            for name in catalog.template_names(folder)? {
                templates.extend(catalog.template(&name)?.map(|text| (name, text)));
            }
        }
        refuse_unused(&templates)?;

        let mut tera = Tera::new();
        filters::register(&mut tera);
        guard::register(&mut tera);
        let prepared = (templates.iter())
            .map(|(name, text)| (name, source::prepare(&text.value, text.origin.is_project)));
        tera.add_raw_templates(prepared)
            .map_err(|error| explain(&error, &templates))?;
        Ok(Self { tera, templates })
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
    let number = report.span().start_line;
    let line = template.value.lines().nth(number.saturating_sub(1));
    let line = line.unwrap_or_default().trim();
    Error::new(format!("{}\n  | {line}", report.message()))
        .at(format!("{}:{number}", template.origin))
}

/// A project's template under a misspelt name would otherwise be ignored in silence.
fn refuse_unused(templates: &Templates) -> Result<()> {
    for (name, text) in templates.iter().filter(|(_, text)| text.origin.is_project) {
        let (folder, file) = name.split_once('/').unwrap_or_default();
        let built_in = (Embedded.list(&format!("templates/{folder}"))).map_err(Error::new)?;
        let mentions = [format!("\"{name}\""), format!("'{name}'")];
        let included = (templates.iter().cartesian_product(&mentions))
            .any(|((other, text), mention)| other != name && text.value.contains(mention));
        if !included && !built_in.iter().any(|known| known == file) {
            let fault = "this replaces no built-in template, and no other template includes it";
            return Err(Error::new(fault).suggest(file, built_in).at(&text.origin));
        }
    }
    Ok(())
}
