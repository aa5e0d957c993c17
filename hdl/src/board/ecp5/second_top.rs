use cellchess_protocol::sdram::SdramTiming;
use rust_hdl::prelude::*;

use super::Surroundings;
use super::pll::Ecp5Pll;
use super::sdram_pads::Ecp5SdramPads;
use crate::board::ConfigurationError;
use crate::board::reset::ResetAfterLock;
use crate::board::uart::{UartReceiver, UartTransmitter};
use crate::sdram::Word;
use crate::second::{Fabric, Size};

/// The second core with a UART and an SDRAM, which is enough to place, route and time it.
#[derive(LogicBlock)]
pub(super) struct SecondTop {
    pub oscillator: Signal<In, Clock>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,
    pub sdram_clock: Signal<Out, Bit>,
    pub sdram_command: Signal<Out, Bits<3>>,
    pub sdram_mask: Signal<Out, Bits<2>>,
    pub sdram_bank: Signal<Out, Bits<2>>,
    pub sdram_address: Signal<Out, Bits<13>>,
    pub sdram_data: Signal<InOut, Word>,

    pll: Ecp5Pll,
    pads: Ecp5SdramPads,
    reset: ResetAfterLock,
    receiver: UartReceiver,
    fabric: Fabric,
    transmitter: UartTransmitter,
}

impl SecondTop {
    pub fn new(size: Size, clock_hz: u32, board: Surroundings) -> Result<Self, ConfigurationError> {
        Ok(Self {
            oscillator: Default::default(),
            rx: Default::default(),
            tx: Default::default(),
            sdram_clock: Default::default(),
            sdram_command: Default::default(),
            sdram_mask: Default::default(),
            sdram_bank: Default::default(),
            sdram_address: Default::default(),
            sdram_data: Default::default(),
            pll: Ecp5Pll::new(board.oscillator_hz, clock_hz)?,
            pads: Default::default(),
            reset: Default::default(),
            receiver: UartReceiver::new(clock_hz, board.baud),
            fabric: Fabric::new(size, SdramTiming::at(clock_hz)),
            transmitter: UartTransmitter::new(clock_hz, board.baud),
        })
    }
}

impl Logic for SecondTop {
    #[hdl_gen]
    fn update(&mut self) {
        self.pll.oscillator.next = self.oscillator.val();
        self.reset.clock.next = self.pll.clock.val();
        self.receiver.clock.next = self.pll.clock.val();
        self.fabric.clock.next = self.pll.clock.val();
        self.transmitter.clock.next = self.pll.clock.val();
        self.reset.locked.next = self.pll.locked.val();
        self.fabric.reset.next = self.reset.reset.val();

        self.receiver.rx.next = self.rx.val();
        self.fabric.rx_byte.next = self.receiver.data.val();
        self.fabric.rx_valid.next = self.receiver.valid.val();
        self.transmitter.data.next = self.fabric.tx_byte.val();
        self.transmitter.valid.next = self.fabric.tx_valid.val();
        self.fabric.tx_ready.next = self.transmitter.ready.val();
        self.tx.next = self.transmitter.tx.val();

        self.pads.clock.next = self.pll.clock.val();
        self.pads.early_clock.next = self.pll.early_clock.val();
        self.pads.pins.next = self.fabric.sdram_pins.val();
        self.fabric.sdram_data.next = self.pads.data_in.val();
        self.sdram_clock.next = self.pads.sdram_clock.val();
        self.sdram_command.next = self.pads.sdram_command.val();
        self.sdram_mask.next = self.pads.sdram_mask.val();
        self.sdram_bank.next = self.pads.sdram_bank.val();
        self.sdram_address.next = self.pads.sdram_address.val();
        Signal::<InOut, Word>::link(&mut self.sdram_data, &mut self.pads.sdram_data);
    }
}
