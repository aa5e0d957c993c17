//! Moves as text: standard algebraic notation (SAN) for people, and UCI's coordinates for programs.

mod error;
mod pattern;
mod read;
mod travel;
mod write;

pub use error::MoveError;

/// Someone's text, fit to repeat in a message: in quotes, escaped, and cut short.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(72) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
