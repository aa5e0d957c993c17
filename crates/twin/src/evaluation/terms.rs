//! The evaluation by terms: a leaf for each square, with its man's worth and its situation's bonus.

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::{
    BONUS_BIAS, BONUS_TABLE, EVAL_UNIT, WORTH_BIAS, WORTH_TABLE,
};
use cellchess_protocol::search::TEMPO;

use super::situations::Men;
use crate::array::{Array, Board, squares};

/// In centipawns for White.
pub struct Terms {
    /// By code and square.
    worths: [[i16; 64]; 16],
    /// By situation, code and rank. A chip with a network has none.
    bonuses: Option<[[[i16; 8]; 16]; 4]>,
}

impl Terms {
    pub fn read(words: &[u16], evaluator: Evaluator) -> Self {
        use std::array::from_fn;
        let worth = |code: usize, square: usize| {
            (words[usize::from(WORTH_TABLE) + 64 * code + square] % 2048) as i16 - WORTH_BIAS
        };
        let bonus = |situation: usize, code: usize, rank: usize| {
            let word = words[usize::from(BONUS_TABLE) + 16 * code + 2 * rank + situation / 2];
            i16::from(word.to_le_bytes()[situation % 2]) - BONUS_BIAS
        };
        let bonuses =
            from_fn(|it| from_fn(|code| from_fn(|rank| bonus(it, code, rank) * EVAL_UNIT)));
        Self {
            worths: from_fn(|code| from_fn(|square| worth(code, square) * EVAL_UNIT)),
            bonuses: (evaluator == Evaluator::Terms).then_some(bonuses),
        }
    }

    /// For the side to move.
    pub fn score(&self, array: &Array, board: &Board) -> i32 {
        let mut sum = 0;
        self.each_term(array, board, |_, term| sum += term);
        i32::from(TEMPO) + if board.side == 0 { sum } else { -sum }
    }

    pub fn leaves(&self, array: &Array, board: &Board) -> [i32; 64] {
        let mut leaves = [0; 64];
        let has_a_leaf_a_square = self.bonuses.is_some();
        self.each_term(array, board, |square, term| {
            leaves[usize::from(square) * usize::from(has_a_leaf_a_square)] += term;
        });
        leaves
    }

    #[inline]
    fn each_term(&self, array: &Array, board: &Board, mut add: impl FnMut(u8, i32)) {
        let code = |square: u8| usize::from(board.code(square));
        for square in squares(board.men()) {
            add(
                square,
                self.worths[code(square)][usize::from(square & 63)].into(),
            );
        }
        let Some(bonuses) = &self.bonuses else { return };
        let men = Men {
            colours: board.colours,
            pawns: board.of_kinds(array.rules.pawns),
            royals: board.of_kinds(array.rules.royals),
            mind_open_files: board.of_kinds(array.rules.mind_open_files),
        };
        let attacks = [0, 1].map(|side| {
            array
                .attacks(board, side)
                .iter()
                .fold(0, |all, it| all | it)
        });
        for (bonuses, situated) in bonuses.iter().zip(men.situations(attacks)) {
            for square in squares(situated) {
                add(
                    square,
                    bonuses[code(square)][usize::from(square / 8 % 8)].into(),
                );
            }
        }
    }
}
