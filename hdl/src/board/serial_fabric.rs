use rust_hdl::prelude::*;

use super::lights::Lights;
use super::reset::ResetAfterLock;
use super::uart::{UartReceiver, UartTransmitter};
use crate::Fabric;
use crate::sdram::{SdramPins, Word};

/// The fabric behind a UART: all of a serial board but its PLL and its pins.
#[derive(LogicBlock)]
pub(super) struct SerialFabric {
    pub clock: Signal<In, Clock>,
    /// The PLL's own signal that `clock` is good.
    pub locked: Signal<In, Bit>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,
    pub leds: Signal<Out, Bits<5>>,
    pub sdram_pins: Signal<Out, SdramPins>,
    pub sdram_data: Signal<In, Word>,

    reset: ResetAfterLock,
    receiver: UartReceiver,
    fabric: Fabric,
    transmitter: UartTransmitter,
    lights: Lights,
    inverted_leds: Constant<Bits<5>>,
}

impl SerialFabric {
    pub fn new(fabric: Fabric, clock_hz: u32, baud: u32, leds_active_low: bool) -> Self {
        Self {
            clock: Default::default(),
            locked: Default::default(),
            rx: Default::default(),
            tx: Default::default(),
            leds: Default::default(),
            sdram_pins: Default::default(),
            sdram_data: Default::default(),
            reset: Default::default(),
            receiver: UartReceiver::new(clock_hz, baud),
            fabric,
            transmitter: UartTransmitter::new(clock_hz, baud),
            lights: Default::default(),
            inverted_leds: Constant::new(bits(if leds_active_low { 31 } else { 0 })),
        }
    }
}

impl Logic for SerialFabric {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, reset, receiver, fabric, transmitter, lights);
        self.reset.locked.next = self.locked.val();
        self.fabric.reset.next = self.reset.reset.val();

        self.receiver.rx.next = self.rx.val();
        self.fabric.rx_byte.next = self.receiver.data.val();
        self.fabric.rx_valid.next = self.receiver.valid.val();
        self.transmitter.data.next = self.fabric.tx_byte.val();
        self.transmitter.valid.next = self.fabric.tx_valid.val();
        self.fabric.tx_ready.next = self.transmitter.ready.val();
        self.tx.next = self.transmitter.tx.val();

        self.sdram_pins.next = self.fabric.sdram_pins.val();
        for i in 0..self.fabric.sdram_data.len() {
            self.fabric.sdram_data[i].next = self.sdram_data.val();
        }

        self.lights.linked.next = self.fabric.linked.val();
        self.lights.searching.next = self.fabric.searching.val();
        self.lights.received.next = self.receiver.valid.val();
        self.lights.damage_toggle.next = self.fabric.damage_toggle.val();
        self.leds.next = self.lights.leds.val() ^ self.inverted_leds.val();
    }
}
