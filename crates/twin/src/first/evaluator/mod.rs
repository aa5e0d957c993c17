//! Either evaluator, behind the few calls that the search needs.

mod network;
mod terms;

use cellchess_protocol::Evaluator;

use super::pieces::Pieces;
use super::tables::Tables;
use network::Accumulators;
use terms::Leaves;

/// What an evaluator keeps from move to move.
pub(super) enum Evaluation {
    Terms(Leaves),
    Network(Accumulators),
}

impl Evaluation {
    /// For an empty board.
    pub fn new(evaluator: Evaluator, tables: &Tables) -> Self {
        match evaluator.neurons() {
            0 => Self::Terms(Leaves::new(tables)),
            neurons => Self::Network(Accumulators::new(neurons, tables)),
        }
    }

    /// Follows a square's change from the code `old` to `new`.
    #[inline(always)]
    pub fn put(&mut self, tables: &Tables, square: u8, old: u8, new: u8) {
        match self {
            Self::Terms(leaves) => leaves.put(tables, square, old, new),
            Self::Network(accumulators) => accumulators.put(tables, square, old, new),
        }
    }

    /// The cycles that it lags behind so many puts of one piece in another's place. A network
    /// reads a row of weights a cycle, and such a put takes two.
    #[inline]
    pub fn lag(&self, replacements: u8) -> u32 {
        match self {
            Self::Terms(_) => 0,
            Self::Network(_) => replacements.into(),
        }
    }

    /// The root of the tree, in centipawns for White.
    #[inline]
    pub fn total(
        &self,
        pieces: &Pieces,
        tables: &Tables,
        attacks: impl FnOnce() -> [u64; 2],
    ) -> i32 {
        match self {
            Self::Terms(leaves) => leaves.total(pieces, tables, attacks()),
            Self::Network(accumulators) => accumulators.total(),
        }
    }

    pub fn leaves(&self, pieces: &Pieces, tables: &Tables, attacks: [u64; 2]) -> [i32; 64] {
        match self {
            Self::Terms(leaves) => leaves.each(pieces, tables, attacks),
            Self::Network(accumulators) => accumulators.leaves(),
        }
    }
}
