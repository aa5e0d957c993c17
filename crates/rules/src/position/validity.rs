//! What a FEN must satisfy to become a [`Position`].

use super::{FenError, Position};
use crate::{Colour, Kind, Piece, Square, Win};

fn impossible(reason: String) -> Result<(), FenError> {
    Err(FenError::Impossible(reason))
}

impl Position {
    /// Refuses a position from which the rules cannot go on. One that no game reaches, as with
    /// nine pawns or a triple check, is allowed: problems and test suites are full of those.
    pub(crate) fn check_placement(&self) -> Result<(), FenError> {
        let (mover, other) = (self.side_to_move, !self.side_to_move);
        match self.game.win() {
            Win::Crown => self.check_kings(),
            Win::Checkmate => {
                self.check_kings()?;
                self.check_pawn_ranks()?;
                self.check_checks()
            }
            Win::FarRank if self.occupied_by(mover) & self.game.goal(mover) != 0 => impossible(
                format!("{mover} is to move, but is already on its far rank"),
            ),
            Win::FarRank | Win::CaptureAll if self.occupied_by(other) == 0 => {
                impossible(format!("{other} has no piece, but it is {mover}'s move"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_mines(&self) -> Result<(), FenError> {
        let structures = self.town().into_iter().flat_map(|town| town.structures());
        let mut mines = structures.filter_map(|(site, _)| site.square());
        match mines.find(|&square| self.piece_at(square).is_some()) {
            Some(square) => impossible(format!("a piece stands on the mine on {square}")),
            None => Ok(()),
        }
    }

    fn check_kings(&self) -> Result<(), FenError> {
        let name = self.game.piece(Kind::KING).name();
        for colour in Colour::ALL {
            match self.royals(colour).count_ones() {
                0 if self.game.win() == Win::Crown => {}
                0 => return impossible(format!("{colour} has no {name}")),
                1 => {}
                kings => {
                    return impossible(format!(
                        "{colour} has {kings} {name}s, and a side has one royal piece"
                    ));
                }
            }
        }
        Ok(())
    }

    fn check_pawn_ranks(&self) -> Result<(), FenError> {
        if !self.game.is_chess() {
            return Ok(());
        }
        for colour in Colour::ALL {
            let pawns = self.pieces(colour, Kind::PAWN);
            let stranded = |square: &Square| matches!(square.rank(), 0 | 7);
            if let Some(square) = Square::each(pawns).find(stranded) {
                return impossible(format!("a pawn cannot stand on {square}"));
            }
        }
        Ok(())
    }

    fn check_checks(&self) -> Result<(), FenError> {
        let mover = self.side_to_move;
        let checkers = self.checkers(!mover);
        if checkers & self.king(mover).bit() != 0 && self.game.is_chess() {
            return impossible("the kings stand next to each other".into());
        }
        if checkers != 0 {
            return impossible(format!("{} is in check, but it is {mover}'s move", !mover));
        }
        Ok(())
    }

    /// Whether the last move can have been a double step over `passed`.
    pub(super) fn pawn_has_just_passed(&self, passed: Square) -> bool {
        let (colour, kind) = (!self.side_to_move, Kind::PAWN);
        let on_file = |rank| self.piece_at(Square::new(passed.file(), colour.rank(rank)));
        self.game.double_steps(kind)
            && passed.rank() == colour.rank(2)
            && [1, 2, 3].map(on_file) == [None, None, Some(Piece { colour, kind })]
    }
}
