//! Bytes to numbered lines, whatever the encoding and the line ends.

use std::io::{self, BufRead, ErrorKind, Read};
use std::ops::Range;

use crate::fault::Fault;
use crate::text::{Transcoded, decode, transcoded};

/// Some sites export each game, comments and all, as one line.
const MAX_LINE: usize = 1 << 20;
/// A line this long may never end, so the rest of the file is given up.
const HOPELESS_LINE: usize = 16 * MAX_LINE;

/// One line of a file.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// From 1.
    pub number: u64,
    /// Its text, without the line end.
    pub text: String,
    /// Where it lies in the transcoded file, with its line end.
    pub(crate) bytes: Range<u64>,
}

/// The lines of a file. One that is too long or cannot be read is a fault in its place.
pub struct Lines<R> {
    input: R,
    /// Whether the last line end was Windows'.
    pub(crate) crlf: bool,
    number: u64,
    offset: u64,
    /// The first bytes of the line that is being read.
    bytes: Vec<u8>,
    /// Last first.
    unread: Vec<Result<Line, Fault>>,
    ended: bool,
}

impl<R: Read> Lines<Transcoded<R>> {
    /// The lines of a file.
    pub fn new(input: R) -> Self {
        Self::typed(transcoded(input))
    }
}

impl<R: BufRead> Lines<R> {
    /// The lines of a keyboard, where looking for a byte-order mark would hold up a short first line.
    pub fn typed(input: R) -> Self {
        Self {
            input,
            crlf: false,
            number: 0,
            offset: 0,
            bytes: Vec::new(),
            unread: Vec::new(),
            ended: false,
        }
    }

    /// Makes `line` the next one again.
    pub(crate) fn unread(&mut self, line: Result<Line, Fault>) {
        self.unread.push(line);
    }

    /// Reads the next line into `bytes`, and tells its whole length, with its end.
    fn read_bytes(&mut self) -> io::Result<usize> {
        self.bytes.clear();
        let (mut length, mut follows_return) = (0, false);
        while length <= HOPELESS_LINE {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if follows_return {
                self.crlf = buffer.starts_with(b"\n");
                self.input.consume(self.crlf.into());
                return Ok(length + usize::from(self.crlf));
            } else if buffer.is_empty() {
                break;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let text = &buffer[..end.unwrap_or(buffer.len())];
            if self.bytes.len() <= MAX_LINE {
                self.bytes.extend(text);
            }
            let (used, ending) = (
                end.map_or(text.len(), |it| it + 1),
                end.map(|it| buffer[it]),
            );
            self.input.consume(used);
            (length, follows_return) = (length + used, ending == Some(b'\r'));
            if ending == Some(b'\n') {
                self.crlf = false;
                return Ok(length);
            }
        }
        self.ended = true;
        Ok(length)
    }

    fn read(&mut self) -> Result<Option<Line>, String> {
        let length = self.read_bytes().map_err(|error| {
            self.ended = true;
            format!("the file cannot be read: {error}")
        })?;
        let start = self.offset;
        self.offset += length as u64;
        if self.bytes.len() > MAX_LINE {
            let rest = if self.ended && length > HOPELESS_LINE {
                "; the rest of the file was not read"
            } else {
                ""
            };
            return Err(format!(
                "the line is longer than the limit of {MAX_LINE} bytes{rest}"
            ));
        }
        Ok((length > 0).then(|| Line {
            number: self.number,
            text: decode(&self.bytes),
            bytes: start..self.offset,
        }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<Line, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.unread.is_empty() || self.ended {
            return self.unread.pop();
        }
        self.number += 1;
        let line = self.read();
        line.map_err(|cause| Fault::new(self.number, cause))
            .transpose()
    }
}

pub(crate) fn is_remark(text: &str) -> bool {
    let text = text.trim();
    text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        for end in ["\n", "\r\n", "\r"] {
            let text = ["Réti – Šulc", "", "e4"].join(end);
            let marked = format!("\u{feff}{text}");
            let utf_16 =
                |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
            for bytes in [
                Vec::from(&*marked),
                utf_16(u16::to_le_bytes),
                utf_16(u16::to_be_bytes),
            ] {
                assert_eq!(texts(&bytes), ["Réti – Šulc", "", "e4"]);
                let last = Lines::new(&bytes[..]).last().unwrap().unwrap();
                assert_eq!(&text[last.bytes.start as usize..], "e4");
            }
        }
        assert!(texts(b"\xff\xfe").is_empty());
        assert_eq!(texts(b"{\x93x\x94}\n\xef\xbb\xbf\xc3\xa9"), ["{“x”}", "é"]);
        assert_eq!(texts(b"R\xe9ti \x96 \x8aulc\0\n\x1a"), ["Réti – Šulc", ""]);
    }

    #[test]
    fn a_long_line_is_one_fault_and_an_endless_one_ends_the_file() {
        let text = format!("{0}\n{0}x\nafter\n", "x".repeat(MAX_LINE));
        let lines =
            Vec::from_iter(Lines::new(text.as_bytes()).map(|line| line.map(|it| it.number)));
        assert!(matches!(
            lines[..],
            [Ok(1), Err(Fault { line: 2, .. }), Ok(3)]
        ));
        assert_eq!(Lines::new(io::BufReader::new(io::repeat(0))).count(), 1);
    }
}
