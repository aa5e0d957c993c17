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
}

impl Outcome {
    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::Checkmate { winner } | Self::Resignation { winner } => Some(winner),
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
}

/// The result and its cause, as in `1-0 (checkmate)`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self {
            Self::Checkmate { .. } => "checkmate",
            Self::Resignation { .. } => "resignation",
            Self::Stalemate => "stalemate",
            Self::Repetition => "threefold repetition",
            Self::FiftyMoves => "fifty-move rule",
            Self::InsufficientMaterial => "insufficient material",
        };
        write!(f, "{} ({cause})", self.result())
    }
}
