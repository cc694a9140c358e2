//! Turns the facts about a host file into verdicts.
//!
//! A missing symbol is never a `fail`: the code may have had nothing to protect.

use bstr::ByteSlice;

use super::report::FileVerdict::{Fail, NotApplicable, Pass, Unknown};
use super::report::{BinaryKind, FileCheck, Judgement};
use super::run_path;

const ASSERTION_HANDLER: &[u8] = b"_ZSt21__glibcxx_assert_fail";
/// The message of a failed libstdc++ assertion. It is in the file itself where the handler is
/// inline, as in old releases, or linked statically.
const ASSERTION_MESSAGE: &[u8] = b"%s:%d: %s: Assertion '%s' failed.\n";

/// What was read from a host file.
pub(super) struct HostFacts<'a> {
    pub kind: BinaryKind,
    /// A program that holds its own C library.
    pub is_static: bool,
    pub has_sections: bool,
    pub fixed_address: bool,
    pub relro: bool,
    pub binds_now: bool,
    /// `None` if the file does not say.
    pub executable_stack: Option<bool>,
    pub is_cxx: bool,
    /// The names of its undefined symbols.
    pub imports: Vec<&'a [u8]>,
    /// Its read-only data.
    pub constants: Vec<&'a [u8]>,
    pub cfi: Judgement,
    pub run_path: Vec<String>,
}

impl HostFacts<'_> {
    pub fn judge(&self, check: FileCheck) -> Judgement {
        use FileCheck::*;
        let (verdict, evidence) = match check {
            Relro | BindNow | Pie | Rpath if self.kind == BinaryKind::Object => {
                (NotApplicable, "not linked yet")
            }
            Relro if self.relro => (Pass, "has a GNU_RELRO segment"),
            Relro => (Fail, "no GNU_RELRO segment; link with -Wl,-z,relro"),
            BindNow if self.is_static => (NotApplicable, "linked statically"),
            BindNow if self.binds_now => (Pass, "marked BIND_NOW"),
            BindNow => (Fail, "binds its symbols lazily; link with -Wl,-z,now"),
            Pie if self.kind == BinaryKind::Library => (NotApplicable, "a shared library"),
            Pie if self.fixed_address => (Fail, "loads at a fixed address; build with -fPIE -pie"),
            Pie => (Pass, "loads at any address"),
            NxStack => match self.executable_stack {
                Some(false) => (Pass, "asks for a stack that is not executable"),
                Some(true) => (Fail, "asks for an executable stack"),
                None => (Fail, "no GNU_STACK mark, so its stack may be executable"),
            },
            StackProtector | Fortify | Assertions if self.is_static => {
                (Unknown, "linked statically, so it imports nothing")
            }
            StackProtector | Fortify | Assertions if !self.has_sections => {
                (Unknown, "has no section headers to find its symbols by")
            }
            StackProtector => return self.calls(|name| name.starts_with(b"__stack_chk_fail")),
            Fortify => {
                return self.calls(|name| name.starts_with(b"__") && name.ends_with(b"_chk"));
            }
            Assertions if !self.is_cxx => (NotApplicable, "shows no sign of C++"),
            Assertions => return self.assertions(),
            Cfi => return self.cfi.clone(),
            Rpath => return run_path::judge(&self.run_path, &[]),
        };
        (verdict, evidence.into())
    }

    fn calls(&self, is_proof: impl Fn(&[u8]) -> bool) -> Judgement {
        match self.imports.iter().filter(|name| is_proof(name)).min() {
            Some(name) => (Pass, format!("calls {}", name.as_bstr())),
            None => (
                Unknown,
                "makes no such check: it is off, or there was nothing to protect".into(),
            ),
        }
    }

    fn assertions(&self) -> Judgement {
        let by_symbol = self.calls(|name| name.starts_with(ASSERTION_HANDLER));
        let mut constants = self.constants.iter();
        if by_symbol.0 != Pass && constants.any(|data| data.contains_str(ASSERTION_MESSAGE)) {
            return (Pass, "holds libstdc++'s assertion message".into());
        }
        by_symbol
    }
}
