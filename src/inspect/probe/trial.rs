//! Builds the test program with one set of flags, and finds the flags that stop it.

use itertools::Itertools;

use super::driver::{Attempt, Driver};
use super::report::Kind;
use crate::catalog::{Catalog, Compiler, Language, Scope};
use crate::plan::{Flag, FlagSet, Plan};

/// A kind, a subject and a message.
pub type Found = (Kind, String, String);

/// The flags as a command line has them.
pub fn words<'a>(planned: &[&'a Flag]) -> Vec<&'a str> {
    planned.iter().flat_map(|flag| flag.words()).collect()
}

/// Takes out of `planned` each one that makes `attempt` fail, by halving. An error means that it
/// fails with none of them.
fn sift<'a>(
    planned: &mut Vec<&'a Flag>,
    found: &mut Vec<Found>,
    attempt: impl Fn(&[&'a Flag]) -> Attempt,
) -> Attempt {
    loop {
        let mut complaint = match attempt(planned) {
            Ok(output) => return Ok(output),
            Err(complaint) => complaint,
        };
        attempt(&[])?;
        let (mut good, mut bad) = (0, planned.len());
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            match attempt(&planned[..middle]) {
                Ok(_) => good = middle,
                Err(earlier) => (bad, complaint) = (middle, earlier),
            }
        }
        let culprit = words(&[planned.remove(good)]).join(" ");
        found.push((Kind::Refused, culprit, complaint));
    }
}

/// One plan's flags for one language, on the compiler under test.
pub struct Trial<'a> {
    pub driver: &'a Driver,
    pub catalog: &'a Catalog,
    pub plan: &'a Plan,
    pub set: &'a FlagSet,
}

/// The flags that the compiler took.
pub struct Accepted<'a> {
    pub compile: Vec<&'a Flag>,
    pub link: Vec<&'a Flag>,
    /// The GPU that the program is built for, as an option; empty without GPU code.
    pub gpu: Vec<String>,
}

impl<'a> Trial<'a> {
    pub fn words(&self) -> Vec<&'a str> {
        self.set.flags.iter().flat_map(Flag::words).collect()
    }

    pub fn link_set(&self) -> Option<&'a FlagSet> {
        let mut sets = self.plan.build.flags.iter().map(AsRef::as_ref);
        sets.find(|set| set.language == Language::Link && set.compiler == self.set.compiler)
    }

    pub fn run(&self) -> Vec<Found> {
        let mut found = Vec::new();
        if let Err(complaint) = self.try_all(&mut found) {
            found.push((Kind::NotTried, self.set.language.to_string(), complaint));
        }
        found
    }

    fn try_all(&self, found: &mut Vec<Found>) -> Result<(), String> {
        let mut compile = self.set.flags.iter().collect_vec();
        let mut link = self
            .link_set()
            .map_or(Vec::new(), |set| set.flags.iter().collect());
        compile.retain(|flag| {
            let lost = self.lost_in_its_scope(flag);
            found.extend(lost.clone());
            lost.is_none()
        });
        if self.set.language != Language::Fortran {
            // An empty source finds most refusals at a fraction of the cost.
            sift(&mut compile, found, |flags| {
                let host = flags.iter().copied().filter(|it| it.scope == Scope::Both);
                self.compile_as(
                    self.host_language(),
                    "empty.c",
                    &host.collect_vec(),
                    &["-Werror", "-c"],
                )
            })?;
        }
        let gpu = self.try_targets(&compile, found);
        let object = sift(&mut compile, found, |flags| self.compile(flags, &gpu))?;
        let program = sift(&mut link, found, |flags| {
            self.link(&object.file, &compile, flags, &gpu)
        })?;
        let accepted = Accepted { compile, link, gpu };
        self.check_effects(&accepted, &program.audit()?, found)?;
        self.try_without_waivers(&accepted, found);
        Ok(())
    }

    /// What `-x` calls the language of the CPU code.
    pub fn host_language(&self) -> &'static str {
        match self.set.language {
            Language::C => "c",
            Language::Fortran => "f95",
            _ => "c++",
        }
    }

    pub fn compile_as(
        &self,
        language: &str,
        source: &str,
        flags: &[&Flag],
        more: &[&str],
    ) -> Attempt {
        let input = ["-x", language, source];
        let optimisation = self.optimisation();
        self.driver
            .run(&[&words(flags), optimisation, more, &input].concat())
    }

    /// What CMake adds after the flags for the build type. Without it, nothing may be fortified.
    fn optimisation(&self) -> &'static [&'static str] {
        let build_type = self.plan.build.option("CMAKE_BUILD_TYPE");
        match build_type.map(|it| it.value.value()).as_deref() {
            Some("Release") => &["-O3"],
            Some("RelWithDebInfo") => &["-O2"],
            Some("MinSizeRel") => &["-Os"],
            _ => &[],
        }
    }

    /// Compiles the test program; with a kernel, if there is a `gpu`.
    pub fn compile(&self, flags: &[&Flag], gpu: &[String]) -> Attempt {
        let mut more = vec!["-Werror", "-c"];
        more.extend(gpu.iter().map(String::as_str));
        let (language, source) = match self.set.language {
            _ if !gpu.is_empty() => ("hip", "kernel.hip"),
            Language::Fortran => (self.host_language(), "host.f90"),
            _ => (self.host_language(), "host.c"),
        };
        self.compile_as(language, source, flags, &more)
    }

    /// Links as CMake does, with the compile flags too.
    pub fn link(&self, object: &str, compile: &[&Flag], link: &[&Flag], gpu: &[String]) -> Attempt {
        let mut line = [words(compile), words(link), vec![object]].concat();
        line.extend(gpu.iter().map(String::as_str));
        // The driver may be the C one, which adds no other language's library.
        line.extend_from_slice(match self.set.language {
            Language::C => &[],
            Language::Fortran => &["-lgfortran"],
            _ if gpu.is_empty() => &["-lstdc++"],
            _ => &["--hip-link", "-lstdc++", "-lamdhip64"],
        });
        self.driver.run(&line)
    }

    /// Tries each of the plan's targets, and returns the option for the first that works.
    fn try_targets(&self, flags: &[&Flag], found: &mut Vec<Found>) -> Vec<String> {
        let offloads = self.set.offloads && self.set.compiler == Compiler::Clang;
        let targets = self.plan.build.targets.iter().filter(|_| offloads);
        let version = |flag: &&&Flag| flag.flag.starts_with("-mcode-object-version");
        let flags = flags.iter().filter(version).copied().collect_vec();
        let mut working = Vec::new();
        for target in targets.flat_map(|targets| &targets.list) {
            let option = format!("--offload-arch={target}");
            let more = [&option, "-c", "-nogpuinc", "--cuda-device-only"];
            let output = self.compile_as("hip", "target.hip", &flags, &more);
            match output.and_then(|output| output.audit()) {
                Ok(report) if report.gpu_targets.contains(target) => working.push(option),
                Ok(_) => found.push((Kind::Target, target.clone(), "no code came out".into())),
                Err(complaint) => found.push((Kind::Target, target.clone(), complaint)),
            }
        }
        working.truncate(1);
        working
    }
}
