use rust_hdl::prelude::*;

use super::signals::{Pass, Question, Sides};
use crate::array::SquareSet;
use crate::search::rules::Rules;

/// Chooses the cells that talk.
///
/// In a forward pass men talk in their own ways, and are heard where they can go. In a backward
/// pass squares talk in every way, and men listen in their own ways turned about, so they hear if
/// they can go to any of those squares.
#[derive(LogicBlock, Default)]
pub(super) struct Talkers {
    pub rules: Signal<In, Rules>,
    pub pass: Signal<In, Pass>,
    pub sides: Signal<In, Sides>,
    pub set: Signal<Out, SquareSet>,
    pub southbound: Signal<Out, Bit>,
    /// The squares on which a capture wins.
    pub prizes: Signal<Out, SquareSet>,

    is_backward: Signal<Local, Bit>,
    is_one_man: Signal<Local, Bit>,
}

impl Logic for Talkers {
    #[hdl_gen]
    fn update(&mut self) {
        self.prizes.next = 0.into();
        if self.rules.val().checkmate || self.rules.val().crown {
            self.prizes.next = self.sides.val().enemy & self.sides.val().kings;
        } else if self.rules.val().race {
            self.prizes.next = self.sides.val().enemy & self.sides.val().far_rank;
        }
        self.is_one_man.next = self.pass.val().question == Question::Captures
            || self.pass.val().question == Question::NoisyMoves
            || self.pass.val().question == Question::QuietMoves
            || self.pass.val().question == Question::Checks;

        self.is_backward.next = true;
        match self.pass.val().question {
            Question::Checkers => self.set.next = self.prizes.val(),
            Question::Attackers => self.set.next = self.sides.val().chosen,
            Question::Capturers => self.set.next = self.sides.val().enemy | self.sides.val().passed,
            Question::Pushers => self.set.next = self.sides.val().empty & self.sides.val().far_rank,
            _ => {
                self.is_backward.next = false;
                self.set.next = self.sides.val().own;
                if self.is_one_man.val() {
                    self.set.next = self.sides.val().own & self.sides.val().chosen;
                } else if self.pass.val().question == Question::Unsafe {
                    self.set.next = self.sides.val().own & self.sides.val().of_kinds;
                }
            }
        }
        self.southbound.next = self.sides.val().is_black != self.is_backward.val();
    }
}
