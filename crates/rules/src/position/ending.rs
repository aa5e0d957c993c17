//! The endings that a position shows by itself. Draws that need the past are [`History`](crate::History)'s.

use super::Position;
use crate::{Outcome, Score, Win};

impl Position {
    /// How the game has ended, if the mover has no legal move.
    pub fn outcome(&self) -> Option<Outcome> {
        self.legal_moves().is_empty().then(|| self.ending())
    }

    /// The score of a mover that has no legal move. It has won if the enemy's royal piece has
    /// just died by its own side's move.
    pub fn score_without_moves(&self) -> Score {
        match self.ending().winner() {
            None => Score::DRAW,
            Some(winner) if winner == self.side_to_move => Score::MATE,
            Some(_) => Score::mated_at(0),
        }
    }

    fn ending(&self) -> Outcome {
        let winner = !self.side_to_move;
        self.goal_reached().unwrap_or(match self.game.win() {
            Win::Checkmate if self.in_check() => Outcome::Checkmate { winner },
            Win::Checkmate => Outcome::Stalemate,
            _ if self.occupied_by(self.side_to_move) == 0 => Outcome::AllCaptured { winner },
            _ => Outcome::NoMove { winner },
        })
    }

    /// The endings after which nothing moves, although pieces could.
    #[inline]
    pub(crate) fn goal_reached(&self) -> Option<Outcome> {
        let (mover, other) = (self.side_to_move, !self.side_to_move);
        match self.game.win() {
            Win::Crown if self.royals(mover) == 0 => Some(Outcome::CrownTaken { winner: other }),
            Win::Crown if self.royals(other) == 0 => Some(Outcome::CrownTaken { winner: mover }),
            Win::FarRank if self.occupied_by(other) & self.game.goal(other) != 0 => {
                Some(Outcome::FarRank { winner: other })
            }
            _ => None,
        }
    }
}
