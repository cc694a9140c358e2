//! Judges control-flow protection by a file's own code.
//!
//! The linker drops the CET or BTI property note if one input lacks it, and on some systems the C
//! library's start files do. So the note proves nothing about a build's flags. The code does: each
//! function that can be called through a pointer must begin with a landing pad.

use std::collections::{BTreeMap, HashSet};

use bstr::ByteSlice;
use object::read::elf::{ElfFile, FileHeader, Rela, SectionHeader};
use object::{Architecture, Object, ObjectSection, ObjectSymbol, SymbolKind, elf};

use super::error::Problem;
use super::loader::bytes_at;
use super::report::FileVerdict::{Fail, Pass, Unknown};
use super::report::{BinaryKind, Judgement};

/// Functions that the C library's start files bring.
const START_FILE_FUNCTIONS: [&[u8]; 5] = [
    b"_start",
    b"_init",
    b"_fini",
    b"__libc_csu_init",
    b"__libc_csu_fini",
];

/// How one CPU architecture marks protected code.
struct Scheme {
    name: &'static str,
    pads: &'static [u32],
    relative_relocation: elf::RelocationType,
    property: elf::GnuPropertyType,
    property_bit: u32,
}

const CET: Scheme = Scheme {
    name: "CET",
    // endbr64
    pads: &[0xfa1e_0ff3],
    relative_relocation: elf::R_X86_64_RELATIVE,
    property: elf::GNU_PROPERTY_X86_FEATURE_1_AND,
    property_bit: elf::GNU_PROPERTY_X86_FEATURE_1_IBT,
};

const BTI: Scheme = Scheme {
    name: "BTI",
    // bti c, bti jc, paciasp, pacibsp
    pads: &[0xd503_245f, 0xd503_24df, 0xd503_233f, 0xd503_237f],
    relative_relocation: elf::R_AARCH64_RELATIVE,
    property: elf::GNU_PROPERTY_AARCH64_FEATURE_1_AND,
    property_bit: elf::GNU_PROPERTY_AARCH64_FEATURE_1_BTI,
};

/// The name, if it has one, and the first instruction of each entry point. The key is its section
/// (in an object, else 0) and its address.
type EntryPoints<'a> = BTreeMap<(usize, u64), (Option<&'a [u8]>, Option<u32>)>;

/// The verdict of the `cfi` check.
pub(super) fn judge<Elf: FileHeader>(
    file: &ElfFile<Elf>,
    kind: BinaryKind,
) -> Result<Judgement, Problem> {
    let scheme = match file.architecture() {
        Architecture::X86_64 => CET,
        Architecture::Aarch64 => BTI,
        _ => {
            return Ok((Unknown, "only x86_64 and aarch64 are read".into()));
        }
    };
    let mut functions = exported(file, kind)?;
    if kind != BinaryKind::Object {
        let starts = function_starts(file).unwrap_or_default();
        let stored = stored_pointers(file, &scheme)?;
        let pointers = stored.into_iter().filter(|it| starts.contains(it));
        let main = x86_main(file).filter(|_| kind == BinaryKind::Program);
        for address in pointers.chain(main) {
            let first = bytes_at(file, address).and_then(word);
            functions.entry((0, address)).or_insert((None, first));
        }
    }
    let (name, total) = (scheme.name, functions.len());
    functions.retain(|_, (_, first)| !first.is_some_and(|first| scheme.pads.contains(&first)));
    if let Some(((_, address), (symbol, _))) = functions.iter().min_by_key(|(_, it)| it.0.is_none())
    {
        let example = symbol.map_or(format!("the one at {address:#x}"), |it| {
            it.as_bstr().to_string()
        });
        let count = functions.len();
        let evidence =
            format!("no {name} landing pad in {count} of {total} entry points, such as {example}");
        return Ok((Fail, evidence));
    }
    let pads = format!("{name} landing pads in {total} of {total} entry points");
    let unenforced = "but no property note, so the loader will not enforce them";
    Ok(match (total, has_property(file, &scheme)?) {
        (0, true) => (Pass, format!("marked for {name}")),
        (0, false) => (Unknown, "no entry point of its own found".into()),
        (_, true) => (Pass, format!("{pads}, and marked for {name}")),
        (_, false) => (Pass, format!("{pads}, {unenforced}")),
    })
}

fn word(bytes: &[u8]) -> Option<u32> {
    bytes.first_chunk().copied().map(u32::from_le_bytes)
}

