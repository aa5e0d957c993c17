use rust_hdl::prelude::*;

use super::signals::SearchNumber;

/// Keeps each search's last word of one sort, until its turn comes.
#[derive(LogicBlock, Default)]
pub(super) struct Mailbox<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub valid: Signal<In, Bit>,
    pub search: Signal<In, SearchNumber>,
    pub word: Signal<In, T>,
    pub reader: Signal<In, SearchNumber>,
    /// A cycle later.
    pub kept: Signal<Out, T>,

    memory: RAM<T, { SearchNumber::BITS }>,
}

impl<T: Synth> Logic for Mailbox<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.valid.val();
        self.memory.write_address.next = self.search.val();
        self.memory.write_data.next = self.word.val();
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.reader.val();
        self.kept.next = self.memory.read_data.val();
    }
}
