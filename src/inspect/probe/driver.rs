//! Runs the compiler under test, in a scratch folder, and never twice with the same arguments.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};

use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::error::ProbeError;
use crate::catalog::Compiler;
use crate::inspect::audit::{self, AuditOptions, FileReport};

static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/inspect/probe/programs");

/// What a compiler says it is.
#[derive(Debug, Clone, Serialize)]
pub struct Identity {
    /// The path that the user gave.
    pub path: String,
    /// Its family.
    pub family: Compiler,
    /// Its major version.
    pub major: u64,
}

/// A run that succeeded.
#[derive(Clone)]
pub struct Output {
    pub file: String,
    pub stderr: String,
}

impl Output {
    pub fn audit(&self) -> Result<FileReport, String> {
        let report = audit::audit_file(Path::new(&self.file), AuditOptions { gpu_text: true });
        report.map_err(|error| error.problem.to_string())
    }

    pub fn text(&self) -> Result<String, String> {
        fs_err::read_to_string(&self.file).map_err(|error| error.to_string())
    }
}

/// The output, or the compiler's first complaint.
pub type Attempt = Result<Output, String>;

type Memo = HashMap<Vec<String>, Arc<OnceLock<Attempt>>>;

pub struct Driver {
    pub identity: Identity,
    program: PathBuf,
    folder: tempfile::TempDir,
    attempts: Mutex<Memo>,
}

impl Driver {
    pub fn new(path: &Path) -> Result<Self, ProbeError> {
        let folder = tempfile::tempdir()?;
        PROGRAMS.extract(&folder)?;
        let mut driver = Self {
            identity: Identity {
                path: path.display().to_string(),
                family: Compiler::Gcc,
                major: 0,
            },
            // A bare name is looked up in PATH. A link is kept, since a driver reads its own name.
            program: match path.components().count() {
                1 => path.to_owned(),
                _ => std::path::absolute(path)?,
            },
            folder,
            attempts: Mutex::default(),
        };
        let identity = driver.identify().map_err(|cause| ProbeError::NotACompiler {
            path: path.display().to_string(),
            cause,
        });
        (driver.identity.family, driver.identity.major) = identity?;
        Ok(driver)
    }

    fn identify(&self) -> Result<(Compiler, u64), String> {
        let macros = self.run(&["-E", "-dM", "-x", "c", "empty.c"])?.text()?;
        let value = |name: &str| {
            let definition = format!("#define {name} ");
            let mut lines = macros.lines();
            lines.find_map(|line| line.strip_prefix(&definition)?.parse().ok())
        };
        let clang = value("__clang_major__").map(|major| (Compiler::Clang, major));
        let gcc = value("__GNUC__").map(|major| (Compiler::Gcc, major));
        clang.or(gcc).ok_or("it defines neither's macros".into())
    }

    /// How many commands have been run.
    pub fn runs(&self) -> usize {
        self.attempts.lock().expect("no holder panics").len()
    }

    /// Runs the compiler with `words` and an output file.
    pub fn run(&self, words: &[&str]) -> Attempt {
        let attempt = {
            let mut attempts = self.attempts.lock().expect("no holder panics");
            let key = words.iter().map(|&word| word.to_owned()).collect();
            Arc::clone(attempts.entry(key).or_default())
        };
        attempt.get_or_init(|| self.spawn(words)).clone()
    }

    fn spawn(&self, words: &[&str]) -> Attempt {
        let folder = self.folder.path();
        let file = tempfile::Builder::new()
            .disable_cleanup(true)
            .tempfile_in(folder);
        let file = file.map_err(|error| error.to_string())?;
        let file = file.into_temp_path().display().to_string();
        let output = Command::new(&self.program)
            .args(words)
            .args(["-o", &file])
            .current_dir(folder)
            // A crashing clang leaves its reproducer in TMPDIR.
            .envs([("LC_ALL", Path::new("C")), ("TMPDIR", folder)])
            .stdin(Stdio::null())
            .output()
            .map_err(|error| error.to_string())?;
        let stderr = String::from_utf8_lossy(&output.stderr).replace(&file, "OUTPUT");
        if output.status.success() {
            return Ok(Output { file, stderr });
        }
        // A linker gives its reason before the driver's own error line, and does not call it one.
        let mut lines = stderr.lines();
        let is_cause = |line: &&str| {
            ["error", "ld: ", "ld.bfd: "]
                .iter()
                .any(|it| line.contains(it))
        };
        let complaint = lines.clone().find(is_cause).or(lines.next());
        Err(complaint.map_or(output.status.to_string(), str::to_owned))
    }
}
