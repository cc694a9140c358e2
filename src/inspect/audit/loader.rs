//! An ELF file as the loader sees it: through its program headers.

use bstr::ByteSlice;
use object::read::elf::{Dyn, ElfFile, FileHeader, ProgramHeader};
use object::{Object, ObjectSegment, elf};

use super::error::Problem;

pub fn segment<'a, Elf: FileHeader>(
    file: &ElfFile<'a, Elf>,
    wanted: elf::ProgramType,
) -> Option<&'a Elf::ProgramHeader> {
    // Of two such headers, the loader keeps the later.
    let mut segments = file.elf_program_headers().iter();
    segments.rfind(|segment| segment.p_type(file.endian()) == wanted)
}

/// The bytes from `address` to the end of its segment.
pub fn bytes_at<'a, Elf: FileHeader>(file: &ElfFile<'a, Elf>, address: u64) -> Option<&'a [u8]> {
    file.segments().find_map(|segment| {
        let offset = usize::try_from(address.checked_sub(segment.address())?).ok()?;
        let bytes = segment.data().ok()?.get(offset..)?;
        (!bytes.is_empty()).then_some(bytes)
    })
}

/// The dynamic table as the loader finds it, through the program headers.
pub struct Dynamic<'a> {
    entries: Vec<(elf::DynamicTag, u64)>,
    strings: &'a [u8],
}

impl<'a> Dynamic<'a> {
    pub fn read<Elf: FileHeader>(file: &ElfFile<'a, Elf>) -> Result<Self, Problem> {
        let endian = file.endian();
        let table = match segment(file, elf::PT_DYNAMIC) {
            Some(segment) => segment.dynamic(endian, file.data())?,
            None => None,
        };
        let entries = table.unwrap_or_default().iter();
        let mut dynamic = Self {
            entries: entries
                .map(|entry| (entry.tag(endian), entry.val(endian)))
                .take_while(|&(tag, _)| tag != elf::DT_NULL)
                .collect(),
            strings: &[],
        };
        let strings = dynamic.value(elf::DT_STRTAB);
        dynamic.strings = strings
            .and_then(|address| bytes_at(file, address))
            .unwrap_or_default();
        Ok(dynamic)
    }

    pub fn value(&self, wanted: elf::DynamicTag) -> Option<u64> {
        let entry = self.entries.iter().rfind(|&&(tag, _)| tag == wanted);
        entry.map(|&(_, value)| value)
    }

    fn string(&self, offset: u64) -> Result<&'a [u8], Problem> {
        let tail = self.strings.get(offset as usize..).unwrap_or_default();
        let end = tail.find_byte(0);
        Ok(&tail[..end.ok_or_else(|| Problem::damaged("a dynamic string is out of range"))?])
    }

    pub fn flags_1(&self) -> elf::DynamicFlags1 {
        elf::DynamicFlags1(self.value(elf::DT_FLAGS_1).unwrap_or(0))
    }

    pub fn binds_now(&self) -> bool {
        let flags = elf::DynamicFlags(self.value(elf::DT_FLAGS).unwrap_or(0));
        flags.contains(elf::DF_BIND_NOW)
            || self.flags_1().contains(elf::DF_1_NOW)
            || self.value(elf::DT_BIND_NOW).is_some()
    }

    pub fn needs(&self, library: &str) -> bool {
        let mut needed = (self.entries.iter()).filter(|&&(tag, _)| tag == elf::DT_NEEDED);
        needed.any(|&(_, name)| {
            self.string(name)
                .is_ok_and(|it| it.starts_with_str(library))
        })
    }

    pub fn run_path(&self) -> Result<Vec<String>, Problem> {
        // The loader ignores RPATH beside RUNPATH, and a wholly empty one.
        let offset = self.value(elf::DT_RUNPATH).or(self.value(elf::DT_RPATH));
        let text = offset.map_or(Ok(&[][..]), |offset| self.string(offset))?;
        if text.is_empty() {
            return Ok(Vec::new());
        }
        Ok(text.to_str_lossy().split(':').map(String::from).collect())
    }
}
