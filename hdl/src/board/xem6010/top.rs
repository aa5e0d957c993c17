//! The top level, with the host interface, clock and pins of rust-hdl's support package.

use rust_hdl::fpga::toolchains::ise::generate_ucf;
use rust_hdl::prelude::*;
use rust_hdl_bsp_ok_xem6010::xem6010::XEM6010 as Package;
use rust_hdl_ok_core::core::prelude::{
    OpalKellyBSP, OpalKellyHost, OpalKellyHostInterface, PipeIn, PipeOut, WireOut,
};

use crate::Fabric;
use crate::board::lights::Lights;
use crate::board::pipes::{
    REPLY_PIPE, REQUEST_PIPE, ReplyBuffer, SIGNATURE, SIGNATURE_WIRE, WAITING_WIRE,
};
use crate::board::reset::ResetAfterLock;
use crate::board::{Configuration, Sources, verilog_of};

#[derive(LogicBlock)]
struct Xem6010 {
    pub hi: OpalKellyHostInterface,
    /// Lit when low.
    pub leds: Signal<Out, Bits<8>>,

    host: OpalKellyHost,
    requests: PipeIn,
    replies: PipeOut,
    waiting: WireOut,
    signature: WireOut,

    reset: ResetAfterLock,
    fabric: Fabric,
    buffer: ReplyBuffer,
    lights: Lights,
    clock: Signal<Local, Clock>,
    lit: Signal<Local, Bits<8>>,
    our_signature: Constant<Bits<16>>,
}

impl Logic for Xem6010 {
    #[hdl_gen]
    fn update(&mut self) {
        OpalKellyHostInterface::link(&mut self.hi, &mut self.host.hi);
        self.clock.next = self.host.ti_clk.val();
        clock!(self, clock, reset, fabric, buffer, lights);
        // The host interface does not show its lock.
        self.reset.locked.next = true;
        self.fabric.reset.next = self.reset.reset.val();

        // Every endpoint hears the host on one bus, and answers on another, zero unless asked.
        self.requests.ok1.next = self.host.ok1.val();
        self.replies.ok1.next = self.host.ok1.val();
        self.waiting.ok1.next = self.host.ok1.val();
        self.signature.ok1.next = self.host.ok1.val();
        self.host.ok2.next = self.requests.ok2.val()
            | self.replies.ok2.val()
            | self.waiting.ok2.val()
            | self.signature.ok2.val();
        self.signature.datain.next = self.our_signature.val();

        self.fabric.rx_byte.next = self.requests.dataout.val().get_bits::<8>(0);
        self.fabric.rx_valid.next = self.requests.write.val();
        self.buffer.data.next = self.fabric.tx_byte.val();
        self.buffer.valid.next = self.fabric.tx_valid.val();
        self.fabric.tx_ready.next = self.buffer.ready.val();
        self.buffer.read.next = self.replies.read.val();
        self.replies.datain.next = self.buffer.word.val();
        self.waiting.datain.next = self.buffer.waiting.val();

        self.lights.linked.next = self.fabric.linked.val();
        self.lights.searching.next = self.fabric.searching.val();
        self.lights.received.next = self.requests.write.val();
        self.lights.damage_toggle.next = self.fabric.damage_toggle.val();
        self.lit.next = bit_cast::<8, 5>(self.lights.leds.val());
        self.leds.next = !self.lit.val();
    }
}

pub(super) fn sources(fabric: Configuration) -> Sources {
    let mut top = Xem6010 {
        hi: Package::hi(),
        leds: Package::leds(),
        host: Package::ok_host(),
        requests: PipeIn::new(REQUEST_PIPE),
        replies: PipeOut::new(REPLY_PIPE),
        waiting: WireOut::new(WAITING_WIRE),
        signature: WireOut::new(SIGNATURE_WIRE),
        reset: Default::default(),
        fabric: Fabric::clocked(fabric.size, fabric.clock_hz, None),
        buffer: Default::default(),
        lights: Default::default(),
        clock: Default::default(),
        lit: Default::default(),
        our_signature: Constant::new(SIGNATURE.to_bits()),
    };
    let verilog = verilog_of(&mut top, "top");
    let rest = include_str!("../../../../constraints/xem6010.ucf");
    Sources {
        verilog,
        constraints: format!("{};\n{rest}", generate_ucf(&top)),
    }
}
