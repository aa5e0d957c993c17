//! Where games begin, so that no two are alike.

use std::sync::Arc;

use cellchess_rules::{Game, Position};
use fastrand::Rng;

/// So many random moves on, or fewer if the next would end the game.
pub fn after_random_moves(mut position: Position, plies: usize, random: &mut Rng) -> Position {
    for _ in 0..plies {
        let after = random
            .choice(position.legal_moves())
            .map(|mv| position.after(mv));
        position = after
            .filter(|it| it.outcome().is_none())
            .unwrap_or(position);
    }
    position
}

/// A few random moves from the usual start.
pub fn opening(has_chess960: bool, random: &mut Rng) -> Position {
    let start = Position::start(&Arc::new(usual_game(has_chess960)));
    after_random_moves(start, random.usize(2..6), random)
}

/// A teacher that plays Chess960 writes every castling in that way.
fn usual_game(has_chess960: bool) -> Game {
    match has_chess960 {
        true => Game::chess960(Game::USUAL_START),
        false => Game::chess(),
    }
}

/// A start for chess: mostly the usual one, and else Chess960, odds of material, or an ending.
pub fn of_chess(has_chess960: bool, random: &mut Rng) -> Position {
    let sort = random.u8(..100);
    let game = Arc::new(match (has_chess960, sort) {
        (true, ..10) => Game::chess960(random.u64(..960)),
        _ => usual_game(has_chess960),
    });
    loop {
        let board = match sort {
            10..22 => odds(random),
            22..40 => ending(random),
            _ => break after_random_moves(Position::start(&game), random.usize(..5), random),
        };
        let square = |&letter: &u8| {
            if letter == b' ' {
                '1'
            } else {
                char::from(letter)
            }
        };
        let ranks = board
            .chunks(8)
            .map(|rank| fen_rank(rank.iter().map(square)));
        let fen = format!("{} w - -", Vec::from_iter(ranks).join("/"));
        if let Ok(position) = Position::from_fen(&game, &fen) {
            break position;
        }
    }
}

/// Adds up each run of empty squares, which come as ones.
fn fen_rank(squares: impl Iterator<Item = char>) -> String {
    let rank = String::from_iter(squares);
    (2..=8).rev().fold(rank, |rank, run| {
        rank.replace(&"1".repeat(run), &run.to_string())
    })
}

/// The usual start, less a few pieces. Boards run from a8 to h1.
fn odds(random: &mut Rng) -> [u8; 64] {
    let mut board = *b"rnbqkbnrpppppppp                                PPPPPPPPRNBQKBNR";
    for _ in 0..random.usize(3..14) {
        let letter = &mut board[random.usize(..64)];
        if !letter.eq_ignore_ascii_case(&b'k') {
            *letter = b' ';
        }
    }
    board
}

/// Kings and a few men each, anywhere.
fn ending(random: &mut Rng) -> [u8; 64] {
    let mut board = [b' '; 64];
    let (officers, pawns) = (random.usize(..3), random.usize(..6));
    for (letters, pawn_squares) in [(b"NBRRQP", 16..56), (b"nbrrqp", 8..48)] {
        for _ in 0..(pawns + random.usize(..3)).saturating_sub(1) {
            board[random.usize(pawn_squares.clone())] = letters[5];
        }
        for _ in 0..(officers + random.usize(..5) / 4) {
            board[random.usize(..64)] = letters[random.usize(..5)];
        }
    }
    for king in *b"Kk" {
        board[random.usize(..64)] = king;
    }
    board
}
