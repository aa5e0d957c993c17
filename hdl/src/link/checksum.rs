use rust_hdl::prelude::*;

use cellchess_protocol::wire::frame::CHECKSUM;

/// A running CRC-32, one byte a cycle.
///
/// The CRC is linear, so each of the eight bits that leave the register adds a
/// fixed pattern to what stays, and all eight are handled side by side.
#[derive(LogicBlock)]
pub(super) struct Checksum {
    pub clock: Signal<In, Clock>,
    /// Start again. Wins over `add`.
    pub clear: Signal<In, Bit>,
    pub add: Signal<In, Bit>,
    pub data: Signal<In, Bits<8>>,
    /// The checksum of the bytes added up to the cycle before.
    pub sum: Signal<Out, Bits<32>>,

    /// Held inverted, as it is sent, so that power-up and `clear` both mean zero.
    inverse: DFF<Bits<32>>,
    leaving: Signal<Local, Bits<8>>,
    remainder: Signal<Local, Bits<32>>,
    patterns: [Constant<Bits<32>>; 8],
}

impl Default for Checksum {
    fn default() -> Self {
        let polynomial = CHECKSUM.poly.reverse_bits();
        let shift = |bits: u32, _| (bits >> 1) ^ ((bits & 1) * polynomial);
        Self {
            clock: Default::default(),
            clear: Default::default(),
            add: Default::default(),
            data: Default::default(),
            sum: Default::default(),
            inverse: Default::default(),
            leaving: Default::default(),
            remainder: Default::default(),
            patterns: std::array::from_fn(|bit| {
                Constant::new((0..8).fold(1 << bit, shift).to_bits())
            }),
        }
    }
}

impl Logic for Checksum {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, inverse);
        self.sum.next = self.inverse.q.val();

        self.remainder.next = !self.inverse.q.val();
        self.leaving.next = self.remainder.val().get_bits::<8>(0) ^ self.data.val();
        self.remainder.next = self.remainder.val() >> 8;
        for i in 0..8 {
            if self.leaving.val().get_bit(i) {
                self.remainder.next = self.remainder.val() ^ self.patterns[i].val();
            }
        }

        if self.clear.val() {
            self.inverse.d.next = 0.into();
        } else if self.add.val() {
            self.inverse.d.next = !self.remainder.val();
        }
    }
}
