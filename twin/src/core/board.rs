//! The pieces, with everything that follows them move by move.

use cellchess_protocol::job::key::PIECE_KEYS;
use cellchess_protocol::job::layout::{BLACK, BONUS_BIAS, EMPTY, HOLE};

use super::tables::Tables;

pub(super) struct Board {
    codes: [u8; 64],
    pub colours: [u64; 2],
    /// By kind number. The first, for empty squares, means nothing.
    pub kinds: [u64; 8],
    pub key: u32,
    /// The sum of all squares' worths, with their biases.
    pub worth: i32,
    /// By situation and square, with the bias bit flipped so that zero stands for no bonus.
    pub bonuses: [[u8; 64]; 4],
}

impl Default for Board {
    fn default() -> Self {
        Self {
            codes: [EMPTY; 64],
            colours: [0; 2],
            kinds: [0; 8],
            key: 0,
            worth: 0,
            bonuses: [[0; 64]; 4],
        }
    }
}

impl Board {
    pub fn new(tables: &Tables, codes: impl Iterator<Item = u8>) -> Self {
        let worth = (0..64).map(|square| tables.worth(EMPTY, square)).sum();
        let mut board = Self {
            worth,
            ..Self::default()
        };
        for (square, code) in (0..64).zip(codes) {
            board.put(tables, square, code);
        }
        board
    }

    pub fn solid(&self) -> u64 {
        self.colours[0] | self.colours[1] | self.kinds[HOLE as usize]
    }

    pub fn kind_at(&self, square: u8) -> u8 {
        self.code_at(square) & 7
    }

    pub fn code_at(&self, square: u8) -> u8 {
        self.codes[usize::from(square & 63)]
    }

    /// The pieces of the given kinds, a bit for each kind.
    #[inline(always)]
    pub fn of_kinds(&self, mut kinds: u8) -> u64 {
        let mut pieces = 0;
        while kinds != 0 {
            pieces |= self.kinds[(kinds.trailing_zeros() as usize + 1) & 7];
            kinds &= kinds - 1;
        }
        pieces
    }

    #[inline(always)]
    pub fn put(&mut self, tables: &Tables, square: u8, new: u8) {
        let (index, new) = (usize::from(square & 63), new & 15);
        let old = std::mem::replace(&mut self.codes[index], new) & 15;
        for code in [old, new] {
            self.colours[usize::from(code / BLACK)] ^=
                u64::from(code != EMPTY && code != HOLE) << index;
            self.kinds[usize::from(code & 7)] ^= 1 << index;
            self.key ^= PIECE_KEYS[64 * usize::from(code) + index];
        }
        self.worth += tables.worth(new, square) - tables.worth(old, square);
        for (bonuses, bonus) in self.bonuses.iter_mut().zip(tables.bonuses(new, square)) {
            bonuses[index] = bonus ^ BONUS_BIAS as u8;
        }
    }
}
