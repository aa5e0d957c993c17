//! What the array holds, what it is asked, and what it answers.

use cellchess_protocol::job::layout::header;
use cellchess_protocol::search::CORRECTION_BITS;
use rust_hdl::prelude::*;

use crate::array::{Code, Kind, Square, SquareSet};
use crate::search::signals::{Key, KindSet, Ply, SearchNumber};

/// The four bits of each square's code.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Board {
    pub kind_0: SquareSet,
    pub kind_1: SquareSet,
    pub kind_2: SquareSet,
    pub black: SquareSet,
}

/// The rest of a position, as in a job's [`header`].
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Status {
    pub black_to_move: Bit,
    pub en_passant: Bit,
    pub en_passant_file: Bits<3>,
    pub rights: Bits<4>,
    pub halfmoves: Bits<8>,
    pub reversible: Bits<8>,
    pub home_files: Bits<{ header::HOME_FILES.width }>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Position {
    pub board: Board,
    pub status: Status,
}

/// The position that a search has just stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Stored {
    pub valid: Bit,
    pub search: SearchNumber,
    pub board: Board,
    pub black_to_move: Bit,
}

/// One rank of the squares on which a man dies.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct YellowWrite {
    pub valid: Bit,
    pub search: SearchNumber,
    pub rank: Bits<3>,
    pub files: Bits<8>,
}

/// What a pass does to its board before it asks.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Change {
    Keep,
    /// Lands `code` on `square`, for this pass alone. The rest are stored.
    Pose,
    /// Stores it as it is, so that it is the search's latest.
    Resume,
    /// Lifts `from`, lands `code` on `square`, and passes the turn.
    Move,
    NullMove,
    /// Lifts `from`.
    Lift,
    /// Lands `code` on `square`.
    Put,
    /// The same, and takes the root's status.
    SetUp,
}

/// The one part of its change that a pass books in the [`Ledger`].
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Booking {
    Nothing,
    Lifted,
    /// What stood on `square`, or the pawn that is taken en passant.
    Replaced,
    Landed,
}

/// What a pass asks. Its answer is a set of squares.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Question {
    Nothing,
    /// Nothing either: for the loader; for the maker, with a castling's king or its rook in the
    /// hand; and for the lister.
    Loaded,
    KingInHand,
    RookInHand,
    EndOfList,
    /// Nothing but the `sandwiches` of the man that has just landed on `square`.
    Sandwiches,
    /// Where the side would win by a capture, and where by a move in a race.
    WinningCaptures,
    WinningMoves,
    /// Its men that would win by a capture.
    Checkers,
    /// Its men that could capture on `square`.
    Attackers,
    /// Its men that may have a noisy move: by a capture, and by no capture.
    Capturers,
    Pushers,
    /// All its men.
    Men,
    /// Where its man on `square` can go.
    Captures,
    NoisyMoves,
    QuietMoves,
    /// The squares that bar this castling. The answer has the king in `square`, and the rook in `from`.
    ShortCastling,
    LongCastling,
    /// The squares that its men attack; those that its men of some `kinds` do; and those that its
    /// man on `square` does.
    Attacked,
    Unsafe,
    Checks,
    /// The squares that its men attack or defend. Only the terms ask it.
    Reach,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Pass {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    pub change: Change,
    /// The changed board is stored a ply deeper.
    pub descends: Bit,
    pub from: Square,
    pub square: Square,
    /// A `Move` takes the colour from the side to move, and a `Pose` from the other.
    pub code: Code,
    /// The man that moves is the first kind, which may step twice and take en passant.
    pub is_pawn: Bit,
    pub is_irreversible: Bit,
    pub booking: Booking,
    /// It books on top of the pass before, which made the same change.
    pub continues: Bit,
    pub question: Question,
    /// The question is of the side that is not to move.
    pub of_enemy: Bit,
    pub kinds: KindSet,
    /// These two mean nothing to the array.
    pub flag: Bit,
    pub stake: Bits<15>,
}

/// What every pass finds on its way, for the side that is asked of.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Facts {
    pub is_black: Bit,
    /// As a set of ranks.
    pub far_rank: Bits<8>,
    /// The man on `square`, and the kinds that it promotes to.
    pub kind: Kind,
    pub promotions: KindSet,
    /// The neighbours of `square` that it sandwiches: north, south, east and west.
    pub sandwiches: Bits<4>,
    pub has_lost: Bit,
    pub has_won: Bit,
    /// It has a man of the pass's `kinds`.
    pub has_kinds: Bit,
    pub has_enemy_king: Bit,
    pub has_only_kings: Bit,
}

/// One man that comes or goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Put {
    pub square: Square,
    pub code: Code,
    pub goes: Bit,
}

/// One side's men, as the drawish endings of chess need them. Squares are seen from its own end.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Census {
    pub a_pawns: Bits<3>,
    pub h_pawns: Bits<3>,
    pub inner_pawns: Bits<6>,
    pub knights: Bits<6>,
    pub light_bishops: Bits<6>,
    pub dark_bishops: Bits<6>,
    pub majors: Bits<6>,
    /// The exclusive or of their squares, which for one alone is its square.
    pub pawn: Square,
    pub king: Square,
}

/// What is kept up man by man, since finding it from a whole board would take far more logic.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Ledger {
    /// Of the men alone.
    pub key: Key,
    pub white_key: Bits<CORRECTION_BITS>,
    pub black_key: Bits<CORRECTION_BITS>,
    pub white: Census,
    pub black: Census,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Answer {
    /// With the ply of the board as it is now.
    pub pass: Pass,
    pub facts: Facts,
    pub set: SquareSet,
}

/// A board as the side sees it that acts in a pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Sides {
    pub is_black: Bit,
    pub own: SquareSet,
    pub enemy: SquareSet,
    pub empty: SquareSet,
    pub kings: SquareSet,
    /// The men of the pass's `kinds`.
    pub of_kinds: SquareSet,
    /// The pass's `square`.
    pub chosen: SquareSet,
    /// The square that a pawn has just passed.
    pub passed: SquareSet,
    pub far_rank: SquareSet,
}

/// Which of the cells that hear something belong in the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Wanted {
    pub set: SquareSet,
    /// Those belong in it whether they hear or not.
    pub is_forced: Bit,
    /// By side: the files on which a pawn that gets to its third rank may step again.
    pub white_vaults: Bits<8>,
    pub black_vaults: Bits<8>,
}
