//! The pieces, with the evaluation that follows them move by move.

use cellchess_protocol::Evaluator;

use super::evaluator::Evaluation;
use super::pieces::Pieces;
use super::tables::Tables;

pub(super) struct Board {
    pieces: Pieces,
    pub evaluation: Evaluation,
}

/// Anything may read the pieces, but they change only through [`Board::put`].
impl std::ops::Deref for Board {
    type Target = Pieces;

    fn deref(&self) -> &Pieces {
        &self.pieces
    }
}

impl Board {
    pub fn new(evaluator: Evaluator, tables: &Tables, codes: impl Iterator<Item = u8>) -> Self {
        let mut board = Self {
            pieces: Pieces::default(),
            evaluation: Evaluation::new(evaluator, tables),
        };
        for (square, code) in (0..64).zip(codes) {
            board.put(tables, square, code);
        }
        board
    }

    #[inline(always)]
    pub fn put(&mut self, tables: &Tables, square: u8, new: u8) {
        let old = self.pieces.put(square, new);
        self.evaluation.put(tables, square, old, new & 15);
    }
}
