//! What the control keeps of each search.

use cellchess_protocol::job::layout::trailer;
use rust_hdl::prelude::*;

use crate::search::assessor::{Assessed, Outset};
use crate::search::moves::{Listing, Made};
use crate::search::picker::{Picked, Sequel};
use crate::search::signals::{
    Depth, Job, Length, Listed, MoveCode, Node, Place, Play, Ply, Score, SearchNumber,
};

/// What a search does when it is next woken.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Step {
    /// These are in the job's frame, but for `Unwind`.
    Begin,
    Aspire,
    SendScore,
    Unwind,
    /// A board has been made, and gets its frame.
    Enter,
    /// The assessor's verdict.
    Judge,
    /// The picker's next move, and then whether another search is inside that.
    Choose,
    Claim,
    /// A call has returned.
    BackUp,
    /// The principal variation has been copied.
    GoOn,
    Blame,
    Finish,
}

/// Why a frame calls another.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Call {
    /// These three look at the same board.
    Root,
    Razor,
    Singular,
    NullMove,
    /// A move with a null window, at first less deeply if it is late; and with the whole window.
    Reduced,
    Scout,
    Full,
}

/// One level of the recursion. The job's own has only a window, a depth and a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Frame {
    pub node: Node,
    pub ply: Ply,
    pub last_play: Play,
    pub earlier_play: Play,
    pub double_extensions: Bits<4>,
    /// How it was called.
    pub is_same_node: Bit,
    pub excludes: Bit,
    pub is_cut_node: Bit,
    /// The plies by which it was reduced, up to two.
    pub reduced_by: Bits<2>,
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
    pub outset: Outset,

    /// The last that it has listed, and its entries in the lists.
    pub listed: Listing,
    pub start: Place,
    pub end: Place,
    pub skips_quiets: Bit,
    pub has_noisy_move: Bit,
    pub has_tried: Bit,
    pub seen: Bits<8>,
    pub best: Score,
    /// The last that beat alpha, and the length of its variation.
    pub best_move: MoveCode,
    pub best_is_quiet: Bit,
    pub length: Length,

    /// The move in hand.
    pub mv: Listed,
    pub place: Place,
    pub number: Bits<8>,
    pub sequel: Sequel,
    /// It has its busy mark.
    pub is_marked: Bit,
    pub is_doubly_extended: Bit,
    pub call: Call,
    pub child_depth: Depth,
}

/// What belongs to a search, and to none of its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Thread {
    pub step: Step,
    /// The move in hand is being made for the first time, and so counts as a node.
    pub is_new_move: Bit,
    pub nodes: Bits<{ trailer::NODES.width }>,
    /// Or the signature.
    pub leaves: Bits<{ trailer::LEAVES.width }>,
    pub items: Bits<7>,
    pub best: MoveCode,
    pub over_budget: Bit,
    pub aborted: Bit,
    /// What the last call returned, for its caller's side.
    pub score: Score,
    pub length: Length,
    pub reduced_by: Bits<2>,
    /// The next aspiration window's, and the plies by which the root is searched less.
    pub margin: Bits<17>,
    pub spared: Bits<2>,
}

/// A search's job, and the last answer of each unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Mail {
    pub job: Job,
    pub made: Made,
    pub assessed: Assessed,
    pub picked: Picked,
    pub loses_exchange: Bit,
    pub was_busy: Bit,
    /// The exchanger, or the evaluation, has yet to answer.
    pub is_weighing: Bit,
    pub is_scoring: Bit,
    pub eval: Bits<16>,
    pub is_aborted: Bit,
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Turn {
    pub valid: Bit,
    pub search: SearchNumber,
    pub level: Ply,
}

/// What a step asks for. The requests take all else from the frame that it leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Actions {
    /// The frame is a new one, a level down; or it is done with, and `score` goes up.
    pub descends: Bit,
    pub returns: Bit,
    /// It asks no unit, and takes another turn.
    pub goes_on: Bit,
    pub counts_node: Bit,
    pub counts_leaf: Bit,
    pub makes: Bit,
    pub assesses: Bit,
    /// It asks for the next move, and perhaps for the frame's `listed` first.
    pub picks: Bit,
    pub lists: Bit,
    /// Or it keeps the noisy moves, which are listed while a node is assessed.
    pub keeps_list: Bit,
    /// The move in hand goes back to its list with that request.
    pub returns_move: Bit,
    pub blames: Bit,
    pub claims: Bit,
    pub releases: Bit,
    pub extends_variation: Bit,
    /// The move in hand gains history, or loses it.
    pub rewards: Bit,
    pub punishes: Bit,
    pub clears_killer: Bit,
    pub stores: Bit,
    pub corrects: Bit,
    pub sends_item: Bit,
    pub keeps_root_score: Bit,
    pub reports: Bit,
}

/// All that a step leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Next {
    pub frame: Frame,
    pub thread: Thread,
    pub actions: Actions,
}

/// Every sum and comparison that a step might need, made a cycle ahead of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Weighed {
    /// Of the score that came back.
    pub beats_alpha: Bit,
    pub reaches_beta: Bit,
    pub beats_best: Bit,
    pub is_mate: Bit,
    /// It is so far above the best that its move deserves another ply, or so near that it loses one.
    pub is_surprise: Bit,
    pub is_slight: Bit,
    pub is_singular: Bit,
    pub is_very_singular: Bit,
    /// Of the frame.
    pub bar_reaches_beta: Bit,
    pub best_reaches_beta: Bit,
    pub has_best: Bit,
    pub has_escaped_mate: Bit,
    pub hope_beats_best: Bit,
    pub should_correct: Bit,
    pub may_defer: Bit,
    pub is_reduced_without_move: Bit,
    pub mated: Score,
    /// The call that it has made.
    pub child_alpha: Score,
    pub child_beta: Score,
    pub child_depth: Depth,
    pub child_reduced_by: Bits<2>,
    pub child_ply: Ply,
    pub is_budget_spent: Bit,
    pub is_leaf: Bit,
    pub wants_item: Bit,
    /// An aspiration window around the score, and the middle of the last.
    pub lower: Score,
    pub upper: Score,
    pub middle: Score,
    pub is_narrow: Bit,
}
