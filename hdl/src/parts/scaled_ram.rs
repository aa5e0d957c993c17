use rust_hdl::prelude::*;

use super::{BlockRam, some};

/// A [`BlockRam`] with one of three numbers of address bits, since rust-hdl fixes a memory's depth in
/// its type. A shallower one ignores an address's high bits.
#[derive(LogicBlock, Default)]
pub(crate) struct ScaledRam<T: Synth, const SMALL: usize, const MEDIUM: usize, const LARGE: usize> {
    pub clock: Signal<In, Clock>,
    pub write_enable: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<LARGE>>,
    pub write_data: Signal<In, T>,
    pub read_address: Signal<In, Bits<LARGE>>,
    pub read_data: Signal<Out, T>,

    shallow: Vec<BlockRam<T, SMALL>>,
    middling: Vec<BlockRam<T, MEDIUM>>,
    deep: Vec<BlockRam<T, LARGE>>,
}

impl<T: Synth, const SMALL: usize, const MEDIUM: usize, const LARGE: usize>
    ScaledRam<T, SMALL, MEDIUM, LARGE>
{
    /// The shallowest that has so many address `bits`.
    pub fn with_bits(bits: usize) -> Self {
        Self {
            shallow: some(bits <= SMALL),
            middling: some(SMALL < bits && bits <= MEDIUM),
            deep: some(MEDIUM < bits),
            ..Self::default()
        }
    }
}

impl<T: Synth, const SMALL: usize, const MEDIUM: usize, const LARGE: usize> Logic
    for ScaledRam<T, SMALL, MEDIUM, LARGE>
{
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.shallow.len() {
            self.shallow[i].clock.next = self.clock.val();
            self.shallow[i].write_enable.next = self.write_enable.val();
            self.shallow[i].write_address.next = bit_cast::<SMALL, LARGE>(self.write_address.val());
            self.shallow[i].write_data.next = self.write_data.val();
            self.shallow[i].read_address.next = bit_cast::<SMALL, LARGE>(self.read_address.val());
            self.read_data.next = self.shallow[i].read_data.val();
        }
        for i in 0..self.middling.len() {
            self.middling[i].clock.next = self.clock.val();
            self.middling[i].write_enable.next = self.write_enable.val();
            self.middling[i].write_address.next =
                bit_cast::<MEDIUM, LARGE>(self.write_address.val());
            self.middling[i].write_data.next = self.write_data.val();
            self.middling[i].read_address.next = bit_cast::<MEDIUM, LARGE>(self.read_address.val());
            self.read_data.next = self.middling[i].read_data.val();
        }
        for i in 0..self.deep.len() {
            self.deep[i].clock.next = self.clock.val();
            self.deep[i].write_enable.next = self.write_enable.val();
            self.deep[i].write_address.next = bit_cast::<LARGE, LARGE>(self.write_address.val());
            self.deep[i].write_data.next = self.write_data.val();
            self.deep[i].read_address.next = bit_cast::<LARGE, LARGE>(self.read_address.val());
            self.read_data.next = self.deep[i].read_data.val();
        }
    }
}
