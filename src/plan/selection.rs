//! Which recipes are wanted: the command line, above the project file, above the defaults.

use itertools::Itertools;

use super::gpu::GpuTable;
use super::stack::own_prefix;
use crate::catalog::*;

/// Stands for the maintainer in a project that names none.
pub const DEFAULT_MAINTAINER: &str = "Unnamed packager <packager@example.invalid>";

/// What the command line chose.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Selection (default: rocsmith.yaml's)")]
pub struct Choices {
    /// Components, in any spelling.
    #[arg(skip)]
    pub components: Vec<String>,
    /// The ROCm release, such as 7.2.3
    #[arg(long, value_name = "VERSION")]
    pub rocm: Option<Version>,
    /// Distros, separated by commas
    #[arg(long = "distro", value_name = "A,B")]
    pub distros: Vec<String>,
    /// GPU targets, sets or products, such as gfx90a:xnack+,rdna3,MI300X
    #[arg(long, value_name = "LIST")]
    pub targets: Vec<String>,
    /// The CPU architecture
    #[arg(long)]
    pub arch: Option<Arch>,
    /// Install under this folder in place of the distro's (not for Nix)
    #[arg(long, value_name = "DIR")]
    pub prefix: Option<String>,
    /// The hardening level
    #[arg(long)]
    pub hardening: Option<Hardening>,
    /// Who supplies the compiler and runtime on a distro with no ROCm
    #[arg(long)]
    pub base: Option<Base>,
    /// The build variant.
    #[arg(skip)]
    pub variant: Option<Variant>,
}

/// The choices, checked against the catalog and completed.
#[derive(Debug, Clone)]
pub struct Selection {
    /// Component ids; empty for all.
    pub components: Vec<String>,
    /// Whether the command line named them.
    pub components_named: bool,
    /// The stack's release.
    pub rocm: Version,
    /// Distro ids.
    pub distros: Vec<String>,
    /// GPU targets, sets or products; `None` for each distro's own list.
    pub targets: Option<Vec<String>>,
    /// The CPU architecture.
    pub arch: Arch,
    /// The install prefix.
    pub prefix: Option<String>,
    /// The hardening level.
    pub hardening: Hardening,
    /// Who supplies the compiler and runtime.
    pub base: Base,
    /// The build variant.
    pub variant: Variant,
    /// `Name <address>`.
    pub maintainer: String,
}

/// Resolves the names of the command line, or else those of the project file.
fn chosen_names<T>(
    what: &str,
    given: &[String],
    stored: &Option<Names>,
    resolve: impl Fn(Vec<&str>) -> Result<T>,
) -> Result<Option<T>> {
    let resolve = |lines: &[String]| match lines
        .iter()
        .flat_map(|line| split_names(line))
        .collect_vec()
    {
        names if names.is_empty() => Err(Error::new(format!("the list of {what} is empty"))),
        names => resolve(names).map(Some),
    };
    match (given, stored) {
        ([], None) => Ok(None),
        ([], Some(stored)) => resolve(stored).map_err(|error| error.at(PROJECT_FILE)),
        _ => resolve(given),
    }
}

fn ids<'a>(names: Vec<&str>, id: impl Fn(&str) -> Result<&'a str>) -> Result<Vec<String>> {
    let ids: Vec<&str> = names.into_iter().map(id).try_collect()?;
    Ok(ids.into_iter().unique().map(str::to_owned).collect())
}

fn check_maintainer(maintainer: &str) -> Result<()> {
    let parts = maintainer
        .strip_suffix('>')
        .and_then(|rest| rest.split_once(" <"));
    let is_whole = parts.is_some_and(|(name, address)| {
        !name.trim().is_empty()
            && name == name.trim()
            && !name.contains(['<', '>'])
            && address.contains('@')
            && !address.contains([' ', '<', '>'])
    });
    match is_whole && !maintainer.contains(char::is_control) {
        true => Ok(()),
        false => Err(Error::new(format!(
            "maintainer: {maintainer:?} is not `Name <address>`"
        ))
        .at(PROJECT_FILE)),
    }
}

impl Selection {
    /// Completes `choices` from the project file and the defaults.
    pub fn new(catalog: &Catalog, choices: &Choices) -> Result<Self> {
        let (project, tables) = (catalog.project().value, catalog.tables());
        let no_default = |key| Error::new(format!("the catalog has no `{key}`"));

        let rocm = (choices.rocm.as_ref().or(project.rocm.as_ref()))
            .or(tables.get(|tables| &tables.default_rocm))
            .ok_or_else(|| no_default("default_rocm"))?;
        catalog.release(rocm).map_err(|error| match choices.rocm {
            Some(_) => error,
            None => error.at(PROJECT_FILE),
        })?;

        let distros = chosen_names("distros", &choices.distros, &project.distros, |names| {
            ids(names, |name| catalog.distro_id(name))
        })?;
        let distros = distros
            .or_else(|| Some(tables.get(|tables| &tables.default_distros)?.to_vec()))
            .ok_or_else(|| no_default("default_distros"))?;
        let components = chosen_names(
            "components",
            &choices.components,
            &project.manage,
            |names| ids(names, |name| catalog.component_id(name)),
        )?;
        let targets = chosen_names("GPU targets", &choices.targets, &project.targets, |names| {
            let names = names.into_iter().map(str::to_owned).collect_vec();
            GpuTable::new(catalog).parse(&names, &[])?;
            Ok(names)
        })?;
        let maintainer = project
            .maintainer
            .as_deref()
            .map_or(DEFAULT_MAINTAINER, str::trim);
        check_maintainer(maintainer)?;
        own_prefix(project.prefix.as_deref(), rocm).map_err(|error| error.at(PROJECT_FILE))?;

        Ok(Self {
            components: components.unwrap_or_default(),
            components_named: !choices.components.is_empty(),
            rocm: rocm.clone(),
            distros,
            targets,
            arch: choices.arch.or(project.arch).unwrap_or(Arch::X86_64),
            prefix: choices.prefix.clone().or_else(|| project.prefix.clone()),
            hardening: choices
                .hardening
                .or(project.hardening)
                .unwrap_or(Hardening::Full),
            base: choices.base.or(project.base).unwrap_or(Base::Vendor),
            variant: choices.variant.unwrap_or(Variant::Release),
            maintainer: maintainer.to_owned(),
        })
    }
}