/// The functions that other files can name.
fn exported<'a, Elf: FileHeader>(
    file: &ElfFile<'a, Elf>,
    kind: BinaryKind,
) -> Result<EntryPoints<'a>, Problem> {
    let is_object = kind == BinaryKind::Object;
    let symbols = match is_object {
        true => file.symbols(),
        false => file.dynamic_symbols(),
    };
    let mut functions = EntryPoints::new();
    for symbol in symbols.filter(|it| it.kind() == SymbolKind::Text && it.is_global()) {
        let name = symbol.name_bytes()?;
        let Some(index) = symbol.section_index() else {
            continue;
        };
        let code = file
            .section_by_index(index)?
            .data_range(symbol.address(), 4)?;
        // An empty function, whose body was unreachable, has no first instruction.
        if symbol.size() == 0 && code.is_none() || START_FILE_FUNCTIONS.contains(&name) {
            continue;
        }
        let section = if is_object { index.0 } else { 0 };
        functions.insert(
            (section, symbol.address()),
            (Some(name), code.and_then(word)),
        );
    }
    Ok(functions)
}

/// The addresses in the unwinder's search table, which stripping leaves in place.
fn function_starts<Elf: FileHeader>(file: &ElfFile<Elf>) -> Option<HashSet<u64>> {
    // Version 1 with 32-bit fields, the one encoding that linkers write.
    const HEADER: [u8; 4] = [1, 0x1b, 0x03, 0x3b];
    let section = file.section_by_name(".eh_frame_hdr")?;
    let table = section.data().ok()?.strip_prefix(&HEADER)?.get(8..)?;
    let offsets = table.chunks_exact(8).filter_map(word);
    let address = |offset: u32| {
        section
            .address()
            .wrapping_add_signed((offset as i32).into())
    };
    Some(offsets.map(address).collect())
}

/// The addresses that the loader writes into virtual tables, the GOT and other data.
fn stored_pointers<Elf: FileHeader>(
    file: &ElfFile<Elf>,
    scheme: &Scheme,
) -> Result<Vec<u64>, Problem> {
    let (endian, data) = (file.endian(), file.data());
    // The start files put functions of their own into these.
    let arrays = [".init_array", ".fini_array"].map(|name| {
        let section = file.section_by_name(name);
        section.map_or(0..0, |it| {
            it.address()..it.address().saturating_add(it.size())
        })
    });
    let is_own = |place: &u64| !arrays.iter().any(|array| array.contains(place));
    let mut pointers = Vec::new();
    for section in file.elf_section_table().iter() {
        if let Some((relocations, _)) = section.rela(endian, data)? {
            let relative = (relocations.iter())
                .filter(|it| it.r_type(endian, false) == scheme.relative_relocation)
                .filter(|it| is_own(&it.r_offset(endian).into()));
            pointers.extend(relative.map(|it| it.r_addend(endian).into() as u64));
        } else if let Some(places) = section.relr(endian, data)? {
            let stored = |place| bytes_at(file, place)?.first_chunk().copied();
            let places = places.map(Into::into).filter(is_own);
            pointers.extend(places.filter_map(stored).map(u64::from_le_bytes));
        }
    }
    Ok(pointers)
}

/// The address of `main`, which glibc's `_start` loads into `%rdi` just before its only call.
fn x86_main<Elf: FileHeader>(file: &ElfFile<Elf>) -> Option<u64> {
    const LEA_RDI: &[u8] = b"\x48\x8d\x3d";
    const MOV_RDI: &[u8] = b"\x48\xc7\xc7";
    const CALLS: [&[u8]; 3] = [b"\xff\x15", b"\x67\xe8", b"\xe8"];
    if file.architecture() != Architecture::X86_64 {
        return None;
    }
    let start = bytes_at(file, file.entry())?;
    start.windows(9).take(48).zip(7..).find_map(|(code, end)| {
        let operand = i64::from(word(&code[3..])? as i32);
        if !CALLS.iter().any(|call| code[7..].starts_with(call)) {
            return None;
        }
        match &code[..3] {
            LEA_RDI => Some(file.entry().wrapping_add_signed(end + operand)),
            MOV_RDI => Some(operand as u64),
            _ => None,
        }
    })
}

fn has_property<Elf: FileHeader>(file: &ElfFile<Elf>, scheme: &Scheme) -> Result<bool, Problem> {
    let endian = file.endian();
    let Some(section) = file.section_by_name(".note.gnu.property") else {
        return Ok(false);
    };
    let notes = section.elf_section_header().notes(endian, file.data())?;
    for note in notes.into_iter().flatten() {
        for property in note?.gnu_properties(endian).into_iter().flatten() {
            let property = property?;
            if property.pr_type() == scheme.property {
                return Ok(property.data_u32(endian)? & scheme.property_bit != 0);
            }
        }
    }
    Ok(false)
}
