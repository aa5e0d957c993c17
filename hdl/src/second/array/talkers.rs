use rust_hdl::prelude::*;

use super::signals::{Pass, Question, Sides};
use crate::array::SquareSet;

/// Chooses the cells that talk.
///
/// In a forward pass men talk in their own ways, and are heard where they can go. In a backward
/// pass squares talk in every way, and men listen in their own ways turned about, so they hear if
/// they can go to any of those squares.
#[derive(LogicBlock, Default)]
pub(super) struct Talkers {
    pub pass: Signal<In, Pass>,
    pub sides: Signal<In, Sides>,
    pub set: Signal<Out, SquareSet>,
    pub southbound: Signal<Out, Bit>,
}

impl Logic for Talkers {
    #[hdl_gen]
    fn update(&mut self) {
        self.southbound.next = self.sides.val().is_black;
        match self.pass.val().question {
            Question::Capturers => {
                self.set.next = self.sides.val().enemy | self.sides.val().passed;
                self.southbound.next = !self.sides.val().is_black;
            }
            Question::Pushers => {
                self.set.next = self.sides.val().empty & self.sides.val().far_rank;
                self.southbound.next = !self.sides.val().is_black;
            }
            Question::Captures => self.set.next = self.sides.val().chosen,
            Question::NoisyMoves => self.set.next = self.sides.val().chosen,
            Question::QuietMoves => self.set.next = self.sides.val().chosen,
            _ => self.set.next = self.sides.val().own,
        }
    }
}
