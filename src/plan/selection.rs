//! Which recipes are wanted: the command line, above the project file, above the defaults.

use itertools::Itertools;

use super::gpu::GpuTable;
use super::model::stack_folder;
use super::sets::{component_ids, set_named};
use crate::catalog::*;

/// The maintainer of a project that names none.
pub const DEFAULT_MAINTAINER: &str = "Unnamed packager <packager@example.invalid>";

/// What the command line chose.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Selection (default: rocsmith.yaml's)")]
pub struct Choices {
    /// Components, in any spelling.
    #[arg(skip)]
    pub components: Vec<String>,
    /// Whether the recipes that they need are wanted too.
    #[arg(skip)]
    pub with_needs: bool,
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
    /// Make a parallel stack, with this after each package's name and a prefix of its own
    #[arg(long, value_name = "TEXT")]
    pub suffix: Option<String>,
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
#[derive(Debug, Clone, PartialEq)]
pub struct Selection {
    /// Component ids; empty for all.
    pub components: Vec<String>,
    /// Whether the command line named them.
    pub components_named: bool,
    /// Whether the recipes that they need are selected too.
    pub with_needs: bool,
    /// Whether the plans get their presets, which take most of the time.
    pub with_presets: bool,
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
    /// What a parallel stack adds to each package's name.
    pub suffix: Option<String>,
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
    stored: &Option<Written<Names>>,
    resolve: impl Fn(Vec<&str>) -> Result<T>,
) -> Result<Option<T>> {
    let resolve = |lines: &[String]| match names_in(lines).collect_vec() {
        names if names.is_empty() => Err(fault!("the list of {what} is empty")),
        names => resolve(names).map(Some),
    };
    match (given, stored) {
        ([], None) => Ok(None),
        ([], Some(stored)) => stored.read(|names| resolve(names)),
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
    ensure!(
        is_whole && !maintainer.contains(char::is_control),
        "the maintainer {maintainer:?} is not `Name <address>`"
    );
    Ok(())
}

fn check_suffix(suffix: &str) -> Result<()> {
    ensure!(
        lazy_regex::regex_is_match!("^[a-z0-9]([a-z0-9.-]{0,30}[a-z0-9])?$", suffix),
        "{suffix:?} cannot be a suffix",
        "use lower-case letters and digits, with `.` or `-` between them, such as 7.2"
    );
    Ok(())
}

/// The prefix, unless it is the system's.
pub fn own_prefix(prefix: &str, release: &Version, suffix: Option<&str>) -> Result<Option<String>> {
    let prefix = prefix
        .replace("@suffix@", suffix.unwrap_or_default())
        .replace("@stack@", &release.to_string())
        .replace("@stack_series@", &release.series());
    let parts = prefix
        .split('/')
        .filter(|part| !["", "."].contains(part))
        .collect_vec();
    ensure!(
        prefix.starts_with('/') && !parts.is_empty() && !parts.contains(&".."),
        "the prefix {prefix:?} is not an absolute folder such as /opt/rocm"
    );
    let prefix = Syntax::PATH.check(format!("/{}", parts.join("/")));
    Ok(Some(prefix.map_err(|error| error.within("prefix"))?).filter(|prefix| prefix != "/usr"))
}

impl Selection {
    /// The folder of its stack on each distro.
    pub fn stack_folders(&self) -> impl Iterator<Item = String> {
        (self.distros.iter()).map(|id| stack_folder(id, self.suffix.as_deref(), self.variant))
    }

    /// Completes `choices` from the project file and the defaults.
    pub fn new(catalog: &Catalog, choices: &Choices) -> Result<Self> {
        let (project, tables) = (&catalog.project, &catalog.tables);
        let no_default = |key| fault!("the catalog has no `{key}`");
        for (suffix, release) in project.parallel_stacks.iter() {
            suffix.read(|it| check_suffix(it))?;
            release.read(|version| catalog.release(version))?;
        }
        let suffix = (choices.suffix.clone().map(Written::from)).or(project.suffix.clone());
        match &suffix {
            Some(stated) if stated.is_project() => stated.read(|it| check_suffix(it))?,
            Some(chosen) => check_suffix(chosen)?,
            None => {}
        }
        let parallel = (suffix.as_ref()).and_then(|it| project.parallel_stacks.get(it));
        let rocm = choices
            .rocm
            .clone()
            .map(Written::from)
            .or(parallel.cloned())
            .or(project.rocm.clone())
            .or(tables.default_rocm.clone());
        let rocm = rocm.ok_or_else(|| no_default("default_rocm"))?;
        match choices.rocm {
            Some(_) => catalog.release(&rocm)?,
            None => rocm.read(|version| catalog.release(version))?,
        };

        let distros = chosen_names("distros", &choices.distros, &project.distros, |names| {
            ids(names, |name| catalog.distro_id(name))
        })?;
        let distros = distros
            .or_else(|| Some(tables.default_distros.as_ref()?.to_vec()))
            .ok_or_else(|| no_default("default_distros"))?;
        let components = chosen_names(
            "components",
            &choices.components,
            &project.manage,
            |names| component_ids(catalog, &names),
        )?;
        let targets = chosen_names("GPU targets", &choices.targets, &project.targets, |names| {
            let names = names.into_iter().map(str::to_owned).collect_vec();
            GpuTable::new(catalog).parse(&names, &[])?;
            Ok(names)
        })?;
        if let Some(maintainer) = &project.maintainer {
            maintainer.read(|it| check_maintainer(it.trim()))?;
        }
        if let Some(prefix) = &project.prefix {
            prefix.read(|it| {
                ensure!(
                    project.parallel_stacks.is_empty() || it.contains("@suffix@"),
                    "the parallel stacks would share this prefix",
                    "put `@suffix@` into it"
                );
                own_prefix(it, &rocm, None)
            })?;
        }
        for set in project.sets.keys() {
            component_ids(catalog, &[set])?;
        }
        let mut managed = project.manage.iter().flat_map(|all| names_in(all));
        Ok(Self {
            with_needs: choices.with_needs
                || choices.components.is_empty()
                    && managed.any(|name| set_named(catalog, name).is_some()),
            components: components.unwrap_or_default(),
            with_presets: true,
            components_named: !choices.components.is_empty(),
            rocm: (*rocm).clone(),
            distros,
            targets,
            arch: choices.arch.or(project.arch).unwrap_or(Arch::X86_64),
            prefix: choices
                .prefix
                .clone()
                .or_else(|| project.prefix.as_deref().cloned()),
            suffix: suffix.as_deref().cloned(),
            hardening: choices
                .hardening
                .or(project.hardening)
                .unwrap_or(Hardening::Full),
            base: choices.base.or(project.base).unwrap_or(Base::Vendor),
            variant: choices.variant.unwrap_or(Variant::Release),
            maintainer: project
                .maintainer
                .as_ref()
                .map_or(DEFAULT_MAINTAINER, |it| it.trim())
                .to_owned(),
        })
    }
}
