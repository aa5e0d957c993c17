use cellchess_protocol::job::layout::FORGET_ADDRESS;
use cellchess_protocol::second::layout::CONTINUATION_BITS;
use rust_hdl::prelude::*;

use crate::parts::{Fixed, TableWrite, Wiper};

/// Goes through the addresses of the largest history, when the host says to forget.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Wipe {
    pub starts: Bit,
    pub valid: Bit,
    pub address: Bits<CONTINUATION_BITS>,
}

#[derive(LogicBlock, Default)]
pub(crate) struct Forgetter {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub wipe: Signal<Out, Wipe>,

    starts: DFF<Bit>,
    wiper: Wiper<CONTINUATION_BITS>,
    address: Fixed<12, { FORGET_ADDRESS as u64 }>,
}

impl Logic for Forgetter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, starts, wiper);
        self.starts.d.next =
            self.table_write.val().valid && self.table_write.val().address == self.address.val();
        self.wiper.start.next = self.starts.q.val();
        self.wipe.next.starts = self.starts.q.val();
        self.wipe.next.valid = self.wiper.wiping.val();
        self.wipe.next.address = self.wiper.slot.val();
    }
}
