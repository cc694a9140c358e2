//! Lines on their way from the thread that finds them to the thread that matches them.

/// Large enough that handing a batch over costs little, and small enough to stay in cache.
const FULL_BYTES: usize = 128 * 1024;

/// Numbered lines in one buffer.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    /// Each line's number and length.
    lines: Vec<(u64, usize)>,
}

impl Batch {
    /// Adds a line. Once the batch is full, returns it and starts an empty one.
    pub fn push(&mut self, number: u64, line: &[u8]) -> Option<Self> {
        self.bytes.extend_from_slice(line);
        self.lines.push((number, line.len()));
        let size = self.bytes.len() + size_of_val(&self.lines[..]);
        (size >= FULL_BYTES).then(|| {
            let empty = Self {
                bytes: Vec::with_capacity(self.bytes.capacity()),
                lines: Vec::with_capacity(self.lines.capacity()),
            };
            std::mem::replace(self, empty)
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.lines.iter().scan(0, |end, &(number, length)| {
            *end += length;
            Some((number, &self.bytes[*end - length..*end]))
        })
    }
}
