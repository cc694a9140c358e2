//! A scratch folder with git repositories in it, and the binary run there.
#![allow(dead_code, reason = "two test binaries share this file")]

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub struct Scratch(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs_err::create_dir_all(path.parent().unwrap()).unwrap();
        fs_err::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs_err::read_to_string(self.path(name)).unwrap()
    }

    /// A command with no proxy and none of the user's git settings.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap());
        command
            .env("HOME", self.0.path())
            .env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "Test");
            command.env(format!("GIT_{role}_EMAIL"), "test@example.invalid");
            command.env(format!("GIT_{role}_DATE"), "2026-12-24T12:00:00Z");
        }
        command
    }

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

    pub fn rocsmith(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_rocsmith"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_in(".", arguments)
    }

    pub fn run_in(&self, folder: &str, arguments: &str) -> Run {
        let output = (self
            .rocsmith(arguments)
            .current_dir(self.path(folder))
            .output())
        .unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no {text:?} in\n{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no {text:?} in\n{}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }

    /// The changes of one class in a JSON report, each as `KIND SUBJECT[ OLD][ NEW]`.
    #[track_caller]
    pub fn changes(&self, class: &str) -> Vec<String> {
        let report = self.json();
        let changes = report["changes"].as_array().unwrap().iter();
        let words = |change: &Value| {
            let parts = ["kind", "subject", "old", "new"].map(|key| change[key].as_str());
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        changes
            .filter(|change| change["class"] == class)
            .map(words)
            .collect()
    }
}
