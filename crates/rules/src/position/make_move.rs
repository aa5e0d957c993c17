use super::{Position, Wing};
use crate::{Colour, Kind, Move, Piece, Square};

impl Position {
    /// The position after `mv`, which must be one of [`legal_moves`](Self::legal_moves) or
    /// [`actions`](Self::actions), or a pass. In a game without buildings a pass is the null move
    /// of chess books, and the mover must not be in check.
    ///
    /// # Panics
    /// May panic if the move is not legal.
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.next_turn();
        match mv.action() {
            None => self.move_piece(mv, &mut next),
            Some(action) => next.act(self.side_to_move, action),
        }
        next.end_turn(self.side_to_move);
        next
    }

    #[inline]
    fn move_piece(&self, mv: Move, next: &mut Self) {
        let (from, to, colour) = (mv.from(), mv.to(), self.side_to_move);
        let piece = self.piece_at(from).expect("a legal move starts on a piece");
        next.castling_rooks &= !(from.bit() | to.bit());
        if piece.kind == Kind::KING {
            next.castling_rooks &= !self.occupied_by(colour);
        }
        if self.pieces(!colour, Kind::KING) & to.bit() != 0 {
            next.castling_rooks &= !self.occupied_by(!colour);
        }
        next.toggle(piece, from);

        if mv.is_castling() {
            let rook = Piece {
                colour,
                kind: Kind::ROOK,
            };
            let (king_to, rook_to) = Wing::of(from, to).landings(colour);
            next.toggle(rook, to);
            next.toggle(rook, rook_to);
            next.toggle(piece, king_to);
            return;
        }
        next.lift(self.victim(piece.kind, to).map_or(0, Square::bit) | self.sandwiched(from, to));
        next.toggle(
            Piece {
                colour,
                kind: mv.promotion().unwrap_or(piece.kind),
            },
            to,
        );
        if self.game.piece(piece.kind).pawn() {
            next.halfmove_clock = 0;
            if self.game.has_double_step() && from.rank().abs_diff(to.rank()) == 2 {
                next.offer_en_passant(Square::new(from.file(), colour.rank(2)));
            }
        }
        next.land(to);
    }

    /// Takes whatever stands on `squares` off the board, which restarts the fifty-move clock.
    #[inline]
    pub(super) fn lift(&mut self, squares: u64) {
        for square in Square::each(squares) {
            if let Some(piece) = self.piece_at(square) {
                self.toggle(piece, square);
                self.halfmove_clock = 0;
            }
        }
    }

    /// The position after the mover passes, as in a null-move search. No ore is paid.
    ///
    /// # Panics
    /// If the mover is in check.
    pub fn after_pass(&self) -> Self {
        assert!(!self.in_check(), "a side in check cannot pass");
        self.next_turn()
    }

    fn next_turn(&self) -> Self {
        let black_moved = self.side_to_move == Colour::Black;
        Self {
            side_to_move: !self.side_to_move,
            en_passant: None,
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            move_number: self.move_number.saturating_add(black_moved.into()),
            ..self.clone()
        }
    }

    /// Keeps `passed` only if a capture there is legal, so that equal positions get equal keys.
    pub(super) fn offer_en_passant(&mut self, passed: Square) {
        let backwards = Piece {
            colour: !self.side_to_move,
            kind: Kind::PAWN,
        };
        let takers =
            self.game.attacks(backwards, passed, 0) & self.pieces(self.side_to_move, Kind::PAWN);
        self.en_passant = Some(passed);
        if !Square::each(takers).any(|from| self.checkers_after(Kind::PAWN, from, passed) == 0) {
            self.en_passant = None;
        }
    }
}
