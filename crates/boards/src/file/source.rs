//! Which line a value came from.

use std::fmt::Display;

use toml::Spanned;

use super::BoardFileError;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The user's own text.
    Text(&'a str),
    /// A built-in file, which the user named on this line.
    BasedOn(usize),
}

impl Source<'_> {
    pub fn line<T>(self, value: &Spanned<T>) -> usize {
        self.line_at(value.span().start)
    }

    pub fn line_at(self, byte: usize) -> usize {
        match self {
            Self::Text(text) => 1 + text.bytes().take(byte).filter(|&it| it == b'\n').count(),
            Self::BasedOn(line) => line,
        }
    }

    pub fn refuse<T>(self, value: &Spanned<T>, cause: impl Display) -> BoardFileError {
        BoardFileError::new(self.line(value), cause)
    }
}

/// A table of the file, or of the one that it is based on.
pub type Section<'a, T> = Option<(T, Source<'a>)>;
