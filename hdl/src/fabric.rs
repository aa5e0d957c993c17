use std::sync::{Mutex, PoisonError};

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::neurons::NeuronWeights;
use cellchess_protocol::sdram::SdramTiming;
use cellchess_protocol::timing::Timing;
use cellchess_protocol::wire::{Identity, design_id};
use rust_hdl::prelude::*;

use crate::alarm::Alarm;
use crate::link::{CoreSet, Link};
use crate::parts::TableWrite;
use crate::sdram::{SdramPins, Word};
use crate::search::Core;
use crate::shared_table::SharedTable;

/// The cores' evaluator, and the weights that they power up with.
type Evaluation<'a> = (Evaluator, Option<&'a NeuronWeights>);

/// The whole machine, whatever the board: search cores behind one link, and a stream of bytes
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
    /// One if the board has an SDRAM, and else none. The table then finds nothing.
    pub(crate) sdram_data: Vec<Signal<In, Word>>,

    link: Link,
    cores: Vec<Core>,
    shared: SharedTable,
    alarm: Alarm,

    write: Signal<Local, TableWrite>,
    idle: Signal<Local, CoreSet>,
    job_ready: Signal<Local, CoreSet>,
    report_valid: Signal<Local, CoreSet>,
    report_last: Signal<Local, CoreSet>,
}

impl Fabric {
    /// A fabric with `cores` search cores that evaluate by the default network.
    ///
    /// # Panics
    /// Unless there are from 1 to [`MAX_CORES`](crate::link::wire::MAX_CORES) of them.
    pub fn new(cores: usize) -> Self {
        Self::with_evaluator(cores, Evaluator::NETWORK)
    }

    /// One whose cores have `evaluator`.
    ///
    /// # Panics
    /// As for [`new`](Self::new).
    pub fn with_evaluator(cores: usize, evaluator: Evaluator) -> Self {
        Self::clocked(cores, evaluator, 0, None)
    }

    /// What a fabric of today's design calls itself, whatever its cores and clock: a hash of the
    /// Verilog of the link, the shared table and one core. The first call generates that Verilog.
    pub fn design_id(evaluator: Evaluator) -> u32 {
        static IDS: Mutex<Vec<(Evaluator, u32)>> = Mutex::new(Vec::new());
        let mut known = IDS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, id)) = known.iter().find(|it| it.0 == evaluator) {
            return id;
        }
        let sdram = Some(SdramTiming::at(Timing::ULX3S.clock_hz));
        let mut fabric = Self::of(1, (evaluator, None), sdram, Identity::default());
        fabric.connect_all();
        let id = design_id(&generate_verilog_unchecked(&fabric));
        known.push((evaluator, id));
        id
    }

    /// For a simulator: see [`SearchCore::preloaded`](crate::search::SearchCore::preloaded).
    pub(crate) fn preloaded(cores: usize, evaluation: Evaluation, sdram: SdramTiming) -> Self {
        Self::of(
            cores,
            evaluation,
            Some(sdram),
            Self::identity(evaluation.0, 0),
        )
    }

    /// One that tells the host its clock.
    pub(crate) fn clocked(
        cores: usize,
        evaluator: Evaluator,
        clock_hz: u32,
        sdram: Option<SdramTiming>,
    ) -> Self {
        let identity = Self::identity(evaluator, clock_hz);
        Self::of(cores, (evaluator, None), sdram, identity)
    }

    fn identity(evaluator: Evaluator, clock_hz: u32) -> Identity {
        Identity {
            design: Self::design_id(evaluator),
            clock_khz: clock_hz / 1000,
            neurons: evaluator.neurons() as u8,
        }
    }

    fn of(
        cores: usize,
        (evaluator, weights): Evaluation,
        sdram: Option<SdramTiming>,
        identity: Identity,
    ) -> Self {
        let timing = sdram.unwrap_or(SdramTiming::at(Timing::ULX3S.clock_hz).powered());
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
            sdram_data: Vec::from_iter(sdram.map(|_| Signal::default())),
            link: Link::identified(cores, identity),
            cores: (0..cores).map(|_| Core::new(evaluator, weights)).collect(),
            shared: SharedTable::new(cores, timing),
            alarm: Default::default(),
            write: Default::default(),
            idle: Default::default(),
            job_ready: Default::default(),
            report_valid: Default::default(),
            report_last: Default::default(),
        }
    }
}

impl Logic for Fabric {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, link, shared, alarm);
        self.link.reset.next = self.reset.val();
        self.link.rx_byte.next = self.rx_byte.val();
        self.link.rx_valid.next = self.rx_valid.val();
        self.link.tx_ready.next = self.tx_ready.val();
        self.tx_byte.next = self.link.tx_byte.val();
        self.tx_valid.next = self.link.tx_valid.val();
        self.linked.next = self.link.linked.val();
        self.searching.next = self.link.searching.val();
        self.damage_toggle.next = self.link.damage_toggle.val();

        self.write.next.valid = self.link.table_write.val();
        self.write.next.address = self.link.table_address.val();
        self.write.next.word = self.link.table_data.val();
        self.alarm.write.next = self.write.val();
        self.shared.reset.next = self.reset.val();
        self.shared.write.next = self.write.val();
        self.shared.loading.next = self.link.job_valid.val().any();
        self.sdram_pins.next = self.shared.pins.val();
        self.shared.data_in.next = 0.into();
        for i in 0..self.sdram_data.len() {
            self.shared.data_in.next = self.sdram_data[i].val();
        }

        self.idle.next = 0.into();
        self.job_ready.next = 0.into();
        self.report_valid.next = 0.into();
        self.report_last.next = 0.into();
        for i in 0..self.cores.len() {
            self.cores[i].clock.next = self.clock.val();
            self.cores[i].job_byte.next = self.link.job_byte.val();
            self.cores[i].job_last.next = self.link.job_last.val();
            self.cores[i].job_valid.next = self.link.job_valid.val().get_bit(i);
            self.cores[i].abort.next = self.link.abort.val().get_bit(i) || self.alarm.ringing.val();
            self.cores[i].report_ready.next = self.link.report_ready.val().get_bit(i);
            self.cores[i].table_write.next = self.write.val();
            self.cores[i].shared_reply.next = self.shared.replies[i].val();

            self.shared.requests[i].next = self.cores[i].shared_request.val();
            self.link.report_bytes[i].next = self.cores[i].report_byte.val();
            self.idle.next = self.idle.val().replace_bit(i, self.cores[i].idle.val());
            self.job_ready.next = self
                .job_ready
                .val()
                .replace_bit(i, self.cores[i].job_ready.val());
            self.report_valid.next = self
                .report_valid
                .val()
                .replace_bit(i, self.cores[i].report_valid.val());
            self.report_last.next = self
                .report_last
                .val()
                .replace_bit(i, self.cores[i].report_last.val());
        }
        self.link.idle.next = self.idle.val();
        self.link.job_ready.next = self.job_ready.val();
        self.link.report_valid.next = self.report_valid.val();
        self.link.report_last.next = self.report_last.val();
    }
}
