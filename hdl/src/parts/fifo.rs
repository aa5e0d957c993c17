use rust_hdl::prelude::*;

use super::Source;

pub(crate) const FIFO_DEPTH: usize = 16;

/// A queue in LUT RAM. An item comes out two cycles after it is pushed.
///
/// It cannot refuse one: whoever pushes must know that there is room.
#[derive(LogicBlock, Default)]
pub(crate) struct Fifo<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub push: Signal<In, Bit>,
    pub item: Signal<In, T>,
    pub outlet: Source<T>,
    /// The items that it held a cycle ago.
    pub level: Signal<Out, Bits<5>>,
    /// It has none now, not even one that is yet to come out.
    pub is_empty: Signal<Out, Bit>,

    memory: RAM<T, 4>,
    /// These count items, with a bit more than an address has, so that full differs from empty.
    pushed: DFF<Bits<5>>,
    popped: DFF<Bits<5>>,
    held: DFF<Bits<5>>,
    shows_item: DFF<Bit>,

    head: Signal<Local, Bits<5>>,
}

impl<T: Synth> Logic for Fifo<T> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pushed, popped, held, shows_item);
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.push.val();
        self.memory.write_address.next = self.pushed.q.val().get_bits::<4>(0);
        self.memory.write_data.next = self.item.val();
        if self.push.val() {
            self.pushed.d.next = self.pushed.q.val() + 1;
        }

        // `ready` comes late, so it only chooses between sums that are made without it.
        self.head.next = self.popped.q.val();
        self.shows_item.d.next = self.head.val() != self.pushed.q.val();
        if self.shows_item.q.val() && self.outlet.ready.val() {
            self.head.next = self.popped.q.val() + 1;
            self.shows_item.d.next = self.head.val() != self.pushed.q.val();
        }
        self.popped.d.next = self.head.val();
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.head.val().get_bits::<4>(0);
        self.outlet.data.next = self.memory.read_data.val();
        self.outlet.valid.next = self.shows_item.q.val();

        self.held.d.next = self.pushed.q.val() - self.popped.q.val();
        self.level.next = self.held.q.val();
        self.is_empty.next = self.pushed.q.val() == self.popped.q.val();
    }
}
