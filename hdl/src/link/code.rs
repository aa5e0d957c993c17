use rust_hdl::prelude::*;

/// One of the wire format's byte values, as hardware can use it.
///
/// A kernel cannot name a Rust constant. With the value in the type, a block
/// that compares with it can still derive `Default`.
#[derive(Clone, Copy)]
pub(super) struct Code<const VALUE: u8>(Constant<Bits<8>>);

impl<const VALUE: u8> Code<VALUE> {
    pub fn val(&self) -> Bits<8> {
        self.0.val()
    }
}

impl<const VALUE: u8> Default for Code<VALUE> {
    fn default() -> Self {
        Self(Constant::new(VALUE.to_bits()))
    }
}

impl<const VALUE: u8> Logic for Code<VALUE> {
    fn update(&mut self) {}
}

impl<const VALUE: u8> Block for Code<VALUE> {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}
