use std::collections::BTreeMap;

use rust_hdl::prelude::*;

/// A memory that answers two cycles after its address. The second register is the block RAM's own,
/// without which most of a cycle is gone before the data come out.
#[derive(LogicBlock, Default)]
pub(crate) struct BlockRam<T: Synth, const ADDRESS_BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub write_enable: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<ADDRESS_BITS>>,
    pub write_data: Signal<In, T>,
    pub read_address: Signal<In, Bits<ADDRESS_BITS>>,
    pub read_data: Signal<Out, T>,

    /// Synthesis and the fitter know it by this name.
    block_ram: RAM<T, ADDRESS_BITS>,
    output_register: DFF<T>,
}

impl<T: Synth, const ADDRESS_BITS: usize> BlockRam<T, ADDRESS_BITS> {
    /// One that powers up with these words, by address.
    pub fn holding(words: BTreeMap<Bits<ADDRESS_BITS>, T>) -> Self {
        Self {
            block_ram: RAM::new(words),
            ..Self::default()
        }
    }
}

impl<T: Synth, const ADDRESS_BITS: usize> Logic for BlockRam<T, ADDRESS_BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, output_register);
        self.block_ram.write_clock.next = self.clock.val();
        self.block_ram.write_enable.next = self.write_enable.val();
        self.block_ram.write_address.next = self.write_address.val();
        self.block_ram.write_data.next = self.write_data.val();
        self.block_ram.read_clock.next = self.clock.val();
        self.block_ram.read_address.next = self.read_address.val();
        self.output_register.d.next = self.block_ram.read_data.val();
        self.read_data.next = self.output_register.q.val();
    }
}
