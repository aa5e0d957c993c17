//! Two bare royals, in a game without check: where can either force a win?

use super::Game;
use crate::{Colour, Kind, Piece, Square};

/// Each is by the mover's side and square, and holds squares of the other royal.
#[derive(Clone, PartialEq)]
pub(super) struct Duel {
    won: [[u64; 64]; 2],
    lost: [[u64; 64]; 2],
}

impl Duel {
    /// By retrograde analysis: each round adds the positions that are a ply further from the end.
    pub fn solve(game: &Game) -> Self {
        let mut duel = Self {
            won: [[0; 64]; 2],
            lost: [[0; 64]; 2],
        };
        loop {
            let before = duel.clone();
            for mover in Colour::ALL {
                for own in Square::each(game.squares()) {
                    for other in Square::each(game.squares() & !own.bit()) {
                        duel.judge(game, mover, own, other);
                    }
                }
            }
            if duel == before {
                return duel;
            }
        }
    }

    pub fn is_drawn(&self, mover: Colour, own: Square, other: Square) -> bool {
        let (side, own) = (mover.index(), own.index());
        (self.won[side][own] | self.lost[side][own]) & other.bit() == 0
    }

    fn judge(&mut self, game: &Game, colour: Colour, own: Square, other: Square) {
        let (kind, occupied) = (Kind::KING, own.bit() | other.bit());
        let (royal, enemy) = (Piece { colour, kind }, (!colour).index());
        let targets = game.quiet_targets(royal, own, occupied);
        if game.attacks(royal, own, occupied) & other.bit() != 0
            || targets & self.lost[enemy][other.index()] != 0
        {
            self.won[colour.index()][own.index()] |= other.bit();
        } else if targets & !self.won[enemy][other.index()] == 0 {
            self.lost[colour.index()][own.index()] |= other.bit();
        }
    }
}
