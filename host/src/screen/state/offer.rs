//! A position or a game that was pasted, and may be loaded.

use std::sync::Arc;

use cellchess_formats::pgn::{Reader, Scoresheet};
use cellchess_formats::{Lines, Record};
use cellchess_rules::{Game, Position};

use crate::wording::counted;

pub enum Offer {
    Position(Position),
    Game { sheet: Scoresheet, has_more: bool },
}

impl Offer {
    /// Reads `text` as a FEN or as PGN, of `game` or else of chess. If it looks like one of them
    /// but is not, the error says why.
    pub fn read(text: &str, game: &Arc<Game>) -> Option<Result<Self, String>> {
        let first_word = text.split_whitespace().next()?;
        let read = if first_word.matches('/').count() > 2 && !first_word.contains(':') {
            Self::position
        } else {
            Self::game
        };
        let offer = read(text, game);
        match offer {
            Some(Ok(_)) => offer,
            _ => read(text, &Game::chess().into())
                .filter(Result::is_ok)
                .or(offer),
        }
    }

    fn position(text: &str, game: &Arc<Game>) -> Option<Result<Self, String>> {
        // A mail or a narrow window may have broken the line. Of a list, the first is taken.
        let first_line = text.split(['\r', '\n']).next()?;
        let record = Record::parse(game, &text.replace(['\r', '\n'], " "), 1)
            .or_else(|_| Record::parse(game, first_line, 1));
        Some(record.map(|record| Self::Position(record.position)))
    }

    fn game(text: &str, game: &Arc<Game>) -> Option<Result<Self, String>> {
        let has_tags = text.starts_with('[');
        let mut games = Reader::new(Lines::new(text.as_bytes()));
        match games.next()?.replay(game) {
            // One move alone is meant for the game on the board.
            Ok(sheet) if sheet.history().moves().len() < 2 && !has_tags => None,
            Ok(sheet) => Some(Ok(Self::Game {
                sheet,
                has_more: games.next().is_some(),
            })),
            Err(fault) => {
                let is_numbered = text.starts_with("1.") && text.split_whitespace().count() > 2;
                (has_tags || is_numbered).then(|| Err(fault.to_string()))
            }
        }
    }

    /// Such as `a position with White to move`.
    pub fn description(&self) -> String {
        match self {
            Self::Position(position) => {
                format!("a position with {} to move", position.side_to_move())
            }
            Self::Game { sheet, has_more } => format!(
                "{} of {}{}",
                if *has_more {
                    "several games, the first"
                } else {
                    "a game"
                },
                counted(sheet.history().moves().len() as u64, "half-move"),
                sheet
                    .tags
                    .players()
                    .map_or(String::new(), |players| format!(" ({players:.40})")),
            ),
        }
    }
}
