//! What the blocks of alpha-beta say to each other.

use rust_hdl::prelude::*;

use crate::search::moves::signals::QuietMove;

pub(crate) type Score = Bits<16>;
pub(crate) type Depth = Bits<5>;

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
    pub reduction: Bits<2>,

    /// Known after `weigh`.
    pub in_check: Bit,
    /// At the horizon and not in check: it may stand pat, and only captures and promotes.
    pub quiescent: Bit,
    /// Known after `judge`: see [`StaticEval`].
    pub futile: Bit,
    pub deficit: Bits<8>,
    /// Legal moves searched, up to 31.
    pub tried: Bits<5>,
    pub best: QuietMove,
}

/// How a position stands without a move, against the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct StaticEval {
    pub score: Score,
    pub above_alpha: Bit,
    /// Stand pat or reverse futility: if both hold, no move need be tried. The second comes late.
    pub may_stand_pat: Bit,
    pub safely_ahead: Bit,
    /// Futility: it is so far below alpha that only a capture can help, and then only one that
    /// gains more than `deficit`.
    pub futile: Bit,
    pub deficit: Bits<8>,
}

/// What the table knows of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct TtProbe {
    /// It fails high, or low, with no search.
    pub high: Bit,
    pub low: Bit,
    pub has_tt_move: Bit,
    pub tt_move: QuietMove,
}

/// The last two quiet moves that refuted a position at one ply, the newer first.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Killers {
    pub has_first: Bit,
    pub first: QuietMove,
    pub has_second: Bit,
    pub second: QuietMove,
}
