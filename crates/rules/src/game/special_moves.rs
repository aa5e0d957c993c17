//! Which of chess's special moves a game can have.
//!
//! The fabric castles kind 6 with kind 4. It gives the double step to each piece that it is told is a
//! pawn, and takes kind 1 en passant. Both count on a board of 8.

use super::{Definition, PieceRules};
use crate::Kind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpecialMoves {
    pub castling: Option<Castling>,
    /// En passant comes with it.
    pub double_step: bool,
}

/// Whether king and rooks start where they do in chess, or on any file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Castling {
    Chess,
    Chess960,
}

impl SpecialMoves {
    pub const fn all(castling: Castling) -> Self {
        Self {
            castling: Some(castling),
            double_step: true,
        }
    }

    pub fn any(self) -> bool {
        self != Self::default()
    }
}

impl Definition {
    /// Drops the special moves that the fabric cannot make in this game, and says why.
    pub(crate) fn drop_impossible_moves(&mut self) -> Vec<&'static str> {
        let special = &mut self.special_moves;
        if special.any() && (self.start.size != 8 || self.buildings) {
            *special = SpecialMoves::default();
            return vec!["special moves need a board of 8, and no buildings"];
        }
        let mut causes = Vec::new();
        // The fabric would not take the right from a rook that is lifted.
        let can_castle =
            self.win.needs_royal() && !self.sandwich && is_rook(&self.pieces[Kind::ROOK.slot()]);
        if !can_castle && special.castling.take().is_some() {
            causes.push("castling needs a royal piece, a piece r and no sandwich");
        }
        if !is_pawn(&self.pieces[Kind::PAWN.slot()]) && std::mem::take(&mut special.double_step) {
            causes.push(
                "the double step and en passant need a piece p that moves by fW, and captures only \
                 by a step forward",
            );
        }
        causes
    }
}

/// Gives the rook and the pawn the kinds that they have in chess. The others keep their order.
pub(crate) fn renumber(pieces: &mut [PieceRules; 6], wanted: SpecialMoves) {
    let commoners = &mut pieces[..Kind::KING.slot()];
    if wanted.double_step
        && let Some(pawn) = commoners.iter().position(is_pawn)
    {
        commoners[..=pawn].rotate_right(1);
        pieces[1..].iter_mut().for_each(|other| other.pawn = false);
    }
    match pieces[..Kind::KING.slot()].iter().position(is_rook) {
        Some(rook) if rook <= Kind::ROOK.slot() => pieces[rook..=Kind::ROOK.slot()].rotate_left(1),
        Some(rook) => pieces.swap(rook, Kind::ROOK.slot()),
        None => {}
    }
}

fn is_rook(piece: &PieceRules) -> bool {
    piece.letter == 'r' && !piece.royal
}

/// With any other way to the square that is passed, a move there might or might not be a capture.
fn is_pawn(piece: &PieceRules) -> bool {
    const AHEAD: u16 = 1;
    const AHEAD_OR_ASLANT: u16 = 3;
    piece.letter == 'p'
        && piece.pawn
        && piece.moves.bits() == AHEAD
        && piece.captures.bits() & !AHEAD_OR_ASLANT == 0
}
