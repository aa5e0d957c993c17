//! The requests and answers of the maker, the lister and the exchanger.

use rust_hdl::prelude::*;

use crate::array::{Kind, Square};
use crate::search::signals::{Listed, MoveCode, Node, Ply, SearchNumber, Wings};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Making {
    Move,
    NullMove,
    /// No move: the board of this very ply, once more.
    SecondLook,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct MakeRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    pub making: Making,
    pub mv: Listed,
    /// The new board is evaluated too, with so many leaves blank.
    pub scores: Bit,
    pub blanked: Bits<6>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Made {
    pub valid: Bit,
    pub search: SearchNumber,
    pub is_legal: Bit,
    pub node: Node,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Listing {
    Nothing,
    /// All those of the man that the table's move lifts.
    TableMove,
    /// Captures, promotions to the dearest kind, and moves that win a race or close a sandwich.
    Noisy,
    Quiet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct ListRequest {
    pub listing: Listing,
    pub search: SearchNumber,
    pub ply: Ply,
    /// The castlings to try.
    pub wings: Wings,
    /// That of the table's move, or else the other side's king.
    pub square: Square,
}

/// One of a list's moves, or its end, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Found {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    pub is_move: Bit,
    pub is_last: Bit,
    pub code: MoveCode,
    pub kind: Kind,
    pub is_black: Bit,
    pub captures: Bit,
    pub is_quiet: Bit,
    /// It ends on the far rank.
    pub arrives: Bit,
}

/// Asks whether a move loses more than is allowed in the exchange that follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct ExchangeRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    pub mv: Listed,
    /// What the other side would win beyond that by taking back, if that were the end of it.
    pub stake: Bits<15>,
}
