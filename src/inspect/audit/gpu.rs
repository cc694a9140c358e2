//! Collects a file's GPU targets and, on request, the digests of its GPU code.

use std::collections::{BTreeMap, BTreeSet};

use object::read::elf::{ElfFile, ElfFile64, FileHeader};
use object::{Endianness, Object, ObjectSection, elf};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::bundle::{self, Depth};
use super::error::Problem;

/// Precedes the target id in the metadata of a code object of version 4 or later.
const TARGET_PREFIX: &[u8] = b"amdgcn-amd-amdhsa--";

/// What to read beyond the checks and the GPU targets.
#[derive(Debug, Clone, Copy, Default)]
pub struct AuditOptions {
    /// Hash the `.text` of each GPU code object, which means reading all of it.
    pub gpu_text: bool,
}

/// The digest of the instructions of one GPU code object.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct GpuText {
    /// `.text`; or `whole`, for bitcode and SPIR-V, which have no machine code yet.
    pub of: &'static str,
    /// How many bytes were hashed.
    pub size: usize,
    /// Their SHA-256, in hexadecimal.
    pub sha256: String,
}

impl GpuText {
    fn new(code: &[u8]) -> Result<Self, Problem> {
        let (of, bytes) = if code.starts_with(&elf::ELFMAG) {
            let file = ElfFile64::<Endianness>::parse(code)?;
            let text = file.section_by_name(".text");
            (".text", text.map_or(Ok(&[][..]), |text| text.data())?)
        } else {
            ("whole", code)
        };
        Ok(Self {
            of,
            size: bytes.len(),
            sha256: hex::encode(Sha256::digest(bytes)),
        })
    }
}

/// The GPU code of one file.
pub(super) struct GpuCode {
    pub targets: BTreeSet<String>,
    pub text: Option<BTreeMap<String, Vec<GpuText>>>,
}

impl GpuCode {
    pub fn new(options: AuditOptions) -> Self {
        Self {
            targets: BTreeSet::new(),
            text: options.gpu_text.then(BTreeMap::new),
        }
    }

    /// Adds a run of bundles.
    pub fn add_bundles(&mut self, data: &[u8]) -> Result<(), Problem> {
        let depth = match self.text {
            Some(_) => Depth::Code,
            None => Depth::Targets,
        };
        bundle::read(data, depth, &mut |target, code| self.add(target, code))
    }

    /// Adds the GPU code that a host file carries.
    pub fn add_sections<Elf: FileHeader>(&mut self, file: &ElfFile<Elf>) -> Result<(), Problem> {
        for section in file.sections() {
            let name = section.name_bytes()?;
            if name == b".hip_fatbin" || name == b".llvm.offloading" {
                self.add_bundles(section.data()?)?;
            } else if let Some(id) = name.strip_prefix(bundle::MAGIC)
                && let Some(target) = bundle::target_of(id)?
            {
                self.add(target, section.data()?)?;
            }
        }
        Ok(())
    }

    /// Adds a code object that is a file of its own.
    pub fn add_code_object<Elf: FileHeader>(&mut self, file: &ElfFile<Elf>) -> Result<(), Problem> {
        let Some(notes) = file.section_by_name(".note") else {
            return Ok(());
        };
        match metadata_target(notes.data()?) {
            Some(target) => self.add(bundle::printable(target)?, file.data()),
            None => Ok(()),
        }
    }

    fn add(&mut self, target: &str, code: &[u8]) -> Result<(), Problem> {
        self.targets.insert(target.to_owned());
        if let Some(text) = &mut self.text {
            let digests = text.entry(target.to_owned()).or_default();
            digests.push(GpuText::new(code)?);
        }
        Ok(())
    }
}

/// The target id in a code object's metadata, where it ends a MessagePack string.
fn metadata_target(notes: &[u8]) -> Option<&[u8]> {
    let start = memchr::memmem::rfind(notes, TARGET_PREFIX)?;
    let length = match *notes[..start].last()? {
        short @ 0xa0..=0xbf => short - 0xa0,
        long => long,
    };
    notes.get(start + TARGET_PREFIX.len()..start + usize::from(length))
}
