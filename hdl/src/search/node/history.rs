use rust_hdl::prelude::*;

use crate::array::Put;
use crate::parts::StackPointer;
use crate::search::signals::moves::Play;
use crate::search::signals::node::{Node, Policy};

/// The history heuristic: a score for each piece and square, of how well that quiet move has done.
///
/// A move pays the malus as it is made. If it cuts off, the score that it had is written back with
/// a bonus. So the memory is read once a move, and never holds the search up.
#[derive(LogicBlock, Default)]
pub(crate) struct HistoryTable {
    pub clock: Signal<In, Clock>,
    pub pointer: Signal<In, StackPointer>,
    pub enabled: Signal<In, Bit>,
    pub node: Signal<In, Node>,
    pub policy: Signal<In, Policy>,

    /// A move's put in `choose` gives its score in `make`.
    pub request: Signal<In, Put>,
    pub score: Signal<Out, Bits<8>>,
    /// In `survey`: that move and that score.
    pub play: Signal<In, Play>,
    pub played_score: Signal<In, Bits<8>>,
    /// The move in `unmake`, and a cycle later whether it was quiet and cut off.
    pub arrival: Signal<In, Play>,
    pub refuted: Signal<In, Bit>,
    pub wiping: Signal<In, Bit>,
    pub wiped_slot: Signal<In, Bits<10>>,

    memory: RAM<Bits<8>, 10>,
    unmade: DFF<Bits<10>>,

    updated: Signal<Local, Bits<9>>,
}

impl Logic for HistoryTable {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, unmade);
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = (bit_cast::<10, 4>(self.request.val().code) << 6)
            | bit_cast::<10, 6>(self.request.val().square);
        self.score.next = 0.into();
        if self.enabled.val() {
            self.score.next = self.memory.read_data.val();
        }
        self.unmade.d.next = (bit_cast::<10, 4>(self.arrival.val().mover) << 6)
            | bit_cast::<10, 6>(self.arrival.val().to);

        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.wiping.val()
            || self.refuted.val() && self.enabled.val()
            || self.pointer.val().push
                && self.enabled.val()
                && self.node.val().depth.any()
                && !self.play.val().passes
                && !self.play.val().taken.any();
        if self.wiping.val() {
            self.memory.write_address.next = self.wiped_slot.val();
            self.updated.next = 0.into();
        } else if self.refuted.val() {
            self.memory.write_address.next = self.unmade.q.val();
            self.updated.next = bit_cast::<9, 8>(self.node.val().history)
                + bit_cast::<9, 8>(self.policy.val().history_bonus);
        } else {
            self.memory.write_address.next = (bit_cast::<10, 4>(self.play.val().mover) << 6)
                | bit_cast::<10, 6>(self.play.val().to);
            self.updated.next = bit_cast::<9, 8>(self.played_score.val())
                - bit_cast::<9, 8>(self.policy.val().history_malus);
        }
        if !self.updated.val().get_bit(8) {
            self.memory.write_data.next = self.updated.val().get_bits::<8>(0);
        } else if self.refuted.val() {
            self.memory.write_data.next = 255.into();
        } else {
            self.memory.write_data.next = 0.into();
        }
    }
}
