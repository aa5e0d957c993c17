use cellchess_protocol::job::layout::{CIRCUMSTANCE_TABLE, REDUCTION_BIAS, TRIED_TABLE};
use cellchess_protocol::policy::{HISTORY_SHIFT, MAX_REDUCTION, REDUCTION_SHIFT};
use rust_hdl::prelude::*;

use crate::parts::{Fixed, TableWrite};
use crate::search::signals::node::{Lateness, Node, Policy};

/// Late move reductions and late move pruning.
///
/// A reduction is a sum of table entries, less the move's history. Two of its terms are the attacks
/// on the move's squares, which the array has found anyway. `choose` reads the tables, `make` adds,
/// and `survey` takes the result off the depth.
#[derive(LogicBlock, Default)]
pub(crate) struct LateMoves {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    pub reduces: Signal<In, Bit>,
    pub node: Signal<In, Node>,
    pub policy: Signal<In, Policy>,
    /// In `choose`: the other side attacks the square that the piece goes to.
    pub guarded: Signal<In, Bit>,

    pub make: Signal<In, Bit>,
    pub is_late: Signal<In, Bit>,
    /// It attacks the square that the piece leaves.
    pub fleeing: Signal<In, Bit>,
    pub history: Signal<In, Bits<8>>,
    /// From then on.
    pub lateness: Signal<Out, Lateness>,

    by_tried: RAM<Bits<8>, 5>,
    by_circumstance: RAM<Bits<16>, 3>,
    decided: DFF<Lateness>,

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    circumstance: Signal<Local, Bits<3>>,
    base: Signal<Local, Bits<11>>,
    term: Signal<Local, Bits<8>>,
    sum: Signal<Local, Bits<11>>,
    applies: Signal<Local, Bit>,
    plies: [Signal<Local, Bits<11>>; 2],
    chosen: Signal<Local, Bits<11>>,
    tried_table: Fixed<12, { TRIED_TABLE as u64 }>,
    circumstance_table: Fixed<12, { CIRCUMSTANCE_TABLE as u64 }>,
    biases: Fixed<11, { 3 * REDUCTION_BIAS as u64 }>,
    history_shift: Fixed<4, { HISTORY_SHIFT as u64 }>,
    reduction_shift: Fixed<4, { REDUCTION_SHIFT as u64 }>,
    most: Fixed<11, { MAX_REDUCTION as u64 }>,
}

impl Logic for LateMoves {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, decided);
        self.lateness.next = self.decided.q.val();
        self.address.next = self.write.val().address;
        self.word.next = self.write.val().word;
        self.by_tried.write_clock.next = self.clock.val();
        self.by_tried.write_enable.next =
            self.write.val().valid && (self.address.val() >> 5) == (self.tried_table.val() >> 5);
        self.by_tried.write_address.next = self.address.val().get_bits::<5>(0);
        self.by_tried.write_data.next = self.word.val().get_bits::<8>(0);
        self.by_circumstance.write_clock.next = self.clock.val();
        self.by_circumstance.write_enable.next = self.write.val().valid
            && (self.address.val() >> 3) == (self.circumstance_table.val() >> 3);
        self.by_circumstance.write_address.next = self.address.val().get_bits::<3>(0);
        self.by_circumstance.write_data.next = self.word.val();

        // 1. In `choose`.
        self.circumstance.next = 0.into();
        self.circumstance.next = self
            .circumstance
            .val()
            .replace_bit(0, !self.node.val().narrow);
        self.circumstance.next = self
            .circumstance
            .val()
            .replace_bit(1, self.node.val().expects_cut_off);
        self.circumstance.next = self.circumstance.val().replace_bit(2, self.guarded.val());
        self.by_circumstance.read_clock.next = self.clock.val();
        self.by_circumstance.read_address.next = self.circumstance.val();
        self.by_tried.read_clock.next = self.clock.val();
        self.by_tried.read_address.next = self.node.val().tried;

        // 2. In `make`. The history comes late, and whether the piece flees later still. So the
        // reduction is worked out both ways, and the history is its last term.
        self.base.next = bit_cast::<11, 8>(self.policy.val().reduction)
            + bit_cast::<11, 8>(self.by_tried.read_data.val())
            - self.biases.val();
        self.applies.next = self.reduces.val() && self.is_late.val() && self.node.val().depth >= 2;
        for way in 0..2 {
            self.term.next = self.by_circumstance.read_data.val().get_bits::<8>(8 * way);
            self.sum.next = self.base.val() + bit_cast::<11, 8>(self.term.val());
            if !self.applies.val() {
                self.sum.next = 0.into();
            }
            self.sum.next = self.sum.val()
                - (bit_cast::<11, 8>(self.history.val()) >> self.history_shift.val());
            self.plies[way].next = self.sum.val() >> self.reduction_shift.val();
            if self.sum.val().get_bit(10) {
                self.plies[way].next = 0.into();
            } else if (self.plies[way].val() & !self.most.val()).any() {
                self.plies[way].next = self.most.val();
            }
        }
        self.chosen.next = self.plies[0].val();
        if self.fleeing.val() {
            self.chosen.next = self.plies[1].val();
        }
        if self.make.val() {
            self.decided.d.next.reduction = self.chosen.val().get_bits::<3>(0);
            self.decided.d.next.history = self.history.val();
            self.decided.d.next.is_last = self.is_late.val()
                && self.node.val().prunes_late_moves
                && self.policy.val().late_moves.any()
                && self.node.val().tried >= self.policy.val().late_moves;
        }
    }
}
