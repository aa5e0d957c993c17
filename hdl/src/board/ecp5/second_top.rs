use rust_hdl::prelude::*;

use super::Surroundings;
use super::pll::Ecp5Pll;
use crate::board::ConfigurationError;
use crate::board::reset::ResetAfterLock;
use crate::board::uart::{UartReceiver, UartTransmitter};
use crate::second::{Fabric, Size};

/// The second core behind a UART, which is enough to place, route and time it.
#[derive(LogicBlock)]
pub(super) struct SecondTop {
    pub oscillator: Signal<In, Clock>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,

    pll: Ecp5Pll,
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
            pll: Ecp5Pll::new(board.oscillator_hz, clock_hz)?,
            reset: Default::default(),
            receiver: UartReceiver::new(clock_hz, board.baud),
            fabric: Fabric::new(size),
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
    }
}
