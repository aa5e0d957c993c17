use rust_hdl::prelude::*;

/// Widens a number in two's complement, to at most 32 bits. rust-hdl's own `signed_bit_cast`
/// overflows the stack on the most negative one.
#[derive(LogicBlock, Default)]
pub(crate) struct SignExtension<const FROM: usize, const TO: usize> {
    pub narrow: Signal<In, Bits<FROM>>,
    pub wide: Signal<Out, Bits<TO>>,

    inverted: Signal<Local, Bits<FROM>>,
}

impl<const FROM: usize, const TO: usize> Logic for SignExtension<FROM, TO> {
    #[hdl_gen]
    fn update(&mut self) {
        self.inverted.next = !self.narrow.val();
        self.wide.next = bit_cast::<TO, FROM>(self.narrow.val());
        for sign in (FROM - 1)..FROM {
            if self.narrow.val().get_bit(sign) {
                self.wide.next = !bit_cast::<TO, FROM>(self.inverted.val());
            }
        }
    }
}
