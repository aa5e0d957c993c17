//! The cell array: all that follows from how the pieces move.
//!
//! Squares are numbers from 0 to 63, sides are 0 for White and 1 for Black, and a set of squares is
//! a bitboard.

mod attacks;
mod board;
mod castling;
mod exchange;
mod lines;
mod make;
mod moves;
mod rules;

pub(super) use attacks::Threats;
pub(super) use board::{Board, Move, squares};
pub(super) use moves::Sort;
pub(super) use rules::{Goal, Rules};

use castling::Homes;

/// The array, as one job sets it up.
#[derive(Clone, Copy)]
pub(super) struct Array<'a> {
    pub rules: &'a Rules,
    /// A piece that lands on one of these dies.
    pub yellow: u64,
    homes: Homes,
}

impl<'a> Array<'a> {
    pub fn new(rules: &'a Rules, yellow: u64, home_files: u32) -> Self {
        Self {
            rules,
            yellow,
            homes: Homes::new(home_files),
        }
    }
}
