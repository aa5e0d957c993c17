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
/// The frames of one search. A position in the last is scored as it stands.
pub const MAX_PLY: usize = 64;
/// The greatest depth of a job.
pub const MAX_DEPTH: u8 = 63;
/// The most nodes that one job may make.
pub const MAX_BUDGET: u32 = (1 << 31) - 1;
/// Within the fifty moves, no more positions can have stood twice.
pub const MAX_EARLIER_KEYS: usize = 50;

/// The transposition table has two to the power of so many entries, in SDRAM or on the chip.
pub const SDRAM_TABLE_BITS: u16 = 22;
pub const CHIP_TABLE_BITS: u16 = 13;
/// The same for the continuation history, each correction history, and the busy marks.
pub const CONTINUATION_BITS: usize = 15;
pub const CORRECTION_BITS: usize = 11;
pub const BUSY_BITS: usize = 9;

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
/// The numbers of the [policy](super::Policy), in their order.
pub const POLICY_TABLE: u16 = 0x940;
/// A write here begins a network. Its words then stream through the addresses that follow.
pub const NETWORK_ADDRESS: u16 = 0xa00;
pub const NETWORK_PORT: std::ops::Range<u16> = 0xa01..0xa01 + crate::wire::MAX_TABLE_WORDS as u16;
