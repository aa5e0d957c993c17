//! The puzzles that are on the board.

use cellchess_rules::History;

use crate::coach::{Attempt, PuzzleSet, Scorecard};

pub struct Puzzles {
    /// None while the engine has it, and once it has ended.
    pub set: Option<PuzzleSet>,
    pub attempt: Option<Box<Attempt>>,
    pub is_done: bool,
    pub score: Scorecard,
}

impl Puzzles {
    pub fn history(&self) -> Option<&History> {
        self.attempt.as_deref().map(Attempt::history)
    }

    /// Whether a puzzle waits for a move.
    pub fn is_open(&self) -> bool {
        self.attempt.is_some() && !self.is_done
    }
}
