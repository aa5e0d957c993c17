//! The fabric's bytes over FrontPanel's pipes, one in the low half of each 16-bit word.
//!
//! The link takes a byte every cycle, so the pipe in needs no buffer. The pipe out has no
//! flow control, so replies wait here, and the host first asks a wire how many there are.

use rust_hdl::prelude::*;

/// The pipe from the host.
pub const REQUEST_PIPE: u8 = 0x80;
/// The pipe to the host.
pub const REPLY_PIPE: u8 = 0xa0;
/// The wire that counts the words waiting in [`REPLY_PIPE`].
pub const WAITING_WIRE: u8 = 0x20;
/// The wire that shows [`SIGNATURE`].
pub const SIGNATURE_WIRE: u8 = 0x3f;
/// Tells our bitstream from another design, to whose pipes the host must not write.
pub const SIGNATURE: u16 = 0xce11;

const ADDRESS_BITS: usize = 11;

/// A FIFO with the timing of a FrontPanel pipe: a word comes in the cycle after it is read.
#[derive(LogicBlock, Default)]
pub struct ReplyBuffer {
    /// The host interface's clock.
    pub clock: Signal<In, Clock>,
    /// From the fabric.
    pub data: Signal<In, Bits<8>>,
    /// `data` waits to be taken.
    pub valid: Signal<In, Bit>,
    /// There is room for it.
    pub ready: Signal<Out, Bit>,
    /// The pipe takes a word.
    pub read: Signal<In, Bit>,
    /// That word, a cycle later.
    pub word: Signal<Out, Bits<16>>,
    /// The words that can be read.
    pub waiting: Signal<Out, Bits<16>>,

    memory: RAM<Bits<8>, ADDRESS_BITS>,
    head: DFF<Bits<ADDRESS_BITS>>,
    tail: DFF<Bits<ADDRESS_BITS>>,
    held: Signal<Local, Bits<ADDRESS_BITS>>,
}

impl Logic for ReplyBuffer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, head, tail);
        self.held.next = self.tail.q.val() - self.head.q.val();
        self.waiting.next = bit_cast::<16, ADDRESS_BITS>(self.held.val());
        self.ready.next = !self.held.val().all();

        // One place always stays free, so the byte at `tail` may be written regardless.
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_address.next = self.tail.q.val();
        self.memory.write_data.next = self.data.val();
        self.memory.write_enable.next = self.valid.val();
        if self.valid.val() && !self.held.val().all() {
            self.tail.d.next = self.tail.q.val() + 1;
        }

        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.head.q.val();
        self.word.next = bit_cast::<16, 8>(self.memory.read_data.val());
        if self.read.val() && self.held.val().any() {
            self.head.d.next = self.head.q.val() + 1;
        }
    }
}
