//! Bytes to numbered lines, whatever the encoding and the line ends.

use std::io::{self, BufRead, ErrorKind};
use std::ops::Range;

use crate::encoding::Encoding;
use crate::fault::Fault;

/// Some sites export each game, comments and all, as one line.
const MAX_LINE: usize = 1 << 20;
/// A line this long may never end, so the rest of the file is given up.
const HOPELESS_LINE: usize = 16 * MAX_LINE;

/// One line of a file.
#[derive(Debug, Default)]
pub struct Line {
    /// From 1.
    pub number: u64,
    /// Its text, without the line end.
    pub text: String,
    /// Where it lies in the file, with its line end.
    pub(crate) bytes: Range<u64>,
}

/// The lines of a file. One that is too long or cannot be read is a fault in its place.
pub struct Lines<R> {
    input: R,
    /// Known after the first line.
    pub(crate) encoding: Encoding,
    /// Whether the last line end was Windows'.
    pub(crate) crlf: bool,
    number: u64,
    offset: u64,
    /// Units that were read too early, last first.
    ahead: Vec<u16>,
    unread: Option<Line>,
    ended: bool,
}

impl<R: BufRead> Lines<R> {
    /// The lines of `input`, which is read no further than each line needs.
    pub fn new(input: R) -> Self {
        Self {
            input,
            encoding: Encoding::Bytes,
            crlf: false,
            number: 0,
            offset: 0,
            ahead: Vec::new(),
            unread: None,
            ended: false,
        }
    }

    /// Makes `line` the next one again.
    pub(crate) fn unread(&mut self, line: Line) {
        self.unread = Some(line);
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.input.fill_buf() {
                Ok([]) => return Ok(None),
                Ok(&[byte, ..]) => {
                    self.input.consume(1);
                    return Ok(Some(byte));
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// The next byte, or the next 16 bits of UTF-16.
    fn unit(&mut self) -> io::Result<Option<u16>> {
        if let Some(unit) = self.ahead.pop() {
            return Ok(Some(unit));
        }
        let join = match self.encoding {
            Encoding::Bytes => return Ok(self.byte()?.map(u16::from)),
            Encoding::Utf16Little => u16::from_le_bytes,
            Encoding::Utf16Big => u16::from_be_bytes,
        };
        let pair = self.byte()?.zip(self.byte()?);
        Ok(pair.map(|pair| join(pair.into())))
    }

    fn read_byte_order_mark(&mut self) -> io::Result<()> {
        let mut head = Vec::from_iter(self.byte()?);
        // It reads no further than it must, since someone may be typing.
        if matches!(head[..], [0xef | 0xfe | 0xff | 0x1f | 0x28]) {
            head.extend(self.byte()?);
        }
        if head == [0xef, 0xbb] {
            head.extend(self.byte()?);
        }
        if matches!(head[..], [0x1f, 0x8b] | [0x28, 0xb5]) {
            // The first bytes of gzip and of Zstandard.
            return Err(io::Error::other("it is compressed, so unpack it first"));
        }
        match Encoding::for_mark(&head) {
            Some(encoding) => self.encoding = encoding,
            None => self.ahead.extend(head.drain(..).rev().map(u16::from)),
        }
        self.offset = head.len() as u64;
        Ok(())
    }

    /// The first units of the next line, and how many it has in all, with its end.
    fn units(&mut self) -> io::Result<(Vec<u16>, usize)> {
        let (mut units, mut count) = (Vec::new(), 0);
        while let Some(unit) = self.unit()? {
            count += 1;
            if unit == u16::from(b'\n') || unit == u16::from(b'\r') {
                self.crlf = unit == u16::from(b'\r') && self.takes_line_feed()?;
                return Ok((units, count + usize::from(self.crlf)));
            } else if count > HOPELESS_LINE {
                break;
            } else if units.len() <= MAX_LINE {
                units.push(unit);
            }
        }
        self.ended = true;
        Ok((units, count))
    }

    fn takes_line_feed(&mut self) -> io::Result<bool> {
        let next = self.unit()?;
        let is_line_feed = next == Some(b'\n'.into());
        self.ahead.extend(next.filter(|_| !is_line_feed));
        Ok(is_line_feed)
    }

    fn read(&mut self) -> io::Result<Option<Result<Line, Fault>>> {
        self.number += 1;
        if self.number == 1 {
            self.read_byte_order_mark()?;
        }
        let (units, count) = self.units()?;
        let (number, start) = (self.number, self.offset);
        let width = if self.encoding == Encoding::Bytes {
            1
        } else {
            2
        };
        self.offset += count as u64 * width;
        if units.len() > MAX_LINE {
            let rest = if count > HOPELESS_LINE {
                "; the rest of the file was not read"
            } else {
                ""
            };
            let cause = format!("the line is longer than the limit of {MAX_LINE} characters{rest}");
            return Ok(Some(Err(Fault::new(number, cause))));
        }
        let (text, bytes) = (self.encoding.decode(&units), start..self.offset);
        Ok((count > 0).then_some(Ok(Line {
            number,
            text,
            bytes,
        })))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<Line, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.unread.is_some() || self.ended {
            return self.unread.take().map(Ok);
        }
        self.read().unwrap_or_else(|error| {
            self.ended = true;
            Some(Err(Fault::new(
                self.number,
                format!("the file cannot be read: {error}"),
            )))
        })
    }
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
            for encoding in [Encoding::Bytes, Encoding::Utf16Little, Encoding::Utf16Big] {
                let bytes = encoding.encode(&format!("\u{feff}{text}"));
                assert_eq!(texts(&bytes), ["Réti – Šulc", "", "e4"]);
                let last = Lines::new(&bytes[..]).last().unwrap().unwrap();
                assert_eq!(bytes[last.bytes.start as usize..], encoding.encode("e4"));
            }
        }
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
