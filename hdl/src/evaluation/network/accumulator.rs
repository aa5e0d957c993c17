use rust_hdl::prelude::*;

/// A negated activation is kept inverted, which is this much too high, and has no sign.
pub(crate) const NEGATION_BIAS: u32 = (1 << 13) - 1;

/// What to do with the row of weights that block RAM shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Update {
    pub enable: Bit,
    pub subtract: Bit,
    /// The row is a black piece's.
    pub black: Bit,
}

/// One neuron as one side sees it: the sum of a weight for each piece, and that sum's ReLU.
///
/// It cannot wrap, whatever the network: 64 weights of 8 bits fit its 14. While a move is half
/// made it may, but it is right again when the move is whole.
#[derive(LogicBlock)]
pub(super) struct Accumulator {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub change: Signal<In, Update>,
    /// For the piece's owner in the low byte, and for the opponent in the high one.
    pub weights: Signal<In, Bits<16>>,
    pub activation: Signal<Out, Bits<13>>,

    sum: DFF<Bits<14>>,
    /// A register of its own, so that the tree's cycle starts with the first adder.
    rectified: DFF<Bits<13>>,

    weight: Signal<Local, Bits<8>>,
    addend: Signal<Local, Bits<15>>,
    total: Signal<Local, Bits<15>>,
    is_black: Constant<Bit>,
    inversion: Constant<Bits<13>>,
}

impl Accumulator {
    pub fn new(is_black: bool, negated: bool) -> Self {
        Self {
            clock: Default::default(),
            clear: Default::default(),
            change: Default::default(),
            weights: Default::default(),
            activation: Default::default(),
            sum: Default::default(),
            rectified: Default::default(),
            weight: Default::default(),
            addend: Default::default(),
            total: Default::default(),
            is_black: Constant::new(is_black),
            inversion: Constant::new((u32::from(negated) * NEGATION_BIAS).to_bits()),
        }
    }
}

impl Logic for Accumulator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sum, rectified);
        self.weight.next = self.weights.val().get_bits::<8>(8);
        if self.change.val().black == self.is_black.val() {
            self.weight.next = self.weights.val().get_bits::<8>(0);
        }

        // To subtract, invert and carry 1 in. An extra low bit on both sides makes that carry.
        self.addend.next = bit_cast::<15, 8>(self.weight.val()) << 1;
        if self.weight.val().get_bit(7) {
            self.addend.next = self.addend.val() | 0x7e00;
        }
        if self.change.val().subtract {
            self.addend.next = !self.addend.val();
        }
        self.total.next = ((bit_cast::<15, 14>(self.sum.q.val()) << 1) | 1) + self.addend.val();

        if self.change.val().enable {
            self.sum.d.next = self.total.val().get_bits::<14>(1);
            self.rectified.d.next = self.total.val().get_bits::<13>(1) ^ self.inversion.val();
            if self.total.val().get_bit(14) {
                self.rectified.d.next = self.inversion.val();
            }
        }
        if self.clear.val() {
            self.sum.d.next = 0.into();
            self.rectified.d.next = self.inversion.val();
        }
        self.activation.next = self.rectified.q.val();
    }
}
