use rust_hdl::prelude::*;

/// A priority encoder: the lowest member of a set of eight, and the others.
#[derive(LogicBlock, Default)]
pub(crate) struct Lowest {
    pub set: Signal<In, Bits<8>>,
    /// 0 for an empty set.
    pub member: Signal<Out, Bits<3>>,
    pub rest: Signal<Out, Bits<8>>,

    /// Each bit that has a member below it.
    above: Signal<Local, Bits<8>>,
    alone: Signal<Local, Bits<8>>,
}

impl Logic for Lowest {
    #[hdl_gen]
    fn update(&mut self) {
        // Shifts become plain LUTs, where `set - 1` would take a slower carry chain.
        self.above.next = self.set.val() << 1;
        self.above.next = self.above.val() | (self.above.val() << 1);
        self.above.next = self.above.val() | (self.above.val() << 2);
        self.above.next = self.above.val() | (self.above.val() << 4);
        self.rest.next = self.set.val() & self.above.val();
        self.alone.next = self.set.val() & !self.above.val();
        self.member.next = bits::<3>(0)
            .replace_bit(0, (self.alone.val() & 0b1010_1010).any())
            .replace_bit(1, (self.alone.val() & 0b1100_1100).any())
            .replace_bit(2, (self.alone.val() & 0b1111_0000).any());
    }
}
