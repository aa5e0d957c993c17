//! The fabric as the simulators run it: with a model of the board's SDRAM.

use cellchess_protocol::Size;
use cellchess_protocol::network::Weights;
use cellchess_protocol::sdram::SdramTiming;
use cellchess_protocol::timing::Timing;
use cellchess_protocol::wire::Identity;
use rust_hdl::prelude::*;

use crate::Fabric;
pub use crate::sdram::Fault;
use crate::sdram::{SdramModel, SdramPins, Word};

/// Its other ports are those of [`Fabric`].
#[derive(LogicBlock)]
#[expect(missing_docs, reason = "the fabric explains them")]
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
    /// For `weights`, see [`SearchCore::preloaded`](crate::search::SearchCore::preloaded). It gives 0
    /// as its design, since that takes seconds to find, and a simulation is never stale.
    pub fn new(size: Size, weights: Option<&Weights>) -> Self {
        let timing = SdramTiming::at(Timing::ULX3S.clock_hz).powered();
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
            fabric: Fabric::of(size, weights, Some(timing), Identity::of(size)),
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
        self.fabric.sdram_data[0].next = self.data_in.q.val();
        self.sdram_fault.next = self.sdram.fault.val();
    }
}

/// The Verilog of the chip's model alone, as the module `sdram`, for a bench around a whole board.
pub fn sdram_verilog(clock_hz: u32) -> String {
    let mut model = SdramModel::new(SdramTiming::at(clock_hz));
    model.clock.connect();
    model.pins.connect();
    model.connect_all();
    let verilog = generate_verilog(&model).replace("top$", "sdram$");
    verilog.replace("module top(", "module sdram(")
}
