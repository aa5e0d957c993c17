//! The tags that say which game is played, and from where.

use std::sync::Arc;

use cellchess_rules::{Game, Position};

use super::Tags;

/// The Chess960 number of the usual start, which a game with no FEN has.
const USUAL_START: u64 = 518;

impl Tags {
    /// The game that the tags name, or else `otherwise`.
    pub(super) fn game(&self, otherwise: &Arc<Game>) -> Result<Arc<Game>, String> {
        let written = self.known("Variant").unwrap_or_default();
        let name = written.to_lowercase().replace([' ', '-', '_'], "");
        let is_chess960 = name.contains("960") || name.starts_with("fischer");
        Ok(match name.as_str() {
            _ if is_chess960 || (name.is_empty() && otherwise.is_chess960()) => {
                Arc::new(Game::chess960(USUAL_START))
            }
            "" | "fromposition" => Arc::clone(otherwise),
            "standard" | "chess" | "normal" | "classical" => Arc::new(Game::chess()),
            _ => {
                return Err(format!(
                    "the variant {written:?} is not one that cellchess plays"
                ));
            }
        })
    }

    /// Adds what a reader needs to arrive at `start`.
    pub(super) fn describe_start(&mut self, start: &Position) {
        let game = start.game();
        if game.is_chess960() && self.known("Variant").is_none() {
            self.set("Variant", "Chess960");
        }
        if game.is_chess960() || *start != Position::start(game) || self.known("FEN").is_some() {
            self.set("SetUp", "1");
            self.set("FEN", start.fen());
        }
    }
}
