//! A scratch folder, and commands that run there.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::run::Run;

pub const ROCSMITH: &str = env!("CARGO_BIN_EXE_rocsmith");

pub struct Project(pub TempDir);

impl Project {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn new(project_file: &str) -> Self {
        Self::empty().with("rocsmith.yaml", project_file)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs_err::create_dir_all(path.parent().unwrap()).unwrap();
        fs_err::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs_err::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs_err::read(self.path(name)).unwrap()
    }

    /// A command with no proxy and none of the user's settings. The folder's `bin` and rocsmith are on its path.
    pub fn command(&self, program: &str) -> Command {
        let (own, usual) = (self.path("bin"), std::env::var("PATH").unwrap());
        let built = Path::new(ROCSMITH).parent().unwrap();
        let mut command = Command::new(program);
        command.current_dir(self.root()).env_clear();
        command.env(
            "PATH",
            format!("{}:{}:{usual}", own.display(), built.display()),
        );
        command
            .env("HOME", self.root())
            .env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "Test");
            command.env(format!("GIT_{role}_EMAIL"), "test@example.invalid");
            command.env(format!("GIT_{role}_DATE"), "2026-12-24T12:00:00Z");
        }
        command
    }

    pub fn try_sh(&self, script: &str) -> Run {
        Run::of(self.command("sh").args(["-c", script]))
    }

    /// What a script prints. Each of its commands must succeed.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        let output = self.command("sh").args(["-ec", script]).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{script}\n{stderr}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Commits all that is in `folder`, making it a repository if need be, and tags the commit.
    pub fn commit(&self, folder: &str, tag: &str) -> String {
        self.sh(&format!(
            "cd {folder}; git init -q -b main; git add -Af; git commit -q --allow-empty -m {tag}
            git tag -fa -m {tag} {tag} >/dev/null; git rev-parse HEAD"
        ))
    }

    pub fn rocsmith(&self, line: &str) -> Command {
        let mut command = self.command(ROCSMITH);
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.rocsmith(line))
    }

    pub fn run_in(&self, folder: &str, line: &str) -> Run {
        Run::of(self.rocsmith(line).current_dir(self.path(folder)))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}: {}{}", run.stdout, run.stderr);
        run
    }

    /// The command must exit 2, say each of `words`, and leave no output folder.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &[&str]) {
        (words.iter()).fold(self.run(line).exits(2), |run, word| run.says(word));
        assert!(!self.path("out").exists(), "{line} wrote something");
    }
}
