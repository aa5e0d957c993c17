//! Legal move generation. It knows pieces only by their [`MoveMask`](crate::MoveMask).

use super::{Position, Wing};
use crate::{Colour, Kind, Move, Piece, Square, Win, game::between};

impl Position {
    /// Every legal move of a piece, in no promised order. None, once the game is won.
    pub fn legal_moves(&self) -> Vec<Move> {
        let colour = self.side_to_move;
        // Only these pieces can leave the king attacked, so only their moves are tested.
        let suspects = match self.game.win() {
            Win::Checkmate if self.in_check() || self.game.sandwich() => !0,
            Win::Checkmate => self.pinned() | self.king(colour).bit(),
            _ if self.goal_reached().is_some() => return Vec::new(),
            _ => 0,
        };
        let far_rank = self.game.far_rank(colour);
        let mut moves = Vec::with_capacity(64);
        for kind in Kind::ALL {
            let promotes = self.game.piece(kind).promotes();
            for from in Square::each(self.pieces(colour, kind)) {
                for to in Square::each(self.targets(Piece { colour, kind }, from)) {
                    let suspect = suspects & from.bit() != 0 || Some(to) == self.en_passant;
                    if suspect && self.checkers_after(kind, from, to) != 0 {
                        continue;
                    }
                    if promotes.is_empty() || to.rank() != far_rank {
                        moves.push(Move::new(from, to));
                    } else {
                        moves.extend(promotes.iter().map(|&new| Move::promoting(from, to, new)));
                    }
                }
            }
        }
        moves.extend(
            Wing::ALL
                .into_iter()
                .filter_map(|wing| self.castle(wing).ok()),
        );
        moves
    }

    /// Whether the mover's king is attacked. Never, in a game without check.
    #[inline]
    pub fn in_check(&self) -> bool {
        self.checkers(self.side_to_move) != 0
    }

    /// Whether an enemy piece could take the royal piece of `colour`. In a game without check that is
    /// legal, and loses.
    pub fn royal_is_attacked(&self, colour: Colour) -> bool {
        self.royals(colour) != 0 && self.attackers(self.king(colour), !colour, self.occupied()) != 0
    }

    /// Whether a legal move takes a piece by landing on it, or en passant.
    pub fn is_capture(&self, mv: Move) -> bool {
        let kind = self.piece_at(mv.from()).map(|piece| piece.kind);
        mv.action().is_none() && kind.is_some_and(|kind| self.victim(kind, mv.to()).is_some())
    }

    /// The pieces that attack the king of `colour`.
    pub(crate) fn checkers(&self, colour: Colour) -> u64 {
        if self.game.win() != Win::Checkmate {
            return 0;
        }
        self.attackers(self.king(colour), !colour, self.occupied())
    }

    /// The pieces of `side` that attack `square` when slides stop at `occupied`.
    pub(super) fn attackers(&self, square: Square, side: Colour, occupied: u64) -> u64 {
        // Movement is the same to left and right, so the other colour's attacks run it backwards.
        Kind::ALL.into_iter().fold(0, |found, kind| {
            let backwards = self.game.attacks(
                Piece {
                    colour: !side,
                    kind,
                },
                square,
                occupied,
            );
            found | (backwards & self.pieces(side, kind))
        })
    }

    /// Where the mover's `piece` could go if its king's safety did not matter.
    #[inline]
    pub(crate) fn targets(&self, piece: Piece, from: Square) -> u64 {
        let occupied = self.occupied();
        let mut quiet = self.game.quiet_targets(piece, from, occupied);
        let mut prey = self.occupied_by(!piece.colour);
        if self.game.double_steps(piece.kind) {
            prey |= self.en_passant.map_or(0, Square::bit);
            if from.rank() == piece.colour.rank(1) && quiet != 0 {
                let landing = Square::new(from.file(), piece.colour.rank(3));
                quiet |= landing.bit() & self.game.squares() & !occupied;
            }
        }
        quiet | (self.game.attacks(piece, from, occupied) & prey)
    }

    /// The square of the piece that the mover's `kind` takes by landing on `to`.
    #[inline]
    pub(super) fn victim(&self, kind: Kind, to: Square) -> Option<Square> {
        if Some(to) == self.en_passant && self.game.piece(kind).pawn() {
            return Some(Square::new(to.file(), self.side_to_move.rank(4)));
        }
        (self.occupied_by(!self.side_to_move) & to.bit() != 0).then_some(to)
    }

    /// The enemy pieces that the sandwich rule lifts when the mover goes from `from` to `to`.
    #[inline]
    pub(super) fn sandwiched(&self, from: Square, to: Square) -> u64 {
        if !self.game.sandwich() {
            return 0;
        }
        let friends = self.occupied_by(self.side_to_move) & !from.bit();
        let mut prey = self.occupied_by(!self.side_to_move);
        if self.game.win() == Win::Checkmate {
            prey &= !self.royals(!self.side_to_move);
        }
        let at = |files, ranks| to.offset(files, ranks).map_or(0, Square::bit);
        [(0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .filter(|&(files, ranks)| at(2 * files, 2 * ranks) & friends != 0)
            .fold(0, |lifted, (files, ranks)| lifted | at(files, ranks) & prey)
    }

    /// The pieces that would attack the mover's king after its `kind` went from `from` to `to`.
    pub(crate) fn checkers_after(&self, kind: Kind, from: Square, to: Square) -> u64 {
        if self.game.win() != Win::Checkmate {
            return 0;
        }
        let king = self.king(self.side_to_move);
        let king = if from == king { to } else { king };
        let taken = self.victim(kind, to).map_or(0, Square::bit) | self.sandwiched(from, to);
        let occupied = (self.occupied() & !from.bit() & !taken) | to.bit();
        self.attackers(king, !self.side_to_move, occupied) & !taken
    }

    /// The pieces that stand alone between the mover's king and an enemy slide.
    fn pinned(&self) -> u64 {
        let colour = self.side_to_move;
        let king = self.king(colour);
        let sliders = Kind::ALL.into_iter().fold(0, |found, kind| {
            let backwards = self.game.sliding_attacks(Piece { colour, kind }, king);
            found | (backwards & self.pieces(!colour, kind))
        });
        Square::each(sliders)
            .map(|slider| between(king, slider) & self.occupied())
            .filter(|shields| shields.is_power_of_two())
            .fold(0, |pinned, shield| pinned | shield)
    }
}
