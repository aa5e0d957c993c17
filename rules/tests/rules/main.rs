//! The rules, checked against cozy-chess, the naive scan, and published examples.

mod draws;
mod fen;
mod movement;
mod notation;
mod random_games;

use std::sync::Arc;

use cellchess_rules::{Game, Position};

fn chess(fen: &str) -> Position {
    Position::from_fen(&Arc::new(Game::chess()), fen).expect(fen)
}

fn chess960(fen: &str) -> Position {
    Position::from_fen(&Arc::new(Game::chess960(0)), fen).expect(fen)
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
