//! The builders, and the programs that each needs.

use crate::catalog::PackageFormat::{self, Deb, Nix, Rpm};

/// What turns a source package into binary ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Builder {
    /// A clean Debian chroot
    Sbuild,
    /// A clean RPM chroot
    Mock,
    /// nix build
    Nix,
    /// dpkg-buildpackage or rpmbuild, with no chroot; for use in a container
    Host,
    /// A Koji instance
    Koji,
    /// A COPR project
    Copr,
}

impl Builder {
    /// The builders of a format, the usual one first.
    pub fn all_for(format: PackageFormat) -> &'static [Self] {
        match format {
            Deb => &[Self::Sbuild, Self::Host],
            Rpm => &[Self::Mock, Self::Host, Self::Koji, Self::Copr],
            Nix => &[Self::Nix],
        }
    }

    /// Whether a service builds, and keeps the packages.
    pub fn is_remote(self) -> bool {
        matches!(self, Self::Koji | Self::Copr)
    }

    /// The programs that it runs, each with the package that has it. No builder makes only sources.
    pub fn programs(
        builder: Option<Self>,
        format: PackageFormat,
    ) -> Vec<(&'static str, &'static str)> {
        let (source, index) = match format {
            Deb => (("dpkg-source", "dpkg-dev"), ("apt-ftparchive", "apt-utils")),
            Rpm => (("rpmbuild", "rpm-build"), ("createrepo_c", "createrepo_c")),
            Nix => return vec![("nix", "nix")],
        };
        match builder {
            None => vec![source],
            Some(Self::Sbuild) => vec![source, index, ("sbuild", "sbuild")],
            Some(Self::Mock) => vec![source, index, ("mock", "mock")],
            Some(Self::Koji) => vec![source, ("koji", "koji")],
            Some(Self::Copr) => vec![source, ("copr-cli", "copr-cli")],
            Some(Self::Host | Self::Nix) => vec![source, index],
        }
    }
}
