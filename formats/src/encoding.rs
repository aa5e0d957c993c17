//! How the characters of a file are written.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, or Windows-1252 for each line that is not.
    #[default]
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// The encoding of a file that starts with `head`, if that is a byte-order mark.
    pub fn for_mark(head: &[u8]) -> Option<Self> {
        Some(match encoding_rs::Encoding::for_bom(head)?.0 {
            marked if marked == UTF_16LE => Self::Utf16Little,
            marked if marked == UTF_16BE => Self::Utf16Big,
            _ => Self::Bytes,
        })
    }

    /// The text of one line, given as bytes or as the 16-bit units of UTF-16.
    pub fn decode(self, units: &[u16]) -> String {
        let mut text = match self {
            Self::Bytes => String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
                .unwrap_or_else(|not| {
                    WINDOWS_1252
                        .decode_without_bom_handling(not.as_bytes())
                        .0
                        .into()
                }),
            _ => String::from_utf16_lossy(units),
        };
        // Padding, DOS's end of file, and the invisible marks that joining and pasting leave.
        text.retain(|letter| !matches!(letter, '\0' | '\x1a' | '\u{feff}' | '\u{200b}'));
        text
    }

    /// `text` as it is written in a file of this encoding.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Bytes => text.into(),
            Self::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
