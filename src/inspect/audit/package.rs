//! Streams the files out of a `.deb` or `.rpm`. No path inside a package is ever written to.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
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
        let Some(extension) = member.name().strip_prefix(b"data.tar") else {
            continue;
        };
        let stream = member.data(data)?;
        return match extension {
            b"" => Ok(Box::new(stream)),
            b".gz" => Ok(Box::new(flate2::bufread::MultiGzDecoder::new(stream))),
            b".xz" => Ok(Box::new(liblzma::bufread::XzDecoder::new(stream))),
            b".zst" => Ok(Box::new(zstd::Decoder::with_buffer(stream)?)),
            other => Err(Problem::Unsupported(format!(
                "data.tar{} is not read; unpack the package and audit the folder",
                other.as_bstr()
            ))),
        };
    }
    Err(Problem::damaged("the package has no data.tar"))
}

pub(super) fn read_rpm(path: &Path, data: &[u8], visit: Visitor) -> Result<(), Problem> {
    const LEAD_BYTES: usize = 96;
    let after_signature = data.get(LEAD_BYTES..).and_then(after_rpm_header);
    after_signature
        .and_then(after_rpm_header)
        .ok_or_else(|| Problem::damaged("a header points outside itself"))?;
    let mut package = rpm::PackageReader::open(path).map_err(Problem::damaged)?;
    while let Some(mut file) = package.next_file().map_err(Problem::damaged)? {
        if file.metadata.file_type() == rpm::FileType::Regular {
            visit(&file.metadata.path(), &mut file)?;
        }
        file.finish().map_err(Problem::damaged)?;
    }
    Ok(())
}

/// What follows a header, if each of its entries lies inside it. The `rpm` crate trusts that, and
/// would panic.
fn after_rpm_header(data: &[u8]) -> Option<&[u8]> {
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
    data.get(length.next_multiple_of(8)..)
}
