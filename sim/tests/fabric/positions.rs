//! Positions to test on.

use std::sync::Arc;

use cellchess_rules::{Game, History, Position, naive};
use cellchess_sim::bench::Simulator;

/// Castling, en passant, pins and promotions, all within three plies.
pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

pub fn chess(fen: &str) -> Position {
    Position::from_fen(&Arc::new(Game::chess()), fen).unwrap()
}

/// The one for rust-hdl's simulator, or the other for Verilator, which is far faster.
pub fn scaled<T>(simulator: Simulator, small: T, large: T) -> T {
    match simulator {
        Simulator::RustHdl => small,
        _ => large,
    }
}

pub fn random_game(game: Game, plies: usize, random: &mut fastrand::Rng) -> History {
    let mut history = History::new(Position::start(&Arc::new(game)));
    for _ in 0..plies {
        match random.choice(history.position().legal_moves()) {
            Some(mv) => history.play(mv),
            None => break,
        }
    }
    history
}

/// Every position of a game, the last included.
pub fn positions(history: &History) -> impl Iterator<Item = &Position> {
    history.earlier().iter().chain([history.position()])
}

/// Each way to win with and without sandwiches, on each size of board, with holes.
pub fn other_games() -> Vec<Game> {
    let boards = [
        (6, "rnqkbr/pppppp/2*3/3*2/PPPPPP/RBKQNR"),
        (7, "rnbkqnr/ppppppp/7/3*3/7/PPPPPPP/RNQKBNR"),
        (8, "rnbqkbnr/pppppppp/8/2*5/5*2/8/PPPPPPPP/RNBKQBNR"),
    ];
    let wins = ["checkmate", "crown", "far-rank", "capture-all"];
    let game = |number: usize| {
        let ((size, start), win) = (boards[number % 3], wins[number / 2]);
        let (sandwich, royal) = (number % 2 == 1, number < 4);
        let promotes = if win == "far-rank" {
            ""
        } else {
            ", promotes = 'qn'"
        };
        let file = format!(
            "name = 'Test'\nsize = {size}\nstart = '{start}'\nwin = '{win}'\nsandwich = {sandwich}\n\
             [pieces]\nk = {{ moves = 'mWcKfN', royal = {royal} }}\nq = {{ moves = 'mRcB' }}\n\
             r = {{ moves = 'fRsWbB' }}\nb = {{ moves = 'mNcQ' }}\nn = {{ moves = 'fhNbW' }}\n\
             p = {{ moves = 'fmWfcF'{promotes} }}\n"
        );
        Game::from_rule_file(&file).unwrap()
    };
    (0..8).map(game).collect()
}

/// Chess with one change each, where both sides can soon castle, double-step and take en passant.
pub fn changed_chess() -> Vec<Position> {
    let edits = [
        ("\"N\", value = 320", "\"BN\", value = 850"),
        ("\"N\"", "\"fhN\""),
        ("\"R\", value = 500", "\"WN\", value = 50"),
        ("\"K\"", "\"Q\""),
        ("fmWfcF", "fmFfcW"),
        ("checkmate", "crown"),
        ("checkmate", "far-rank"),
        ("sandwich = false", "sandwich = true"),
        ("/8/8/8/8/PPPPPPPP/RNB", "/8/8/6*1/7*/PPPPPPPP/R*B"),
    ];
    let position = |(old, new)| {
        let game = Game::from_rule_file(&Game::chess().rule_file().replace(old, new)).unwrap();
        let fen = "r3k2r/pn1ppp1p/8/2pP4/1p6/8/P1PNPPPP/R3K2R w KQkq -";
        Position::from_fen(&Arc::new(game), fen).unwrap()
    };
    edits.into_iter().map(position).collect()
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

pub fn count(position: &Position, depth: u8) -> u32 {
    let moves = naive::legal_moves(position).into_iter();
    moves
        .map(|mv| {
            if depth == 1 {
                1
            } else {
                count(&position.after(mv), depth - 1)
            }
        })
        .sum()
}
