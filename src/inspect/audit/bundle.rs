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

/// Starts a bundle, and the name of each section that holds `-fgpu-rdc` code.
pub const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_MAGIC: &[u8] = b"CCOB";
const OFFLOAD_BINARY_MAGIC: &[u8] = b"\x10\xff\x10\xad";

const MAX_ENTRIES: u64 = 4096;
const MAX_ID_BYTES: u64 = 1024;
/// The most that one compressed bundle may grow to when it has to be unpacked whole.
const MAX_UNPACKED_BYTES: u64 = 4 << 30;

/// Why a container cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum BundleError {
    /// It ends early.
    #[error("it is truncated")]
    Truncated,
    /// It contradicts itself.
    #[error("{0}")]
    Malformed(&'static str),
    /// Its version or compression method is newer than this reader.
    #[error("unknown {0} {1}")]
    Unknown(&'static str, u64),
    /// It is past a limit.
    #[error("more than {1} {0}")]
    TooLarge(&'static str, u64),
    /// Its compressed stream is damaged.
    #[error("it does not decompress: {0}")]
    Stream(io::Error),
}

impl From<io::Error> for BundleError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Stream(error),
        }
    }
}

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
pub fn read<E: From<BundleError>>(
    mut data: &[u8],
    depth: Depth,
    mut visit: impl FnMut(&str, &[u8]) -> Result<(), E>,
) -> Result<(), E> {
    while let Some(start) = data.iter().position(|&byte| byte != 0) {
        data = &data[start..];
        let length = if data.starts_with(COMPRESSED_MAGIC) {
            read_compressed(data, depth, &mut visit)?
        } else if data.starts_with(OFFLOAD_BINARY_MAGIC) {
            let (length, target, code) = offload_binary(data)?;
            visit(target, code)?;
            length
        } else {
            read_plain(data, &mut visit)?
        };
        data = &data[length..];
    }
    Ok(())
}

/// The target id in an entry's id, `KIND-ARCH-VENDOR-OS-[ENVIRONMENT]-TARGET`. The host has none.
pub fn target_of(id: &[u8]) -> Result<Option<&str>, BundleError> {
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
        return Err(BundleError::Malformed("an entry names no target"));
    }
    Ok(Some(target))
}

struct EntryTable {
    gpu_entries: Vec<(String, Range<usize>)>,
    /// Where the bundle ends.
    length: usize,
}

/// Reads the table at the start of a bundle that has at most `available` bytes.
fn read_table(mut input: impl Read, available: u64) -> Result<EntryTable, BundleError> {
    let mut magic = [0; MAGIC.len()];
    input.read_exact(&mut magic)?;
    if magic != MAGIC {
        return Err(BundleError::Malformed(
            "unknown data where a bundle should start",
        ));
    }
    let count = at_most(number(&mut input, 8)?, MAX_ENTRIES, "entries")?;
    let mut length = MAGIC.len() + 8;
    let mut entries = Vec::new();
    for _ in 0..count {
        let range = range(number(&mut input, 8)?, number(&mut input, 8)?, available)?;
        let id_bytes = at_most(number(&mut input, 8)?, MAX_ID_BYTES, "bytes in an id")?;
        let mut id = vec![0; id_bytes as usize];
        input.read_exact(&mut id)?;
        length += 24 + id.len();
        entries.push((id, range));
    }
    entries.sort_by_key(|(_, range)| range.start);
    let mut gpu_entries = Vec::new();
    for (id, range) in entries {
        let target = target_of(&id)?;
        if range.is_empty() {
            continue;
        }
        if range.start < length {
            return Err(BundleError::Malformed("its entries overlap"));
        }
        length = range.end;
        gpu_entries.extend(target.map(|target| (target.to_owned(), range)));
    }
    Ok(EntryTable {
        gpu_entries,
        length,
    })
}

fn read_plain<E: From<BundleError>>(
    data: &[u8],
    visit: &mut impl FnMut(&str, &[u8]) -> Result<(), E>,
) -> Result<usize, E> {
    let table = read_table(data, data.len() as u64)?;
    for (target, range) in table.gpu_entries {
        visit(&target, &data[range])?;
    }
    Ok(table.length)
}

fn read_compressed<E: From<BundleError>>(
    data: &[u8],
    depth: Depth,
    visit: &mut impl FnMut(&str, &[u8]) -> Result<(), E>,
) -> Result<usize, E> {
    let mut bundle = Compressed::parse(data)?;
    if let (Depth::Targets, Some(length)) = (depth, bundle.length) {
        let plain_size = bundle.plain_size;
        for (target, _) in read_table(bundle.decoder()?, plain_size)?.gpu_entries {
            visit(&target, &[])?;
        }
        return Ok(length);
    }
    read_plain(&bundle.unpack()?, visit)?;
    // Version 1 states no length: it ends where its stream does.
    Ok(bundle.length.unwrap_or(data.len() - bundle.stream.len()))
}

