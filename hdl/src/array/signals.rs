//! What goes into the array and what comes out.

// The accessors that `LogicStruct` derives have no docs.
#![allow(missing_docs)]

use cellchess_protocol::job::by_compass;
use cellchess_rules::{BetzaError, Colour, MoveMask};
use rust_hdl::prelude::*;

/// A bit for each square, from a1 up.
pub type SquareSet = Bits<64>;
pub(crate) type Square = Bits<6>;
/// A kind of piece from 1 to 6, or 0 for none.
pub(crate) type Kind = Bits<3>;
/// A kind and, in the top bit, whether the piece is black.
pub(crate) type Code = Bits<4>;
/// Five steps, four leaps and five slides, each from north to south and mirrored east and west.
pub(crate) type Ways = Bits<14>;

/// What stands on a square. All zeros is an empty square.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Piece {
    pub white: Bit,
    pub black: Bit,
    /// It stops a slide: a piece, or a hole, which has no colour.
    pub solid: Bit,
    /// Five steps, four leaps and five slides, each from north to south and mirrored east and west.
    pub moves: Bits<14>,
    /// The same, for captures.
    pub captures: Bits<14>,
}

impl Piece {
    /// A piece that moves as a Betza text says, such as `fRN`. White's forward
    /// is north.
    pub fn from_betza(colour: Colour, text: &str) -> Result<Self, BetzaError> {
        let (moves, captures) = MoveMask::from_betza(text)?;
        Ok(Self {
            white: colour == Colour::White,
            black: colour == Colour::Black,
            solid: true,
            moves: by_compass(moves, colour).to_bits(),
            captures: by_compass(captures, colour).to_bits(),
        })
    }
}

/// What the array does in one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Pass {
    /// The beacons talk, and the pieces listen.
    pub backward: Bit,
    /// Whose ways count, and which.
    pub white_moves: Bit,
    pub white_captures: Bit,
    pub black_moves: Bit,
    pub black_captures: Bit,
}
