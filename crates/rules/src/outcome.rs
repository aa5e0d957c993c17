use std::fmt;

use crate::Colour;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The loser is in check and has no legal move.
    Checkmate {
        /// The side that gave mate.
        winner: Colour,
    },
    /// The loser's royal piece is gone.
    CrownTaken {
        /// The other side.
        winner: Colour,
    },
    /// A piece has reached its far rank.
    FarRank {
        /// Its owner.
        winner: Colour,
    },
    /// The loser has no piece left.
    AllCaptured {
        /// The other side.
        winner: Colour,
    },
    /// The loser has pieces but no move, in a game without check.
    NoMove {
        /// The other side.
        winner: Colour,
    },
    /// The loser gave up.
    Resignation {
        /// The other side.
        winner: Colour,
    },
    /// The mover has no legal move, and is not in check.
    Stalemate,
    /// The same position stood on the board three times.
    Repetition,
    /// Each side made fifty moves with no capture and no pawn move.
    FiftyMoves,
    /// Neither side has the pieces to give mate.
    InsufficientMaterial,
    /// The loser's clock ran out.
    Timeout {
        /// The other side.
        winner: Colour,
    },
    /// A clock ran out, but the other side has not the pieces to win.
    TimeoutWithoutMaterial,
    /// The players agreed to a draw.
    Agreement,
}

impl Outcome {
    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::Checkmate { winner }
            | Self::CrownTaken { winner }
            | Self::FarRank { winner }
            | Self::AllCaptured { winner }
            | Self::NoMove { winner }
            | Self::Timeout { winner }
            | Self::Resignation { winner } => Some(winner),
            _ => None,
        }
    }

    /// The result as PGN writes it: `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        match self.winner() {
            Some(Colour::White) => "1-0",
            Some(Colour::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// Why the game ended, in a word or two.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Checkmate { .. } => "checkmate",
            Self::CrownTaken { .. } => "crown taken",
            Self::FarRank { .. } => "far rank reached",
            Self::AllCaptured { .. } => "all captured",
            Self::NoMove { .. } => "no legal move",
            Self::Resignation { .. } => "resignation",
            Self::Stalemate => "stalemate",
            Self::Repetition => "threefold repetition",
            Self::FiftyMoves => "fifty-move rule",
            Self::InsufficientMaterial => "insufficient material",
            Self::Timeout { .. } => "time forfeit",
            Self::TimeoutWithoutMaterial => "time forfeit against insufficient material",
            Self::Agreement => "agreement",
        }
    }
}

/// The result and its cause, as in `1-0 (checkmate)`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.result(), self.cause())
    }
}
