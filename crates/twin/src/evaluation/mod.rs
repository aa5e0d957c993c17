//! The static evaluation, by the network or by the terms.

mod accumulators;
mod drawish;
mod evaluated;
mod situations;
mod terms;

use accumulators::Accumulators;
pub(super) use drawish::cannot_win;
pub(super) use terms::Terms;

pub use evaluated::Evaluated;

use super::array::{Array, Board};
use super::events::Events;
use super::program::Program;

pub(super) enum Evaluator<'a> {
    Network(Box<Accumulators<'a>>),
    Terms(&'a Terms),
}

impl<'a> Evaluator<'a> {
    pub fn new(program: &'a Program) -> Self {
        match &program.network {
            Some(weights) => Self::Network(Accumulators::new(weights).into()),
            None => Self::Terms(&program.terms),
        }
    }

    /// In centipawns for the side to move.
    #[inline]
    pub fn score(&mut self, array: &Array, board: &Board, events: &mut Events) -> i32 {
        match self {
            Self::Network(accumulators) => accumulators.score(array, board, events),
            Self::Terms(terms) => terms.score(array, board),
        }
    }

    /// The inputs of the adder tree, in centipawns for White.
    pub fn leaves(&mut self, array: &Array, board: &Board, events: &mut Events) -> [i32; 64] {
        self.score(array, board, events);
        match self {
            Self::Network(accumulators) => accumulators.leaves(board),
            Self::Terms(terms) => terms.leaves(array, board),
        }
    }
}
