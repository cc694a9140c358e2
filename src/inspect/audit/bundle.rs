//! Reads clang's containers of GPU code.
//!
//! All numbers are little-endian. A linked file's `.hip_fatbin` holds one container for each
//! source file, with zero bytes between them.
//!
//! | Container | Layout |
//! |---|---|
//! | bundle | magic, u64 count, then for each entry: u64 offset, u64 size, u64 length of the id, id |
//! | compressed bundle | `CCOB`, u16 version, u16 method, total size (from version 2), plain size, u64 hash, a stream that holds a bundle. Sizes are u32, and u64 from version 3 |
//! | offload binary | magic, u32 version, u64 size, u64 offset of the entry, which points to key-value strings and the image |

use std::io::{self, Read};
use std::ops::Range;

use super::error::Problem;

/// Starts a bundle, and the name of each section that holds `-fgpu-rdc` code.
pub const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_MAGIC: &[u8] = b"CCOB";
const OFFLOAD_BINARY_MAGIC: &[u8] = b"\x10\xff\x10\xad";

const MAX_ENTRIES: u64 = 4096;
const MAX_ID_BYTES: u64 = 1024;
/// The most that one compressed bundle may grow to when it has to be unpacked whole.
const MAX_UNPACKED_BYTES: u64 = 4 << 30;

/// Gets the target id and the code of each GPU entry.
type EntryVisitor<'a> = &'a mut dyn FnMut(&str, &[u8]) -> Result<(), Problem>;

/// How much of a compressed bundle to unpack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Only its table of entries, so the visitor may get empty code.
    Targets,
    /// All of it.
    Code,
}

/// Whether these first bytes of a file start a bundle.
pub fn is_bundle(start: &[u8]) -> bool {
    start.starts_with(MAGIC) || start.starts_with(COMPRESSED_MAGIC)
}

/// Calls `visit` with the target id and code of each GPU entry in a run of containers.
pub fn read(mut data: &[u8], depth: Depth, visit: EntryVisitor) -> Result<(), Problem> {
    while let Some(start) = data.iter().position(|&byte| byte != 0) {
        data = &data[start..];
        let length = if data.starts_with(COMPRESSED_MAGIC) {
            read_compressed(data, depth, visit)?
        } else if data.starts_with(OFFLOAD_BINARY_MAGIC) {
            read_offload_binary(data, visit)?
        } else {
            read_plain(data, visit)?
        };
        data = &data[length..];
    }
    Ok(())
}

/// The target id in an entry's id, `KIND-ARCH-VENDOR-OS-[ENVIRONMENT]-TARGET`. The host has none.
pub fn target_of(id: &[u8]) -> Result<Option<&str>, Problem> {
    let id = printable(id)?;
    if id.starts_with("host-") {
        return Ok(None);
    }
    let rest = id.splitn(5, '-').nth(4).unwrap_or_default();
    // Old compilers leave the environment out, and a generic target has hyphens of its own.
    let target = match rest.split_once('-') {
        Some((_, target)) if !rest.starts_with("gfx") => target,
        _ => rest,
    };
    if target.is_empty() {
        return Err(bad("an entry names no target"));
    }
    Ok(Some(target))
}

/// Reads the table at the start of a bundle that has at most `available` bytes. Calls `visit` with
/// the target and place of each GPU entry, and returns the bundle's length.
fn read_table(
    mut input: impl Read,
    available: u64,
    mut visit: impl FnMut(&str, Range<usize>) -> Result<(), Problem>,
) -> Result<usize, Problem> {
    let mut magic = [0; MAGIC.len()];
    input.read_exact(&mut magic).map_err(unreadable)?;
    if magic != MAGIC {
        return Err(bad("unknown data where a bundle should start"));
    }
    let count = at_most(number(&mut input, 8)?, MAX_ENTRIES, "entries")?;
    let mut length = MAGIC.len() + 8;
    let mut entries = Vec::new();
    for _ in 0..count {
        let range = range(number(&mut input, 8)?, number(&mut input, 8)?, available)?;
        let id_bytes = at_most(number(&mut input, 8)?, MAX_ID_BYTES, "bytes in an id")?;
        let mut id = vec![0; id_bytes as usize];
        input.read_exact(&mut id).map_err(unreadable)?;
        length += 24 + id.len();
        entries.push((id, range));
    }
    entries.sort_by_key(|(_, range)| range.start);
    for (id, range) in entries {
        let target = target_of(&id)?;
        if range.is_empty() {
            continue;
        } else if range.start < length {
            return Err(bad("its entries overlap"));
        }
        length = range.end;
        target.map_or(Ok(()), |target| visit(target, range))?;
    }
    Ok(length)
}

