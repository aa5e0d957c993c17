use std::time::Duration;

use cellchess_rules::{Move, Score};

use super::Cost;

/// A move, the play expected after it, and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score for the side to move.
    pub score: Score,
    /// The principal variation. It is empty only when there is no legal move.
    pub pv: Vec<Move>,
}

/// What a search has found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The last depth that was searched to its end.
    pub depth: u8,
    /// The best lines, best first. Empty if the search ended before any move had a score.
    pub lines: Vec<Line>,
    /// The work done.
    pub cost: Cost,
    /// The time taken on this device.
    pub elapsed: Duration,
    /// The fabric's choice, for when there is no line.
    pub(super) unscored: Option<Move>,
}

impl Analysis {
    /// The move to play. A finished search lacks one only in mate or stalemate.
    pub fn best(&self) -> Option<Move> {
        self.pv().first().copied()
    }

    /// The best line's score for the side to move.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    /// The best line's moves.
    pub fn pv(&self) -> &[Move] {
        let line = self.lines.first();
        line.map_or(self.unscored.as_slice(), |line| &line.pv)
    }
}
