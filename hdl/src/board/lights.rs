use rust_hdl::prelude::*;

/// Three LEDs: the first blinks while the clock runs, the second is lit while a host
/// is connected, and the third while a core works.
#[derive(LogicBlock, Default)]
pub(super) struct Lights {
    pub clock: Signal<In, Clock>,
    pub linked: Signal<In, Bit>,
    pub searching: Signal<In, Bit>,
    pub leds: Signal<Out, Bits<3>>,

    /// Wraps about once a second.
    cycles: DFF<Bits<26>>,
    /// The pins may be far from the link.
    lit: DFF<Bits<3>>,
}

impl Logic for Lights {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, cycles, lit);
        self.cycles.d.next = self.cycles.q.val() + 1;
        self.lit.d.next = bit_cast::<3, 1>(self.cycles.q.val().get_bits::<1>(25))
            | (bit_cast::<3, 1>(self.linked.val().into()) << 1)
            | (bit_cast::<3, 1>(self.searching.val().into()) << 2);
        self.leds.next = self.lit.q.val();
    }
}
