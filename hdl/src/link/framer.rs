use cellchess_protocol::wire::frame::{ESCAPE, ESCAPED_BIT, FLAG};
use rust_hdl::prelude::*;

use super::checksum::Checksum;
use crate::parts::Fixed;

/// The part of a frame that goes out next.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Part {
    OpeningFlag,
    Contents,
    Sum,
    ClosingFlag,
}

/// Puts a reply on the line: flag, escaped contents and checksum, flag.
///
/// It prepares a byte only after the one before has gone, so nothing inside
/// depends on `tx_ready`, and the line gets a byte every other cycle at most.
#[derive(LogicBlock, Default)]
pub(super) struct Framer {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub data: Signal<In, Bits<8>>,
    pub last: Signal<In, Bit>,
    pub valid: Signal<In, Bit>,
    pub take: Signal<Out, Bit>,

    pub tx_byte: Signal<Out, Bits<8>>,
    pub tx_valid: Signal<Out, Bit>,
    pub tx_ready: Signal<In, Bit>,

    part: DFF<Part>,
    sum_place: DFF<Bits<2>>,
    /// The escape for the current byte has gone out.
    escaped: DFF<Bit>,
    line_byte: DFF<Bits<8>>,
    line_valid: DFF<Bit>,
    checksum: Checksum,

    plain: Signal<Local, Bits<8>>,
    reserved: Signal<Local, Bit>,
    flag: Fixed<8, { FLAG as u64 }>,
    escape: Fixed<8, { ESCAPE as u64 }>,
    escaped_bit: Fixed<8, { ESCAPED_BIT as u64 }>,
}

impl Logic for Framer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, part, sum_place, escaped, line_byte, line_valid);
        clock!(self, clock, checksum);

        match self.sum_place.q.val().index() {
            0 => self.plain.next = self.checksum.sum.val().get_bits::<8>(0),
            1 => self.plain.next = self.checksum.sum.val().get_bits::<8>(8),
            2 => self.plain.next = self.checksum.sum.val().get_bits::<8>(16),
            _ => self.plain.next = self.checksum.sum.val().get_bits::<8>(24),
        }
        if self.part.q.val() == Part::Contents {
            self.plain.next = self.data.val();
        }
        self.reserved.next =
            (self.plain.val() == self.flag.val()) || (self.plain.val() == self.escape.val());

        self.take.next = false;
        if self.line_valid.q.val() {
            self.line_valid.d.next = !self.tx_ready.val();
        } else if self.part.q.val() == Part::OpeningFlag {
            self.line_byte.d.next = self.flag.val();
            self.line_valid.d.next = self.valid.val();
            self.sum_place.d.next = 0.into();
            self.escaped.d.next = false;
            if self.valid.val() {
                self.part.d.next = Part::Contents;
            }
        } else if self.part.q.val() == Part::ClosingFlag {
            self.line_byte.d.next = self.flag.val();
            self.line_valid.d.next = true;
            self.part.d.next = Part::OpeningFlag;
        } else if self.valid.val() || (self.part.q.val() == Part::Sum) {
            self.line_valid.d.next = true;
            if self.reserved.val() && !self.escaped.q.val() {
                self.line_byte.d.next = self.escape.val();
                self.escaped.d.next = true;
            } else {
                self.line_byte.d.next = self.plain.val();
                if self.escaped.q.val() {
                    self.line_byte.d.next = self.plain.val() ^ self.escaped_bit.val();
                }
                self.escaped.d.next = false;
                if self.part.q.val() == Part::Contents {
                    self.take.next = true;
                    if self.last.val() {
                        self.part.d.next = Part::Sum;
                    }
                } else {
                    self.sum_place.d.next = self.sum_place.q.val() + 1;
                    if self.sum_place.q.val().all() {
                        self.part.d.next = Part::ClosingFlag;
                    }
                }
            }
        }
        if self.reset.val() {
            self.line_valid.d.next = false;
            self.part.d.next = Part::OpeningFlag;
        }

        self.checksum.clear.next = self.part.q.val() == Part::OpeningFlag;
        self.checksum.add.next = self.take.val();
        self.checksum.data.next = self.data.val();
        self.tx_byte.next = self.line_byte.q.val();
        self.tx_valid.next = self.line_valid.q.val();
    }
}
