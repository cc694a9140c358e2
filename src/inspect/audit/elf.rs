//! Reads from an ELF file the facts that the checks are judged on.

use object::read::elf::{ElfFile, FileHeader, ProgramHeader, SectionHeader};
use object::{Endianness, Object, ObjectSection, ObjectSegment, ObjectSymbol, SectionKind, elf};

use super::checks::HostFacts;
use super::error::Problem;
use super::gpu::{AuditOptions, GpuCode};
use super::landing_pads;
use super::loader::{Dynamic, segment};
use super::report::{BinaryKind, FileReport};

/// Audits the ELF file in `data`.
pub(super) fn audit(path: &str, data: &[u8], options: AuditOptions) -> Result<FileReport, Problem> {
    match object::FileKind::parse(data)? {
        object::FileKind::Elf32 => audit_as::<elf::FileHeader32<Endianness>>(path, data, options),
        _ => audit_as::<elf::FileHeader64<Endianness>>(path, data, options),
    }
}

fn audit_as<Elf: FileHeader>(
    path: &str,
    data: &[u8],
    options: AuditOptions,
) -> Result<FileReport, Problem> {
    let file = ElfFile::<Elf>::parse(data)?;
    let mut gpu = GpuCode::new(options);
    if file.elf_header().e_machine(file.endian()) == elf::EM_AMDGPU {
        gpu.add_code_object(&file)?;
        return Ok(FileReport::without_host_code(
            path,
            BinaryKind::GpuCode,
            gpu,
        ));
    }
    if is_debug_info(&file) {
        let kind = BinaryKind::DebugInfo;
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

fn facts<'a, Elf: FileHeader>(
    file: &ElfFile<'a, Elf>,
    dynamic: &Dynamic,
) -> Result<HostFacts<'a>, Problem> {
    let endian = file.endian();
    let has_interpreter = segment(file, elf::PT_INTERP).is_some();
    // Old linkers do not mark a PIE, and some libraries can be run.
    let is_pie = dynamic.flags_1().contains(elf::DF_1_PIE)
        || has_interpreter && dynamic.value(elf::DT_SONAME).is_none();
    let kind = match file.elf_header().e_type(endian) {
        elf::ET_REL => BinaryKind::Object,
        elf::ET_EXEC => BinaryKind::Program,
        elf::ET_DYN if is_pie => BinaryKind::Program,
        elf::ET_DYN => BinaryKind::Library,
        _ => return Err(Problem::Foreign),
    };
    let (symbols, executable_stack) = if kind == BinaryKind::Object {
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
    Ok(HostFacts {
        kind,
        is_static: kind == BinaryKind::Program && !has_interpreter,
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
