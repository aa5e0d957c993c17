//! Where each field of a job, a report and the tables lies. Numbers are little-endian.
//!
//! ```text
//! job     header (15 bytes) | board (32 bytes, a1 in the low half of the first)
//!         | marked squares (8 bytes, if the header says so) | 0 to 8 keys, latest first
//! report  0 to 64 items (2 bytes each: moves, a variation, or sums of leaves) | trailer (15 bytes)
//! ```

use cellchess_rules::{Colour, Kind, Move, Piece, Score, Square};

/// A run of bits in a job's header or a report's trailer.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub offset: usize,
    pub width: usize,
}

impl Field {
    pub(crate) const fn first(width: usize) -> Self {
        Self { offset: 0, width }
    }

    pub(crate) const fn then(self, width: usize) -> Self {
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
    /// Report the principal variation as items.
    pub const VARIATION: Field = TRIED.then(1);
    /// In place of the job's window, take one around the core's last such score, and widen it until
    /// it holds the new one.
    pub const ASPIRES: Field = VARIATION.then(1);
}

/// An entry of the shared table, which is one burst of the SDRAM.
pub mod shared_entry {
    use super::Field;

    /// So many low bits of a key pick the entry, and the rest are its tag.
    pub const INDEX_BITS: usize = 22;
    /// The tag, mixed with the salt. The hardware mixes the other fields in too, as a checksum.
    pub const CHECK: Field = Field::first(26);
    pub const SCORE: Field = CHECK.then(16);
    pub const MOVE: Field = SCORE.then(14);
    pub const DEPTH: Field = MOVE.then(5);
    pub const HIGH: Field = DEPTH.then(1);
    /// The search that stored it.
    pub const AGE: Field = HIGH.then(2);
}

/// The marks that tell which nodes the cores are at. A depth and a key's low bits pick a slot.
pub mod busy_mark {
    pub const DEPTH_BITS: usize = 4;
    pub const KEY_BITS: usize = 7;
    /// A slot holds so many low bits of the entry's tag, and whether it is in use.
    pub const TAG_BITS: usize = 8;
}

/// The ring of moves from which a core builds principal variations.
pub mod variation {
    pub const SLOT_BITS: usize = 9;
    /// A link says in which lap of the ring its slot was written, in case it has been since.
    pub const LAP_BITS: usize = 4;
    /// The most moves that a report has of one.
    pub const MAX_MOVES: usize = 31;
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
/// What having the move is worth.
pub const TEMPO_ADDRESS: u16 = 0x554;
/// Half the width of the first aspiration window.
pub const ASPIRATION_ADDRESS: u16 = 0x555;
/// What a quiet move's history loses if it does not cut off.
pub const HISTORY_MALUS_ADDRESS: u16 = 0x556;
/// The least depth of a node that is left for later if another core is at it, or 0 if none is.
pub const DEFER_DEPTH_ADDRESS: u16 = 0x557;
/// 1 if a network's neurons count, and 0 if only the table of worths does.
pub const NEURONS_ADDRESS: u16 = 0x558;
/// The least depth of a node that uses the shared table, or 0 if none does.
pub const SHARED_DEPTH_ADDRESS: u16 = 0x559;
/// Two words that every tag in the shared table is mixed with, so that a change empties it.
pub const SALT_ADDRESS: u16 = 0x55a;
/// The number of this search, by which entries of the shared table age.
pub const AGE_ADDRESS: u16 = 0x55c;
/// Two words: the cycles from now after which every job is aborted, or 0 for never.
pub const ALARM_ADDRESS: u16 = 0x55d;
/// For the twin alone: 1 lets its cores run on threads, in place of by the board's clock.
pub const THREADS_ADDRESS: u16 = 0x55f;
/// Table of the search's numbers: four words for each depth (see [`depth_word`]).
pub const DEPTH_TABLE: u16 = 0x600;
/// Table of a reduction's term for each count of moves tried.
pub const TRIED_TABLE: u16 = 0x680;
/// Table of its term for a wide window (1), a cut node (2) and a guarded square (4). The high byte
/// is for a piece that flees an attack.
pub const CIRCUMSTANCE_TABLE: u16 = 0x6a0;
/// Each of a reduction's three terms is a byte, with this added.
pub const REDUCTION_BIAS: i16 = 64;
/// Words written to the [`MAX_NEURONS`] addresses below this are shifted into a row of weights, the
/// last neuron's first. A write here stores that row, at the address that its word gives.
pub const ROW_ADDRESS: u16 = 0x840;
/// A write here empties all that a core remembers, and adds 1 to the salt.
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

/// The bits of a margin, in centipawns.
pub const MARGIN_BITS: usize = 10;

/// The words of one depth.
pub mod depth_word {
    use super::{Field, MARGIN_BITS};

    /// These two each hold a margin, and whether it applies.
    pub const REVERSE_FUTILITY: u16 = 0;
    pub const FUTILITY: u16 = 1;
    pub const MARGIN: Field = Field::first(MARGIN_BITS);
    pub const APPLIES: Field = MARGIN.then(1);

    /// In each of its numbers, 0 switches the rule off.
    pub const MOVES: u16 = 2;
    pub const LATE_MOVES: Field = Field::first(5);
    pub const NULL_MOVE_REDUCTION: Field = LATE_MOVES.then(4);
    pub const EXTENDS: Field = NULL_MOVE_REDUCTION.then(1);

    pub const QUIET_MOVES: u16 = 3;
    pub const REDUCTION: Field = Field::first(8);
    pub const HISTORY_BONUS: Field = REDUCTION.then(8);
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
    /// The pieces are those of chess, so its [drawish endings](crate::endings) are drawish here.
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

/// A move as the transposition tables keep it is from, to and these flags. Zero is no move.
pub mod stored_move {
    pub const CAPTURES: u16 = 1 << 12;
    /// Castling has no squares.
    pub const KING_SIDE: u16 = 1 << 13;
    pub const QUEEN_SIDE: u16 = KING_SIDE | CAPTURES;
}
