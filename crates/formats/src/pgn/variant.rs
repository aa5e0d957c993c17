//! The tags that say which game is played, and from where.

use std::sync::Arc;

use cellchess_rules::{Colour, FenError, Game, Position};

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
            None if is_plain && (otherwise.is_chess960() || self.needs_chess960(otherwise)) => {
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

    /// Whether `game` is chess, and the `FEN` tag has castling that only Chess960 has.
    fn needs_chess960(&self, game: &Arc<Game>) -> bool {
        let Some(fen) = self.known("FEN").filter(|_| game.tags().is_empty()) else {
            return false;
        };
        match Position::from_fen_with_notices(game, fen) {
            Err(error) => matches!(error, FenError::NeedsChess960(_)),
            // Later in a game, `KQkq` without its king or rook is more likely a stale right.
            Ok((start, dropped)) if !dropped.is_empty() && is_starting_array(&start) => {
                let chess960 = Arc::new(Game::chess960(Game::USUAL_START));
                let read = Position::from_fen_with_notices(&chess960, fen);
                read.is_ok_and(|(_, dropped)| dropped.is_empty())
            }
            Ok(_) => false,
        }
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

/// Whether the armies stand on their home ranks, in any order, and whole but for odds.
pub(crate) fn is_starting_array(position: &Position) -> bool {
    const HOME_RANKS: [u64; 2] = [0xffff, 0xffff << 48];
    const FEWEST_PIECES: u32 = 13;
    Colour::ALL
        .into_iter()
        .zip(HOME_RANKS)
        .all(|(colour, home)| {
            let army = position.occupied_by(colour);
            army & !home == 0 && army.count_ones() >= FEWEST_PIECES
        })
}
