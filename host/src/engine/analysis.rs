use std::time::Duration;

use cellchess_rules::{Move, Position, Score};

use super::Cost;
use super::search::window::before_move;

/// A move, the play expected after it, and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score for the side to move.
    pub score: Score,
    /// The principal variation. It is empty only when there is no legal move.
    ///
    /// With a mate score it ends in that mate, unless a limit left no time to follow it so far.
    pub pv: Vec<Move>,
}

impl Line {
    /// A score with no move to go with it, as when the game is over.
    pub(super) fn ending(score: Score) -> Self {
        let pv = Vec::new();
        Self { score, pv }
    }

    /// Whether its moves from `position` end the game in just the mate that its score says.
    pub(crate) fn ends_in_mate(&self, position: &Position) -> bool {
        let play = |position: Position, &mv: &Move| position.after(mv);
        let end = self.pv.iter().fold(position.clone(), play);
        let score = (self.pv.iter()).fold(end.score_without_moves(), |score, _| before_move(score));
        self.score.is_mate() && self.score == score && end.outcome().is_some()
    }
}

/// What gave an [`Analysis`] its move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The fabric's search.
    #[default]
    Search,
    /// An opening book.
    Book,
    /// An endgame table, at the root or at the end of the best line.
    Tablebase,
}

impl Source {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Book => "book",
            Self::Tablebase => "tablebase",
        }
    }
}

/// What a search has found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The last depth that was searched to its end.
    pub depth: u8,
    /// The best lines, best first. A move from a book has none.
    pub lines: Vec<Line>,
    /// The work done.
    pub cost: Cost,
    /// The time taken on this device.
    pub elapsed: Duration,
    /// What chose the move.
    pub source: Source,
    /// The positions that were found in the endgame tables.
    pub table_hits: u64,
    /// What is wrong with each endgame table that failed in this search, and is no longer used.
    pub table_faults: Vec<String>,
    /// Time ended the search before it was as deep as its rating needs.
    pub is_short_of_rating: bool,
    /// About how full the hash table is.
    pub(crate) hash_permille: u16,
    /// The move, for when there is no line.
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

    /// The same with the line of `rank` first, and so many `lines` in all.
    pub(super) fn led_by(mut self, rank: usize, lines: usize) -> Self {
        if let Some(leading) = self.lines.get_mut(..=rank) {
            leading.rotate_right(1);
        }
        self.lines.truncate(lines.max(1));
        self
    }

    /// The best line's moves.
    pub fn pv(&self) -> &[Move] {
        let line = self.lines.first();
        line.map_or(self.unscored.as_slice(), |line| &line.pv)
    }
}
