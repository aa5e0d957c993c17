//! Bytes to text.

use std::io::{BufReader, Read};

use encoding_rs::{UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A file without its byte-order mark. UTF-16 has become UTF-8, and any other bytes are as they were.
pub type Transcoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

/// Padding, DOS's end of file, and the marks that joining and pasting leave.
const INVISIBLE: [char; 4] = ['\0', '\x1a', '\u{feff}', '\u{200b}'];

pub(crate) fn transcoded<R: Read>(input: R) -> Transcoded<R> {
    let mut options = DecodeReaderBytesBuilder::new();
    BufReader::new(options.utf8_passthru(true).strip_bom(true).build(input))
}

/// The visible text of `bytes`, which are UTF-8 or else Windows-1252.
///
/// Files get joined, so each line is decoded alone. That is too little for a statistical detector,
/// which takes `{“x”}` for Shift JIS and loses the brace.
pub fn decode(bytes: &[u8]) -> String {
    let text = UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    let text = text.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0);
    match INVISIBLE.iter().any(|&letter| text.contains(letter)) {
        true => text.replace(INVISIBLE, ""),
        false => text.into(),
    }
}
