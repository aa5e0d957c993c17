//! The 8x8 cell array.
//!
//! ```text
//! piece ─► 64 cells ─► reached ──┐
//!          (a mesh) ─► reaching ─┴─► arbiter ─► the best square
//!                   ─► threatened
//! ```
//!
//! There is no move list. In one cycle the array finds every square that a side reaches, or every
//! piece that reaches one square, and the [`Arbiter`] then picks the best of them.

mod arbiter;
mod board;
mod cell;
mod decoder;
mod mesh;
mod neighbours;
mod signals;
#[cfg(test)]
mod tests;

pub use arbiter::Arbiter;
pub use board::CellArray;
pub(crate) use decoder::{Crossing, Decoder, Lines};
pub(crate) use neighbours::{NEIGHBOURS, any_of, cell_port};
pub(crate) use signals::{Code, Kind, Put, Square};
pub use signals::{KindPlanes, Pass, Piece, Planes, SquareSet};
