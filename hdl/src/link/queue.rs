use rust_hdl::prelude::*;

use cellchess_protocol::wire::QUEUE_BYTES;

const ADDRESS_BITS: usize = clog2(QUEUE_BYTES);

/// The jobs and tables that wait for the cores: a FIFO in block RAM whose newest
/// entry can be taken back.
///
/// ```text
///        head              kept          tail
///         | entries to read | arriving ... |
/// ```
///
/// The reader stays below `kept`, which moves a cycle after the last write at the
/// earliest, so it never uses a byte that was read while being written.
#[derive(LogicBlock, Default)]
pub(super) struct Queue {
    pub clock: Signal<In, Clock>,

    pub write: Signal<In, Bit>,
    pub write_data: Signal<In, Bits<8>>,
    pub write_last: Signal<In, Bit>,
    pub keep: Signal<In, Bit>,
    pub discard: Signal<In, Bit>,
    /// The arriving entry did not fit, and must not be kept.
    pub overflowed: Signal<Out, Bit>,

    pub data: Signal<Out, Bits<8>>,
    pub last: Signal<Out, Bit>,
    pub valid: Signal<Out, Bit>,
    pub take: Signal<In, Bit>,
    pub empty: Signal<Out, Bit>,

    /// The ninth bit marks the last byte of an entry.
    memory: RAM<Bits<9>, ADDRESS_BITS>,
    head: DFF<Bits<ADDRESS_BITS>>,
    kept: DFF<Bits<ADDRESS_BITS>>,
    tail: DFF<Bits<ADDRESS_BITS>>,
    spilled: DFF<Bit>,
    /// Block RAM is slow to answer, so its byte is registered before it goes on.
    front: DFF<Bits<9>>,
    front_valid: DFF<Bit>,

    after_tail: Signal<Local, Bits<ADDRESS_BITS>>,
    next_head: Signal<Local, Bits<ADDRESS_BITS>>,
    stored: Signal<Local, Bit>,
}

impl Logic for Queue {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, head, kept, tail, spilled, front, front_valid);
        self.memory.read_clock.next = self.clock.val();
        self.memory.write_clock.next = self.clock.val();

        // One place always stays free, so the byte at `tail` may be written regardless.
        self.after_tail.next = self.tail.q.val() + 1;
        self.memory.write_address.next = self.tail.q.val();
        self.memory.write_data.next =
            bit_cast::<9, 8>(self.write_data.val()).replace_bit(8, self.write_last.val());
        self.memory.write_enable.next = self.write.val();
        if self.write.val() {
            if self.after_tail.val() == self.head.q.val() {
                self.spilled.d.next = true;
            } else {
                self.tail.d.next = self.after_tail.val();
            }
        }
        if self.keep.val() {
            self.kept.d.next = self.tail.q.val();
        } else if self.discard.val() {
            self.tail.d.next = self.kept.q.val();
            self.spilled.d.next = false;
        }
        self.overflowed.next = self.spilled.q.val();

        // The RAM is given the next head, so that it always shows the byte at `head`.
        self.stored.next = self.head.q.val() != self.kept.q.val();
        self.next_head.next = self.head.q.val();
        if self.take.val() || !self.front_valid.q.val() {
            self.front.d.next = self.memory.read_data.val();
            self.front_valid.d.next = self.stored.val();
            if self.stored.val() {
                self.next_head.next = self.head.q.val() + 1;
            }
        }
        self.head.d.next = self.next_head.val();
        self.memory.read_address.next = self.next_head.val();

        self.data.next = self.front.q.val().get_bits::<8>(0);
        self.last.next = self.front.q.val().get_bit(8);
        self.valid.next = self.front_valid.q.val();
        self.empty.next = !self.stored.val() && !self.front_valid.q.val();
    }
}
