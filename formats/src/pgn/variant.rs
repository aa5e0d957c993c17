//! The tags that say which game is played, and from where.

use std::sync::Arc;

use cellchess_rules::{Game, Position};

use super::tags::Tags;

impl Tags {
    /// The game that the tags name, or else `otherwise`.
    pub(super) fn game(&self, otherwise: &Arc<Game>) -> Result<Arc<Game>, String> {
        let variant = self.known("Variant").unwrap_or_default();
        let named = Game::from_tags(|name| self.known(name)).map_err(|error| error.to_string())?;
        let is_plain = ["", "From Position"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(variant));
        Ok(match named {
            Some(game) => Arc::new(game),
            None if is_plain && otherwise.is_chess960() => {
                Arc::new(Game::chess960(Game::USUAL_START))
            }
            None if is_plain || variant.eq_ignore_ascii_case(otherwise.name()) => otherwise.clone(),
            None => {
                return Err(format!(
                    "the variant {variant:?} is not one that cellchess plays"
                ));
            }
        })
    }

    /// Adds what a reader needs to arrive at `start`.
    pub(super) fn describe_start(&mut self, start: &Position) {
        let game = start.game();
        if !matches!(Game::from_tags(|name| self.known(name)), Ok(Some(_))) {
            game.tags()
                .into_iter()
                .for_each(|(name, value)| self.set(name, value));
        }
        let is_usual = game.tags().is_empty() && *start == Position::start(game);
        if !is_usual || self.known("FEN").is_some() {
            self.set("SetUp", "1");
            self.set("FEN", start.fen());
        }
    }
}
