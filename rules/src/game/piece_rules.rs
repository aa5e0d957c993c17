use super::{Ways, betza};
use crate::Kind;

/// What one kind of piece may do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceRules {
    letter: char,
    name: &'static str,
    moves: Ways,
    captures: Ways,
    royal: bool,
    pawn: bool,
    promotes: Vec<Kind>,
}

impl PieceRules {
    pub(super) fn of_chess() -> [Self; 6] {
        let piece = |letter, name, movement| {
            let (moves, captures) = betza::parse(movement).expect("chess is valid Betza");
            Self {
                letter,
                name,
                moves,
                captures,
                royal: false,
                pawn: false,
                promotes: Vec::new(),
            }
        };
        let promotes = vec![Kind::QUEEN, Kind::ROOK, Kind::BISHOP, Kind::KNIGHT];
        [
            Self {
                pawn: true,
                promotes,
                ..piece('p', "pawn", "fmWfcF")
            },
            piece('n', "knight", "N"),
            piece('b', "bishop", "B"),
            piece('r', "rook", "R"),
            piece('q', "queen", "Q"),
            Self {
                royal: true,
                ..piece('k', "king", "K")
            },
        ]
    }

    pub(super) fn set_movement(&mut self, moves: Ways, captures: Ways) {
        // The double step and en passant are only defined for the pawn of chess.
        self.pawn &= (moves, captures) == (self.moves, self.captures);
        (self.moves, self.captures) = (moves, captures);
    }

    /// Its FEN letter, in lower case.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// Its name, in lower case.
    pub fn name(&self) -> &str {
        self.name
    }

    /// How it travels to an empty square.
    #[inline]
    pub fn moves(&self) -> Ways {
        self.moves
    }

    /// How it captures.
    #[inline]
    pub fn captures(&self) -> Ways {
        self.captures
    }

    /// Whether it must be kept out of check.
    #[inline]
    pub fn royal(&self) -> bool {
        self.royal
    }

    /// Whether it has the double step and en passant, and resets the fifty-move clock.
    #[inline]
    pub fn pawn(&self) -> bool {
        self.pawn
    }

    /// What it must choose from on the far rank, best first. Empty if it does not promote.
    #[inline]
    pub fn promotes(&self) -> &[Kind] {
        &self.promotes
    }
}
