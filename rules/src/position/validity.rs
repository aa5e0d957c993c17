//! What a FEN must satisfy to become a [`Position`].

use super::{FenError, Position};
use crate::{Colour, Kind, Piece, Square};

impl Position {
    /// Refuses what the rules cannot produce, but not every position that no game reaches: problem
    /// collections and test suites are full of those.
    pub(super) fn check_placement(&self) -> Result<(), FenError> {
        let impossible = |reason| Err(FenError::Impossible(reason));
        for colour in Colour::ALL {
            match self.pieces(colour, Kind::KING).count_ones() {
                0 => return impossible(format!("{colour} has no king")),
                1 => {}
                kings => return impossible(format!("{colour} has {kings} kings")),
            }
            let pawns = self.pieces(colour, Kind::PAWN);
            let stranded = |square: &Square| {
                square.rank() == colour.rank(7)
                    || (square.rank() == colour.rank(0) && self.game.piece(Kind::PAWN).pawn())
            };
            if let Some(square) = Square::each(pawns).find(stranded) {
                return impossible(format!("a pawn cannot stand on {square}"));
            }
            for (set, what, most) in [
                (pawns, "pawns", 8),
                (self.occupied_by(colour), "pieces", 16),
            ] {
                let count = set.count_ones();
                if count > most {
                    return impossible(format!(
                        "{colour} has {count} {what}, and the most is {most}"
                    ));
                }
            }
        }
        let mover = self.side_to_move;
        let checkers = self.checkers(!mover);
        if checkers & self.king(mover).bit() != 0 && self.game.is_orthodox() {
            return impossible("the kings stand next to each other".into());
        }
        if checkers != 0 {
            return impossible(format!("{} is in check, but it is {mover}'s move", !mover));
        }
        match self.checkers(mover).count_ones() {
            count @ 3.. if self.game.is_orthodox() => {
                impossible(format!("{mover} is in check from {count} pieces at once"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_en_passant(&self, passed: Square) -> Result<(), FenError> {
        let colour = !self.side_to_move;
        let on_file = |rank| self.piece_at(Square::new(passed.file(), colour.rank(rank)));
        let just_stepped = passed.rank() == colour.rank(2)
            && [1, 2, 3].map(on_file)
                == [
                    None,
                    None,
                    Some(Piece {
                        colour,
                        kind: Kind::PAWN,
                    }),
                ]
            && self.game.piece(Kind::PAWN).pawn();
        if just_stepped {
            return Ok(());
        }
        Err(FenError::Impossible(format!(
            "the en passant square is {passed}, but no pawn of {colour}'s has just passed it"
        )))
    }
}
