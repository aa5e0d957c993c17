//! How the characters of a file are written.

/// What Windows-1252 puts where Latin-1 has control codes, from 0x80.
const WINDOWS_1252: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, or Windows-1252 for each line that is not.
    #[default]
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// The text of one line, given as bytes or as the 16-bit units of UTF-16.
    pub fn decode(self, units: &[u16]) -> String {
        let mut text = match self {
            Self::Bytes => String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
                .unwrap_or_else(|not| not.as_bytes().iter().map(windows_1252).collect()),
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

fn windows_1252(&byte: &u8) -> char {
    let special = byte
        .checked_sub(0x80)
        .and_then(|index| WINDOWS_1252.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}
