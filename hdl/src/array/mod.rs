//! The 8x8 cell array.
//!
//! ```text
//! ways, talks, is empty ─► 64 cells, each wired to its neighbours ─► what each hears
//! ```
//!
//! In a forward pass men talk in their own ways, and are heard where they can go. In a backward pass
//! squares talk in every way, and men listen in their own ways turned about, so they hear if
//! they can go to any of those squares. A search core has the cells in a pipeline; [`CellArray`] has
//! them with a board of their own.

mod cell;
mod decoder;
mod lone;
mod mesh;
mod neighbours;
mod signals;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use cell::Order;
pub(crate) use decoder::{Crossing, Decoder};
pub use lone::CellArray;
pub(crate) use mesh::Mesh;
pub(crate) use signals::{Code, Kind, Square, Ways};
pub use signals::{Pass, Piece, SquareSet};
pub(crate) use turn::Turn;
