//! EPD, PGN and puzzles, as people really save them. This crate is internal to cellchess, and may change in
//! any release.
//!
//! Files stream: only one record is in memory at a time, and a bad one spoils no other.
//!
//! ```
//! use cellchess_formats::Records;
//! use cellchess_rules::Game;
//!
//! let file = "1. e4 e5 *\n\n1. e5 *\n";
//! let mut records = Records::new(file.as_bytes(), Game::chess().into(), true);
//! assert_eq!(records.next().unwrap()?.position.move_number(), 2);
//! assert_eq!(records.next().unwrap().unwrap_err().line, 3);
//! # Ok::<(), cellchess_formats::Fault>(())
//! ```

mod epd;
mod fault;
mod fen;
mod lines;
pub mod pgn;
mod puzzles;
mod records;
mod text;

pub use epd::Record;
pub use fault::Fault;
pub use lines::{Line, Lines};
pub use puzzles::{Exercise, Exercises, Puzzle};
pub use records::Records;
pub use text::{Transcoded, decode};
