//! The rules, checked against cozy-chess, the naive scan, and published examples.

mod buildings;
mod draws;
mod fen;
mod movement;
mod notation;
mod other_games;
mod properties;
mod random_games;
mod rule_files;
mod seeds;
mod special_moves;

use std::sync::Arc;

use cellchess_rules::{Game, Position};

fn chess(fen: &str) -> Position {
    Position::from_fen(&Arc::new(Game::chess()), fen).expect(fen)
}

fn chess960(fen: &str) -> Position {
    Position::from_fen(&Arc::new(Game::chess960(0)), fen).expect(fen)
}

/// The rule files that ship: Los Alamos, Breakthrough and Crater.
const EXAMPLES: [&str; 3] = [
    include_str!("../../../../games/los-alamos.toml"),
    include_str!("../../../../games/breakthrough.toml"),
    include_str!("../../../../games/crater.toml"),
];

fn example(index: usize) -> Arc<Game> {
    Arc::new(Game::from_rule_file(EXAMPLES[index]).unwrap())
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
