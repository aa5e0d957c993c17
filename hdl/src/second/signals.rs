//! Each unit's request and answer.

use cellchess_protocol::second::layout::{MAX_PLY, SEARCHES, header, trailer};
use rust_hdl::prelude::*;

use crate::array::{Kind, Square};

pub(super) type SearchNumber = Bits<{ clog2(SEARCHES) }>;
pub(super) type SearchSet = Bits<SEARCHES>;
pub(super) type Ply = Bits<{ clog2(MAX_PLY) }>;
/// A bit for castling short, and one for long.
pub(super) type Wings = Bits<2>;

/// A request or an answer that has nothing else to say.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Token {
    pub valid: Bit,
    pub search: SearchNumber,
}

/// What the control needs of a job's header.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Job {
    pub counts: Bit,
    pub lists: Bit,
    pub depth: Ply,
    /// The moves that an earlier report had.
    pub skipped: Bits<{ header::ALPHA.width }>,
    pub budget: Bits<{ header::BUDGET.width }>,
}

/// The first 16 bits are those of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Move {
    pub from: Square,
    /// In castling, the rook's square.
    pub to: Square,
    pub promotion: Kind,
    pub castles: Bit,
    pub kind: Kind,
    /// That of the board on which it is made.
    pub ply: Ply,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct MakeRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    pub mv: Move,
}

/// What is known of the new board.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Made {
    pub valid: Bit,
    pub search: SearchNumber,
    pub is_legal: Bit,
    /// A side has lost, although men could still move.
    pub is_over: Bit,
    /// The rights of the side that is now to move.
    pub wings: Wings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct ListRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    /// Else the noisy moves: captures, promotions to the dearest kind, and moves that win a race.
    pub is_quiet: Bit,
    pub wings: Wings,
}

/// One of a list's moves, or its end, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Listed {
    pub valid: Bit,
    pub search: SearchNumber,
    pub is_move: Bit,
    pub is_last: Bit,
    pub mv: Move,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Popped {
    pub valid: Bit,
    pub search: SearchNumber,
    pub is_move: Bit,
    /// A move of this job has found no room.
    pub has_overflowed: Bit,
    pub mv: Move,
}

/// Asks for the score of the board that a search made last.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct EvaluateRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    /// So many of the tree's first leaves count as zero.
    pub blanked: Bits<6>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Evaluated {
    pub valid: Bit,
    pub search: SearchNumber,
    /// In centipawns for the side to move, in two's complement.
    pub score: Bits<24>,
    pub black_to_move: Bit,
}

/// A move or a score for a search's report.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Item {
    pub valid: Bit,
    pub search: SearchNumber,
    pub place: Bits<6>,
    pub word: Bits<16>,
}

/// How a job has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Outcome {
    pub valid: Bit,
    pub search: SearchNumber,
    pub over_budget: Bit,
    pub aborted: Bit,
    pub nodes: Bits<{ trailer::NODES.width }>,
    pub leaves: Bits<{ trailer::LEAVES.width }>,
    pub items: Bits<7>,
}
