use cellchess_protocol::wire::frame::{ESCAPE, ESCAPED_BIT, FLAG};
use rust_hdl::prelude::*;

use super::checksum::Checksum;
use crate::parts::Fixed;

/// Turns the bytes on the line into the contents of frames, at up to one a cycle.
///
/// Only the closing flag shows which four bytes were the checksum, so bytes pass
/// through a delay line of five. At the flag it holds the last byte of the
/// contents and the checksum, and `checksum` has seen everything up to that byte.
///
/// ```text
/// line   ~ a b c 1 2 3 4 ~
/// data               a b c      (two cycles later)
/// last                   *      with `intact`
/// ```
#[derive(LogicBlock, Default)]
pub(super) struct Deframer {
    pub clock: Signal<In, Clock>,
    /// Forget the frame in progress.
    pub reset: Signal<In, Bit>,
    pub rx_byte: Signal<In, Bits<8>>,
    pub rx_valid: Signal<In, Bit>,

    pub data: Signal<Out, Bits<8>>,
    pub valid: Signal<Out, Bit>,
    pub last: Signal<Out, Bit>,
    /// With `last`: the checksum is right.
    pub intact: Signal<Out, Bit>,

    line_byte: DFF<Bits<8>>,
    at_flag: DFF<Bit>,
    at_content: DFF<Bit>,
    escaped: DFF<Bit>,
    /// The four newest bytes, the oldest of them lowest, and the one before them.
    newest: DFF<Bits<32>>,
    fifth: DFF<Bits<8>>,
    /// One bit for each stage of the delay line that is filled.
    filled: DFF<Bits<5>>,
    checksum: Checksum,

    out_data: DFF<Bits<8>>,
    out_valid: DFF<Bit>,
    out_last: DFF<Bit>,
    out_intact: DFF<Bit>,

    flag: Fixed<8, { FLAG as u64 }>,
    escape: Fixed<8, { ESCAPE as u64 }>,
    escaped_bit: Fixed<8, { ESCAPED_BIT as u64 }>,
}

impl Logic for Deframer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, line_byte, at_flag, at_content, escaped, newest, fifth, filled
        );
        dff_setup!(self, clock, out_data, out_valid, out_last, out_intact);
        clock!(self, clock, checksum);

        // First cycle: sort the byte and undo its escape.
        self.line_byte.d.next = self.rx_byte.val();
        if self.escaped.q.val() {
            self.line_byte.d.next = self.rx_byte.val() ^ self.escaped_bit.val();
        }
        self.at_flag.d.next = false;
        self.at_content.d.next = false;
        if self.rx_valid.val() && !self.reset.val() {
            self.escaped.d.next = false;
            if self.rx_byte.val() == self.flag.val() {
                self.at_flag.d.next = true;
            } else if self.rx_byte.val() == self.escape.val() {
                self.escaped.d.next = true;
            } else {
                self.at_content.d.next = true;
            }
        }

        // Second cycle: move the delay line.
        self.checksum.data.next = self.newest.q.val().get_bits::<8>(0);
        self.checksum.add.next = self.at_content.q.val() && self.filled.q.val().get_bit(3);
        self.checksum.clear.next = self.at_flag.q.val() || self.reset.val();
        self.out_data.d.next = self.fifth.q.val();
        self.out_last.d.next = self.at_flag.q.val();
        self.out_intact.d.next =
            self.filled.q.val().get_bit(4) && (self.checksum.sum.val() == self.newest.q.val());
        self.out_valid.d.next = false;
        if self.at_content.q.val() {
            self.newest.d.next =
                (self.newest.q.val() >> 8) | (bit_cast::<32, 8>(self.line_byte.q.val()) << 24);
            self.fifth.d.next = self.newest.q.val().get_bits::<8>(0);
            self.filled.d.next = (self.filled.q.val() << 1) | 1;
            self.out_valid.d.next = self.filled.q.val().get_bit(4);
        }
        if self.at_flag.q.val() {
            self.filled.d.next = 0.into();
            self.out_valid.d.next = self.filled.q.val().get_bit(0);
        }
        if self.reset.val() {
            self.escaped.d.next = false;
            self.filled.d.next = 0.into();
            self.out_valid.d.next = false;
        }

        self.data.next = self.out_data.q.val();
        self.valid.next = self.out_valid.q.val();
        self.last.next = self.out_last.q.val();
        self.intact.next = self.out_intact.q.val();
    }
}
