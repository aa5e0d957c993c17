//! How a game ends. A new way to win or draw belongs here, and nowhere else in the search.

use cellchess_protocol::job::Features;
use cellchess_protocol::search::FIFTY_MOVES;
use cellchess_rules::Kind;

use super::node::Node;
use super::{Search, mated_at};
use crate::array::{Array, Board, Goal};

/// The rules of the search that would mislead in this game.
pub fn unsound_features(array: &Array) -> Features {
    let mut unsound = Features::NONE;
    // In a race or a hunt it is often a loss to have to move, so a pass proves nothing.
    unsound.set(
        Features::NULL_MOVE,
        matches!(array.rules.goal, Goal::FarRank | Goal::CaptureAll),
    );
    // An exchange on one square knows nothing of the men that are lifted beside it.
    unsound.set(Features::SKIP_HOPELESS, array.rules.sandwich);
    unsound
}

impl Array<'_> {
    /// Whether the move that led to `board` was not allowed.
    #[inline]
    pub(super) fn is_illegal(&self, board: &Board) -> bool {
        self.rules.goal == Goal::Checkmate && self.checkers(board, board.side ^ 1) != 0
    }

    /// Whether `side` would win if it were to move. The other is then "in check", in any game.
    #[inline]
    pub(super) fn threatens_to_win(&self, board: &Board, side: usize) -> bool {
        match self.rules.goal {
            Goal::Checkmate | Goal::Crown => self.checkers(board, side ^ 1) != 0,
            Goal::FarRank => self.can_reach(board, side, self.rules.far_ranks[side & 1]),
            Goal::CaptureAll => false,
        }
    }

    /// Whether `side` has lost, although men could still move.
    #[inline]
    pub(super) fn has_lost(&self, board: &Board, side: usize) -> bool {
        match self.rules.goal {
            Goal::Checkmate => false,
            Goal::Crown => self.royal(board, side) == 0,
            Goal::FarRank | Goal::CaptureAll if board.of_side(side) == 0 => side == board.side,
            Goal::FarRank => {
                side == board.side && board.enemy() & self.rules.far_ranks[side & 1 ^ 1] != 0
            }
            Goal::CaptureAll => false,
        }
    }

    /// Whether nobody has the men to mate.
    #[inline]
    fn is_dead(&self, board: &Board) -> bool {
        let others = board.men() & !board.of_kind(Kind::KING.number());
        let minors = board.of_kind(Kind::KNIGHT.number()) | board.of_kind(Kind::BISHOP.number());
        self.rules.goal == Goal::Checkmate
            && (others == 0 || self.rules.is_chess && others == minors && minors.is_power_of_two())
    }
}

impl Search<'_> {
    /// The score of a node that the rules decide without a move.
    #[inline]
    pub(super) fn score_by_rule(&self, node: &Node, is_pv: bool) -> Option<i32> {
        let (array, board, ply) = (&self.array, node.board, node.ply);
        if array.has_lost(board, board.side) {
            Some(mated_at(ply))
        } else if array.has_lost(board, board.side ^ 1) {
            Some(-mated_at(ply))
        } else if ply == 0 {
            None
        } else if self.uses(Features::DRAWS) && self.is_drawn(node) {
            Some(0)
        } else {
            // The principal variation needs the winning move itself.
            let may_win = !is_pv && array.rules.goal != Goal::Checkmate;
            (may_win && array.threatens_to_win(board, board.side)).then(|| -mated_at(ply + 1))
        }
    }

    pub(super) fn score_without_moves(&self, node: &Node) -> i32 {
        let is_stalemate = self.array.rules.goal == Goal::Checkmate && !node.in_check;
        if is_stalemate { 0 } else { mated_at(node.ply) }
    }

    #[inline]
    fn is_drawn(&self, node: &Node) -> bool {
        // A mate on the hundredth ply still counts.
        let may_be_mate = node.in_check && self.array.rules.goal == Goal::Checkmate;
        self.repeats(node.ply)
            || node.board.clock >= FIFTY_MOVES + u8::from(may_be_mate)
            || self.array.is_dead(node.board)
    }

    /// Once is enough within the search: what is best once is best twice.
    #[inline]
    fn repeats(&self, ply: usize) -> bool {
        let (key, reversible) = (self.frames[ply].key, self.frames[ply].reversible.into());
        let mut own_turns = (2..ply.min(reversible) / 2 + 1).map(|moves| 2 * moves);
        own_turns.any(|back| self.frames[ply - back].key == key)
            || reversible > ply && self.earlier_keys.contains(&key)
    }
}
