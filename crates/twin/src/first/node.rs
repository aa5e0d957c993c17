//! One node's window, and the rules that prune and reduce.

use cellchess_protocol::job::layout::{GAIN_SHIFT, REDUCTION_BIAS};
use cellchess_protocol::policy::{HISTORY_SHIFT, MAX_REDUCTION, REDUCTION_SHIFT};
use cellchess_rules::Score;

use super::play::Play;
use super::policy::{DepthRow, PolicyTables};
use super::variation::Line;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: u8,
    /// A null window, in which pruning is allowed.
    pub narrow: bool,
    pub expects_cut_off: bool,
    /// Plies to give back if the shallow search fails low.
    pub reduction: u8,
    /// The alpha to search again with, if the parent narrowed the window.
    pub wide_alpha: Option<i32>,
    pub in_check: bool,
    /// Set if only a capture can help: one that gains at least this much.
    pub deficit: Option<u8>,
    pub prunes_late_moves: bool,
    /// Legal moves searched, up to 31.
    pub tried: u8,
    /// As the transposition tables keep it.
    pub best: u16,
    pub line: Line,
    /// The shared table has a better entry than this node's would be.
    pub kept: bool,

    /// The parent would rather come back to it than search it beside another core.
    pub may_defer: bool,
    pub was_deferred: bool,
    /// A child was, so a second pass over the moves is due.
    pub has_deferred: bool,
    pub second_pass: bool,
}

/// What a late quiet move's reduction depends on, besides its node.
pub(super) struct Lateness {
    pub guarded: bool,
    pub fleeing: bool,
    pub history: u8,
}

/// Whether it is a mate's score, or a bound that is as far out.
pub(super) fn is_near_mate(score: i32) -> bool {
    !(-0x7000..0x7000).contains(&score)
}

impl Node {
    pub fn is_quiescent(&self) -> bool {
        self.depth == 0 && !self.in_check
    }

    /// Mate distance pruning: even mate with the next move would not beat alpha.
    pub fn is_beyond_mate(&self, ply: u8) -> bool {
        self.alpha >= -i32::from(Score::mated_at(ply + 1).get())
    }

    pub fn is_safely_ahead(&self, prunes: bool, row: &DepthRow, static_eval: i32) -> bool {
        (self.is_quiescent() || prunes && self.narrow && row.reverse_futility.applies)
            && static_eval >= self.beta + row.reverse_futility.size
    }

    pub fn may_pass(&self, row: &DepthRow, static_eval: i32) -> bool {
        self.narrow
            && !self.in_check
            && !self.second_pass
            && row.null_move_reduction > 0
            && static_eval > self.alpha
    }

    pub fn deficit(&self, row: &DepthRow, static_eval: i32) -> Option<u8> {
        let gap = self.alpha - row.futility.size - static_eval;
        (gap >= 0 && row.futility.applies && (self.narrow || self.depth == 0))
            .then(|| (gap >> GAIN_SHIFT).min(255) as u8)
    }

    /// Late move pruning: no move follows the late one that is about to be made.
    pub fn is_at_last_move(&self, row: &DepthRow) -> bool {
        self.prunes_late_moves && (1..=self.tried).contains(&row.late_moves)
    }

    #[inline]
    pub fn reduction_for(&self, policy: &PolicyTables, it: Lateness) -> u8 {
        let circumstance = usize::from(!self.narrow)
            | usize::from(self.expects_cut_off) << 1
            | usize::from(it.guarded) << 2;
        let terms = [
            policy.at(self.depth).reduction,
            policy.by_tried[usize::from(self.tried % 32)],
            policy.by_circumstance[circumstance][usize::from(it.fleeing)],
        ];
        let sum: i16 = terms
            .into_iter()
            .map(|term| i16::from(term) - REDUCTION_BIAS)
            .sum();
        let plies = (sum - i16::from(it.history >> HISTORY_SHIFT)).max(0) >> REDUCTION_SHIFT;
        (plies as u8)
            .min(MAX_REDUCTION)
            .min(self.depth.saturating_sub(1))
    }

    /// The node that `play` leads to.
    #[inline]
    pub fn child(&self, row: &DepthRow, play: Play, reduction: u8) -> Self {
        let skipped = match play.passes {
            true => row.null_move_reduction,
            false => reduction,
        };
        let scouts = !self.narrow && self.tried > 0 && self.depth >= 2;
        let narrow = self.narrow || scouts;
        Self {
            alpha: if scouts { -self.alpha - 1 } else { -self.beta },
            beta: -self.alpha,
            depth: self.depth.saturating_sub(1 + skipped),
            narrow,
            expects_cut_off: narrow && (reduction > 0 || !self.expects_cut_off),
            reduction,
            wide_alpha: scouts.then_some(-self.beta),
            may_defer: self.tried > 0 && !self.second_pass,
            ..Self::default()
        }
    }

    /// After a search that failed low: sets up the next, if one is due.
    pub fn retries(&mut self) -> bool {
        self.second_pass = std::mem::take(&mut self.has_deferred);
        self.may_defer = false;
        if self.second_pass {
            return true;
        }
        let is_due = self.reduction > 0 || self.wide_alpha.is_some();
        self.depth += std::mem::take(&mut self.reduction);
        if let Some(alpha) = self.wide_alpha.take() {
            (self.alpha, self.narrow, self.expects_cut_off) = (alpha, false, false);
        }
        is_due
    }
}
