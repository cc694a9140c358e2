//! Checks that accepted flags do what they are for, and nothing to the GPU code.

use itertools::Itertools;

use super::report::Kind;
use super::trial::{Accepted, Found, Trial, words};
use crate::catalog::{Language, Scope};
use crate::inspect::audit::{FileReport, FileVerdict};
use crate::plan::Flag;

impl Trial<'_> {
    /// Catches a flag that clang swallows after `-Xarch_host` or `-Xarch_device`, by asking for the
    /// commands that the driver would run for that pass alone.
    pub fn lost_in_its_scope(&self, flag: &Flag) -> Option<Found> {
        let pass = match flag.scope {
            Scope::Both => return None,
            Scope::Host => "--cuda-host-only",
            Scope::Device => "--cuda-device-only",
        };
        let commands = |flags: &[&str]| {
            let options = [
                "-###",
                "-S",
                "-nogpuinc",
                "-nogpulib",
                "-fuse-cuid=none",
                pass,
            ];
            let output =
                (self.driver).run(&[&options, flags, &["-x", "hip", "empty.c"]].concat())?;
            let is_command = |line: &&str| line.starts_with(" \"");
            // Older releases exit with 0 under -### whatever they complain of.
            match output
                .stderr
                .lines()
                .find(|line| line.contains(": error: "))
            {
                Some(complaint) => Err(complaint.to_owned()),
                None => Ok(output.stderr.lines().filter(is_command).join("\n")),
            }
        };
        let scoped = words(&[flag]);
        let bare = flag.flag.split(' ').collect_vec();
        let without = commands(&[]).ok()?;
        if commands(&scoped).ok()? != without {
            return None;
        }
        // Unscoped, a flag that only restates a default changes nothing either.
        let (kind, message) = match commands(&bare) {
            Ok(with) if with == without => return None,
            Ok(_) => (Kind::NoEffect, "the driver ignores it in a scope".into()),
            Err(complaint) => (Kind::Refused, complaint),
        };
        Some((kind, scoped.join(" "), message))
    }

    pub fn check_effects(
        &self,
        accepted: &Accepted,
        program: &FileReport,
        found: &mut Vec<Found>,
    ) -> Result<(), String> {
        for protection in &self.plan.build.protections {
            if protection.state.is_given()
                && let Some(evidence) = self.lacks(&protection.id, program)
            {
                let message = format!("in the test program: {evidence}");
                found.push((Kind::NoEffect, protection.id.clone(), message));
            }
        }
        if self.set.language != Language::Fortran {
            self.check_format_security(&accepted.compile, found);
            self.check_stack_clash(&accepted.compile, found)?;
        }
        if self.changes_gpu_code(&accepted.compile, &accepted.gpu)? {
            let message = "its .text differs from that of a build without hardening".into();
            found.push((Kind::GpuCodeChanged, "the test kernel".into(), message));
        }
        Ok(())
    }

    /// The audit's evidence against a protection. The program triggers every check of its language,
    /// so `unknown` counts too.
    pub fn lacks<'r>(&self, protection: &str, program: &'r FileReport) -> Option<&'r str> {
        let mut checks = program.checks.iter();
        let (check, verdict) = checks.find(|(check, _)| check.to_string() == protection)?;
        let applies = self.covers(protection, self.set.language)
            || self.link_set().is_some() && self.covers(protection, Language::Link);
        (applies && matches!(verdict, FileVerdict::Fail | FileVerdict::Unknown))
            .then(|| program.evidence[check].as_str())
    }

    fn check_format_security(&self, flags: &[&Flag], found: &mut Vec<Found>) {
        const FLAG: &str = "-Werror=format-security";
        let compiles = |print| {
            let attempt = self.compile_as(self.host_language(), "format.c", flags, &["-c", print]);
            attempt.is_ok()
        };
        if !words(flags).contains(&FLAG) || !compiles("-DPRINT=printf") {
            return;
        }
        // Under clang, glibc's fortified printf has no format attribute, and no flag mends that.
        let (kind, message) = match compiles("-DPRINT=own_printf") {
            true => (Kind::NoEffect, "a variable format string still compiles"),
            false => (
                Kind::Limited,
                "it checks other functions, but not the C library's printf",
            ),
        };
        found.push((kind, FLAG.into(), message.into()));
    }

    fn check_stack_clash(&self, flags: &[&Flag], found: &mut Vec<Found>) -> Result<(), String> {
        const FLAG: &str = "-fstack-clash-protection";
        let assembly = |more: &[&str]| {
            let more = [&["-S", "-g0", "-fno-lto"], more].concat();
            (self.compile_as(self.host_language(), "frame.c", flags, &more))?.text()
        };
        if words(flags).contains(&FLAG)
            && assembly(&[])? == assembly(&["-fno-stack-clash-protection"])?
        {
            let message = "a large frame is compiled as without it".into();
            found.push((Kind::NoEffect, FLAG.into(), message));
        }
        Ok(())
    }

    /// Whether the kernel's instructions differ from those built without hardening or host flags.
    pub fn changes_gpu_code(&self, flags: &[&Flag], gpu: &[String]) -> Result<bool, String> {
        if gpu.is_empty() {
            return Ok(false);
        }
        let is_plain = |flag: &&Flag| flag.scope != Scope::Host && !self.hardens(&flag.flag);
        let plain = flags.iter().copied().filter(is_plain).collect_vec();
        // The kernel was built with `flags` already. Of the plain build only the GPU pass is needed.
        let gpu_pass = [gpu, &["--cuda-device-only".into()]].concat();
        let gpu_text = |flags: &[&Flag], gpu| {
            // Relocatable device code is bitcode, which has no instructions to compare yet.
            let final_code = flags.iter().copied().filter(|it| it.flag != "-fgpu-rdc");
            let output = self.compile(&final_code.collect_vec(), gpu)?;
            output.audit().map(|report| report.gpu_text)
        };
        Ok(gpu_text(flags, gpu)? != gpu_text(&plain, &gpu_pass)?)
    }
}
