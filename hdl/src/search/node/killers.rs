use rust_hdl::prelude::*;

use crate::parts::{PLY_BITS, Ply, StackPointer};
use crate::search::signals::moves::QuietMove;
use crate::search::signals::node::Killers;

/// Shows the killers of the present ply from `weigh` on.
#[derive(LogicBlock, Default)]
pub(crate) struct KillerTable {
    pub clock: Signal<In, Clock>,
    pub pointer: Signal<In, StackPointer>,
    pub enabled: Signal<In, Bit>,
    pub stored: Signal<Out, Killers>,

    /// The node's own copy of those.
    pub killers: Signal<In, Killers>,
    pub refuted: Signal<In, Bit>,
    pub refutation: Signal<In, QuietMove>,
    pub wiping: Signal<In, Bit>,
    pub wiped_ply: Signal<In, Ply>,

    memory: RAM<Killers, PLY_BITS>,
}

impl Logic for KillerTable {
    #[hdl_gen]
    fn update(&mut self) {
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.pointer.val().next_ply;
        self.stored.next = self.memory.read_data.val();
        self.stored.next.has_first = self.enabled.val() && self.stored.val().has_first;
        self.stored.next.has_second = self.enabled.val() && self.stored.val().has_second;

        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.wiping.val()
            || self.enabled.val()
                && self.refuted.val()
                && !(self.killers.val().has_first
                    && self.killers.val().first == self.refutation.val());
        self.memory.write_address.next = self.pointer.val().ply;
        if self.wiping.val() {
            self.memory.write_address.next = self.wiped_ply.val();
        }
        self.memory.write_data.next.has_first = !self.wiping.val();
        self.memory.write_data.next.first = self.refutation.val();
        self.memory.write_data.next.has_second = !self.wiping.val() && self.killers.val().has_first;
        self.memory.write_data.next.second = self.killers.val().first;
    }
}
