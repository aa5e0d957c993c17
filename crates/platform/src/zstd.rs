//! Reads a Zstandard file, which may have many frames: `pzstd` writes thousands.

use std::io::{self, BufRead, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// Games and puzzles shrink about sevenfold, so a file that grows far more is a decompression bomb.
const MOST_GROWTH: u64 = 100;
/// What any file may unpack to, however small it is.
const ALLOWANCE: u64 = 64 << 20;

/// Whether a file that begins with `head` begins with a frame, skippable or not.
pub fn is_zstd(head: &[u8]) -> bool {
    matches!(
        head,
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]
    )
}

pub struct Decoder<R> {
    /// Its limit only counts the bytes that have been read.
    input: io::Take<R>,
    frame: FrameDecoder,
    unpacked: u64,
}

impl<R: BufRead> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: input.take(u64::MAX),
            frame: FrameDecoder::new(),
            unpacked: 0,
        }
    }

    /// Decodes a block or a header. False at the end of the file.
    fn advance(&mut self) -> io::Result<bool> {
        if !self.frame.is_finished() {
            let block = BlockDecodingStrategy::UptoBlocks(1);
            let decoded = self.frame.decode_blocks(&mut self.input, block);
            return decoded.map(|_| true).map_err(refusal);
        }
        let checksum = self.frame.get_checksum_from_data();
        if checksum.is_some() && checksum != self.frame.get_calculated_checksum() {
            return Err(damaged());
        }
        if self.input.fill_buf()?.is_empty() {
            return Ok(false);
        }
        match self.frame.reset(&mut self.input) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let skipped = &mut self.input.by_ref().take(length.into());
                if io::copy(skipped, &mut io::sink())? < length.into() {
                    return Err(damaged());
                }
            }
            header => header.map_err(refusal)?,
        }
        Ok(true)
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if !self.advance()? {
                return Ok(0);
            }
        }
        let count = self.frame.read(buffer)?;
        self.unpacked += count as u64;
        if self.unpacked > ALLOWANCE + MOST_GROWTH * (u64::MAX - self.input.limit()) {
            return Err(io::Error::other(format!(
                "it unpacks to more than the limit of {MOST_GROWTH} times its size"
            )));
        }
        Ok(count)
    }
}

fn refusal(error: FrameDecoderError) -> io::Error {
    match error {
        FrameDecoderError::WindowSizeTooBig { .. } | FrameDecoderError::DictNotProvided { .. } => {
            io::Error::other("it needs a dictionary or a window over 128 MiB, so unpack it first")
        }
        _ => damaged(),
    }
}

fn damaged() -> io::Error {
    io::Error::other("its Zstandard data is damaged or cut short")
}
