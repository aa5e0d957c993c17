use cellchess_protocol::job::layout::trailer;
use rust_hdl::prelude::*;

use super::tally::Counts;
use crate::parts::Fixed;
use crate::search::step::Step;

/// A power of two, so that any place in the report picks a byte.
const RECORD_BITS: usize = 8 * trailer::BYTES.next_power_of_two();

/// Sends an item in `announce` and the trailer in `report`, a byte a cycle.
#[derive(LogicBlock, Default)]
pub(crate) struct Reporter {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub item: Signal<In, Bits<16>>,
    pub score: Signal<In, Bits<16>>,
    pub best: Signal<In, Bits<16>>,
    pub counts: Signal<In, Counts>,
    /// The last byte of the item or the trailer goes in this cycle.
    pub sent: Signal<Out, Bit>,

    pub data: Signal<Out, Bits<8>>,
    pub valid: Signal<Out, Bit>,
    pub last: Signal<Out, Bit>,
    pub ready: Signal<In, Bit>,

    place: DFF<Bits<4>>,
    /// The tree and the stack answer late in a cycle, too late to reach the link as well.
    held_item: DFF<Bits<16>>,
    item_is_held: DFF<Bit>,

    record: Signal<Local, Bits<RECORD_BITS>>,
    last_place: Fixed<4, { trailer::BYTES as u64 - 1 }>,
    over_budget_at: Fixed<7, { trailer::OVER_BUDGET.offset as u64 }>,
    aborted_at: Fixed<7, { trailer::ABORTED.offset as u64 }>,
    score_at: Fixed<7, { trailer::SCORE.offset as u64 }>,
    best_at: Fixed<7, { trailer::BEST.offset as u64 }>,
    nodes_at: Fixed<7, { trailer::NODES.offset as u64 }>,
    leaves_at: Fixed<7, { trailer::LEAVES.offset as u64 }>,
    cycles_at: Fixed<7, { trailer::CYCLES.offset as u64 }>,
}

impl Logic for Reporter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, place, held_item, item_is_held);
        self.record.next = (bit_cast::<RECORD_BITS, 16>(self.score.val()) << self.score_at.val())
            | (bit_cast::<RECORD_BITS, 16>(self.best.val()) << self.best_at.val())
            | (bit_cast::<RECORD_BITS, 24>(self.counts.val().nodes) << self.nodes_at.val())
            | (bit_cast::<RECORD_BITS, 24>(self.counts.val().leaves) << self.leaves_at.val())
            | (bit_cast::<RECORD_BITS, 32>(self.counts.val().cycles) << self.cycles_at.val());
        self.record.next = self.record.val().replace_bit(
            self.over_budget_at.val().index(),
            self.counts.val().over_budget,
        );
        self.record.next = self
            .record
            .val()
            .replace_bit(self.aborted_at.val().index(), self.counts.val().aborted);
        self.held_item.d.next = self.item.val();

        if self.step.val().report {
            self.data.next = self
                .record
                .val()
                .get_bits::<8>(8 * self.place.q.val().index());
        } else if self.place.q.val().get_bit(0) {
            self.data.next = self.held_item.q.val().get_bits::<8>(8);
        } else {
            self.data.next = self.held_item.q.val().get_bits::<8>(0);
        }
        self.valid.next = self.step.val().report || self.item_is_held.q.val();
        self.last.next = self.place.q.val() == self.last_place.val();
        self.sent.next = self.ready.val()
            && (self.last.val() || self.item_is_held.q.val() && self.place.q.val().get_bit(0));
        self.item_is_held.d.next = self.step.val().announce && !self.sent.val();

        if self.sent.val() {
            self.place.d.next = 0.into();
        } else if self.valid.val() && self.ready.val() {
            self.place.d.next = self.place.q.val() + 1;
        }
    }
}
