//! The ULX3S with an ECP5-85F.

use cellchess_protocol::Evaluator;
use cellchess_protocol::timing::Timing;
use rust_hdl::prelude::*;

use super::ecp5_pll::Ecp5Pll;
use super::serial_fabric::SerialFabric;
use super::{Board, BoardError, Ecp5, Family, Sources, verilog_of};

const OSCILLATOR_HZ: u32 = 25_000_000;

/// The ULX3S 85F, of any revision.
pub const ULX3S_85F: Board = Board {
    name: "ulx3s-85f",
    clock_hz: Timing::ULX3S.clock_hz,
    evaluator: Evaluator::NETWORK,
    cores: fits(Evaluator::NETWORK).0,
    family: Family::Ecp5(Ecp5 {
        size: "85k",
        nextpnr_options: &["--package", "CABGA381", "--speed", "6"],
        loader_name: "ulx3s",
        usb_name: "ULX3S",
    }),
    fits,
    generate,
};

const fn fits(evaluator: Evaluator) -> (usize, u32) {
    match evaluator {
        Evaluator::Terms => (5, 1),
        Evaluator::Network32 => (4, 1),
        _ => (3, 4),
    }
}

#[derive(LogicBlock)]
struct Ulx3s {
    pub oscillator: Signal<In, Clock>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,
    pub leds: Signal<Out, Bits<3>>,
    /// Low, these would have the board's ESP32 replace the bitstream.
    pub esp32_stay: Signal<Out, Bits<2>>,

    pll: Ecp5Pll,
    machine: SerialFabric,
}

impl Logic for Ulx3s {
    #[hdl_gen]
    fn update(&mut self) {
        self.pll.oscillator.next = self.oscillator.val();
        self.machine.clock.next = self.pll.clock.val();
        self.machine.locked.next = self.pll.locked.val();
        self.machine.rx.next = self.rx.val();
        self.tx.next = self.machine.tx.val();
        self.leds.next = self.machine.leds.val();
        self.esp32_stay.next = 3.into();
    }
}

fn generate(board: &Board) -> Result<Sources, BoardError> {
    let mut top = Ulx3s {
        oscillator: Default::default(),
        rx: Default::default(),
        tx: Default::default(),
        leds: Default::default(),
        esp32_stay: Default::default(),
        pll: Ecp5Pll::new(OSCILLATOR_HZ, board.clock_hz)?,
        machine: SerialFabric::new(board),
    };
    Ok(Sources {
        verilog: verilog_of(&mut top),
        constraints: include_str!("../../../constraints/ulx3s-85f.lpf").to_owned(),
    })
}
