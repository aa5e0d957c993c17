//! The pieces, with everything that follows them move by move.

use cellchess_hdl::job::key::PIECE_KEYS;
use cellchess_hdl::job::layout::{BLACK, BONUS_BIAS, EMPTY};

use super::tables::Tables;

pub(super) const PAWN: u8 = 1;
const ROOK: u8 = 4;
pub(super) const KING: u8 = 6;

/// A move with what it takes to undo it. Kinds are numbers, and 0 is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Play {
    pub from: u8,
    pub to: u8,
    pub mover: u8,
    pub captured: u8,
    pub placed: u8,
    pub en_passant: bool,
    pub castles: bool,
    pub passes: bool,
    /// It lands on a guarded square for less than the mover is worth.
    pub risky: bool,
}

impl Play {
    pub fn is_slow(self) -> bool {
        self.en_passant || self.castles
    }

    pub fn promotes(self) -> bool {
        self.placed != self.mover
    }

    pub fn squares(self) -> u16 {
        u16::from(self.from) | u16::from(self.to) << 6
    }

    /// The move as the hash table and the killers keep it: 0 unless it is plain and quiet.
    pub fn hint(self) -> u16 {
        if self.captured == 0 && !self.is_slow() && !self.promotes() {
            self.squares()
        } else {
            0
        }
    }
}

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
        self.colours[0] | self.colours[1]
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

    #[inline]
    pub fn make(&mut self, tables: &Tables, side: usize, play: Play) {
        if play.passes {
            return;
        }
        self.put(tables, play.from, EMPTY);
        if play.castles {
            let (king, rook) = landings(play);
            self.put(tables, play.to, EMPTY);
            self.put(tables, king, code(side, KING));
            self.put(tables, rook, code(side, ROOK));
            return;
        }
        self.put(tables, play.to, code(side, play.placed));
        if play.en_passant {
            self.put(tables, play.to ^ 8, EMPTY);
        }
    }

    #[inline]
    pub fn unmake(&mut self, tables: &Tables, side: usize, play: Play) {
        if play.passes {
            return;
        }
        if play.castles {
            let (king, rook) = landings(play);
            self.put(tables, king, EMPTY);
            self.put(tables, rook, EMPTY);
            self.put(tables, play.to, code(side, ROOK));
        } else {
            self.put(tables, play.to, code(side ^ 1, play.captured));
        }
        self.put(tables, play.from, code(side, play.mover));
        if play.en_passant {
            self.put(tables, play.to ^ 8, code(side ^ 1, PAWN));
        }
    }

    #[inline(always)]
    fn put(&mut self, tables: &Tables, square: u8, new: u8) {
        let (index, new) = (usize::from(square & 63), new & 15);
        let old = std::mem::replace(&mut self.codes[index], new) & 15;
        for code in [old, new] {
            self.colours[usize::from(code / BLACK)] ^= u64::from(code != EMPTY) << index;
            self.kinds[usize::from(code & 7)] ^= 1 << index;
            self.key ^= PIECE_KEYS[64 * usize::from(code) + index];
        }
        self.worth += tables.worth(new, square) - tables.worth(old, square);
        for (bonuses, bonus) in self.bonuses.iter_mut().zip(tables.bonuses(new, square)) {
            bonuses[index] = bonus ^ BONUS_BIAS as u8;
        }
    }
}

fn code(side: usize, kind: u8) -> u8 {
    if kind == 0 {
        EMPTY
    } else {
        kind + BLACK * side as u8
    }
}

/// Where king and rook land in castling.
fn landings(play: Play) -> (u8, u8) {
    let rank = play.from & 56;
    if play.to > play.from {
        (rank + 6, rank + 5)
    } else {
        (rank + 2, rank + 3)
    }
}
