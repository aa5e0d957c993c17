//! Where each field of a job, a report and the tables lies. Numbers are little-endian.
//!
//! ```text
//! job     header (15 bytes) | board (32 bytes, a1 in the low half of the first)
//!         | yellow squares (8 bytes, if the header says so)
//!         | the keys of the earlier positions that would be a draw (4 bytes each)
//! report  0 to 64 items (2 bytes each: moves, a variation, or sums of leaves) | trailer (16 bytes)
//! ```

use cellchess_rules::{Colour, Kind, Move, Piece, Score, Square};

/// A run of bits in a job's header or a report's trailer.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub offset: usize,
    pub width: usize,
}

impl Field {
    pub const fn first(width: usize) -> Self {
        Self { offset: 0, width }
    }

    pub const fn then(self, width: usize) -> Self {
        Self {
            offset: self.offset + self.width,
            width,
        }
    }

    #[inline]
    pub const fn get(self, record: u128) -> u32 {
        ((record >> self.offset) & self.mask()) as u32
    }

    #[inline]
    pub const fn set(self, record: u128, value: u32) -> u128 {
        record & !(self.mask() << self.offset) | (value as u128 & self.mask()) << self.offset
    }

    #[inline]
    const fn mask(self) -> u128 {
        (1 << self.width) - 1
    }
}

/// The header of a job.
pub mod header {
    use super::Field;

    pub const BYTES: usize = 15;
    /// Count the positions at the given depth instead of searching.
    pub const COUNTS: Field = Field::first(1);
    /// Report items: the moves when counting, else the leaves of the evaluation.
    pub const LISTS: Field = COUNTS.then(1);
    pub const BLACK_TO_MOVE: Field = LISTS.then(1);
    pub const DEPTH: Field = BLACK_TO_MOVE.then(6);
    pub const FEATURES: Field = DEPTH.then(8);
    /// When listing moves, how many to skip.
    pub const ALPHA: Field = FEATURES.then(16);
    pub const BELOW_BETA: Field = ALPHA.then(16);
    pub const BUDGET: Field = BELOW_BETA.then(31);
    pub const CLOCK: Field = BUDGET.then(7);
    pub const EN_PASSANT: Field = CLOCK.then(1);
    pub const EN_PASSANT_FILE: Field = EN_PASSANT.then(3);
    /// White king side, White queen side, Black king side, Black queen side.
    pub const RIGHTS: Field = EN_PASSANT_FILE.then(4);
    /// Three bits each: White's king, king-side rook and queen-side rook, then Black's.
    pub const HOME_FILES: Field = RIGHTS.then(18);
    /// The squares on which a piece dies follow the board.
    pub const HAS_YELLOW: Field = HOME_FILES.then(1);
    /// Report the principal variation as items.
    pub const VARIATION: Field = HAS_YELLOW.then(1);
    /// In place of the job's window, take one around the core's last such score, and widen it until
    /// it holds the new one.
    pub const ASPIRES: Field = VARIATION.then(1);
}

/// The trailer of a report.
pub mod trailer {
    use super::Field;

    pub const BYTES: usize = 16;
    /// The count of a perft. In a search it is a signature of every node, in their order: it turns
    /// left by a bit, and is mixed with the low bits of the node's key.
    pub const LEAVES: Field = Field::first(24);
    pub const OVER_BUDGET: Field = LEAVES.then(1);
    pub const ABORTED: Field = OVER_BUDGET.then(1);
    pub const SCORE: Field = ABORTED.then(16);
    pub const BEST: Field = SCORE.then(16);
    pub const NODES: Field = BEST.then(31);
    pub const CYCLES: Field = NODES.then(39);
}

pub const BOARD_BYTES: usize = 32;
/// Within the fifty moves, no more positions can have stood twice.
pub const MAX_EARLIER_KEYS: usize = 50;
/// No encoded job is longer.
pub const MAX_JOB_BYTES: usize = header::BYTES + BOARD_BYTES + 8 + 4 * MAX_EARLIER_KEYS;
/// A job that lists moves reports this many at most; ask again to get the rest.
pub const MOVES_PER_REPORT: usize = 64;
/// No report is longer.
pub const MAX_REPORT_BYTES: usize = 144;
/// The greatest depth of a job.
pub const MAX_DEPTH: u8 = 63;
/// The most nodes that one job may make.
pub const MAX_BUDGET: u32 = (1 << 31) - 1;

