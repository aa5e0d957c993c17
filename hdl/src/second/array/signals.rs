//! What the array holds, what it is asked, and what it answers.

use cellchess_protocol::second::layout::header;
use rust_hdl::prelude::*;

use crate::array::{Code, Kind, Square, SquareSet};
use crate::second::signals::{Ply, SearchNumber, Wings};

/// The four bits of each square's code. Where there is no man, `black` means nothing.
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
    /// Lifts `from`, lands `code` on `square`, passes the turn, and stores the board a ply deeper.
    Move,
    /// Lifts `from`.
    Lift,
    /// Lands `code` on `square`.
    Put,
    /// The same, and takes the root's status.
    SetUp,
}

/// What a pass asks. Its answer is a set of squares.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Question {
    /// Nothing, for the loader; for the maker, with a castling's king or its rook in the hand; and
    /// for the lister.
    Loaded,
    KingInHand,
    RookInHand,
    EndOfList,
    /// The other side's king, if the mover could take it and that is illegal.
    KingEnPrise,
    /// Nothing but the `sandwiches` of the man that has just landed on `square`.
    Sandwiches,
    /// The men that may have a noisy move: by a capture, and by no capture.
    Capturers,
    Pushers,
    /// All the mover's men.
    Men,
    /// Where the man on `square` can go.
    Captures,
    NoisyMoves,
    QuietMoves,
    /// The squares that bar this castling. The answer has the king in `square`, and the rook in `from`.
    ShortCastling,
    LongCastling,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Pass {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    pub change: Change,
    pub question: Question,
    pub from: Square,
    pub square: Square,
    /// A `Move` takes the colour from the side to move.
    pub code: Code,
    /// The man that moves is the first kind, which may step twice and take en passant.
    pub is_pawn: Bit,
    /// It means nothing to the array.
    pub is_last: Bit,
}

/// What every pass finds on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Facts {
    pub black_to_move: Bit,
    pub wings: Wings,
    pub is_over: Bit,
    /// The mover's, as a set of ranks.
    pub far_rank: Bits<8>,
    /// The man on `square`, and a bit for each kind that it promotes to, from the first.
    pub kind: Kind,
    pub promotions: Bits<6>,
    /// The neighbours of `square` that it sandwiches: north, south, east and west.
    pub sandwiches: Bits<4>,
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
