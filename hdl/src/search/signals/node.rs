//! What the blocks of alpha-beta say to each other.

use cellchess_protocol::job::layout::variation::{LAP_BITS, SLOT_BITS};
use cellchess_protocol::job::layout::{GAIN_SHIFT, MARGIN_BITS};
use rust_hdl::prelude::*;

use crate::search::signals::moves::{QuietMove, StoredMove};

pub(crate) type Score = Bits<16>;
pub(crate) type Depth = Bits<5>;
/// A principal variation: its slot in the ring of moves, that slot's lap, and on top a 1. Zero is
/// the empty one.
pub(crate) type Line = Bits<{ SLOT_BITS + LAP_BITS + 1 }>;

pub(crate) const DEFICIT_BITS: usize = 16 - GAIN_SHIFT;
/// A gain that a capture must have.
pub(crate) type Deficit = Bits<DEFICIT_BITS>;

/// One node of the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Node {
    pub alpha: Score,
    pub below_beta: Score,
    pub depth: Depth,
    /// A null window, in which pruning is allowed.
    pub narrow: Bit,
    /// The parent narrowed the window, and will want it wide again if this search fails low.
    pub scouting: Bit,
    /// Plies to give back if it does.
    pub reduction: Bits<3>,
    pub expects_cut_off: Bit,

    /// Known after `weigh`.
    pub in_check: Bit,
    /// At the horizon and not in check: it may stand pat, and only captures and promotes.
    pub quiescent: Bit,
    /// Known after `judge`: see [`StaticEval`] and [`Outlook`].
    pub futile: Bit,
    pub deficit: Deficit,
    pub prunes_late_moves: Bit,
    /// The shared table has a better entry than this node's would be.
    pub kept: Bit,

    /// Legal moves searched, up to 31.
    pub tried: Bits<5>,
    pub best: StoredMove,
    pub line: Line,
    /// Of the move last made: its history, and that late move pruning allows none after it.
    pub history: Bits<8>,
    pub exhausted: Bit,

    /// The parent would rather come back to it than search it beside another core.
    pub may_defer: Bit,
    /// A child was deferred, so a second pass over the moves is due.
    pub has_deferred: Bit,
    pub second_pass: Bit,
}

/// The numbers that apply to a node: see [`cellchess_protocol::policy`].
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Policy {
    pub tempo: Bits<MARGIN_BITS>,
    pub aspiration: Bits<8>,
    pub reverse_futility: Bits<MARGIN_BITS>,
    pub has_reverse_futility: Bit,
    pub futility: Bits<MARGIN_BITS>,
    pub has_futility: Bit,
    /// In these two, 0 switches the rule off.
    pub late_moves: Bits<5>,
    pub null_move_reduction: Bits<4>,
    pub extends: Bit,
    pub reduction: Bits<8>,
    pub history_bonus: Bits<8>,
    pub history_malus: Bits<8>,
    /// It is deep enough for the shared table, and to be deferred.
    pub shares: Bit,
    pub defers: Bit,
}

/// What is decided of a move as it is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Lateness {
    /// The plies to take off, however few there are.
    pub reduction: Bits<3>,
    pub is_last: Bit,
    pub history: Bits<8>,
}

/// How a position stands without a move, against the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct StaticEval {
    pub above_alpha: Bit,
    /// Stand pat or reverse futility: if both hold, no move need be tried. The second comes late.
    pub may_stand_pat: Bit,
    pub safely_ahead: Bit,
    /// What a capture must gain, if the node turns out to be futile.
    pub deficit: Deficit,
    pub prunes_late_moves: Bit,
}

/// What follows from the evaluation too late for `judge`, and is told in the cycle after.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Outlook {
    /// It stands pat, and this is its alpha.
    pub raises_alpha: Bit,
    pub score: Score,
    /// It is so far below alpha that only a capture can help.
    pub futile: Bit,
}

/// What the tables know of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct TtProbe {
    /// It fails high, or low, with no search.
    pub high: Bit,
    pub low: Bit,
    /// Another core is at it, so it passes for failing high until its parent's second pass.
    pub defers: Bit,
    pub kept: Bit,
    pub has_tt_move: Bit,
    pub tt_move: StoredMove,
}

/// The last two quiet moves that refuted a position at one ply, the newer first.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Killers {
    pub has_first: Bit,
    pub first: QuietMove,
    pub has_second: Bit,
    pub second: QuietMove,
}
