//! What CMake's file API says of a configured project.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::run::CmakeRun;
use crate::upstream::cmake::{Place, in_source};
use crate::upstream::verify::error::VerifyResult;

pub struct CodeModel {
    /// The targets that are installed, and those that go into them.
    pub targets: Vec<BuiltTarget>,
    pub rules: Vec<InstallRule>,
    /// By CMake's name for each language.
    pub compilers: HashMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BuiltTarget {
    id: String,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(default)]
    pub compile_groups: Vec<CompileGroup>,
    pub link: Option<LinkStep>,
    #[serde(default)]
    dependencies: Vec<Value>,
    install: Option<Value>,
    backtrace: Option<usize>,
    backtrace_graph: Backtraces,
    #[serde(skip)]
    pub place: Option<Place>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompileGroup {
    pub language: String,
    #[serde(default)]
    pub compile_command_fragments: Vec<Fragment>,
    #[serde(default)]
    pub defines: Vec<Fragment>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LinkStep {
    pub language: String,
    #[serde(default)]
    pub command_fragments: Vec<Fragment>,
}

#[derive(Deserialize)]
pub struct Fragment {
    #[serde(alias = "fragment", alias = "define")]
    pub text: String,
}

/// One `install` call, as far as it names files.
pub struct InstallRule {
    /// Each file or folder, and where it goes: from the prefix, or absolute.
    pub paths: Vec<(PathBuf, PathBuf)>,
    pub takes_folders: bool,
    pub place: Option<Place>,
}

#[derive(Deserialize)]
struct Backtraces {
    files: Vec<String>,
    nodes: Vec<BacktraceNode>,
}

#[derive(Deserialize)]
struct BacktraceNode {
    file: usize,
    line: Option<usize>,
    parent: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FolderReply {
    installers: Vec<Installer>,
    backtrace_graph: Backtraces,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Installer {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    destination: PathBuf,
    #[serde(default)]
    paths: Vec<InstallerPath>,
    #[serde(default)]
    is_optional: bool,
    backtrace: Option<usize>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum InstallerPath {
    Same(PathBuf),
    Renamed { from: PathBuf, to: PathBuf },
}

impl Backtraces {
    /// The innermost call that is in the source.
    fn place(&self, node: Option<usize>, project: &Path, top: &Path) -> Option<Place> {
        let first = self.nodes.get(node?);
        std::iter::successors(first, |node| self.nodes.get(node.parent?)).find_map(|node| {
            let file = project.join(self.files.get(node.file)?);
            let file = in_source("", file.strip_prefix(top).ok()?.to_str()?)?;
            Some(Place::new(&file, node.line?))
        })
    }
}

fn reply<T: DeserializeOwned>(folder: &Path, named_by: &Value) -> VerifyResult<T> {
    let name = String::deserialize(&named_by["jsonFile"])?;
    Ok(serde_json::from_slice(&fs_err::read(folder.join(name))?)?)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl CodeModel {
    pub fn read(run: &CmakeRun) -> VerifyResult<Self> {
        let folder = run.build.join(".cmake/api/v1/reply");
        let names = fs_err::read_dir(&folder)?
            .flatten()
            .map(|it| it.file_name().display().to_string());
        let index = names.filter(|name| name.starts_with("index-")).max();
        let index: Value = reply(&folder, &serde_json::json!({"jsonFile": index}))?;
        let model: Value = reply(&folder, &index["reply"]["codemodel-v2"])?;
        let toolchains: Value = reply(&folder, &index["reply"]["toolchains-v1"])?;
        let project = PathBuf::deserialize(&model["paths"]["source"])?;
        let model = &model["configurations"][0];

        let (mut targets, mut others) = (Vec::new(), Vec::new());
        for entry in list(&model["targets"]) {
            let mut target: BuiltTarget = reply(&folder, entry)?;
            target.place = target
                .backtrace_graph
                .place(target.backtrace, &project, &run.top);
            if target.install.is_some() {
                &mut targets
            } else {
                &mut others
            }
            .push(target);
        }
        let mut next = 0;
        while let Some(user) = targets.get(next) {
            let is_part = |it: &mut BuiltTarget| {
                it.kind.ends_with("LIBRARY")
                    && user.dependencies.iter().any(|need| need["id"] == it.id)
            };
            let parts: Vec<_> = others.extract_if(.., is_part).collect();
            targets.extend(parts);
            next += 1;
        }

        let mut rules = Vec::new();
        for entry in list(&model["directories"]) {
            let FolderReply {
                installers,
                backtrace_graph,
            } = reply(&folder, entry)?;
            for installer in installers.into_iter().filter(|it| !it.is_optional) {
                let is_built = matches!(installer.kind.as_str(), "target" | "export");
                let base = if is_built { &run.build } else { &project };
                let ends = |path: &InstallerPath| {
                    let (from, to) = match path {
                        InstallerPath::Same(path) => {
                            (path, Path::new(path.file_name().unwrap_or_default()))
                        }
                        InstallerPath::Renamed { from, to } => (from, to.as_path()),
                    };
                    (
                        base.join(from),
                        installer.destination.join(to).components().collect(),
                    )
                };
                rules.push(InstallRule {
                    paths: installer.paths.iter().map(ends).collect(),
                    takes_folders: installer.kind == "directory",
                    place: backtrace_graph.place(installer.backtrace, &project, &run.top),
                });
            }
        }
        let compiler = |it: &Value| {
            Some((
                it["language"].as_str()?.into(),
                it["compiler"]["path"].as_str()?.into(),
            ))
        };
        let compilers = list(&toolchains["toolchains"])
            .filter_map(compiler)
            .collect();
        Ok(Self {
            targets,
            rules,
            compilers,
        })
    }
}
