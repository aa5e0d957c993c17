//! The numbers that shape the search, in centipawns and plies. Hardware and twin share them.

/// A position this far from the job's root is scored as it stands.
pub const MAX_PLY: u8 = 48;
/// What having the move is worth.
pub const TEMPO: u16 = 12;

/// Reverse futility pruning: to this depth, a position that is ahead by [`REVERSE_FUTILITY_PER_PLY`] for each ply left is cut off.
pub const REVERSE_FUTILITY_DEPTH: u8 = 3;
pub const REVERSE_FUTILITY_PER_PLY: u16 = 64;

/// To this depth, a move must come within a margin of alpha to be made. A core cannot tell a
/// check before making it, so each ply more hides the quiet mates that follow a sacrifice.
pub const FUTILITY_DEPTH: u8 = 1;
pub const FUTILITY_MARGIN: u16 = 64;
pub const FUTILITY_PER_PLY: u16 = 64;

/// The least depth at which a side passes.
pub const NULL_MOVE_DEPTH: u8 = 2;
/// The reply to a pass is shallower by this and by a quarter of the depth.
pub const NULL_MOVE_REDUCTION: u8 = 2;

/// The least depth at which late moves are reduced.
pub const REDUCTION_DEPTH: u8 = 3;
/// A quiet move loses a ply once this many were tried.
pub const LATE: u8 = 2;
/// It loses another after this many.
pub const VERY_LATE: u8 = 8;

/// The transposition table has `1 << HASH_BITS` entries.
pub const HASH_BITS: usize = 12;

// The hardware shifts instead of multiplying, and adds margins to 16-bit scores.
const _: () = {
    const HEADROOM: u16 = 1700;
    assert!(REVERSE_FUTILITY_PER_PLY.is_power_of_two() && FUTILITY_PER_PLY.is_power_of_two());
    assert!(REVERSE_FUTILITY_DEPTH as u16 * REVERSE_FUTILITY_PER_PLY < HEADROOM);
    assert!(FUTILITY_MARGIN + FUTILITY_DEPTH as u16 * FUTILITY_PER_PLY < HEADROOM);
};
