use std::path::Path;
use std::process::Command;

use rocsmith::catalog::{Catalog, Folder, Language};
use rocsmith::plan::{self, Choices, FlagSet, Plan, Selection};
use tempfile::TempDir;

pub const DISTROS: [&str; 5] = ["fedora", "rhel8", "nixos", "debian", "debian-13"];

/// A folder that rocsmith runs in.
pub struct Project(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn new(project_file: &str) -> Self {
        Self::empty().with("rocsmith.yaml", project_file)
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(path);
        fs_err::create_dir_all(path.parent().unwrap()).unwrap();
        fs_err::write(path, content).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, path: &str) -> String {
        fs_err::read_to_string(self.path().join(path)).unwrap()
    }

    pub fn catalog(&self) -> Catalog {
        Catalog::load(Box::new(Folder(self.path().into()))).unwrap()
    }

    pub fn run(&self, line: &str) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_rocsmith"))
            .args(shlex::split(line).unwrap())
            .current_dir(self.path())
            .output()
            .unwrap();
        Run {
            status: output.status.code().expect("no signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}: {}", run.stderr);
        run
    }

    /// The command must exit 2, say each of `words`, and leave no output folder.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &[&str]) {
        let run = self.run(line);
        assert_eq!(run.status, 2, "{line}: {}", run.stderr);
        for word in words {
            assert!(
                run.stderr.contains(word),
                "{line}: no {word:?} in {}",
                run.stderr
            );
        }
        assert!(!self.path().join("out").exists(), "{line} wrote something");
    }

    /// The one plan that `rocsmith plan ARGUMENTS` prints.
    #[track_caller]
    pub fn plan(&self, arguments: &str) -> Plan {
        let saved: plan::SavedPlans =
            serde_json::from_str(&self.ok(&format!("plan {arguments}")).stdout).unwrap();
        let [plan] = saved.plans.try_into().expect("one plan");
        plan
    }
}

pub fn resolve(catalog: &Catalog, choices: &Choices) -> rocsmith::catalog::Result<Vec<Plan>> {
    Ok(plan::resolve(
        catalog,
        &Selection::new(catalog, choices)?,
        rocsmith::format::conventions,
    )?
    .plans)
}

pub fn option(plan: &Plan, name: &str) -> Option<String> {
    let mut options = plan.build.stages[0].options.iter();
    options
        .find(|option| option.name == name)
        .map(|option| option.value.value())
}

pub fn words(set: &FlagSet) -> String {
    let words = set.flags.iter().flat_map(|flag| flag.words());
    words.collect::<Vec<_>>().join(" ")
}

pub fn flags(plan: &Plan, language: Language) -> String {
    words(
        plan.build
            .flags
            .iter()
            .find(|set| set.language == language)
            .unwrap(),
    )
}

pub fn targets(plan: &Plan) -> String {
    plan.build.targets.as_ref().unwrap().list.join(" ")
}
