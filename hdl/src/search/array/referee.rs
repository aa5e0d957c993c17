use rust_hdl::prelude::*;

use super::signals::Sides;
use crate::array::Crossing;
use crate::search::rules::Rules;

/// Tells whether a side has lost, although men could still move. A checkmate shows only as a lack
/// of legal moves.
#[derive(LogicBlock, Default)]
pub(super) struct Referee {
    pub rules: Signal<In, Rules>,
    pub sides: Signal<In, Sides>,
    pub has_lost: Signal<Out, Bit>,
    pub has_won: Signal<Out, Bit>,
    pub has_enemy_king: Signal<Out, Bit>,
    pub has_only_kings: Signal<Out, Bit>,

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

        self.has_enemy_king.next = (self.sides.val().enemy & self.sides.val().kings).any();
        self.has_only_kings.next =
            !((self.sides.val().own | self.sides.val().enemy) & !self.sides.val().kings).any();
        self.has_won.next = self.rules.val().crown && !self.has_enemy_king.val();
        if self.rules.val().checkmate {
            self.has_lost.next = false;
        } else if self.rules.val().crown {
            self.has_lost.next = !(self.sides.val().own & self.sides.val().kings).any();
        } else {
            self.has_lost.next = !self.sides.val().own.any()
                || self.rules.val().race
                    && (self.sides.val().enemy & self.enemys_goal.set.val()).any();
        }
    }
}
