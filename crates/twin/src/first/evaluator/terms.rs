//! The leaves of the `terms` evaluator, and their sum.

use cellchess_protocol::job::layout::{BONUS_BIAS, EMPTY, EVAL_UNIT, LEAF_BIAS};

use crate::first::pieces::Pieces;
use crate::first::tables::Tables;
use crate::situations::Men;

/// For each byte, eight bytes that are all ones where its bits are set.
static SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut bits = 1;
    while bits < 256_usize {
        spread[bits] = spread[bits & (bits - 1)] | 0xff << (8 * bits.trailing_zeros());
        bits += 1;
    }
    spread
};

pub(in crate::first) struct Leaves {
    /// The sum of all squares' worths, with their biases.
    worth: i32,
    /// By situation and square, with the bias bit flipped so that zero stands for no bonus.
    bonuses: [[u8; 64]; 4],
}

impl Leaves {
    pub fn new(tables: &Tables) -> Self {
        Self {
            worth: (0..64).map(|square| tables.worth(EMPTY, square)).sum(),
            bonuses: [[0; 64]; 4],
        }
    }

    #[inline(always)]
    pub fn put(&mut self, tables: &Tables, square: u8, old: u8, new: u8) {
        self.worth += tables.worth(new, square) - tables.worth(old, square);
        for (bonuses, bonus) in self.bonuses.iter_mut().zip(tables.bonuses(new, square)) {
            bonuses[usize::from(square & 63)] = bonus ^ BONUS_BIAS as u8;
        }
    }

    /// The root of the tree, in centipawns for White.
    #[inline]
    pub fn total(&self, board: &Pieces, tables: &Tables, attacks: [u64; 2]) -> i32 {
        const BIASES: u64 = u64::from_le_bytes([BONUS_BIAS as u8; 8]);
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let situations = situations(board, tables, attacks);
        // Eight leaves at a time, a byte each; four ranks of six-bit bonuses still fit the bytes.
        let mut halves = [0_u64; 2];
        for rank in 0..8 {
            let mut chosen = 0;
            for (bonuses, squares) in self.bonuses.iter().zip(situations) {
                let bonuses = u64::from_le_bytes(bonuses.as_chunks().0[rank]);
                chosen |= bonuses & SPREAD[usize::from((squares >> (8 * rank)) as u8)];
            }
            halves[rank / 4] += chosen ^ BIASES;
        }
        let pairs: u64 = halves
            .iter()
            .map(|half| (half & EVEN_BYTES) + (half >> 8 & EVEN_BYTES))
            .sum();
        let bonuses = pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48;
        (self.worth + bonuses as i32 - 64 * i32::from(LEAF_BIAS)) * i32::from(EVAL_UNIT)
    }

    /// Each leaf, in centipawns for White.
    pub fn each(&self, board: &Pieces, tables: &Tables, attacks: [u64; 2]) -> [i32; 64] {
        let situations = situations(board, tables, attacks);
        std::array::from_fn(|square| {
            let found = (0..4).find(|&situation| situations[situation] >> square & 1 == 1);
            let bonus =
                found.map_or(0, |situation| self.bonuses[situation][square]) ^ BONUS_BIAS as u8;
            let worth = tables.worth(board.code_at(square as u8), square as u8);
            (worth + i32::from(bonus) - i32::from(LEAF_BIAS)) * i32::from(EVAL_UNIT)
        })
    }
}

#[inline(always)]
fn situations(board: &Pieces, tables: &Tables, attacks: [u64; 2]) -> [u64; 4] {
    let men = Men {
        colours: board.colours,
        pawns: board.of_kinds(tables.pawns),
        royals: board.of_kinds(tables.royals),
        mind_open_files: board.of_kinds(tables.mind_open_files),
    };
    men.situations(attacks)
}
