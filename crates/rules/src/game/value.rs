//! Measures a piece's value from its average reach on the empty board.
//!
//! Invented games are numbered by these values and must never change, so neither may this.

use super::{MoveMask, PieceRules};
use crate::Square;

/// Centipawns for each square of reach: it makes the knight of chess worth 315.
const PER_SQUARE: u32 = 60;
/// A square counts in full as this many parts.
const WHOLE: u32 = 1000;
/// Pieces get in a slide's way, so each further square counts this many tenths of the one before.
const TENTHS_OPEN: u32 = 7;

/// The value of `piece` on a board of these `squares`. Moving and capturing count for half each.
pub(crate) fn measure(piece: &PieceRules, squares: u64) -> u16 {
    // Both sides are measured, since holes need not be the same for both.
    let parts: u32 = Square::each(squares)
        .flat_map(|from| [1, -1].map(|forward| (from, forward)))
        .map(|(from, forward)| {
            reach(piece.moves, from, forward, squares)
                + reach(piece.captures, from, forward, squares)
        })
        .sum();
    (parts / (4 * squares.count_ones().max(1)) * PER_SQUARE / WHOLE) as u16
}

fn reach(ways: MoveMask, from: Square, forward: i8, squares: u64) -> u32 {
    let mut parts = 0;
    for way in ways.without_needless_steps().each() {
        for files in way.sides() {
            let ray = from.ray(files, way.forward * forward, squares);
            let mut weight = WHOLE;
            for _ in ray.take(if way.slides { 7 } else { 1 }) {
                parts += weight;
                weight = weight * TENTHS_OPEN / 10;
            }
        }
    }
    parts
}
