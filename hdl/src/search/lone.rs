use cellchess_protocol::network::Weights;
use cellchess_protocol::{Evaluator, Size};
use rust_hdl::prelude::*;

use super::core::Core;
use super::memory::Slots;
use crate::parts::{TableWrite, Unit};

/// One search core: it reads an encoded [`Job`](crate::job::Job) and writes its
/// [`Report`](crate::job::Report). It has one search, and its transposition table on the chip.
///
/// It needs no reset: it powers up idle, and `abort` brings it back there.
#[derive(LogicBlock)]
pub struct SearchCore {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// It can start a job, or take table words.
    pub idle: Signal<Out, Bit>,
    /// A byte of a job.
    pub job_byte: Signal<In, Bits<8>>,
    /// `job_byte` is on offer.
    pub job_valid: Signal<In, Bit>,
    /// It ends the job.
    pub job_last: Signal<In, Bit>,
    /// It is taken in this cycle.
    pub job_ready: Signal<Out, Bit>,
    /// A pulse after a job's last byte, which cuts the job short.
    pub abort: Signal<In, Bit>,
    /// A byte of the report.
    pub report_byte: Signal<Out, Bits<8>>,
    /// `report_byte` is on offer.
    pub report_valid: Signal<Out, Bit>,
    /// It ends the report.
    pub report_last: Signal<Out, Bit>,
    /// It is taken in this cycle.
    pub report_ready: Signal<In, Bit>,
    /// Store one word of a [`TableImage`](crate::job::TableImage).
    pub table_write: Signal<In, Bit>,
    /// Where the word goes.
    pub table_address: Signal<In, Bits<12>>,
    /// The word.
    pub table_data: Signal<In, Bits<16>>,

    core: Unit<Core>,
    slots: Slots,
    write: Signal<Local, TableWrite>,
}

/// With the default network.
impl Default for SearchCore {
    fn default() -> Self {
        Self::new(Evaluator::NETWORK)
    }
}

impl SearchCore {
    /// A core with this evaluator.
    pub fn new(evaluator: Evaluator) -> Self {
        Self::preloaded(evaluator, None)
    }

    /// One that powers up with the block RAMs of a network's `weights`, which a slow simulator takes
    /// minutes to load. Its [registers](Weights::register_writes) remain to be written.
    pub fn preloaded(evaluator: Evaluator, weights: Option<&Weights>) -> Self {
        let size = Size::new(1, evaluator);
        Self {
            clock: Default::default(),
            idle: Default::default(),
            job_byte: Default::default(),
            job_valid: Default::default(),
            job_last: Default::default(),
            job_ready: Default::default(),
            abort: Default::default(),
            report_byte: Default::default(),
            report_valid: Default::default(),
            report_last: Default::default(),
            report_ready: Default::default(),
            table_write: Default::default(),
            table_address: Default::default(),
            table_data: Default::default(),
            core: Core::new(size, weights).into(),
            slots: Slots::new(size, None),
            write: Default::default(),
        }
    }
}

impl Logic for SearchCore {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, core, slots);
        self.write.next.valid = self.table_write.val();
        self.write.next.address = self.table_address.val();
        self.write.next.word = self.table_data.val();
        self.core.table_write.next = self.write.val();
        self.slots.table_write.next = self.write.val();
        self.slots.reset.next = false;
        self.slots.data_in.next = 0.into();
        self.slots.access.next = self.core.access.val();
        self.core.fetched.next = self.slots.fetched.val();

        self.core.job_byte.next = self.job_byte.val();
        self.core.job_last.next = self.job_last.val();
        self.core.job_valid.next = bits::<8>(0).replace_bit(0, self.job_valid.val());
        self.core.abort.next = bits::<8>(0).replace_bit(0, self.abort.val());
        self.core.report_ready.next = bits::<8>(0).replace_bit(0, self.report_ready.val());
        self.idle.next = self.core.idle.val().get_bit(0);
        self.job_ready.next = self.core.job_ready.val().get_bit(0);
        self.report_byte.next = self.core.report_byte.val();
        self.report_valid.next = self.core.report_valid.val().get_bit(0);
        self.report_last.next = self.core.report_last.val().get_bit(0);
    }
}
