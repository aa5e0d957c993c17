//! The limits of the search, and the sizes of its memories.

/// The most searches that take turns in the hardware.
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
/// From this many reversible plies on, a stored score may hide the fifty-move rule.
pub const CLOCK_NEAR_DRAW: u8 = 80;
/// What having the move is worth to the terms. A network knows by itself.
pub const TEMPO: i16 = 12;

/// An entry of the transposition table has so many of its key's high bits, mixed with a salt.
pub const CHECK_BITS: usize = 24;
/// In the SDRAM, that table has two to the power of so many entries.
pub const SDRAM_TABLE_BITS: u16 = 22;
/// The same for the quiet and the capture history, with small tables and with large ones.
pub const QUIET_BITS: [usize; 2] = [10, 12];
pub const NOISY_BITS: [usize; 2] = [11, 13];
/// The same for each continuation history, each correction history, and the busy marks.
pub const CONTINUATION_BITS: usize = 14;
pub const CORRECTION_BITS: usize = 10;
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
