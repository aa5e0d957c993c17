//! Frames as in asynchronous HDLC: flag, escaped contents and CRC-32, flag.
//!
//! A flag never occurs inside a frame, so whatever went wrong before it, the
//! next frame is read correctly. Neither side has to look ahead or keep a timer.

use crc::{CRC_32_ISO_HDLC, Crc};

pub const FLAG: u8 = 0x7e;
pub const ESCAPE: u8 = 0x7d;
/// Inverted in the byte that follows an [`ESCAPE`].
pub const ESCAPED_BIT: u8 = 0x20;

pub const CHECKSUM: crc::Algorithm<u32> = CRC_32_ISO_HDLC;
const CHECKSUM_BYTES: usize = 4;
pub(super) static CRC: Crc<u32> = Crc::<u32>::new(&CHECKSUM);

/// Longer than any frame, so that endless noise takes no memory.
const MAX_FRAME_BYTES: usize = 512;

/// A frame that failed its checksum or makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a damaged frame")]
pub struct Damaged;

/// Appends one frame that holds `parts`, one after another.
pub fn write_frame(parts: &[&[u8]], line: &mut Vec<u8>) {
    let mut digest = CRC.digest();
    // The opening flag cuts off stray bytes, which would else spoil this frame.
    line.push(FLAG);
    for part in parts {
        digest.update(part);
        write_escaped(part, line);
    }
    write_escaped(&digest.finalize().to_le_bytes(), line);
    line.push(FLAG);
}

fn write_escaped(bytes: &[u8], line: &mut Vec<u8>) {
    for &byte in bytes {
        match byte {
            FLAG | ESCAPE => line.extend([ESCAPE, byte ^ ESCAPED_BIT]),
            _ => line.push(byte),
        }
    }
}

/// Finds the frames in a stream of bytes.
#[derive(Debug, Default)]
pub struct Unframer {
    contents: Vec<u8>,
    escaped: bool,
}

impl Unframer {
    /// Takes the next byte. If that ends a frame, gives its checked contents.
    #[inline]
    pub fn push(&mut self, byte: u8) -> Option<Result<Vec<u8>, Damaged>> {
        let escaped = std::mem::replace(&mut self.escaped, byte == ESCAPE);
        match byte {
            FLAG if self.contents.is_empty() => {}
            FLAG => return Some(self.finish()),
            ESCAPE => {}
            _ if self.contents.len() == MAX_FRAME_BYTES => {}
            _ if escaped => self.contents.push(byte ^ ESCAPED_BIT),
            _ => self.contents.push(byte),
        }
        None
    }

    fn finish(&mut self) -> Result<Vec<u8>, Damaged> {
        let checked = match self.contents.split_last_chunk::<CHECKSUM_BYTES>() {
            Some((body, sum)) if !body.is_empty() && CRC.checksum(body).to_le_bytes() == *sum => {
                Ok(body.to_vec())
            }
            _ => Err(Damaged),
        };
        self.contents.clear();
        checked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn framed(contents: &[u8]) -> Vec<u8> {
        let mut line = Vec::new();
        write_frame(&[contents], &mut line);
        line
    }

    fn intact_frames(line: &[u8]) -> Vec<Vec<u8>> {
        let mut unframer = Unframer::default();
        line.iter()
            .filter_map(|&byte| unframer.push(byte)?.ok())
            .collect()
    }

    #[test]
    fn the_checksum_is_the_published_crc_32() {
        assert_eq!(framed(b"123456789"), b"\x7e123456789\x26\x39\xf4\xcb\x7e");
    }

    #[test]
    fn every_byte_value_survives() {
        let contents: Vec<u8> = (0..=255).collect();
        assert_eq!(intact_frames(&framed(&contents)), [contents]);
    }

    #[test]
    fn no_single_fault_forges_a_frame_or_harms_the_next() {
        let (first, second) = (vec![1, FLAG, 0, ESCAPE, 0x5e, 255], vec![9, 9]);
        let line = framed(&first);
        for place in 0..line.len() {
            let (before, after) = line.split_at(place);
            let mut faults = vec![[before, &after[1..]].concat()];
            for byte in 0..=255 {
                faults.push([before, &[byte], after].concat());
                faults.push([before, &[byte], &after[1..]].concat());
            }
            for damaged in faults {
                let mut frames = intact_frames(&[damaged, framed(&second)].concat());
                assert_eq!(frames.pop().as_ref(), Some(&second));
                assert!(frames.iter().all(|frame| *frame == first));
            }
        }
    }

    #[test]
    fn endless_noise_takes_bounded_memory() {
        let mut unframer = Unframer::default();
        (0..100_000).for_each(|_| assert_eq!(unframer.push(b'A'), None));
        assert_eq!(unframer.contents.len(), MAX_FRAME_BYTES);
        assert_eq!(unframer.push(FLAG), Some(Err(Damaged)));
    }
}
