//! Reads from an ELF file the facts that the checks are judged on.

use bstr::ByteSlice;
use object::read::elf::{Dyn, ElfFile, FileHeader, ProgramHeader, SectionHeader};
use object::{Endianness, Object, ObjectSection, ObjectSegment, ObjectSymbol, SectionKind, elf};

use super::checks::Facts;
use super::gpu::GpuCode;
use super::{FileKind, FileReport, Options, Problem, landing_pads};

/// Audits the ELF file in `data`.
pub(super) fn audit(path: &str, data: &[u8], options: Options) -> Result<FileReport, Problem> {
    match object::FileKind::parse(data)? {
        object::FileKind::Elf32 => audit_as::<elf::FileHeader32<Endianness>>(path, data, options),
        _ => audit_as::<elf::FileHeader64<Endianness>>(path, data, options),
    }
}

fn audit_as<Elf: FileHeader>(
    path: &str,
    data: &[u8],
    options: Options,
) -> Result<FileReport, Problem> {
    let file = ElfFile::<Elf>::parse(data)?;
    let mut gpu = GpuCode::new(options);
    if file.elf_header().e_machine(file.endian()) == elf::EM_AMDGPU {
        gpu.add_code_object(&file)?;
        return Ok(FileReport::without_host_code(path, FileKind::GpuCode, gpu));
    }
    if is_debug_info(&file) {
        let kind = FileKind::DebugInfo;
        return Ok(FileReport::without_host_code(path, kind, gpu));
    }
    for segment in file.segments() {
        segment.data()?;
    }
    gpu.add_sections(&file)?;
    let dynamic = Dynamic::read(&file)?;
    let facts = facts(&file, &dynamic)?;
    let judge = |check| facts.judge(check);
    let run_path = facts.run_path.clone();
    Ok(FileReport::new(path, facts.kind, run_path, gpu, judge))
}

/// Split debug information keeps its file's headers, but not the code; dwz's shared part has none.
fn is_debug_info<Elf: FileHeader>(file: &ElfFile<Elf>) -> bool {
    match file.section_by_name(".text") {
        Some(text) => text.kind() == SectionKind::UninitializedData,
        None => {
            let mut sections = file.elf_section_table().iter();
            file.section_by_name(".debug_str").is_some()
                && !sections.any(|section| section.sh_flags(file.endian()).contains(elf::SHF_ALLOC))
        }
    }
}

fn segment<'a, Elf: FileHeader>(
    file: &ElfFile<'a, Elf>,
    wanted: elf::ProgramType,
) -> Option<&'a Elf::ProgramHeader> {
    // Of two such headers, the loader keeps the later.
    let mut segments = file.elf_program_headers().iter();
    segments.rfind(|segment| segment.p_type(file.endian()) == wanted)
}

/// The bytes from `address` to the end of its segment.
pub(super) fn bytes_at<'a, Elf: FileHeader>(
    file: &ElfFile<'a, Elf>,
    address: u64,
) -> Option<&'a [u8]> {
    file.segments().find_map(|segment| {
        let offset = usize::try_from(address.checked_sub(segment.address())?).ok()?;
        let bytes = segment.data().ok()?.get(offset..)?;
        (!bytes.is_empty()).then_some(bytes)
    })
}

/// The dynamic table as the loader finds it, through the program headers.
struct Dynamic<'a> {
    entries: Vec<(elf::DynamicTag, u64)>,
    strings: &'a [u8],
}

impl<'a> Dynamic<'a> {
    fn read<Elf: FileHeader>(file: &ElfFile<'a, Elf>) -> Result<Self, Problem> {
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

    fn value(&self, wanted: elf::DynamicTag) -> Option<u64> {
        let entry = self.entries.iter().rfind(|&&(tag, _)| tag == wanted);
        entry.map(|&(_, value)| value)
    }

    fn string(&self, offset: u64) -> Result<&'a [u8], Problem> {
        let tail = self.strings.get(offset as usize..).unwrap_or_default();
        let end = tail.find_byte(0);
        Ok(&tail[..end.ok_or_else(|| Problem::damaged("a dynamic string is out of range"))?])
    }

