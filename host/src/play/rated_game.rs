//! Which games count for the person's rating: whole games of chess against a rated opponent, with no help.
//!
//! A tag says that a game still counts, so that holds when it is resumed.

use cellchess::engine::{Elo, Strength};
use cellchess_formats::pgn::{Scoresheet, Tags};
use cellchess_rules::{Colour, Outcome, Position};

use super::{Players, Settings};
use crate::coach::Rating;

/// The person's side and the opponent's rating, as they were at the first move.
const TAG: &str = "CellchessRated";

/// What a game is played for.
#[derive(Clone, Copy)]
pub struct Stakes {
    side: Colour,
    opponent: Elo,
}

impl Stakes {
    /// None if these settings make a game unrated.
    pub fn of(players: Players, settings: &Settings) -> Option<Self> {
        match (players, settings.strength) {
            _ if settings.shows_thinking || settings.movetime.is_some() => None,
            (Players::One(side), Strength::Rated(opponent)) => Some(Self { side, opponent }),
            _ => None,
        }
    }

    /// Before a move. Only the first can make a game count.
    pub fn declare(self, sheet: &mut Scoresheet) {
        let (start, game) = (sheet.history().start(), sheet.history().start().game());
        if sheet.history().moves().is_empty() && game.is_chess() && *start == Position::start(game)
        {
            sheet.tags.set(TAG, self.value());
        }
    }

    pub fn are_declared(self, tags: &Tags) -> bool {
        tags.get(TAG) == Some(&self.value())
    }

    /// Records the result, and gives the news.
    pub fn settle(self, outcome: Outcome) -> String {
        let points = outcome
            .winner()
            .map_or(0.5, |it| f64::from(it == self.side));
        match Rating::record(self.opponent, points) {
            Ok(rating) => format!("{rating}. Next, try {}.", rating.suggestion()),
            Err(error) => format!("The game is not rated: {error:#}."),
        }
    }

    fn value(self) -> String {
        format!("{} against {}", self.side, self.opponent)
    }
}

/// From now on the game does not count.
pub fn withdraw(tags: &mut Tags) {
    tags.remove(TAG);
}
