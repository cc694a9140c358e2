//! A log's plain text.

use std::io::{self, Cursor, Read};

/// How much is looked at to tell text from other data.
const SAMPLE_BYTES: u64 = 64 * 1024;
/// How often a log may have been compressed over again.
const LAYERS: usize = 8;

/// Tells each container by its first bytes, so that stdin and misnamed files work too.
pub fn text<'a>(log: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let refuse = |advice| Err(io::Error::new(io::ErrorKind::InvalidData, advice));
    let mut log: Box<dyn Read> = Box::new(log);
    for _ in 0..=LAYERS {
        let mut start = Vec::new();
        log.by_ref().take(SAMPLE_BYTES).read_to_end(&mut start)?;
        let whole = Cursor::new(start.clone()).chain(log);
        log = match start[..] {
            [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] | [0x5d, 0, 0, ..] => {
                Box::new(liblzma::read::XzDecoder::new_multi_decoder(whole))
            }
            // pzstd begins with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Box::new(zstd::Decoder::new(whole)?)
            }
            [b'B', b'Z', b'h', _, b'1', b'A', ..] => return refuse("it is bzip2; use `bzcat`"),
            [b'P', b'K', 3, 4, ..] => return refuse("it is a zip archive; use `unzip -p`"),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, _, 0, _, 0, ..] | [0, _, 0, _, 0, ..] => {
                return refuse("it seems to be UTF-16; use `iconv -f UTF-16 -t UTF-8`");
            }
            _ if is_text(&start) && !is_tar(&start) => return Ok(Box::new(whole)),
            _ => return refuse("it is neither text, nor text in gzip, xz, lzma or zstd"),
        };
    }
    refuse("it is compressed too many times over")
}

/// Logs hold the odd stray byte, while about half of the bytes of compressed data are stray.
fn is_text(sample: &[u8]) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=6 | 0x10..=0x1a | 0x1c..=0x1f);
    let controls = sample.iter().copied().filter(is_control).count();
    let invalid: usize = sample.utf8_chunks().map(|it| it.invalid().len()).sum();
    controls + invalid <= sample.len() / 8
}

/// An archive that begins with a text file may go on with compressed ones.
fn is_tar(sample: &[u8]) -> bool {
    matches!(sample.get(256..262), Some(b"\0ustar"))
}
