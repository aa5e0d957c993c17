//! What the blocks that find and make moves say to each other.

use rust_hdl::prelude::*;

use crate::array::{Code, Kind, Square};

/// A move's squares, which is all of a killer: from, then to.
pub(crate) type QuietMove = Bits<12>;
/// Those and two [flags](cellchess_protocol::job::layout::stored_move). Zero is no move.
pub(crate) type StoredMove = Bits<14>;

/// What a node does next. One of the first four is set, and the rest say more.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Choice {
    pub leave: Bit,
    pub make: Bit,
    pub aim: Bit,
    pub scan: Bit,

    /// Make: a null move, or castling. Else it is the array's offer.
    pub passes: Bit,
    pub castles: Bit,
    pub queen_side: Bit,
    /// Aim: to see if `from` reaches `to`, or who takes en passant there. Else at the next victim.
    pub verifies: Bit,
    pub captures: Bit,
    pub en_passant: Bit,
    pub from: Square,
    pub to: Square,
}

/// The square that the sources reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Victim {
    pub square: Square,
    pub kind: Kind,
    pub guarded: Bit,
    pub en_passant: Bit,
    /// It is the square of a stored move, and out of its turn.
    pub stored: Bit,
    pub on_far_rank: Bit,
}

/// What the generator has left.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Supply {
    pub has_offer: Bit,
    pub has_target: Bit,
    /// No target is left that is worth more than a pawn.
    pub down_to_pawns: Bit,
}

/// A move, with what it takes to undo it. Castling is the king taking its own rook.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Play {
    pub from: Square,
    pub to: Square,
    pub mover: Code,
    pub taken: Code,
    pub passes: Bit,
    pub castles: Bit,
    /// These are known after `make`.
    pub promotion: Kind,
    pub double_step: Bit,
    pub irreversible: Bit,
    /// How many further squares it has changed.
    pub extras: Bits<3>,
    /// The promotions that this piece has made on this square so far.
    pub promotions_made: Bits<6>,
}

/// What `make` uses up of the generator's sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Strike {
    pub one: Bit,
    pub all: Bit,
}
