use cellchess_protocol::wire::request::JOB;
use rust_hdl::prelude::*;

use super::CoreSet;
use crate::parts::Fixed;

/// The byte of a queue entry that comes next.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Kind,
    ArgumentLow,
    ArgumentHigh,
    ChooseCore,
    JobBytes,
    WordLow,
    WordHigh,
    Skip,
}

/// Empties the queue in order: a job goes to the first free core at one byte a
/// cycle, and table words go to all cores once every one of them is free.
///
/// During a restart it skips everything, except the rest of a job that a core has
/// begun to read: a core has no reset, and can be aborted only after the last byte.
#[derive(LogicBlock, Default)]
pub(super) struct Dispatcher {
    pub clock: Signal<In, Clock>,
    pub restarting: Signal<In, Bit>,

    pub data: Signal<In, Bits<8>>,
    pub last: Signal<In, Bit>,
    pub valid: Signal<In, Bit>,
    pub take: Signal<Out, Bit>,

    pub free: Signal<In, CoreSet>,
    pub all_free: Signal<In, Bit>,
    pub job_ready: Signal<In, CoreSet>,
    /// The core that `data` is for. An entry is whole, so a job has no gaps.
    pub job_valid: Signal<Out, CoreSet>,
    pub tag: Signal<Out, Bits<5>>,

    pub table_write: Signal<Out, Bit>,
    pub table_address: Signal<Out, Bits<12>>,
    pub table_data: Signal<Out, Bits<16>>,

    step: DFF<Step>,
    is_job: DFF<Bit>,
    /// A job's tag, or a table address that counts up.
    argument: DFF<Bits<12>>,
    chosen: DFF<CoreSet>,
    word: DFF<Bits<16>>,
    writing: DFF<Bit>,

    below_first_free: Signal<Local, CoreSet>,
    reading: Signal<Local, CoreSet>,
    job_kind: Fixed<8, { JOB as u64 }>,
}

impl Logic for Dispatcher {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, is_job, argument, chosen, word, writing);
        self.below_first_free.next = self.free.val() - 1;
        self.reading.next = self.chosen.q.val() & self.job_ready.val();
        self.take.next = true;
        self.writing.d.next = false;
        if self.writing.q.val() {
            self.argument.d.next = self.argument.q.val() + 1;
        }

        match self.step.q.val() {
            Step::Kind => {
                self.is_job.d.next = self.data.val() == self.job_kind.val();
                if self.valid.val() {
                    self.step.d.next = Step::ArgumentLow;
                }
            }
            Step::ArgumentLow => {
                self.argument.d.next = bit_cast::<12, 8>(self.data.val());
                self.step.d.next = Step::ArgumentHigh;
            }
            Step::ArgumentHigh => {
                self.argument.d.next =
                    self.argument.q.val() | (bit_cast::<12, 8>(self.data.val()) << 8);
                if self.is_job.q.val() {
                    self.step.d.next = Step::ChooseCore;
                } else {
                    self.step.d.next = Step::WordLow;
                }
            }
            Step::ChooseCore => {
                self.take.next = false;
                if self.restarting.val() {
                    self.step.d.next = Step::Skip;
                } else if self.free.val().any() {
                    self.chosen.d.next = self.free.val() & !self.below_first_free.val();
                    self.step.d.next = Step::JobBytes;
                }
            }
            Step::JobBytes => {
                self.take.next = self.reading.val().any();
            }
            Step::WordLow => {
                self.word.d.next = bit_cast::<16, 8>(self.data.val());
                self.step.d.next = Step::WordHigh;
            }
            Step::WordHigh => {
                self.take.next = self.all_free.val();
                if self.restarting.val() {
                    self.step.d.next = Step::Skip;
                } else if self.all_free.val() {
                    self.word.d.next =
                        self.word.q.val() | (bit_cast::<16, 8>(self.data.val()) << 8);
                    self.writing.d.next = true;
                    self.step.d.next = Step::WordLow;
                }
            }
            Step::Skip => {
                self.take.next = true;
            }
        }
        if self.take.val() && self.valid.val() && self.last.val() {
            self.chosen.d.next = 0.into();
            self.step.d.next = Step::Kind;
        }

        self.job_valid.next = self.chosen.q.val();
        self.tag.next = self.argument.q.val().get_bits::<5>(0);
        self.table_write.next = self.writing.q.val();
        self.table_address.next = self.argument.q.val();
        self.table_data.next = self.word.q.val();
    }
}
