//! Which builder works where.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::builder::Builder;
use crate::catalog::{Arch, PackageFormat, Syntax};
use crate::plan::{Plan, Site};

/// What the command line says about the builder.
#[derive(Debug, Clone, clap::Args)]
pub struct BuildOptions {
    /// What builds the packages [default: sbuild, mock or nix, by the distro]
    #[arg(long, value_enum)]
    pub builder: Option<Builder>,
    /// Make only the source packages
    #[arg(long, conflicts_with_all = ["builder", "arguments"])]
    pub source_only: bool,
    /// The chroot of sbuild, mock or COPR [default: the distro's]
    #[arg(long, value_name = "NAME")]
    pub chroot: Option<String>,
    /// The Koji target or COPR project to build in
    #[arg(long, value_name = "NAME")]
    pub into: Option<String>,
    /// With --builder host: a program such as sudo, through which to install what each build needs
    #[arg(long, value_name = "PROGRAM")]
    pub root_command: Option<String>,
    /// Further arguments for the builder
    #[arg(last = true, value_name = "ARGUMENT")]
    pub arguments: Vec<String>,
}

/// One distro's build.
pub struct BuildRequest {
    /// The builder; `None` to make only source packages.
    pub builder: Option<Builder>,
    /// The recipe format.
    pub format: PackageFormat,
    /// The command line's choices, with the distro's chroot filled in.
    pub options: BuildOptions,
    /// What the distro's profile says.
    pub site: Site,
    /// The absolute folder of the distro's recipes.
    pub recipes: PathBuf,
    /// The absolute folder for all that the build writes.
    pub folder: PathBuf,
}

impl BuildRequest {
    /// Completes `options` for the distro of `plan`, and refuses those that would have no effect.
    pub fn new(
        mut options: BuildOptions,
        (plan, site, arch): (&Plan, Site, Arch),
        recipes: PathBuf,
        folder: PathBuf,
    ) -> Result<Self> {
        let (distro, suitable) = (&plan.distro, Builder::all_for(plan.format));
        let builder = (!options.source_only).then(|| options.builder.unwrap_or(suitable[0]));
        ensure!(
            builder.is_none_or(|it| suitable.contains(&it)),
            "the builders for {distro} are {}",
            suitable.iter().join(", ")
        );
        ensure!(
            builder.is_some() || plan.format != PackageFormat::Nix,
            "Nix has no source packages; `rocsmith generate` writes all that it needs"
        );
        ensure!(
            options.into.is_some() == builder.is_some_and(Builder::is_remote),
            "--into names the Koji target or COPR project; those builders need it, and no other takes it"
        );
        ensure!(
            options.root_command.is_none() || builder == Some(Builder::Host),
            "--root-command goes with --builder host"
        );
        let lacking =
            || format!("the profile of {distro} names no chroot for this builder; give --chroot");
        options.chroot = match (builder, options.chroot) {
            (Some(Builder::Mock), own) => {
                Some(own.or(site.mock_chroot.clone()).with_context(lacking)?)
            }
            (Some(Builder::Copr), own) => {
                Some(own.or(site.copr_chroot.clone()).with_context(lacking)?)
            }
            (Some(Builder::Sbuild), own) | (_, own @ None) => own,
            _ => bail!("--chroot goes with sbuild, mock and copr"),
        };
        ensure!(
            !matches!(
                builder,
                Some(Builder::Sbuild | Builder::Host | Builder::Nix)
            ) || arch.as_str() == std::env::consts::ARCH,
            "this builder needs a machine with the recipes' architecture, {arch}"
        );
        if builder == Some(Builder::Host) {
            (Syntax::PATH.check(folder.to_string_lossy())).context(
                "upstream's build scripts cannot work in this folder; choose another with --dir",
            )?;
        }
        Ok(Self {
            builder,
            format: plan.format,
            options,
            site,
            recipes,
            folder,
        })
    }

    /// Fails unless each program is on `PATH`.
    pub fn require_programs(&self) -> Result<()> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let mut missing = Builder::programs(self.builder, self.format);
        missing.retain(|(name, _)| !std::env::split_paths(&path).any(|it| it.join(name).is_file()));
        ensure!(
            missing.is_empty(),
            "not found: {}\n  help: install {}",
            missing.iter().map(|(program, _)| program).join(", "),
            missing.iter().map(|(_, package)| package).join(" ")
        );
        Ok(())
    }

    /// Whether the host builder has been given a way to install packages.
    pub fn may_install(&self) -> bool {
        let is_root = std::fs::metadata("/proc/self").is_ok_and(|it| it.uid() == 0);
        is_root || self.options.root_command.is_some()
    }

    /// The name of the folder that holds one folder for each finished package.
    pub fn store(&self) -> &'static str {
        match self.builder {
            None => "sources",
            Some(builder) if builder.is_remote() => "submitted",
            Some(_) => "repository",
        }
    }

    /// The folder of one finished package.
    pub fn products(&self, component: &str) -> PathBuf {
        self.folder.join(self.store()).join(component)
    }
}