struct Compressed<'a> {
    method: u64,
    length: Option<usize>,
    plain_size: u64,
    /// What the decoder has not yet consumed.
    stream: &'a [u8],
}

impl Compressed<'_> {
    fn parse(data: &[u8]) -> Result<Compressed<'_>, BundleError> {
        let mut rest = &data[COMPRESSED_MAGIC.len()..];
        let version = number(&mut rest, 2)?;
        let method = number(&mut rest, 2)?;
        let (length, plain_size) = match version {
            1 => (None, number(&mut rest, 4)?),
            2 => (Some(number(&mut rest, 4)?), number(&mut rest, 4)?),
            3 => (Some(number(&mut rest, 8)?), number(&mut rest, 8)?),
            _ => return Err(BundleError::Unknown("compressed bundle version", version)),
        };
        let _hash = number(&mut rest, 8)?;
        let whole = length.map_or(Ok(data), |length| slice(data, 0, length))?;
        Ok(Compressed {
            method,
            length: length.map(|_| whole.len()),
            plain_size,
            stream: whole
                .get(data.len() - rest.len()..)
                .ok_or(BundleError::Truncated)?,
        })
    }

    fn decoder(&mut self) -> Result<Box<dyn Read + '_>, BundleError> {
        let stream = &mut self.stream;
        match self.method {
            0 => Ok(Box::new(flate2::bufread::ZlibDecoder::new(stream))),
            1 => Ok(Box::new(zstd::Decoder::with_buffer(stream)?.single_frame())),
            other => Err(BundleError::Unknown("compression method", other)),
        }
    }

    fn unpack(&mut self) -> Result<Vec<u8>, BundleError> {
        let size = at_most(self.plain_size, MAX_UNPACKED_BYTES, "bytes when unpacked")?;
        let mut plain = Vec::new();
        self.decoder()?.take(size + 1).read_to_end(&mut plain)?;
        if plain.len() as u64 != size {
            return Err(BundleError::Malformed(
                "it does not unpack to its stated size",
            ));
        }
        Ok(plain)
    }
}

/// The length, target and image of the container that `--offload-new-driver` writes.
fn offload_binary(data: &[u8]) -> Result<(usize, &str, &[u8]), BundleError> {
    let version = number(slice(data, 4, 4)?, 4)?;
    if version != 1 {
        return Err(BundleError::Unknown("offload binary version", version));
    }
    let data = slice(data, 0, number(slice(data, 8, 8)?, 8)?)?;
    let entry = slice(data, number(slice(data, 16, 8)?, 8)?, 40)?;
    let field = |index: usize| number(&entry[index * 8..], 8);
    let string = |offset: &[u8]| -> Result<&[u8], BundleError> {
        let tail = &data[range(number(offset, 8)?, 0, data.len() as u64)?.start..];
        let tail = &tail[..tail.len().min(MAX_ID_BYTES as usize)];
        Ok(tail.split(|&byte| byte == 0).next().unwrap_or_default())
    };
    let pairs = at_most(field(2)?, MAX_ENTRIES, "strings")?;
    for pair in slice(data, field(1)?, pairs * 16)?.chunks_exact(16) {
        if string(pair)? == b"arch" {
            let image = slice(data, field(3)?, field(4)?)?;
            return Ok((data.len(), printable(string(&pair[8..])?)?, image));
        }
    }
    Err(BundleError::Malformed("an entry names no target"))
}

fn number(mut input: impl Read, width: usize) -> Result<u64, BundleError> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes[..width])?;
    Ok(u64::from_le_bytes(bytes))
}

fn at_most(value: u64, limit: u64, what: &'static str) -> Result<u64, BundleError> {
    if value > limit {
        return Err(BundleError::TooLarge(what, limit));
    }
    Ok(value)
}

fn range(offset: u64, size: u64, available: u64) -> Result<Range<usize>, BundleError> {
    let end = offset.checked_add(size).filter(|&end| end <= available);
    Ok(offset as usize..end.ok_or(BundleError::Truncated)? as usize)
}

fn slice(data: &[u8], offset: u64, size: u64) -> Result<&[u8], BundleError> {
    Ok(&data[range(offset, size, data.len() as u64)?])
}

pub(super) fn printable(id: &[u8]) -> Result<&str, BundleError> {
    str::from_utf8(id)
        .ok()
        .filter(|id| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_graphic()))
        .ok_or(BundleError::Malformed("a target id is not plain text"))
}
