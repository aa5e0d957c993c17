use std::sync::{Mutex, PoisonError};

use cellchess_protocol::network::Weights;
use cellchess_protocol::sdram::SdramTiming;
use cellchess_protocol::search::SEARCHES;
use cellchess_protocol::timing::Timing;
use cellchess_protocol::wire::{Identity, MAX_CORES, design_id};
use cellchess_protocol::{Evaluator, Size};
use rust_hdl::prelude::*;

use crate::alarm::Alarm;
use crate::link::Link;
use crate::parts::{Setting, TableWrite, Unit, some};
use crate::sdram::{SdramPins, Word};
use crate::search::Core;
use crate::search::memory::Slots;
use crate::search::signals::SearchSet;

/// The whole machine, whatever the board: the search core behind its link, and a stream of bytes
/// each way.
#[derive(LogicBlock)]
pub struct Fabric {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// Synchronous. Ends the session and aborts every job.
    pub reset: Signal<In, Bit>,
    /// A byte from the host.
    pub rx_byte: Signal<In, Bits<8>>,
    /// `rx_byte` is taken in this cycle.
    pub rx_valid: Signal<In, Bit>,
    /// A byte for the host.
    pub tx_byte: Signal<Out, Bits<8>>,
    /// `tx_byte` waits to be taken.
    pub tx_valid: Signal<Out, Bit>,
    /// `tx_byte` is taken in this cycle, if it is valid.
    pub tx_ready: Signal<In, Bit>,
    /// A host has said hello, and not yet goodbye.
    pub linked: Signal<Out, Bit>,
    /// Work is queued, or a core is busy.
    pub searching: Signal<Out, Bit>,
    /// Changes with each damaged frame.
    pub(crate) damage_toggle: Signal<Out, Bit>,
    pub(crate) sdram_pins: Signal<Out, SdramPins>,
    /// One if the board has an SDRAM, and else none.
    pub(crate) sdram_data: Vec<Signal<In, Word>>,

    link: Link,
    core: Unit<Core>,
    slots: Slots,
    alarm: Alarm,
    write: DFF<TableWrite>,
    present: Setting<SearchSet>,
}

impl Fabric {
    /// A fabric with so many searches, which the link calls `cores`, and the default network.
    ///
    /// # Panics
    /// Unless there are from 1 to 8.
    pub fn new(cores: usize) -> Self {
        Self::with_evaluator(cores, Evaluator::NETWORK)
    }

    /// One with this `evaluator`.
    ///
    /// # Panics
    /// As for [`new`](Self::new).
    pub fn with_evaluator(cores: usize, evaluator: Evaluator) -> Self {
        Self::clocked(Size::new(cores, evaluator), 0, None)
    }

    /// What a fabric of today's design and this `size` calls itself, whatever its clock: a hash of its
    /// Verilog. The first call generates that.
    pub fn design_id(size: Size) -> u32 {
        static IDS: Mutex<Vec<(Size, u32)>> = Mutex::new(Vec::new());
        let mut known = IDS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, id)) = known.iter().find(|it| it.0 == size) {
            return id;
        }
        let sdram = Some(SdramTiming::at(Timing::ULX3S.clock_hz));
        let mut fabric = Self::of(size, None, sdram, Identity::default());
        fabric.connect_all();
        let id = design_id(&generate_verilog_unchecked(&fabric));
        known.push((size, id));
        id
    }

    /// One that tells the host its design and its clock.
    pub(crate) fn clocked(size: Size, clock_hz: u32, sdram: Option<SdramTiming>) -> Self {
        let identity = Identity {
            design: Self::design_id(size),
            clock_khz: clock_hz / 1000,
            ..Identity::of(size)
        };
        Self::of(size, None, sdram, identity)
    }

    /// For `weights`, see [`SearchCore::preloaded`](crate::search::SearchCore::preloaded).
    pub(crate) fn of(
        size: Size,
        weights: Option<&Weights>,
        sdram: Option<SdramTiming>,
        identity: Identity,
    ) -> Self {
        assert!(
            (1..=SEARCHES).contains(&size.searches),
            "a fabric has 1 to {SEARCHES} searches"
        );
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
            damage_toggle: Default::default(),
            sdram_pins: Default::default(),
            sdram_data: some(sdram.is_some()),
            link: Link::identified(size.searches, identity),
            core: Core::new(size, weights).into(),
            slots: Slots::new(size, sdram),
            alarm: Default::default(),
            write: Default::default(),
            present: bits((1 << size.searches) - 1).into(),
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
        self.linked.next = self.link.linked.val();
        self.searching.next = self.link.searching.val();
        self.damage_toggle.next = self.link.damage_toggle.val();

        self.write.d.next.valid = self.link.table_write.val();
        self.write.d.next.address = self.link.table_address.val();
        self.write.d.next.word = self.link.table_data.val();
        self.alarm.write.next = self.write.q.val();
        self.core.table_write.next = self.write.q.val();

        self.slots.reset.next = self.reset.val();
        self.slots.table_write.next = self.write.q.val();
        self.slots.access.next = self.core.access.val();
        self.core.fetched.next = self.slots.fetched.val();
        self.slots.data_in.next = 0.into();
        for i in 0..self.sdram_data.len() {
            self.slots.data_in.next = self.sdram_data[i].val();
        }
        self.sdram_pins.next = self.slots.pins.val();

        // The link serves each search as a core of its own.
        self.link.idle.next = bit_cast::<MAX_CORES, SEARCHES>(self.core.idle.val());
        self.core.job_byte.next = self.link.job_byte.val();
        self.core.job_last.next = self.link.job_last.val();
        self.core.job_valid.next =
            bit_cast::<SEARCHES, MAX_CORES>(self.link.job_valid.val()) & self.present.val();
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
