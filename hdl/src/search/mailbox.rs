use cellchess_protocol::Size;
use rust_hdl::prelude::*;

use super::signals::SearchNumber;
use crate::parts::{OfSize, some};

/// Keeps each search's last word of one sort, until its turn comes.
#[derive(LogicBlock, Default)]
pub(crate) struct Mailbox<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub valid: Signal<In, Bit>,
    pub search: Signal<In, SearchNumber>,
    pub word: Signal<In, T>,
    pub reader: Signal<In, SearchNumber>,
    /// A cycle later.
    pub kept: Signal<Out, T>,

    /// One of these two. A lone search needs only a register.
    shared: Vec<RAM<T, { SearchNumber::BITS }>>,
    own: Vec<DFF<T>>,
}

impl<T: Synth> OfSize for Mailbox<T> {
    fn of(size: Size) -> Self {
        Self {
            shared: some(size.searches > 1),
            own: some(size.searches == 1),
            ..Self::default()
        }
    }
}

impl<T: Synth> Mailbox<T> {
    /// One for a word that holds still until another search's comes. A lone search needs only wires.
    pub fn steady(size: Size) -> Self {
        Self {
            shared: some(size.searches > 1),
            ..Self::default()
        }
    }
}

impl<T: Synth> Logic for Mailbox<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.kept.next = self.word.val();
        for i in 0..self.shared.len() {
            self.shared[i].write_clock.next = self.clock.val();
            self.shared[i].write_enable.next = self.valid.val();
            self.shared[i].write_address.next = self.search.val();
            self.shared[i].write_data.next = self.word.val();
            self.shared[i].read_clock.next = self.clock.val();
            self.shared[i].read_address.next = self.reader.val();
            self.kept.next = self.shared[i].read_data.val();
        }
        for i in 0..self.own.len() {
            self.own[i].clock.next = self.clock.val();
            self.own[i].d.next = self.own[i].q.val();
            if self.valid.val() {
                self.own[i].d.next = self.word.val();
            }
            self.kept.next = self.own[i].q.val();
        }
    }
}
