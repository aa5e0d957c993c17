//! What a search has asked its evaluator, which is what a network should be trained on.

use std::array::from_fn;

use crate::array::Board;

/// A board that was evaluated.
pub struct Evaluated {
    /// The piece code of each square.
    pub codes: [u8; 64],
    /// The side to move: 0 is White.
    pub side: usize,
    /// Its hash key.
    pub key: u64,
}

impl From<&Board> for Evaluated {
    fn from(board: &Board) -> Self {
        Self {
            codes: from_fn(|square| board.code(square as u8)),
            side: board.side,
            key: board.key(),
        }
    }
}
