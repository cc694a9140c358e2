//! One source package, on one distro, at one release, fully decided.
//!
//! Names, versions, paths and flags in a plan have passed [`crate::catalog::Syntax`] and need no
//! quoting. Every [`Text`], and every field marked "free text", needs its format's escaper.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::text::Text;
use crate::catalog::*;

/// Everything that a recipe says.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The main component's id.
    pub component: String,
    /// The distro's id.
    pub distro: String,
    /// The recipe format.
    pub format: PackageFormat,
    /// The component's release.
    pub release: Version,
    /// The release of the stack around it, which differs where the component is pinned.
    pub stack_release: Version,
    /// The release's date, as `YYYY-MM-DD`.
    pub date: String,
    /// The CPU architectures that the recipe declares.
    pub arches: Vec<Arch>,
    /// The hardening level.
    pub hardening: Hardening,
    /// The compilers.
    pub toolchain: Toolchain,
    /// Whether any machine code is installed.
    pub binaries: bool,
    /// The distro's name for the source package.
    pub source_package: String,
    /// The package's version.
    pub version: String,
    /// `Name <address>`; free text of one line.
    pub maintainer: String,
    /// What the package is.
    pub about: About,
    /// The install prefix, where it is not the system's.
    pub prefix: Option<String>,
    /// The distro profile's settings, which are code.
    pub settings: BTreeMap<String, String>,
    /// The main archive, then any others.
    pub archives: Vec<Archive>,
    /// Patches, applied with `-p1` at the top of the main archive.
    pub patches: Vec<Patch>,
    /// Replacements in the source, made after the patches.
    pub edits: Vec<SourceEdit>,
    /// What must be installed for the build.
    pub build_needs: Vec<Dependency>,
    /// What the tests need besides.
    pub test_needs: Vec<Dependency>,
    /// The CMake option that builds the tests.
    pub test_option: Option<String>,
    /// How the selected variant is built.
    pub build: Build,
    /// One preset for each variant that the toolchain can build.
    pub presets: Vec<Preset>,
    /// The binary packages, those with libraries first.
    pub packages: Vec<Package>,
    /// Installed files that go into no package.
    pub dropped_files: Vec<InstalledPath>,
    /// How a program uses the library.
    pub usage: Option<Usage>,
    /// The user's own code, by the point that it goes to, without a final newline.
    pub hooks: BTreeMap<String, String>,
    /// The ids of earlier components that this source package took over.
    #[serde(default)]
    pub replaces: Vec<String>,
    /// The GPU targets that the user chose for the whole stack; `None` for the distro's.
    #[serde(default)]
    pub requested_targets: Option<Vec<String>>,
    /// Why no recipe can be written.
    pub refusal: Option<String>,
}

/// What a package is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct About {
    /// Free text of one line.
    pub summary: String,
    /// Free text, without a final newline.
    pub description: String,
    /// Free text of one line.
    pub copyright: String,
    /// The home page, which may hold `%`.
    pub homepage: String,
    /// The SPDX expression.
    pub license: String,
    /// Each licence in it.
    pub licenses: Vec<License>,
    /// The licence's files, from the top of the main archive.
    pub license_files: Vec<String>,
}

/// One upstream source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Archive {
    /// The component that it is the source of.
    pub component: String,
    /// The tarball, whose address may hold `%`.
    pub url: String,
    /// The name to save the tarball under.
    pub file_name: String,
    /// The tarball's top folder.
    pub top_folder: String,
    /// Where to unpack it, inside the main archive's top folder. `None` for the main archive.
    pub unpack_into: Option<String>,
    /// The component's folder inside the archive; `.` for its top.
    pub subdir: String,
    /// The tarball's SHA-256 in hex.
    pub sha256: Option<String>,
    /// The same source in git.
    pub git: Option<GitSource>,
}

/// A tag of a repository on GitHub.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GitSource {
    /// The repository's owner.
    pub owner: String,
    /// The repository's name.
    pub repo: String,
    /// The tag.
    pub tag: String,
    /// The component's folder in the repository; `.` for its top.
    #[serde(default)]
    pub subdir: String,
    /// The folders of a sparse checkout; empty for the whole tree.
    pub sparse: Vec<String>,
    /// The tree's key in a release's `trees`.
    pub tree_key: String,
    /// The Nix hash of that tree.
    pub tree_hash: Option<String>,
    /// The commit that the tag named when it was locked.
    pub commit: Option<String>,
}

