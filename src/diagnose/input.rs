//! Tells a log's container by its first bytes, so that stdin and misnamed files work too.

use std::io::{self, Cursor, Read};

/// The log's plain bytes.
pub fn decode<'a>(mut log: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut magic = Vec::new();
    log.by_ref().take(6).read_to_end(&mut magic)?;
    let whole = Cursor::new(magic.clone()).chain(log);
    let refuse = |advice| Err(io::Error::new(io::ErrorKind::InvalidData, advice));
    Ok(match magic[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        [0xfd, b'7', b'z', b'X', b'Z', 0] => {
            Box::new(liblzma::read::XzDecoder::new_multi_decoder(whole))
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Box::new(zstd::Decoder::new(whole)?),
        // Read as they are, these would pass for logs with no error.
        [b'B', b'Z', b'h', _, b'1', b'A'] => return refuse("it is bzip2; pipe it through `bzcat`"),
        [b'P', b'K', 3, 4, ..] => return refuse("it is a zip archive; pipe it through `unzip -p`"),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, _, 0, _, 0] | [0, _, 0, _, 0, _] => {
            return refuse("it is UTF-16; pipe it through `iconv -f UTF-16 -t UTF-8`");
        }
        _ => Box::new(whole),
    })
}
