//! Portable Game Notation.
//!
//! ```text
//! lines ─► lexer ─► reader ─► GameText ─► replay ─► Scoresheet ─► write
//!          tokens   one game   as written  rules     legal moves   text
//! ```

mod file_kind;
mod game_text;
mod lexer;
mod reader;
mod result;
mod scoresheet;
mod slot;
mod tags;
#[cfg(test)]
mod tests;
mod token;
mod variant;
mod write;

pub use file_kind::FILE_KIND;
pub use game_text::GameText;
pub use reader::Reader;
pub use result::UNFINISHED;
pub use scoresheet::{Element, Scoresheet};
pub use slot::Slot;
pub use tags::Tags;
pub(crate) use variant::is_starting_array;
