use rust_hdl::prelude::*;

use crate::Fabric;
use crate::board::Configuration;

pub(super) const PORTS: &str = "\
cellchess_fabric: a chess machine behind a stream of bytes each way.

  clock          in   the one clock; everything happens at its rising edge
  reset          in   synchronous, active high; ends the session and aborts every job
  rx_byte[7:0]   in   a byte from the host
  rx_valid       in   rx_byte is taken in this cycle; the fabric never refuses one
  tx_byte[7:0]   out  a byte for the host
  tx_valid       out  tx_byte waits to be taken
  tx_ready       in   tx_byte is taken in this cycle, if it is valid
  linked         out  a host has said hello, and not yet goodbye
  searching      out  work is queued, or a core is busy";

/// The fabric with none but its documented ports.
#[derive(LogicBlock)]
pub(super) struct ByteStreams {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub rx_byte: Signal<In, Bits<8>>,
    pub rx_valid: Signal<In, Bit>,
    pub tx_byte: Signal<Out, Bits<8>>,
    pub tx_valid: Signal<Out, Bit>,
    pub tx_ready: Signal<In, Bit>,
    pub linked: Signal<Out, Bit>,
    pub searching: Signal<Out, Bit>,

    fabric: Fabric,
}

impl ByteStreams {
    pub fn new(fabric: Configuration) -> Self {
        Self {
            clock: Default::default(),
            reset: Default::default(),
            rx_byte: Default::default(),
            rx_valid: Default::default(),
            tx_byte: Default::default(),
            tx_valid: Default::default(),
            tx_ready: Default::default(),
            linked: Default::default(),
            searching: Default::default(),
            fabric: Fabric::clocked(fabric.size, fabric.clock_hz, None),
        }
    }
}

impl Logic for ByteStreams {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, fabric);
        self.fabric.reset.next = self.reset.val();
        self.fabric.rx_byte.next = self.rx_byte.val();
        self.fabric.rx_valid.next = self.rx_valid.val();
        self.fabric.tx_ready.next = self.tx_ready.val();
        self.tx_byte.next = self.fabric.tx_byte.val();
        self.tx_valid.next = self.fabric.tx_valid.val();
        self.linked.next = self.fabric.linked.val();
        self.searching.next = self.fabric.searching.val();
    }
}
