use cellchess_protocol::sdram::SdramTiming;
use cellchess_protocol::timing::Timing;
use rust_hdl::prelude::*;

use super::{Fabric, Size};
use crate::sdram::{Fault, SdramModel, SdramPins, Word};

/// The second core as the simulators run it. Its ports are those of the [first core's](crate::simulated::FabricWithSdram).
#[derive(LogicBlock)]
#[expect(missing_docs, reason = "the first core's fabric explains them")]
pub struct FabricWithSdram {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub rx_byte: Signal<In, Bits<8>>,
    pub rx_valid: Signal<In, Bit>,
    pub tx_byte: Signal<Out, Bits<8>>,
    pub tx_valid: Signal<Out, Bit>,
    pub tx_ready: Signal<In, Bit>,
    pub searching: Signal<Out, Bit>,
    pub sdram_fault: Signal<Out, Fault>,

    fabric: Fabric,
    /// On a board, these two are in the FPGA's I/O cells.
    pins: DFF<SdramPins>,
    data_in: DFF<Word>,
    sdram: SdramModel,
}

impl FabricWithSdram {
    /// # Panics
    /// If the `size` is none that it can have.
    pub fn new(size: Size) -> Self {
        let timing = SdramTiming::at(Timing::SECOND_CORE_HZ).powered();
        Self {
            clock: Default::default(),
            reset: Default::default(),
            rx_byte: Default::default(),
            rx_valid: Default::default(),
            tx_byte: Default::default(),
            tx_valid: Default::default(),
            tx_ready: Default::default(),
            searching: Default::default(),
            sdram_fault: Default::default(),
            fabric: Fabric::new(size, timing),
            pins: Default::default(),
            data_in: Default::default(),
            sdram: SdramModel::new(timing),
        }
    }
}

impl Logic for FabricWithSdram {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pins, data_in);
        clock!(self, clock, fabric, sdram);
        self.fabric.reset.next = self.reset.val();
        self.fabric.rx_byte.next = self.rx_byte.val();
        self.fabric.rx_valid.next = self.rx_valid.val();
        self.fabric.tx_ready.next = self.tx_ready.val();
        self.tx_byte.next = self.fabric.tx_byte.val();
        self.tx_valid.next = self.fabric.tx_valid.val();
        self.searching.next = self.fabric.searching.val();

        self.pins.d.next = self.fabric.sdram_pins.val();
        self.sdram.pins.next = self.pins.q.val();
        self.data_in.d.next = self.sdram.data.val();
        self.fabric.sdram_data.next = self.data_in.q.val();
        self.sdram_fault.next = self.sdram.fault.val();
    }
}
