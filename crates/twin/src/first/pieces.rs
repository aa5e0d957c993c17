//! Who stands where.

use cellchess_protocol::job::key::PIECE_KEYS;
use cellchess_protocol::job::layout::{BLACK, EMPTY, HOLE};

pub(super) struct Pieces {
    codes: [u8; 64],
    pub colours: [u64; 2],
    /// By kind number. The first, for empty squares, means nothing.
    pub kinds: [u64; 8],
    pub key: u64,
}

impl Default for Pieces {
    fn default() -> Self {
        Self {
            codes: [EMPTY; 64],
            colours: [0; 2],
            kinds: [0; 8],
            key: 0,
        }
    }
}

impl Pieces {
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

    /// Gives the code that stood there.
    #[inline(always)]
    pub fn put(&mut self, square: u8, new: u8) -> u8 {
        let (index, new) = (usize::from(square & 63), new & 15);
        let old = std::mem::replace(&mut self.codes[index], new) & 15;
        for code in [old, new] {
            self.colours[usize::from(code / BLACK)] ^=
                u64::from(code != EMPTY && code != HOLE) << index;
            self.kinds[usize::from(code & 7)] ^= 1 << index;
            self.key ^= PIECE_KEYS[64 * usize::from(code) + index];
        }
        old
    }
}
