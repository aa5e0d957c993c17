//! Moves as text: standard algebraic notation (SAN) for people, and UCI's coordinates for programs.

mod error;
mod pattern;
mod read;
mod travel;
mod write;

pub use error::MoveError;
