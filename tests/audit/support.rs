//! Builds the files under test, and runs the binary on them.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// Asks for landing pads.
pub const CFI: &str = if cfg!(target_arch = "aarch64") {
    "-mbranch-protection=standard"
} else {
    "-fcf-protection"
};
const COMMON: &str = "-O2 -fstack-protector-strong -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 \
    -D_GLIBCXX_ASSERTIONS -fPIE -pie -Wl,-z,relro,-z,now,-z,noexecstack";

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }

    pub fn paths(&self) -> Vec<String> {
        let files = self.json()["files"].as_array().unwrap().clone();
        let path = |file: &Value| file["path"].as_str().unwrap().to_owned();
        files.iter().map(path).collect()
    }
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("program.c", include_str!("program.c"));
        folder.write("stub.c", "void _ZSt21__glibcxx_assert_failPKciS0_S0_() {}");
        folder.sh("gcc -shared -fPIC stub.c -o libstdc++.so");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs_err::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs_err::read(self.path(name)).unwrap()
    }

    pub fn sh(&self, script: &str) {
        let mut shell = Command::new("sh");
        let output = shell.args(["-ec", script]).current_dir(&self.0).output();
        let output = output.unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{script}: {stderr}");
    }

    /// Builds the test program with every protection, and then `extra`.
    pub fn build(&self, name: &str, extra: &str) {
        let libraries = "-Wl,--no-as-needed -L. -lstdc++";
        self.sh(&format!(
            "gcc {COMMON} {CFI} program.c {extra} {libraries} -o {name}"
        ));
    }

    pub fn rocsmith(&self, words: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rocsmith"));
        let command = command.args(words.split(' ')).current_dir(&self.0);
        let output = command.output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn audit(&self, words: &str) -> Run {
        self.rocsmith(&format!("audit --format json {words}"))
    }

    /// The report of the only file.
    pub fn report(&self, words: &str) -> Value {
        let run = self.audit(words);
        assert_eq!(run.paths().len(), 1, "{}", run.stderr);
        run.json()["files"][0].clone()
    }
}
