use cellchess_protocol::Size;
use rust_hdl::prelude::*;

use crate::parts::{Fifo, OfSize, Source, some};

/// A queue in which each search has one item at most.
#[derive(LogicBlock, Default)]
pub(crate) struct Queue<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub push: Signal<In, Bit>,
    pub item: Signal<In, T>,
    pub outlet: Source<T>,

    /// Either the first, or for a lone search the other two.
    shared: Vec<Fifo<T>>,
    own: Vec<DFF<T>>,
    is_held: Vec<DFF<Bit>>,
}

impl<T: Synth> OfSize for Queue<T> {
    fn of(size: Size) -> Self {
        Self {
            shared: some(size.searches > 1),
            own: some(size.searches == 1),
            is_held: some(size.searches == 1),
            ..Self::default()
        }
    }
}

impl<T: Synth> Logic for Queue<T> {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.shared.len() {
            self.shared[i].clock.next = self.clock.val();
            self.shared[i].push.next = self.push.val();
            self.shared[i].item.next = self.item.val();
            self.shared[i].outlet.ready.next = self.outlet.ready.val();
            self.outlet.valid.next = self.shared[i].outlet.valid.val();
            self.outlet.data.next = self.shared[i].outlet.data.val();
        }
        for i in 0..self.own.len() {
            self.own[i].clock.next = self.clock.val();
            self.own[i].d.next = self.own[i].q.val();
            if self.push.val() {
                self.own[i].d.next = self.item.val();
            }
            self.is_held[i].clock.next = self.clock.val();
            self.is_held[i].d.next =
                self.push.val() || self.is_held[i].q.val() && !self.outlet.ready.val();
            self.outlet.valid.next = self.is_held[i].q.val();
            self.outlet.data.next = self.own[i].q.val();
        }
    }
}
