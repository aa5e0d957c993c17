//! One node's window and agenda, and the rules that prune and reduce.

use cellchess_hdl::job::Features;
use cellchess_hdl::search::policy::{
    FUTILITY_DEPTH, FUTILITY_MARGIN, FUTILITY_PER_PLY, LATE, NULL_MOVE_DEPTH, NULL_MOVE_REDUCTION,
    REDUCTION_DEPTH, SAFETY_DEPTH, SAFETY_PER_PLY, VERY_LATE,
};

use super::board::Play;

/// How a parent asks for a node to be searched.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
    pub depth: u8,
    /// A null window, in which pruning is allowed.
    pub narrow: bool,
    /// Plies to give back if the shallow search fails low.
    pub reduction: u8,
    /// The alpha to search again with, if the parent narrowed the window.
    pub wide_alpha: Option<i32>,
}

/// The kinds of move that a node has yet to try, in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Agenda {
    pub null_move: bool,
    pub hint: bool,
    pub evasions: bool,
    pub captures: bool,
    pub en_passant: bool,
    pub killers: [bool; 2],
    pub castling: [bool; 2],
    pub quiets: bool,
}

pub(super) struct Node {
    pub window: Window,
    pub features: Features,
    pub standing: i32,
    pub in_check: bool,
    /// A pawn is a step from promoting, so material says little.
    pub promoting: bool,
    /// Legal moves searched, up to 31.
    pub tried: u8,
    /// The array's own quiet moves have begun.
    pub late: bool,
}

impl Node {
    fn may_prune(&self) -> bool {
        self.window.narrow && !self.in_check
    }

    pub fn is_safely_ahead(&self) -> bool {
        let Window { depth, beta, .. } = self.window;
        let allowed = depth == 0 && !self.in_check
            || self.may_prune()
                && depth <= SAFETY_DEPTH
                && self.features.contains(Features::FUTILITY);
        allowed && self.standing >= beta + i32::from(depth) * i32::from(SAFETY_PER_PLY)
    }

    pub fn may_pass(&self) -> bool {
        self.may_prune()
            && self.features.contains(Features::NULL_MOVE)
            && self.window.depth >= NULL_MOVE_DEPTH
            && self.standing > self.window.alpha
    }

    /// Whether winning `gain` would still leave the score too far below `alpha`.
    pub fn is_futile(&self, gain: i32, alpha: i32) -> bool {
        let Window { depth, narrow, .. } = self.window;
        let margin = i32::from(FUTILITY_MARGIN) + i32::from(depth) * i32::from(FUTILITY_PER_PLY);
        self.features.contains(Features::FUTILITY)
            && !self.in_check
            && !self.promoting
            && (depth == 0 || narrow && depth <= FUTILITY_DEPTH)
            && self.standing + margin + gain <= alpha
    }

    pub fn skips_risky_moves(&self) -> bool {
        self.features.contains(Features::SKIP_HOPELESS) && self.window.depth == 0 && !self.in_check
    }

    /// The window in which to search the reply to `play`.
    #[inline]
    pub fn child(&self, play: Play) -> Window {
        let Window {
            alpha,
            beta,
            depth,
            narrow,
            ..
        } = self.window;
        let reduction = self.reduction(play);
        let skipped = if play.passes {
            NULL_MOVE_REDUCTION + depth / 4
        } else {
            reduction
        };
        let scouts = !narrow && self.tried > 0 && depth >= 2;
        Window {
            alpha: if scouts { -alpha - 1 } else { -beta },
            beta: -alpha,
            depth: depth.saturating_sub(1 + skipped),
            narrow: narrow || scouts,
            reduction,
            wide_alpha: scouts.then_some(-beta),
        }
    }

    fn reduction(&self, play: Play) -> u8 {
        let Window { depth, narrow, .. } = self.window;
        let reduces = self.features.contains(Features::REDUCTIONS)
            && self.late
            && depth >= REDUCTION_DEPTH
            && self.tried >= LATE
            && !play.promotes();
        let further = narrow && depth > REDUCTION_DEPTH && (self.tried >= VERY_LATE || play.risky);
        u8::from(reduces) + u8::from(reduces && further)
    }
}
