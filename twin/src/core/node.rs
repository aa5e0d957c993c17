//! One node's window, and the rules that prune and reduce.

use cellchess_protocol::job::Features;
use cellchess_protocol::job::layout::GAIN_SHIFT;
use cellchess_protocol::policy::{
    FUTILITY_DEPTH, LATE, Margins, NULL_MOVE_DEPTH, NULL_MOVE_REDUCTION, REDUCTION_DEPTH,
    REVERSE_FUTILITY_DEPTH, VERY_LATE,
};
use cellchess_rules::Score;

use super::play::Play;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: u8,
    /// A null window, in which pruning is allowed.
    pub narrow: bool,
    /// Plies to give back if the shallow search fails low.
    pub reduction: u8,
    /// The alpha to search again with, if the parent narrowed the window.
    pub wide_alpha: Option<i32>,
    pub in_check: bool,
    /// Set if only a capture can help: one that gains at least this much.
    pub deficit: Option<u8>,
    /// Legal moves searched, up to 31.
    pub tried: u8,
}

impl Node {
    pub fn is_quiescent(&self) -> bool {
        self.depth == 0 && !self.in_check
    }

    /// Mate distance pruning: even mate with the next move would not beat alpha.
    pub fn is_beyond_mate(&self, ply: u8) -> bool {
        self.alpha >= -i32::from(Score::mated_at(ply + 1).get())
    }

    fn may_prune(&self, features: Features, depth: u8) -> bool {
        features.contains(Features::FUTILITY)
            && !self.in_check
            && (self.depth == 0 || self.narrow && self.depth <= depth)
    }

    pub fn is_safely_ahead(&self, features: Features, margins: &Margins, static_eval: i32) -> bool {
        (self.is_quiescent() || self.may_prune(features, REVERSE_FUTILITY_DEPTH))
            && static_eval
                >= self.beta + i32::from(margins.reverse_futility[usize::from(self.depth & 3)])
    }

    pub fn may_pass(&self, features: Features, static_eval: i32) -> bool {
        features.contains(Features::NULL_MOVE)
            && self.narrow
            && !self.in_check
            && self.depth >= NULL_MOVE_DEPTH
            && static_eval > self.alpha
    }

    pub fn deficit(&self, features: Features, margins: &Margins, static_eval: i32) -> Option<u8> {
        let margin = i32::from(margins.futility[usize::from(self.depth & 1)]);
        let gap = self.alpha - margin - static_eval;
        (gap >= 0 && self.may_prune(features, FUTILITY_DEPTH))
            .then(|| (gap >> GAIN_SHIFT).min(255) as u8)
    }

    /// The node that `play` leads to. It is `late` if it is one of the array's own quiet moves.
    #[inline]
    pub fn child(&self, features: Features, play: Play, late: bool) -> Self {
        let reduces = features.contains(Features::REDUCTIONS)
            && late
            && self.depth >= REDUCTION_DEPTH
            && self.tried >= LATE
            && !play.promotes;
        let further = self.narrow && self.depth > REDUCTION_DEPTH && self.tried >= VERY_LATE;
        let reduction = u8::from(reduces) + u8::from(reduces && further);
        let skipped = match play.passes {
            true => NULL_MOVE_REDUCTION + self.depth / 4,
            false => reduction,
        };
        let scouts = !self.narrow && self.tried > 0 && self.depth >= 2;
        Self {
            alpha: if scouts { -self.alpha - 1 } else { -self.beta },
            beta: -self.alpha,
            depth: self.depth.saturating_sub(1 + skipped),
            narrow: self.narrow || scouts,
            reduction,
            wide_alpha: scouts.then_some(-self.beta),
            ..Self::default()
        }
    }
}
