use cellchess_protocol::sdram::SdramTiming;
use cellchess_protocol::second::layout::SEARCHES;
use cellchess_protocol::second::network::LANES;
use cellchess_protocol::wire::MAX_CORES;
use rust_hdl::prelude::*;

use super::core::Core;
use super::memory::Slots;
use super::network::Network;
use crate::alarm::Alarm;
use crate::link::Link;
use crate::parts::TableWrite;
use crate::sdram::{SdramPins, Word};

/// How much of each a second core has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// From 1 to 8.
    pub searches: usize,
    /// A multiple of 32 for each view, up to 16 for each column. With 0 it has no network.
    pub neurons: usize,
    /// 8, 16 or 32. Each has two multipliers, and takes one of its neurons in each cycle.
    pub columns: usize,
}

impl Size {
    /// With as few columns as hold its neurons in eight beats, or all 32.
    pub fn new(searches: usize, neurons: usize) -> Self {
        Self {
            searches,
            neurons,
            columns: (neurons / 8).next_power_of_two().clamp(8, LANES),
        }
    }
}

/// The second core behind the link. Its ports are those of the [first core's](crate::Fabric).
#[derive(LogicBlock)]
pub(crate) struct Fabric {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub rx_byte: Signal<In, Bits<8>>,
    pub rx_valid: Signal<In, Bit>,
    pub tx_byte: Signal<Out, Bits<8>>,
    pub tx_valid: Signal<Out, Bit>,
    pub tx_ready: Signal<In, Bit>,
    pub searching: Signal<Out, Bit>,
    pub sdram_pins: Signal<Out, SdramPins>,
    pub sdram_data: Signal<In, Word>,

    link: Link,
    core: Core,
    slots: Slots,
    alarm: Alarm,
    write: DFF<TableWrite>,
}

impl Fabric {
    /// # Panics
    /// If the `size` is none that it can have.
    pub fn new(size: Size, sdram: SdramTiming) -> Self {
        assert!(
            size.searches <= SEARCHES,
            "a core has up to {SEARCHES} searches"
        );
        let network = (size.neurons > 0).then(|| Network::new(size.neurons, size.columns));
        Self {
            clock: Default::default(),
            reset: Default::default(),
            rx_byte: Default::default(),
            rx_valid: Default::default(),
            tx_byte: Default::default(),
            tx_valid: Default::default(),
            tx_ready: Default::default(),
            searching: Default::default(),
            sdram_pins: Default::default(),
            sdram_data: Default::default(),
            link: Link::new(size.searches),
            core: Core::new(size.searches, network),
            slots: Slots::new(sdram),
            alarm: Default::default(),
            write: Default::default(),
        }
    }
}

impl Logic for Fabric {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, link, core, slots, alarm, write);
        self.link.reset.next = self.reset.val();
        self.link.rx_byte.next = self.rx_byte.val();
        self.link.rx_valid.next = self.rx_valid.val();
        self.link.tx_ready.next = self.tx_ready.val();
        self.tx_byte.next = self.link.tx_byte.val();
        self.tx_valid.next = self.link.tx_valid.val();
        self.searching.next = self.link.searching.val();

        self.write.d.next.valid = self.link.table_write.val();
        self.write.d.next.address = self.link.table_address.val();
        self.write.d.next.word = self.link.table_data.val();
        self.alarm.write.next = self.write.q.val();
        self.core.table_write.next = self.write.q.val();

        self.slots.reset.next = self.reset.val();
        self.slots.table_write.next = self.write.q.val();
        self.slots.access.next = self.core.access.val();
        self.core.fetched.next = self.slots.fetched.val();
        self.slots.data_in.next = self.sdram_data.val();
        self.sdram_pins.next = self.slots.pins.val();

        self.link.idle.next = bit_cast::<MAX_CORES, SEARCHES>(self.core.idle.val());
        self.core.job_byte.next = self.link.job_byte.val();
        self.core.job_last.next = self.link.job_last.val();
        self.core.job_valid.next = bit_cast::<SEARCHES, MAX_CORES>(self.link.job_valid.val());
        self.link.job_ready.next = bit_cast::<MAX_CORES, SEARCHES>(self.core.job_ready.val());
        self.core.abort.next = bit_cast::<SEARCHES, MAX_CORES>(self.link.abort.val());
        if self.alarm.ringing.val() {
            self.core.abort.next = 0xff.into();
        }

        for i in 0..self.link.report_bytes.len() {
            self.link.report_bytes[i].next = self.core.report_byte.val();
        }
        self.link.report_valid.next = bit_cast::<MAX_CORES, SEARCHES>(self.core.report_valid.val());
        self.link.report_last.next = bit_cast::<MAX_CORES, SEARCHES>(self.core.report_last.val());
        self.core.report_ready.next = bit_cast::<SEARCHES, MAX_CORES>(self.link.report_ready.val());
    }
}
