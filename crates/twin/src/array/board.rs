//! A position and a move, as the core holds them.

use cellchess_protocol::job::key::{PIECE_KEYS, state_key};
use cellchess_protocol::job::layout::{BLACK, EMPTY, HOLE, move_code};

use super::Rules;

/// Its 16 bits are those of a report.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Move(pub u16);

impl Move {
    pub const NONE: Self = Self(0);

    pub fn new(from: u8, to: u8, promotion: u8) -> Self {
        Self(move_code(from, to, promotion, false))
    }

    pub fn castling(king: u8, rook: u8) -> Self {
        Self(move_code(king, rook, 0, true))
    }

    pub fn from(self) -> u8 {
        self.0 as u8 & 63
    }

    pub fn to(self) -> u8 {
        (self.0 >> 6) as u8 & 63
    }

    /// The kind, or 0.
    pub fn promotion(self) -> u8 {
        (self.0 >> 12) as u8 & 7
    }

    pub fn castles(self) -> bool {
        self.0 >> 15 == 1
    }
}

#[derive(Clone)]
pub struct Board {
    codes: [u8; 64],
    pub colours: [u64; 2],
    /// By kind number, so holes are among them. The first means nothing.
    pub kinds: [u64; 8],
    /// The keys of White's pieces, of Black's, and of all pawns. Each has its correction history.
    pub part_keys: [u64; 3],
    pub side: usize,
    /// The square that a pawn has just passed, if it may be taken there.
    pub passed: u64,
    pub rights: u8,
    pub clock: u8,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            codes: [EMPTY; 64],
            colours: [0; 2],
            kinds: [0; 8],
            part_keys: [0; 3],
            side: 0,
            passed: 0,
            rights: 0,
            clock: 0,
        }
    }
}

impl Board {
    #[inline]
    pub fn code(&self, square: u8) -> u8 {
        self.codes[usize::from(square & 63)] & 15
    }

    #[inline]
    pub fn kind(&self, square: u8) -> u8 {
        self.code(square) & 7
    }

    #[inline]
    pub fn of_kind(&self, kind: u8) -> u64 {
        self.kinds[usize::from(kind & 7)]
    }

    /// `kinds` has a bit for each, from the first.
    #[inline]
    pub fn of_kinds(&self, kinds: u8) -> u64 {
        squares(kinds.into()).fold(0, |men, slot| men | self.of_kind(slot + 1))
    }

    #[inline]
    pub fn of_side(&self, side: usize) -> u64 {
        self.colours[side & 1]
    }

    #[inline]
    pub fn own(&self) -> u64 {
        self.of_side(self.side)
    }

    #[inline]
    pub fn enemy(&self) -> u64 {
        self.of_side(self.side ^ 1)
    }

    #[inline]
    pub fn men(&self) -> u64 {
        self.colours[0] | self.colours[1]
    }

    /// What stops a slide.
    #[inline]
    pub fn solid(&self) -> u64 {
        self.men() | self.of_kind(HOLE)
    }

    #[inline]
    pub fn key(&self) -> u64 {
        let file = (self.passed != 0).then(|| self.passed.trailing_zeros() as u8 % 8);
        let [white, black, pawns] = self.part_keys;
        white ^ black ^ pawns ^ u64::from(state_key(self.side == 1, self.rights, file))
    }

    /// Puts `code` on an empty square.
    #[inline]
    pub fn put(&mut self, square: u8, code: u8, rules: &Rules) {
        self.codes[usize::from(square & 63)] = code;
        match code & 7 {
            EMPTY => {}
            HOLE => self.kinds[usize::from(HOLE)] |= 1 << square,
            _ => self.toggle(square, code, rules),
        }
    }

    /// Takes a man off, and gives its code.
    #[inline]
    pub fn lift(&mut self, square: u8, rules: &Rules) -> u8 {
        let code = std::mem::take(&mut self.codes[usize::from(square & 63)]);
        self.toggle(square, code, rules);
        code
    }

    #[inline]
    fn toggle(&mut self, square: u8, code: u8, rules: &Rules) {
        let (side, square) = (usize::from(code & BLACK != 0), square & 63);
        self.colours[side] ^= 1 << square;
        self.kinds[usize::from(code & 7)] ^= 1 << square;
        let part = if rules.is_pawn(code & 7) { 2 } else { side };
        self.part_keys[part] ^= PIECE_KEYS[64 * usize::from(code & 15) + usize::from(square)];
    }
}

/// The members of a set, from the lowest.
#[inline]
pub fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        square
    })
}
