use rust_hdl::prelude::*;

use super::signals::Sides;
use crate::array::Crossing;
use crate::second::rules::Rules;

/// Tells whether a side has lost, although men could still move. A checkmate shows only as a lack
/// of legal moves.
#[derive(LogicBlock, Default)]
pub(super) struct Referee {
    pub rules: Signal<In, Rules>,
    pub sides: Signal<In, Sides>,
    pub is_over: Signal<Out, Bit>,

    enemys_goal: Crossing,
}

impl Logic for Referee {
    #[hdl_gen]
    fn update(&mut self) {
        self.enemys_goal.lines.next.files = 0xff.into();
        self.enemys_goal.lines.next.ranks = 1.into();
        if self.sides.val().is_black {
            self.enemys_goal.lines.next.ranks = self.rules.val().far_rank;
        }

        if self.rules.val().checkmate {
            self.is_over.next = false;
        } else if self.rules.val().crown {
            self.is_over.next = !(self.sides.val().own & self.sides.val().kings).any()
                || !(self.sides.val().enemy & self.sides.val().kings).any();
        } else {
            self.is_over.next = !self.sides.val().own.any()
                || self.rules.val().race
                    && (self.sides.val().enemy & self.enemys_goal.set.val()).any();
        }
    }
}
