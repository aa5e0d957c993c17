use rust_hdl::prelude::*;

/// A hardware multiplier and a register. All three numbers are in two's complement.
#[derive(LogicBlock, Default)]
pub(crate) struct Product {
    pub clock: Signal<In, Clock>,
    pub a: Signal<In, Bits<16>>,
    pub b: Signal<In, Bits<16>>,
    pub product: Signal<Out, Bits<32>>,

    held: DFF<Bits<32>>,
    signed_product: Signal<Local, Signed<32>>,
}

impl Logic for Product {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.signed_product.next = signed_cast(self.a.val()) * signed_cast(self.b.val());
        self.held.d.next = unsigned_cast(self.signed_product.val());
        self.product.next = self.held.q.val();
    }
}
