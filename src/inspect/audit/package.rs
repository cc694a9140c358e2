//! Streams the files out of a `.deb` or `.rpm`. No path inside a package is ever written to.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use liblzma::stream::{CONCATENATED, Stream};
use object::read::archive::ArchiveFile;

use super::error::Problem;

/// Gets each regular file's installed path and contents.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&Path, &mut dyn Read) -> Result<(), Problem>;

pub(super) fn read_deb(data: &[u8], visit: Visitor) -> Result<(), Problem> {
    let mut payload = tar::Archive::new(deb_payload(data)?);
    for entry in payload.entries().map_err(Problem::damaged)? {
        let mut entry = entry.map_err(Problem::damaged)?;
        if entry.header().entry_type().is_file() {
            let path: PathBuf = Path::new("/").join(entry.path()?).components().collect();
            visit(&path, &mut entry)?;
        }
    }
    // The stream's checksum comes after the last file.
    io::copy(&mut payload.into_inner(), &mut io::sink()).map_err(Problem::damaged)?;
    Ok(())
}

fn deb_payload(data: &[u8]) -> Result<Box<dyn Read + '_>, Problem> {
    for member in ArchiveFile::parse(data)?.members() {
        let member = member?;
        if member.name().starts_with(b"data.tar") {
            return Ok(decompressed(member.data(data)?)?);
        }
    }
    Err(Problem::damaged("the package has no data.tar"))
}

/// A payload in any compression that dpkg or rpm has, or in none.
fn decompressed<'a>(mut stream: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match stream.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(stream)),
        [b'B', b'Z', b'h', ..] => Box::new(bzip2::bufread::MultiBzDecoder::new(stream)),
        [0xfd, b'7', b'z', b'X', b'Z', ..] | [0x5d, 0, 0, ..] => {
            let xz_or_lzma = Stream::new_auto_decoder(u64::MAX, CONCATENATED)?;
            Box::new(liblzma::bufread::XzDecoder::new_stream(stream, xz_or_lzma))
        }
        // zstd may begin with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(zstd::Decoder::with_buffer(stream)?)
        }
        _ => Box::new(stream),
    })
}

pub(super) fn read_rpm(path: &Path, data: &[u8], visit: Visitor) -> Result<(), Problem> {
    const LEAD_BYTES: usize = 96;
    let payload_start = end_of_rpm_header(data, LEAD_BYTES)
        .and_then(|signature| end_of_rpm_header(data, signature.next_multiple_of(8)))
        .ok_or_else(|| Problem::damaged("a header points outside itself"))?;
    // The `rpm` crate does not know every compression, so it gets the payload unpacked.
    let mut payload = BufReader::new(fs_err::File::open(path)?);
    payload.seek(SeekFrom::Start(payload_start as u64))?;
    let headers = io::Cursor::new(data[..payload_start].to_vec());
    let plain = headers.chain(BufReader::new(decompressed(payload)?));
    let mut package = rpm::PackageReader::parse(plain).map_err(Problem::damaged)?;
    while let Some(mut file) = package.next_file().map_err(Problem::damaged)? {
        if file.metadata.file_type() == rpm::FileType::Regular {
            visit(&file.metadata.path(), &mut file)?;
        }
        file.finish().map_err(Problem::damaged)?;
    }
    Ok(())
}

/// Where the header at `start` ends, if each of its entries lies inside it. The `rpm` crate trusts that, and
/// would panic.
fn end_of_rpm_header(data: &[u8], start: usize) -> Option<usize> {
    let data = data.get(start..)?;
    let field = |record: &[u8], index: usize| {
        let bytes = record.get(index * 4..)?.first_chunk()?;
        Some(u32::from_be_bytes(*bytes) as usize)
    };
    let (entries, store) = (field(data, 2)?, field(data, 3)?);
    let length = 16 + entries * 16 + store;
    u32::try_from(length).ok()?;
    for entry in data.get(16..length)?[..entries * 16].chunks_exact(16) {
        let (offset, count) = (field(entry, 2)?, field(entry, 3)?);
        store.checked_sub(offset + count)?;
    }
    Some(start + length)
}