    fn flags_1(&self) -> elf::DynamicFlags1 {
        elf::DynamicFlags1(self.value(elf::DT_FLAGS_1).unwrap_or(0))
    }

    fn binds_now(&self) -> bool {
        let flags = elf::DynamicFlags(self.value(elf::DT_FLAGS).unwrap_or(0));
        flags.contains(elf::DF_BIND_NOW)
            || self.flags_1().contains(elf::DF_1_NOW)
            || self.value(elf::DT_BIND_NOW).is_some()
    }

    fn needs(&self, library: &str) -> bool {
        let mut needed = (self.entries.iter()).filter(|&&(tag, _)| tag == elf::DT_NEEDED);
        needed.any(|&(_, name)| {
            self.string(name)
                .is_ok_and(|it| it.starts_with_str(library))
        })
    }

    fn run_path(&self) -> Result<Vec<String>, Problem> {
        // The loader ignores RPATH beside RUNPATH, and a wholly empty one.
        let offset = self.value(elf::DT_RUNPATH).or(self.value(elf::DT_RPATH));
        let text = offset.map_or(Ok(&[][..]), |offset| self.string(offset))?;
        if text.is_empty() {
            return Ok(Vec::new());
        }
        Ok(text.to_str_lossy().split(':').map(String::from).collect())
    }
}

fn facts<'a, Elf: FileHeader>(
    file: &ElfFile<'a, Elf>,
    dynamic: &Dynamic,
) -> Result<Facts<'a>, Problem> {
    let endian = file.endian();
    let has_interpreter = segment(file, elf::PT_INTERP).is_some();
    // Old linkers do not mark a PIE, and some libraries can be run.
    let is_pie = dynamic.flags_1().contains(elf::DF_1_PIE)
        || has_interpreter && dynamic.value(elf::DT_SONAME).is_none();
    let kind = match file.elf_header().e_type(endian) {
        elf::ET_REL => FileKind::Object,
        elf::ET_EXEC => FileKind::Program,
        elf::ET_DYN if is_pie => FileKind::Program,
        elf::ET_DYN => FileKind::Library,
        _ => return Err(Problem::Foreign),
    };
    let (symbols, executable_stack) = if kind == FileKind::Object {
        let note = file.section_by_name(".note.GNU-stack");
        let flags = note.map(|note| note.elf_section_header().sh_flags(endian));
        let executable = flags.map(|flags| flags.contains(elf::SHF_EXECINSTR));
        (file.symbols(), executable)
    } else {
        let flags = segment(file, elf::PT_GNU_STACK).map(|stack| stack.p_flags(endian));
        let executable = flags.map(|flags| flags.contains(elf::PF_X));
        (file.dynamic_symbols(), executable)
    };
    let mut is_cxx = dynamic.needs("libstdc++");
    let mut imports = Vec::new();
    for symbol in symbols {
        let name = symbol.name_bytes()?;
        is_cxx |= name.starts_with(b"_Z");
        if symbol.is_undefined() {
            imports.push(name);
        }
    }
    Ok(Facts {
        kind,
        is_static: kind == FileKind::Program && !has_interpreter,
        has_sections: !file.elf_section_table().is_empty(),
        fixed_address: file.elf_header().e_type(endian) == elf::ET_EXEC,
        relro: segment(file, elf::PT_GNU_RELRO).is_some(),
        binds_now: dynamic.binds_now(),
        executable_stack,
        is_cxx,
        constants: constants(file)?,
        imports,
        cfi: landing_pads::judge(file, kind)?,
        run_path: dynamic.run_path()?,
    })
}

fn constants<'a, Elf: FileHeader>(file: &ElfFile<'a, Elf>) -> Result<Vec<&'a [u8]>, Problem> {
    let sections = file.sections();
    let constants = sections.filter(|it| it.name().is_ok_and(|name| name.starts_with(".rodata")));
    Ok(constants.map(|it| it.data()).collect::<Result<_, _>>()?)
}
