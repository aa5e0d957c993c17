//! The game that is being gone over.

use cellchess_formats::pgn::Tags;
use cellchess_rules::{History, Move};

use crate::coach::Appraisal;

pub struct Review {
    pub game: Appraisal,
    pub tags: Tags,
    pub result: &'static str,
    /// What is on the board: some moves of the game, and then any of one's own.
    pub line: History,
    pub work: Work,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Glance,
    Game,
    Study,
}

impl Review {
    /// How many moves of the line are the game's.
    pub fn ply(&self) -> usize {
        let pairs = self.line.moves().iter().zip(self.game.history.moves());
        pairs.take_while(|(ours, theirs)| ours == theirs).count()
    }

    pub fn is_in_variation(&self) -> bool {
        self.ply() < self.line.moves().len()
    }

    /// The mistake that comes next in the game, or else the one that has just been made.
    pub fn criticism(&self) -> Option<String> {
        let ply = Some(self.ply()).filter(|_| !self.is_in_variation())?;
        let next = self.game.criticism(ply).map(|text| format!("Next, {text}"));
        next.or_else(|| self.game.criticism(ply.checked_sub(1)?))
    }

    /// The move that should have come next.
    pub fn better_move(&self) -> Option<Move> {
        self.game
            .mark(self.ply())
            .filter(|_| !self.is_in_variation())?;
        self.game.better_line(self.ply()).first().copied()
    }
}
