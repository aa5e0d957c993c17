//! The sizes of the core's memories, and where each field of a job, a report and the tables lies.
//!
//! ```text
//! job     header (15 bytes) | board (32 bytes) | yellow squares (8 bytes, if the header says so)
//!         | the keys of the earlier positions that would be a draw (4 bytes each)
//! report  0 to 64 items (2 bytes each) | trailer (16 bytes)
//! ```

use crate::job::layout::Field;

/// The searches that the default board is to have.
pub const SEARCHES: usize = 8;
/// The frames of one search. The job has the first, and a second look at a node takes one as a ply
/// does. A position in the last is scored as it stands.
pub const MAX_PLY: usize = 64;
/// The entries for all the lists of one search. A position that finds more than [`LISTS_CROWDED`]
/// in use is scored as it stands too.
pub const LIST_ENTRIES: usize = 1024;
pub const LISTS_CROWDED: usize = LIST_ENTRIES - 256;
/// The most moves of a principal variation.
pub const VARIATION_MOVES: usize = 31;
/// The evaluation is held within this, so that it never passes for a mate.
pub const MOST_EVAL: i32 = 1 << 14;
/// The fifty-move rule, in plies.
pub const FIFTY_MOVES: u8 = 100;
/// What a royal, a won race or a sandwich counts as in an exchange.
pub const PRICELESS: i32 = 20_000;
/// No greater gain puts a noisy move further ahead.
pub const MOST_ORDERED_GAIN: i32 = 3071;
/// So many of a node's first moves lose history if a later one cuts off.
pub const MOST_BLAMED: usize = 32;
/// An entry of the transposition table outlives a bound for its position that is this much shallower.
pub const KEPT_IF_DEEPER_BY: i32 = 4;
/// Each new salt is so much more. It is odd, and spreads over the bits in which like positions differ.
pub const SALT_STEP: u32 = 0x9e_3779;
/// Each time that a root fails high it is searched a ply less, up to so many.
pub const MOST_PLIES_SPARED: i32 = 3;
/// A correction changes by no more at once.
pub const MOST_CORRECTION: i32 = 256;
/// The greatest depth of a job.
pub const MAX_DEPTH: u8 = 63;
/// The most nodes that one job may make.
pub const MAX_BUDGET: u32 = (1 << 31) - 1;
/// Within the fifty moves, no more positions can have stood twice.
pub const MAX_EARLIER_KEYS: usize = 50;

/// The transposition table has two to the power of so many entries, in SDRAM or on the chip.
pub const SDRAM_TABLE_BITS: u16 = 22;
pub const CHIP_TABLE_BITS: u16 = 13;
/// The same for each continuation history, each correction history, and the busy marks.
pub const CONTINUATION_BITS: usize = 14;
pub const CORRECTION_BITS: usize = 11;
pub const BUSY_BITS: usize = 9;
/// The replies to each move start so many entries after those to the last, which spreads them evenly.
pub const CONTINUATION_STRIDE: usize = 21;

/// 64 times the natural logarithm of a depth or a move's number, up to 63.
pub fn logarithm(number: usize) -> i32 {
    (64.0 * (number.clamp(1, 63) as f64).ln()).round() as i32
}

/// What the top of a key is mixed with, since the yellow squares change what a position is worth.
pub fn yellow_hash(yellow: u64) -> u16 {
    let ranks = yellow.to_le_bytes().into_iter();
    ranks.fold(0, |hash, rank| {
        hash.wrapping_mul(33).wrapping_add(rank.into())
    })
}

/// The header of a job. Its fields mean what those of [the first core](crate::job::layout::header) do.
pub mod header {
    use super::Field;

    pub const BYTES: usize = 15;
    pub const COUNTS: Field = Field::first(1);
    pub const LISTS: Field = COUNTS.then(1);
    pub const BLACK_TO_MOVE: Field = LISTS.then(1);
    pub const DEPTH: Field = BLACK_TO_MOVE.then(6);
    pub const FEATURES: Field = DEPTH.then(8);
    pub const ALPHA: Field = FEATURES.then(16);
    pub const BELOW_BETA: Field = ALPHA.then(16);
    pub const BUDGET: Field = BELOW_BETA.then(31);
    pub const CLOCK: Field = BUDGET.then(7);
    pub const EN_PASSANT: Field = CLOCK.then(1);
    pub const EN_PASSANT_FILE: Field = EN_PASSANT.then(3);
    pub const RIGHTS: Field = EN_PASSANT_FILE.then(4);
    pub const HOME_FILES: Field = RIGHTS.then(18);
    pub const MARKS: Field = HOME_FILES.then(1);
    pub const VARIATION: Field = MARKS.then(1);
    pub const ASPIRES: Field = VARIATION.then(1);
}

/// The trailer of a report.
pub mod trailer {
    use super::Field;

    pub const BYTES: usize = 16;
    pub const OVER_BUDGET: Field = Field::first(1);
    pub const ABORTED: Field = OVER_BUDGET.then(1);
    pub const SCORE: Field = ABORTED.then(16);
    pub const BEST: Field = SCORE.then(16);
    pub const NODES: Field = BEST.then(31);
    /// In a search it is a signature of every node, in their order: it turns left by a bit, and is
    /// mixed with the low bits of the node's key.
    pub const LEAVES: Field = NODES.then(24);
    pub const CYCLES: Field = LEAVES.then(39);
}

/// An entry of the transposition table, which is one burst of the SDRAM.
pub mod entry {
    use super::Field;

    /// The key's high bits, mixed with a salt. A new salt empties the table.
    pub const CHECK: Field = Field::first(24);
    pub const SCORE: Field = CHECK.then(16);
    pub const MOVE: Field = SCORE.then(16);
    pub const DEPTH: Field = MOVE.then(6);
    pub const BOUND: Field = DEPTH.then(2);
}

/// What each kind is worth in an exchange: a word for each, by its number.
pub const VALUE_TABLE: u16 = 0x900;
/// The size of the transposition table, as a power of two.
pub const TABLE_BITS_ADDRESS: u16 = 0x908;
/// For each kind, by its number: a bit for each much cheaper one, from the first.
pub const CHEAPER_TABLE: u16 = 0x910;
/// The numbers of the [policy](super::Policy), in their order.
pub const POLICY_TABLE: u16 = 0x940;
/// A write here begins a network. Its words then stream through the addresses that follow.
pub const NETWORK_ADDRESS: u16 = 0xa00;
pub const NETWORK_PORT: std::ops::Range<u16> = 0xa01..0xa01 + crate::wire::MAX_TABLE_WORDS as u16;
