//! The numbers that shape the search, in centipawns and plies. Hardware and twin share them.

/// A position this far from the job's root is scored as it stands.
pub const MAX_PLY: u8 = 48;

/// The numbers that depend on how an evaluation scores, and so are loaded with its weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margins {
    /// What having the move is worth.
    pub tempo: u16,
    /// By depth: a position that is so far above beta is cut off.
    pub reverse_futility: [u16; REVERSE_FUTILITY_DEPTH as usize + 1],
    /// By depth: a move must come so near to alpha to be made.
    pub futility: [u16; FUTILITY_DEPTH as usize + 1],
}

impl Margins {
    pub const TERMS: Self = Self {
        tempo: 12,
        reverse_futility: [0, 64, 128, 192],
        futility: [64, 128],
    };
}

/// The greatest depth of reverse futility pruning.
pub const REVERSE_FUTILITY_DEPTH: u8 = 3;
/// The greatest depth of futility pruning. A core cannot tell a check before making it, so each
/// ply more hides the quiet mates that follow a sacrifice.
pub const FUTILITY_DEPTH: u8 = 1;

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
