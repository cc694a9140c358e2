//! A log's plain bytes, in blocks of whole lines.

use std::io::{self, Cursor, Read};

use memchr::memrchr_iter;

use super::scan::FOLLOWING;

/// Small enough to stay in a core's cache, and large enough that taking turns costs little.
pub const BLOCK: usize = 512 * 1024;
/// A line longer than half a block may be read in pieces, which share this much so that no message is cut.
const OVERLAP: usize = 4096;

/// A part of the log. It starts with the last lines of the block before, so that no marker loses its neighbours.
pub struct Block<'a> {
    pub bytes: &'a [u8],
    pub repeated_lines: u64,
    pub is_first: bool,
}

pub struct Blocks<'a> {
    log: Box<dyn Read + Send + 'a>,
    /// What the next block starts with, and how many lines that repeats. None once the log has ended or failed.
    carried: Option<(Vec<u8>, u64)>,
}

impl<'a> Blocks<'a> {
    pub fn new(log: impl Read + Send + 'a) -> io::Result<Self> {
        Ok(Self {
            log: decode(log)?,
            carried: Some(Default::default()),
        })
    }

    /// Reads the next block into the buffer.
    pub fn read<'b>(&mut self, buffer: &'b mut [u8]) -> io::Result<Option<Block<'b>>> {
        let Some((carried, repeated_lines)) = self.carried.take() else {
            return Ok(None);
        };
        let mut end = carried.len();
        buffer[..end].copy_from_slice(&carried);
        while end < buffer.len() {
            match self.log.read(&mut buffer[end..]) {
                Ok(0) => break,
                Ok(read) => end += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        if end == buffer.len() {
            // Carrying at most half of a block ensures progress.
            let half = end / 2;
            let starts = memrchr_iter(b'\n', &buffer[half..]).map(|newline| half + newline + 1);
            let starts: Vec<usize> = starts.take(FOLLOWING as usize + 1).collect();
            let from = starts.last().copied().unwrap_or(end - OVERLAP);
            let repeats = starts.len().saturating_sub(1) as u64;
            self.carried = Some((buffer[from..].to_vec(), repeats));
            end = starts.first().copied().unwrap_or(end);
        }
        Ok(Some(Block {
            bytes: &buffer[..end],
            repeated_lines,
            is_first: carried.is_empty(),
        }))
    }
}

/// Tells the container by its first bytes, so that stdin and misnamed files work too.
fn decode<'a>(mut log: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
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