/// Table of material and placement: a word for each piece code and square.
pub const WORTH_TABLE: u16 = 0x000;
/// Table of bonuses: for each piece code and rank, two words with a bonus in each byte.
pub const BONUS_TABLE: u16 = 0x400;
/// Table of movement: for each piece code, four words (see [`piece_word`]).
pub const PIECE_TABLE: u16 = 0x500;
/// The rules that belong to no one piece (see [`rules_word`]).
pub const RULES_ADDRESS: u16 = 0x540;
/// What each kind is worth in an exchange: a word for each, by its number.
pub const VALUE_TABLE: u16 = 0x548;
/// For each kind, by its number: a bit for each much cheaper one, from the first.
pub const CHEAPER_TABLE: u16 = 0x550;
/// 1 if a network's neurons count, and 0 if only the table of worths does.
pub const NEURONS_ADDRESS: u16 = 0x558;
/// The size of the transposition table, as a power of two.
pub const TABLE_BITS_ADDRESS: u16 = 0x559;
/// Two words: the cycles from now after which every job is aborted, or 0 for never.
pub const ALARM_ADDRESS: u16 = 0x55d;
/// For the twin alone: 1 lets its searches run on threads, in place of by the board's clock.
pub const THREADS_ADDRESS: u16 = 0x55f;
/// The numbers of the [policy](crate::Policy), in their order.
pub const POLICY_TABLE: u16 = 0x580;
/// A network's [ports](crate::network::port) lie here.
pub const NETWORK_PORTS: std::ops::Range<u16> = 0x5e0..0xc00;
/// A write here empties all that the searches remember. Its word stirs the transposition table's salt.
pub const FORGET_ADDRESS: u16 = 0xfff;

/// Worths and bonuses are stored in steps of so many centipawns, which saves a bit in every adder.
pub const EVAL_UNIT: i16 = 2;
/// The largest bonus that a leaf can hold, in centipawns.
pub const MAX_BONUS: i16 = (BONUS_BIAS - 1) * EVAL_UNIT;
/// The largest worth that leaves room in a leaf for any bonus.
pub const MAX_WORTH: i16 = (WORTH_BIAS - 2) * EVAL_UNIT;
/// A worth is stored with this added, and a bonus with [`BONUS_BIAS`], so no adder has a sign.
pub const WORTH_BIAS: i16 = LEAF_BIAS - BONUS_BIAS;
pub const BONUS_BIAS: i16 = 32;
pub const LEAF_BIAS: i16 = 1024;

/// The words of one entry of the piece table.
pub mod piece_word {
    /// Ways to move: five steps, four leaps, then five slides, each from north to south.
    pub const MOVES: u16 = 0;
    pub const CAPTURES: u16 = 1;
    /// The flags below, under one bit for each kind that the piece promotes to.
    pub const TRAITS: u16 = 2;
    pub const PAWN: u16 = 1 << 6;
    pub const ROYAL: u16 = 1 << 7;
    pub const MINDS_OPEN_FILE: u16 = 1 << 8;
}

/// The flags of the rules word. A side with no piece, or no move outside checkmate, always loses.
pub mod rules_word {
    pub const CHECKMATE: u16 = 1;
    pub const CROWN: u16 = 1 << 1;
    pub const FAR_RANK: u16 = 1 << 2;
    pub const SANDWICH: u16 = 1 << 3;
    /// Pawns have the double step, and so en passant.
    pub const DOUBLE_STEP: u16 = 1 << 4;
    pub const SIX_RANKS: u16 = 1 << 5;
    pub const SEVEN_RANKS: u16 = 1 << 6;
    /// The pieces are those of chess, so its drawish endings are drawish here.
    pub const CHESS_ENDINGS: u16 = 1 << 7;
}

/// The kinds that castling and en passant name. A royal piece is always the king's kind.
pub const PAWN: u8 = Kind::PAWN.number();
pub const ROOK: u8 = Kind::ROOK.number();
pub const KING: u8 = Kind::KING.number();
/// The code of an empty square.
pub const EMPTY: u8 = 0;
/// The code of a square that blocks slides and takes no piece. Its leaf is always zero.
pub const HOLE: u8 = 7;
/// Added to a kind's number to make the code of a black piece.
pub const BLACK: u8 = 8;

#[inline]
pub fn piece_code(piece: Option<Piece>) -> u8 {
    piece.map_or(EMPTY, |piece| {
        piece.kind.number() + BLACK * u8::from(piece.colour == Colour::Black)
    })
}

/// Scores travel with this added, so that the fabric compares them without signs.
pub const SCORE_BIAS: u16 = 0x8000;

pub const fn score_code(score: i16) -> u16 {
    score as u16 ^ SCORE_BIAS
}

pub fn score_of(code: u16) -> Score {
    Score::new((code ^ SCORE_BIAS) as i16)
}

/// A move as 16 bits: from, to, the kind promoted to, and whether it castles. Zero is no move.
#[inline]
pub const fn move_code(from: u8, to: u8, promotion: u8, castles: bool) -> u16 {
    from as u16 | (to as u16) << 6 | (promotion as u16) << 12 | (castles as u16) << 15
}

pub fn move_of(code: u16) -> Option<Move> {
    let from = Square::from_index((code & 63) as u8);
    let to = Square::from_index((code >> 6 & 63) as u8);
    (from != to).then(|| match Kind::new((code >> 12 & 7) as u8) {
        _ if code >> 15 == 1 => Move::castling(from, to),
        Some(kind) => Move::promoting(from, to, kind),
        None => Move::new(from, to),
    })
}
