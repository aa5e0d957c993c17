use rust_hdl::prelude::*;

use crate::evaluation::signals::{ROOT_BITS, Root};
use crate::search::signals::node::Score;

/// Tells in `judge` whether the tree's sum, for the side to move, is above a score from `weigh`.
///
/// The sum comes late in its cycle. So the score is brought to the sum's width and White's view a
/// cycle ahead, and the answer is the carry of one adder.
#[derive(LogicBlock, Default)]
pub(super) struct Threshold {
    pub clock: Signal<In, Clock>,
    pub score: Signal<In, Score>,
    pub black_to_move: Signal<In, Bit>,
    pub root: Signal<In, Root>,
    pub exceeded: Signal<Out, Bit>,

    /// What the root carries out with, if it is above the score as White sees it.
    complement: DFF<Root>,

    widened: Signal<Local, Root>,
    addend: Signal<Local, Bits<23>>,
    sum: Signal<Local, Bits<23>>,
}

impl Logic for Threshold {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, complement);
        // An evaluation is held to 16,384 from a draw. It is above any score below that range, and
        // above none that is past it, so those two become the ends of the root's own range.
        self.widened.next = bit_cast::<ROOT_BITS, 14>(self.score.val().get_bits::<14>(0));
        if self.score.val().get_bit(15) {
            self.widened.next = self.widened.val() | 0x10_0000;
        }
        if self.score.val().get_bit(14) {
            self.widened.next = self.widened.val() | 0x0f_c000;
        }
        self.complement.d.next = !self.widened.val();
        if self.black_to_move.val() {
            self.complement.d.next = self.widened.val();
        }

        // Black's sum is the inverted root, which takes a carry in and inverts the answer. The
        // adder's spare bits do both.
        self.addend.next = bit_cast::<23, ROOT_BITS>(self.complement.q.val()) << 1;
        if self.black_to_move.val() {
            self.addend.next = self.addend.val() | 0x40_0001;
        }
        self.sum.next = ((bit_cast::<23, ROOT_BITS>(self.root.val()) << 1) | 1) + self.addend.val();
        self.exceeded.next = self.sum.val().get_bit(22);
    }
}