/// A patch file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// Its name beside the recipe.
    pub file_name: String,
    /// Why; free text of one line.
    pub reason: String,
    /// The SHA-256 of `bytes`.
    pub sha256: String,
    /// The content.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

/// A literal replacement, on every line that has the text. The build fails if none has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceEdit {
    /// Its name in the profile.
    pub name: String,
    /// The file, from the top of the main archive.
    pub file: String,
    /// Free text of one line.
    pub find: String,
    /// Free text of one line.
    pub replace: String,
    /// Why; free text of one line.
    pub reason: String,
}

/// A package that another needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dependency {
    /// The component or outside dependency.
    pub id: String,
    /// The distro's package, or the nixpkgs attribute, which may have dots.
    pub package: String,
    /// What it is needed for.
    pub purpose: Use,
    /// The lowest version.
    pub min_version: Option<String>,
    /// The main component of our recipe that builds it; `None` if someone else supplies it.
    pub built_by: Option<String>,
    /// The repository, where it is not in the distro's default ones; free text of one line.
    pub repository: Option<String>,
}

/// A binary package.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Package {
    /// Its name.
    pub name: String,
    /// The component that it comes from.
    pub component: String,
    /// `runtime`, `devel` or `tools`. In rpm, a `runtime` package holds the tools as well.
    pub role: FileUse,
    /// That component's summary; free text of one line.
    pub summary: String,
    /// That component's description; free text, without a final newline.
    #[serde(default)]
    pub description: String,
    /// That component's SPDX expression.
    #[serde(default)]
    pub license: String,
    /// Its shared libraries: `libNAME.so.SONAME*`, or in a `devel` package the link `libNAME.so`.
    pub libraries: Vec<Library>,
    /// Its other files and folders.
    pub files: Vec<InstalledPath>,
    /// Packages of the same source that it needs, at the same version.
    pub siblings: Vec<String>,
    /// Other packages that it needs, beyond those that the distro derives from sonames.
    pub needs: Vec<Dependency>,
    /// Under a prefix: the stack's sonames that it links, which no package offers.
    pub private_libraries: Vec<String>,
    /// Earlier packages that it takes over.
    pub replaces: Vec<String>,
}

/// A shared library.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Library {
    /// Its name without `lib`.
    pub name: String,
    /// What follows `.so.` in its soname.
    pub soname: String,
}

/// A file or folder under the prefix. It may hold `*` and `?`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InstalledPath {
    /// The first part: `bin`, `include`, `libexec`, `share`, `lib` for the library folder, or other.
    pub folder: String,
    /// What follows it.
    pub rest: String,
}

/// How one variant is built.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// The variant.
    pub variant: Variant,
    /// The CMake generator.
    pub generator: Generator,
    /// The CMake projects, in order. Each but the last is also installed to `staged/`, at the top of
    /// the source, for the later ones to find.
    pub stages: Vec<Stage>,
    /// Environment variables, other than flags.
    pub env: Vec<Setting>,
    /// Commands that must succeed in silence before CMake runs.
    pub checks: Vec<BuildCheck>,
    /// The flags of each language, and of the link step.
    pub flags: Vec<Arc<FlagSet>>,
    /// The state of each protection.
    pub protections: Vec<ProtectionState>,
    /// Names for the compiler wrapper's `hardeningDisable`.
    pub wrapper_switches_off: Vec<String>,
    /// The GPU targets; `None` without GPU code.
    pub targets: Option<Targets>,
    /// Megabytes that one compile job needs.
    pub memory_per_job: Option<u32>,
    /// The ids of the rules that had an effect.
    pub rules: Vec<String>,
}

/// One CMake project.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// The component.
    pub component: String,
    /// The folder of its `CMakeLists.txt`, from the top of the main archive; `.` for the top.
    pub cmake_dir: String,
    /// Every `-D` option, with the compilers, the build type and the GPU targets.
    pub options: Vec<Setting>,
}

/// A CMake option or an environment variable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// Its name.
    pub name: String,
    /// Its value, of one line.
    pub value: Text,
    /// The rule or file that set it.
    pub origin: String,
}

