//! Where each field of a job, a report and the tables lies. Numbers are little-endian.
//!
//! ```text
//! job     header (14 bytes) | board (32 bytes, a1 in the low half of the first)
//!         | marked squares (8 bytes, if the header says so) | 0 to 8 keys, latest first
//! report  0 to 64 items (2 bytes each: moves, or sums of leaves) | trailer (15 bytes)
//! ```

use cellchess_rules::{Colour, Kind, Move, Piece, Score, Square};

/// A run of bits in a job's header or a report's trailer.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub offset: usize,
    pub width: usize,
}

impl Field {
    const fn first(width: usize) -> Self {
        Self { offset: 0, width }
    }

    const fn then(self, width: usize) -> Self {
        Self {
            offset: self.offset + self.width,
            width,
        }
    }

    pub const fn get(self, record: u128) -> u32 {
        ((record >> self.offset) & self.mask()) as u32
    }

    pub const fn set(self, record: u128, value: u32) -> u128 {
        record & !(self.mask() << self.offset) | (value as u128 & self.mask()) << self.offset
    }

    const fn mask(self) -> u128 {
        (1 << self.width) - 1
    }
}

/// The header of a job.
pub mod header {
    use super::Field;

    pub const BYTES: usize = 14;
    /// Count the positions at the given depth instead of searching.
    pub const COUNTS: Field = Field::first(1);
    /// Report items: the moves when counting, else the leaves of the evaluation.
    pub const LISTS: Field = COUNTS.then(1);
    pub const BLACK_TO_MOVE: Field = LISTS.then(1);
    pub const DEPTH: Field = BLACK_TO_MOVE.then(5);
    pub const FEATURES: Field = DEPTH.then(8);
    /// When listing moves, how many to skip.
    pub const ALPHA: Field = FEATURES.then(16);
    pub const BELOW_BETA: Field = ALPHA.then(16);
    /// Those two are the same.
    pub const NARROW: Field = BELOW_BETA.then(1);
    pub const BUDGET: Field = NARROW.then(24);
    pub const CLOCK: Field = BUDGET.then(7);
    pub const EN_PASSANT: Field = CLOCK.then(1);
    pub const EN_PASSANT_FILE: Field = EN_PASSANT.then(3);
    /// White king side, White queen side, Black king side, Black queen side.
    pub const RIGHTS: Field = EN_PASSANT_FILE.then(4);
    /// Three bits each: White's king, king-side rook and queen-side rook, then Black's.
    pub const HOME_FILES: Field = RIGHTS.then(18);
    /// A set of squares follows the board. In a whole job they are yellow: a piece dies there.
    pub const MARKS: Field = HOME_FILES.then(1);
    /// If not zero, the job is a share of the root's moves, and so many were tried before it. It
    /// leaves out the moves to marked squares, castling and the null move.
    pub const TRIED: Field = MARKS.then(4);
}

/// The trailer of a report.
pub mod trailer {
    use super::Field;

    pub const BYTES: usize = 15;
    pub const OVER_BUDGET: Field = Field::first(1);
    pub const ABORTED: Field = OVER_BUDGET.then(7);
    pub const SCORE: Field = ABORTED.then(16);
    pub const BEST: Field = SCORE.then(16);
    pub const NODES: Field = BEST.then(24);
    pub const LEAVES: Field = NODES.then(24);
    pub const CYCLES: Field = LEAVES.then(32);
}

pub const BOARD_BYTES: usize = 32;
/// How many plies back a core looks for a repetition.
pub const LOOK_BACK: usize = 8;
/// No encoded job is longer.
pub const MAX_JOB_BYTES: usize = header::BYTES + BOARD_BYTES + 8 + 4 * LOOK_BACK;
/// A job that lists moves reports this many at most; ask again to get the rest.
pub const MOVES_PER_REPORT: usize = 64;
/// No report is longer.
pub const MAX_REPORT_BYTES: usize = 144;
/// The greatest depth of a job.
pub const MAX_DEPTH: u8 = 31;
/// The most nodes that one job may make.
pub const MAX_BUDGET: u32 = (1 << 24) - 1;

/// Table of material and placement: a word for each piece code and square.
pub const WORTH_TABLE: u16 = 0x000;
/// Table of bonuses: for each piece code and rank, two words with a bonus in each byte.
pub const BONUS_TABLE: u16 = 0x400;
/// Table of movement: for each piece code, four words (see [`piece_word`]).
pub const PIECE_TABLE: u16 = 0x500;
/// Table for pruning: a word for each kind, with its gain and the kinds dearer than it.
pub const GAIN_TABLE: u16 = 0x540;
/// The rules that belong to no one piece (see [`rules_word`]).
pub const RULES_ADDRESS: u16 = 0x548;
/// Table of the search's margins (see [`margin_word`]).
pub const MARGIN_TABLE: u16 = 0x550;
/// 1 if a network's neurons count, and 0 if only the table of worths does.
pub const NEURONS_ADDRESS: u16 = 0x558;
/// Words written to the [`MAX_NEURONS`] addresses below this are shifted into a row of weights, the
/// last neuron's first. A write here stores that row, at the address that its word gives.
pub const ROW_ADDRESS: u16 = 0x840;
/// A write here empties the transposition table and the killers.
pub const FORGET_ADDRESS: u16 = 0xfff;

pub const MAX_NEURONS: usize = 64;
/// A row's address is a kind's number and a square, so there is none below this.
pub const FIRST_ROW: usize = 64;
pub const ROWS: usize = 6 * 64;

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
/// A gain is stored in steps of `1 << GAIN_SHIFT` centipawns, below the dearer kinds.
pub const GAIN_SHIFT: usize = 3;
/// The gain of a move that is never futile.
pub const PRICELESS: u16 = 255;

/// The words of the table of margins, in centipawns. Each has 10 bits.
pub mod margin_word {
    pub const BITS: usize = 10;
    /// One for each depth from 0 to 3.
    pub const REVERSE_FUTILITY: u16 = 0;
    /// One for depth 0, and one for depth 1.
    pub const FUTILITY: u16 = 4;
    pub const TEMPO: u16 = 6;
    pub const COUNT: usize = 7;
}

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
