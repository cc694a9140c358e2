//! Compiles the templates of the formats in use, and runs them.

use std::collections::BTreeMap;

use itertools::Itertools;
use tera::{Context, Tera};

use super::{filters, guard, source};
use crate::catalog::{Catalog, Embedded, Error, PackageFormat, Result, Tree, Written};
use crate::output::{File, FileRole};

const PRESETS_FOLDER: &str = "cmake";

/// The compiled templates.
pub struct Engine {
    tera: Tera,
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
        tera.add_raw_templates(prepared).map_err(Error::new)?;
        Ok(Self { tera })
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
            .map_err(|error| Error::new(error).within(&path))?;
        Ok(File { path, bytes, role })
    }
}

/// A project's template under a misspelt name would otherwise be ignored in silence.
fn refuse_unused(templates: &BTreeMap<String, Written<String>>) -> Result<()> {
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
