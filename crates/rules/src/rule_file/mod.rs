//! Rule files: a game as TOML. docs/rule-files.md describes the format.

mod pieces;
mod read;
mod special_moves;
mod write;

use std::{fmt, ops::Range};

/// Why a rule file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RuleFileError {
    line: Option<usize>,
    cause: String,
}

impl RuleFileError {
    pub(crate) fn new(line: Option<usize>, cause: String) -> Self {
        Self { line, cause }
    }

    /// The line at fault, from 1. `None` if the rules came from a PGN tag.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for RuleFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// A cause, and the byte of the text at which it lies.
struct Fault {
    at: usize,
    cause: String,
}

impl Fault {
    fn new(span: Range<usize>, cause: impl fmt::Display) -> Self {
        let (at, cause) = (span.start, cause.to_string());
        Self { at, cause }
    }

    fn located_in(self, text: &str) -> RuleFileError {
        let breaks = text.bytes().take(self.at).filter(|&byte| byte == b'\n');
        RuleFileError::new(Some(breaks.count() + 1), self.cause)
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let cause = error.message().trim();
        let cause = cause.replace("expected i64", "expected a whole number");
        Self::new(error.span().unwrap_or(0..0), cause)
    }
}

/// A name that is fit for a screen and a PGN tag.
fn checked_name(name: &toml::Spanned<String>) -> Result<&str, Fault> {
    const LONGEST: usize = 60;
    let text = name.get_ref().trim();
    if text.is_empty() || text.chars().count() > LONGEST || text.contains(char::is_control) {
        let cause = format!("a name must be one line of 1 to {LONGEST} printable characters");
        return Err(Fault::new(name.span(), cause));
    }
    Ok(text)
}
