//! What the picker is asked, and what it answers.

use rust_hdl::prelude::*;

use crate::array::Square;
use crate::search::signals::{Depth, Listed, MoveCode, Place, Play, Ply, Score, SearchNumber};

/// What the scorer needs, if the request lists moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Scoring {
    /// The table's move, or the one that may be singular. It is left out, or else all others are.
    pub skipped: MoveCode,
    pub wants_only_skipped: Bit,
    /// Only the king may move, unless a man takes the checker or blocks it.
    pub evades: Bit,
    pub king: Square,
    pub checker: Square,
    pub is_double_check: Bit,
    pub has_enemy_king: Bit,
    pub has_killer: Bit,
    pub has_histories: Bit,
    /// Those of one ply before, and of two.
    pub last_play: Play,
    pub earlier_play: Play,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Picking {
    /// The node's entries, before any that this request lists.
    pub start: Place,
    pub end: Place,
    /// Those that were listed early count too.
    pub keeps_list: Bit,
    /// The move that was picked last goes back to its place, in its new band.
    pub returns: Bit,
    pub place: Place,
    pub returned: Listed,
    pub skips_quiets: Bit,
    /// It picks among the moves that were tried, to blame them.
    pub blames: Bit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Pruning {
    pub ply: Ply,
    pub depth: Depth,
    pub seen: Bits<8>,
    pub alpha: Score,
    /// Zero in check.
    pub eval: Score,
    pub is_quiescence: Bit,
    /// A move has escaped mate, and the node allows it.
    pub prunes: Bit,
    pub prunes_futile: Bit,
    pub puts_off_losses: Bit,
    pub weighs_exchanges: Bit,
    /// There may be squares on which a man dies unattacked.
    pub has_yellow: Bit,
    /// Its quiet moves have yet to be listed.
    pub owes_quiets: Bit,
    pub reduces: Bit,
    pub is_pv: Bit,
    pub is_cut_node: Bit,
    pub is_improving: Bit,
    pub has_noisy_move: Bit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct PickRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    /// The lister has been asked too, and the pick waits for its moves.
    pub awaits_list: Bit,
    /// It only keeps those, in case they are wanted.
    pub is_early: Bit,
    pub scoring: Scoring,
    pub picking: Picking,
    pub pruning: Pruning,
}

/// A move for the end of a list, or the news that the list is whole, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Scored {
    pub search: SearchNumber,
    pub is_move: Bit,
    pub is_last: Bit,
    pub mv: Listed,
}

/// The sorts of move that a pick has passed over. From bit 0: good noisy ones, quiet ones, and any other.
pub(super) type Rivals = Bits<3>;

/// What comes after a move. Knowing it saves a pick that would find nothing.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Sequel {
    Pick,
    ListQuiets,
    End,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Best {
    pub valid: Bit,
    pub search: SearchNumber,
    /// Its band is `Dropped` if there is none.
    pub mv: Listed,
    pub place: Place,
    pub end: Place,
    pub rivals: Rivals,
}

/// A node's next move, and what the search's rules say of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Picked {
    pub valid: Bit,
    pub search: SearchNumber,
    /// The exchanger has been asked too, and has the last word.
    pub awaits_exchange: Bit,
    pub mv: Listed,
    pub place: Place,
    pub end: Place,
    pub rivals: Rivals,
    pub sequel: Sequel,
    /// From 1.
    pub number: Bits<8>,
    pub gain: Bits<16>,
    /// Its score if it is deferred.
    pub deferred_score: Bits<18>,
    /// No quiet move is worth trying from this one on; in quiescence, no move at all.
    pub ends_moves: Bit,
    /// In quiescence: it cannot reach alpha, and this is the most that it could.
    pub is_futile: Bit,
    pub hope: Score,
    pub is_late: Bit,
    /// The plies that it then loses, if it gives no check and if it does.
    pub reduction: Depth,
    pub reduction_if_check: Depth,
}

/// A move that has cut off, or one that was tried before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Lesson {
    pub valid: Bit,
    pub is_blame: Bit,
    pub depth: Depth,
    pub question: HistoryQuestion,
}

/// All that picks a move's entries in the histories.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct HistoryQuestion {
    pub mv: Listed,
    pub is_black: Bit,
    pub last_play: Play,
    pub earlier_play: Play,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct KillerWrite {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    pub mv: MoveCode,
}
