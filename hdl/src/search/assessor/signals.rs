//! What the assessor is asked, and what it answers.

use rust_hdl::prelude::*;

use crate::search::signals::{Depth, Entry, Features, MoveCode, Node, Ply, Score, SearchNumber};

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct AssessRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    /// The transposition table has been asked.
    pub probes: Bit,
    pub node: Node,
    pub ply: Ply,
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub features: Features,
    /// A move to leave out, to see whether it is singular.
    pub excluded: MoveCode,
    pub follows_null_move: Bit,
    /// There is no frame, or no room for the lists, to go on from here.
    pub is_out_of_room: Bit,
}

/// A request with all that was asked for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Gathered {
    pub request: AssessRequest,
    pub entry: Entry,
    pub repeats: Bit,
    /// These two are in two's complement.
    pub raw_eval: Bits<24>,
    pub correction: Bits<14>,
}

/// A node after steps 1 and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Window {
    pub is_pv: Bit,
    pub is_quiescence: Bit,
    pub alpha: Score,
    pub beta: Score,
    /// The rules, the distance to mate or the table give its `score`.
    pub is_settled: Bit,
    pub score: Score,
    /// Else its static evaluation does.
    pub stands: Bit,
    pub mated: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Verdict {
    Moves,
    Settled,
    Razor,
    NullMove,
}

/// What a node knows before its first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Outset {
    pub is_pv: Bit,
    pub is_quiescence: Bit,
    /// With no bound, its move may be the excluded one.
    pub entry: Entry,
    /// Zero in check.
    pub eval: Score,
    pub is_drawish: Bit,
    /// That evaluation is better than at the mover's last turn.
    pub is_improving: Bit,
    /// Its moves may be pruned.
    pub prunes: Bit,
    /// The table's move is singular if every other stays below `bar`.
    pub may_be_singular: Bit,
    pub bar: Score,
    pub entry_reaches_beta: Bit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Assessed {
    pub valid: Bit,
    pub search: SearchNumber,
    pub verdict: Verdict,
    /// The node's if it is settled, and else the best before any move.
    pub score: Score,
    pub alpha: Score,
    pub beta: Score,
    pub null_move_depth: Depth,
    /// It came as far as step 3 of the main search.
    pub was_evaluated: Bit,
    pub outset: Outset,
}
