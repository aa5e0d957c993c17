use cellchess_protocol::job::layout::FORGET_ADDRESS;
use cellchess_protocol::search::{CONTINUATION_BITS, NOISY_BITS};
use rust_hdl::prelude::*;

use crate::parts::{Fixed, Setting, TableWrite, of_size};

/// Goes through the addresses of the largest history, when the host says to forget, since block RAM
/// has no reset.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Wipe {
    pub starts: Bit,
    /// The host's word, as it starts.
    pub word: Bits<16>,
    pub valid: Bit,
    pub address: Bits<CONTINUATION_BITS>,
}

#[derive(LogicBlock, Default)]
pub(crate) struct Forgetter {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub wipe: Signal<Out, Wipe>,

    kept: DFF<Wipe>,
    address: Fixed<12, { FORGET_ADDRESS as u64 }>,
    last: Setting<Bits<CONTINUATION_BITS>>,
}

of_size!(Forgetter, |size| last: bits(match size.has_every_history() {
    true => (1 << CONTINUATION_BITS) - 1,
    false => (1 << NOISY_BITS[0]) - 1,
}).into());

impl Logic for Forgetter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, kept);
        self.wipe.next = self.kept.q.val();
        self.kept.d.next.word = self.table_write.val().word;
        self.kept.d.next.starts =
            self.table_write.val().valid && self.table_write.val().address == self.address.val();
        self.kept.d.next.address = self.kept.q.val().address + 1;
        if self.kept.q.val().starts {
            self.kept.d.next.valid = true;
            self.kept.d.next.address = 0.into();
        } else if self.kept.q.val().address == self.last.val() {
            self.kept.d.next.valid = false;
        }
    }
}