/// A command that must succeed and print nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BuildCheck {
    /// Its name in the profile.
    pub name: String,
    /// The program and its arguments.
    pub command: Vec<Text>,
    /// What to say when it does not; free text of one line.
    pub message: String,
}

/// The flags of one language.
///
/// A recipe sets `variable` to `before`, then `live` passed through `filter`, then `after`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FlagSet {
    /// The language.
    pub language: Language,
    /// The environment variable.
    pub variable: String,
    /// The compiler.
    pub compiler: Compiler,
    /// Its major version.
    pub compiler_version: u64,
    /// Whether the compiler also runs GPU passes with these flags.
    pub offloads: bool,
    /// The words that come first.
    pub before: Vec<String>,
    /// Code that gives the distro's flags at build time.
    pub live: Option<String>,
    /// For each live word the first matching step counts, and a word with none stays. A word after
    /// `-Xarch_host` or `-Xarch_device` always stays.
    pub filter: Vec<FilterStep>,
    /// The words that come last.
    pub after: Vec<String>,
    /// The distro's flags as the profile records them.
    pub recorded: Vec<String>,
    /// The outcome for those recorded flags, in order.
    pub flags: Vec<Flag>,
    /// The flags that were taken out or replaced.
    pub dropped: Vec<Dropped>,
}

/// One step of the filter on a distro's live flags.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FilterStep {
    /// Whole flags, or their starts followed by `*`.
    pub patterns: Vec<String>,
    /// What to put in place of a match; empty to drop it. `None` keeps it.
    pub replacement: Option<Vec<String>>,
    /// For a kept flag, the word to put before it.
    pub prefix: Option<String>,
    /// Whether the build log names each match.
    pub log: bool,
}

/// A flag that reaches the compiler.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    /// The flag, without any `-Xarch_` word.
    pub flag: String,
    /// The passes that it reaches.
    pub scope: Scope,
    /// The rule or file that put it there; `None` for the distro's own.
    pub added_by: Option<String>,
    /// The rule that chose its scope.
    pub scoped_by: Option<String>,
}

/// A flag or GPU target that was left out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    /// The flag or target.
    pub name: String,
    /// The rule or file that left it out.
    pub by: String,
    /// Why.
    pub reason: String,
}

/// Whether a build has a protection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProtectionState {
    /// The protection's id.
    pub id: String,
    /// Its state.
    pub state: Protected,
    /// The rule that waives it.
    pub waiver: Option<String>,
    /// Whether it is off although the distro or the level asks for it. The recipe is then refused.
    #[serde(default)]
    pub lost: bool,
}

/// The states of a protection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protected {
    /// All of the code has it.
    On,
    /// The CPU code has it, and the GPU code is untouched.
    HostOnly,
    /// A waiver turns it off.
    Waived,
    /// Neither the distro nor the hardening level asks for it.
    Off,
    /// Nothing is compiled that could have it.
    NotApplicable,
}

/// The GPUs that a build is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Targets {
    /// The CMake variables that take them. The stages' options set these already.
    pub variables: Vec<String>,
    /// The target ids.
    pub list: Vec<String>,
    /// The list that the user chose, before this component's limits; `None` for the distro's.
    pub requested: Option<Vec<String>>,
    /// The code for the distro's own list, where the recipe defers to it.
    pub live: Option<String>,
    /// The only target ids that the component takes; `None` for any.
    pub accepted: Option<Vec<String>>,
    /// For each selected target that is not accepted, those of `list` that are built in its place.
    #[serde(default)]
    pub substitutes: BTreeMap<String, Vec<String>>,
    /// The target to build when none of the selected ones is accepted, so that dependants link.
    pub fallback: Option<String>,
    /// Whether `list` is just that fallback.
    #[serde(default)]
    pub is_only_fallback: bool,
    /// The selected targets that were left out.
    pub dropped: Vec<Dropped>,
}

/// One variant, for CMake alone: no distro tool runs, so all values are spelt out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    /// The variant.
    pub variant: Variant,
    /// The options of the first stage, in the macro syntax of presets: escaped, but for JSON.
    pub options: Vec<(String, String)>,
    /// The environment, with the flags, in the same syntax.
    pub env: Vec<(String, String)>,
}