fn read_plain(data: &[u8], visit: EntryVisitor) -> Result<usize, Problem> {
    read_table(data, data.len() as u64, |target, range| {
        visit(target, &data[range])
    })
}

fn read_compressed(data: &[u8], depth: Depth, visit: EntryVisitor) -> Result<usize, Problem> {
    let mut rest = &data[COMPRESSED_MAGIC.len()..];
    let (version, method) = (number(&mut rest, 2)?, number(&mut rest, 2)?);
    let (length, plain_size) = match version {
        1 => (None, number(&mut rest, 4)?),
        2 => (Some(number(&mut rest, 4)?), number(&mut rest, 4)?),
        3 => (Some(number(&mut rest, 8)?), number(&mut rest, 8)?),
        _ => return Err(bad(format!("unknown compressed bundle version {version}"))),
    };
    let _hash = number(&mut rest, 8)?;
    let whole = length.map_or(Ok(data), |length| slice(data, 0, length))?;
    let mut stream = whole.get(data.len() - rest.len()..).ok_or_else(truncated)?;
    let decoder: Box<dyn Read> = match method {
        0 => Box::new(flate2::bufread::ZlibDecoder::new(&mut stream)),
        1 => Box::new(zstd::Decoder::with_buffer(&mut stream)?.single_frame()),
        _ => return Err(bad(format!("unknown compression method {method}"))),
    };
    if depth == Depth::Targets && length.is_some() {
        read_table(decoder, plain_size, |target, _| visit(target, &[]))?;
        return Ok(whole.len());
    }
    let size = at_most(plain_size, MAX_UNPACKED_BYTES, "bytes when unpacked")?;
    let mut plain = Vec::new();
    (decoder.take(size + 1).read_to_end(&mut plain)).map_err(unreadable)?;
    if plain.len() as u64 != size {
        return Err(bad("it does not unpack to its stated size"));
    }
    read_plain(&plain, visit)?;
    // Version 1 states no length: it ends where its stream does.
    Ok(length.map_or(data.len() - stream.len(), |_| whole.len()))
}

/// Reads the container that `--offload-new-driver` writes.
fn read_offload_binary(data: &[u8], visit: EntryVisitor) -> Result<usize, Problem> {
    let version = number(slice(data, 4, 4)?, 4)?;
    if version != 1 {
        return Err(bad(format!("unknown offload binary version {version}")));
    }
    let data = slice(data, 0, number(slice(data, 8, 8)?, 8)?)?;
    let entry = slice(data, number(slice(data, 16, 8)?, 8)?, 40)?;
    let field = |index: usize| number(&entry[index * 8..], 8);
    let string = |offset: &[u8]| -> Result<&[u8], Problem> {
        let tail = &data[range(number(offset, 8)?, 0, data.len() as u64)?.start..];
        let tail = &tail[..tail.len().min(MAX_ID_BYTES as usize)];
        Ok(tail.split(|&byte| byte == 0).next().unwrap_or_default())
    };
    let pairs = at_most(field(2)?, MAX_ENTRIES, "strings")?;
    for pair in slice(data, field(1)?, pairs * 16)?.chunks_exact(16) {
        if string(pair)? == b"arch" {
            let image = slice(data, field(3)?, field(4)?)?;
            visit(printable(string(&pair[8..])?)?, image)?;
            return Ok(data.len());
        }
    }
    Err(bad("an entry names no target"))
}

fn number(mut input: impl Read, width: usize) -> Result<u64, Problem> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes[..width]).map_err(unreadable)?;
    Ok(u64::from_le_bytes(bytes))
}

fn at_most(value: u64, limit: u64, what: &str) -> Result<u64, Problem> {
    let too_large = || bad(format!("more than {limit} {what}"));
    (value <= limit).then_some(value).ok_or_else(too_large)
}

fn range(offset: u64, size: u64, available: u64) -> Result<Range<usize>, Problem> {
    let end = offset.checked_add(size).filter(|&end| end <= available);
    Ok(offset as usize..end.ok_or_else(truncated)? as usize)
}

fn slice(data: &[u8], offset: u64, size: u64) -> Result<&[u8], Problem> {
    Ok(&data[range(offset, size, data.len() as u64)?])
}

pub(super) fn printable(id: &[u8]) -> Result<&str, Problem> {
    str::from_utf8(id)
        .ok()
        .filter(|id| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_graphic()))
        .ok_or_else(|| bad("a target id is not plain text"))
}

fn bad(why: impl Into<String>) -> Problem {
    Problem::Bundle(why.into())
}

fn truncated() -> Problem {
    bad("it is truncated")
}

fn unreadable(error: io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => truncated(),
        _ => bad(format!("it does not decompress: {error}")),
    }
}
