use rust_hdl::prelude::*;

use cellchess_protocol::wire::TAGS;

/// Looks after one core: remembers its job's tag, and aborts the job when that
/// tag is marked or the link restarts.
///
/// A job that was marked while it waited in the queue is aborted as soon as it
/// is loaded, so every report, even that one, comes from a core.
#[derive(LogicBlock, Default)]
pub(super) struct CoreSlot {
    pub clock: Signal<In, Clock>,
    pub restarting: Signal<In, Bit>,
    pub aborted: Signal<In, Bits<TAGS>>,

    /// A job with `new_tag` is being offered to the core.
    pub loading: Signal<In, Bit>,
    pub new_tag: Signal<In, Bits<5>>,
    /// The job's report is stored.
    pub collected: Signal<In, Bit>,
    pub core_idle: Signal<In, Bit>,

    pub tag: Signal<Out, Bits<5>>,
    pub free: Signal<Out, Bit>,
    pub occupied: Signal<Out, Bit>,
    pub abort: Signal<Out, Bit>,

    job_tag: DFF<Bits<5>>,
    has_job: DFF<Bit>,
    was_idle: DFF<Bit>,
    may_abort: DFF<Bit>,
    aborting: DFF<Bit>,
    marked: Signal<Local, Bit>,
}

impl Logic for CoreSlot {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, job_tag, has_job, was_idle, may_abort, aborting);
        self.was_idle.d.next = self.core_idle.val();
        self.marked.next = self.aborted.val().get_bit(self.job_tag.q.val().index());

        self.aborting.d.next = false;
        if self.loading.val() {
            self.job_tag.d.next = self.new_tag.val();
            self.has_job.d.next = true;
            self.may_abort.d.next = true;
        } else if self.collected.val() {
            self.has_job.d.next = false;
            self.may_abort.d.next = false;
        } else if self.may_abort.q.val() && (self.marked.val() || self.restarting.val()) {
            self.aborting.d.next = true;
            self.may_abort.d.next = false;
        }

        self.tag.next = self.job_tag.q.val();
        self.free.next = self.was_idle.q.val() && !self.has_job.q.val();
        self.occupied.next = self.has_job.q.val();
        self.abort.next = self.aborting.q.val();
    }
}
