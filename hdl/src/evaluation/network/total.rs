use cellchess_protocol::network::OUTPUT_SHIFT;
use rust_hdl::prelude::*;

use super::signals::{Beat, Leaf, Ticket, Total};
use super::tree::LEVELS;
use crate::parts::{Delay, Fixed, SignExtension};
use crate::search::signals::Evaluated;

/// Sums the tree's roots over an evaluation's beats.
#[derive(LogicBlock, Default)]
pub(super) struct RunningTotal {
    pub clock: Signal<In, Clock>,
    pub beat: Signal<In, Beat>,
    /// Two cycles later.
    pub offset: Signal<In, Total>,
    /// Two cycles and the tree's levels after that.
    pub root: Signal<In, Leaf>,
    pub evaluated: Signal<Out, Evaluated>,

    late_beat: Delay<Beat, { 4 + LEVELS }>,
    late_offset: Delay<Total, { 2 + LEVELS }>,
    wide_root: SignExtension<{ Leaf::BITS }, { Total::BITS }>,
    total: DFF<Total>,
    is_whole: DFF<Bit>,
    ticket: DFF<Ticket>,

    owner: Signal<Local, Ticket>,
    earlier: Signal<Local, Total>,
    shift: Fixed<3, { OUTPUT_SHIFT as u64 }>,
}

impl Logic for RunningTotal {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, late_beat, late_offset, total, is_whole, ticket);
        self.late_beat.inlet.next = self.beat.val();
        self.late_offset.inlet.next = self.offset.val();
        self.wide_root.narrow.next = self.root.val();

        self.owner.next = self.late_beat.outlet.val().ticket;
        if !self.late_beat.outlet.val().is_first {
            self.earlier.next = self.total.q.val();
        } else if self.owner.val().blanked.any() {
            self.earlier.next = 0.into();
        } else {
            self.earlier.next = self.late_offset.outlet.val();
        }
        self.total.d.next = self.earlier.val() + self.wide_root.wide.val();
        self.is_whole.d.next =
            self.late_beat.outlet.val().valid && self.late_beat.outlet.val().is_last;
        self.ticket.d.next = self.owner.val();

        self.evaluated.next.valid = self.is_whole.q.val();
        self.evaluated.next.search = self.ticket.q.val().search;
        self.evaluated.next.score = self.total.q.val().get_bits::<24>(self.shift.val().index());
    }
}
