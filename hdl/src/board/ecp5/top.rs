//! The top levels. rust-hdl cannot leave out a bidirectional port, so there is one with an SDRAM
//! and one without.

use cellchess_protocol::sdram::SdramTiming;
use rust_hdl::prelude::*;

use super::Surroundings;
use super::pll::Ecp5Pll;
use super::sdram_pads::Ecp5SdramPads;
use crate::Fabric;
use crate::board::serial_fabric::SerialFabric;
use crate::board::{Configuration, ConfigurationError};
use crate::sdram::Word;

#[derive(LogicBlock)]
pub(super) struct PlainTop {
    pub oscillator: Signal<In, Clock>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,
    pub leds: Vec<Signal<Out, Bit>>,
    pub high: Vec<Signal<Out, Bit>>,
    pub low: Vec<Signal<Out, Bit>>,

    pll: Ecp5Pll,
    machine: SerialFabric,
}

#[derive(LogicBlock)]
pub(super) struct TopWithSdram {
    pub oscillator: Signal<In, Clock>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,
    pub leds: Vec<Signal<Out, Bit>>,
    pub high: Vec<Signal<Out, Bit>>,
    pub low: Vec<Signal<Out, Bit>>,
    pub sdram_clock: Signal<Out, Bit>,
    pub sdram_command: Signal<Out, Bits<3>>,
    pub sdram_mask: Signal<Out, Bits<2>>,
    pub sdram_bank: Signal<Out, Bits<2>>,
    pub sdram_address: Signal<Out, Bits<13>>,
    pub sdram_data: Signal<InOut, Word>,

    pll: Ecp5Pll,
    pads: Ecp5SdramPads,
    machine: SerialFabric,
}

fn pins(count: usize) -> Vec<Signal<Out, Bit>> {
    (0..count).map(|_| Signal::default()).collect()
}

impl PlainTop {
    pub fn new(fabric: Configuration, board: Surroundings) -> Result<Self, ConfigurationError> {
        let pll = Ecp5Pll::new(board.oscillator_hz, fabric.clock_hz)?;
        let sdram = board.has_sdram.then(|| SdramTiming::at(fabric.clock_hz));
        let inner = Fabric::clocked(fabric.size, fabric.clock_hz, sdram);
        Ok(Self {
            oscillator: Default::default(),
            rx: Default::default(),
            tx: Default::default(),
            leds: pins(board.leds),
            high: pins(board.held_high),
            low: pins(board.held_low),
            pll,
            machine: SerialFabric::new(inner, fabric.clock_hz, board.baud, board.leds_active_low),
        })
    }
}

impl TopWithSdram {
    pub fn new(fabric: Configuration, board: Surroundings) -> Result<Self, ConfigurationError> {
        let plain = PlainTop::new(fabric, board)?;
        Ok(Self {
            oscillator: plain.oscillator,
            rx: plain.rx,
            tx: plain.tx,
            leds: plain.leds,
            high: plain.high,
            low: plain.low,
            sdram_clock: Default::default(),
            sdram_command: Default::default(),
            sdram_mask: Default::default(),
            sdram_bank: Default::default(),
            sdram_address: Default::default(),
            sdram_data: Default::default(),
            pll: plain.pll,
            pads: Default::default(),
            machine: plain.machine,
        })
    }
}

impl Logic for PlainTop {
    #[hdl_gen]
    fn update(&mut self) {
        self.pll.oscillator.next = self.oscillator.val();
        self.machine.clock.next = self.pll.clock.val();
        self.machine.locked.next = self.pll.locked.val();
        self.machine.rx.next = self.rx.val();
        self.tx.next = self.machine.tx.val();
        for i in 0..self.leds.len() {
            self.leds[i].next = self.machine.leds.val().get_bit(i);
        }
        for i in 0..self.high.len() {
            self.high[i].next = true;
        }
        for i in 0..self.low.len() {
            self.low[i].next = false;
        }
        self.machine.sdram_data.next = 0.into();
    }
}

impl Logic for TopWithSdram {
    #[hdl_gen]
    fn update(&mut self) {
        self.pll.oscillator.next = self.oscillator.val();
        self.machine.clock.next = self.pll.clock.val();
        self.machine.locked.next = self.pll.locked.val();
        self.machine.rx.next = self.rx.val();
        self.tx.next = self.machine.tx.val();
        for i in 0..self.leds.len() {
            self.leds[i].next = self.machine.leds.val().get_bit(i);
        }
        for i in 0..self.high.len() {
            self.high[i].next = true;
        }
        for i in 0..self.low.len() {
            self.low[i].next = false;
        }

        self.pads.clock.next = self.pll.clock.val();
        self.pads.early_clock.next = self.pll.early_clock.val();
        self.pads.pins.next = self.machine.sdram_pins.val();
        self.machine.sdram_data.next = self.pads.data_in.val();
        self.sdram_clock.next = self.pads.sdram_clock.val();
        self.sdram_command.next = self.pads.sdram_command.val();
        self.sdram_mask.next = self.pads.sdram_mask.val();
        self.sdram_bank.next = self.pads.sdram_bank.val();
        self.sdram_address.next = self.pads.sdram_address.val();
        Signal::<InOut, Word>::link(&mut self.sdram_data, &mut self.pads.sdram_data);
    }
}
