use cellchess_protocol::job::layout::trailer;
use rust_hdl::prelude::*;

use super::header::JobHeader;
use crate::parts::Fixed;
use crate::search::step::Step;

/// What a job has come to so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Counts {
    pub over_budget: Bit,
    pub aborted: Bit,
    pub nodes: Bits<24>,
    pub leaves: Bits<24>,
    pub cycles: Bits<32>,
}

/// Counts nodes, leaves and cycles, and halts a job that is aborted or has spent its budget.
#[derive(LogicBlock, Default)]
pub(crate) struct Tally {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub header: Signal<In, JobHeader>,
    pub idle: Signal<In, Bit>,
    pub abort: Signal<In, Bit>,
    /// The link is not ready for a byte that is on offer.
    pub stalled: Signal<In, Bit>,
    /// In `judge`: a legal move has just been made.
    pub is_node: Signal<In, Bit>,
    /// In `judge`: perft counts this position.
    pub is_leaf: Signal<In, Bit>,

    pub halt: Signal<Out, Bit>,
    /// A list of moves has got past those that it skips.
    pub past_skipped: Signal<Out, Bit>,
    pub counts: Signal<Out, Counts>,

    count: DFF<Counts>,
    abort_due: DFF<Bit>,
    spent: DFF<Bit>,
    past: DFF<Bit>,

    leaves: Signal<Local, Bits<24>>,
    /// The count starts with the first byte and the trailer, so it can hold still while it is sent.
    cycles_to_come: Fixed<32, { 1 + trailer::BYTES as u64 }>,
}

impl Logic for Tally {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count, abort_due, spent, past);
        self.counts.next = self.count.q.val();
        self.leaves.next = self.count.q.val().leaves;
        self.spent.d.next = self.count.q.val().nodes == self.header.val().budget;
        self.past_skipped.next = self.past.q.val();
        if self.leaves.val().get_bits::<16>(0) == self.header.val().alpha {
            self.past.d.next = true;
        }
        if self.abort.val() {
            self.abort_due.d.next = true;
        }

        self.halt.next = self.abort_due.q.val() || self.is_node.val() && self.spent.q.val();
        if self.step.val().judge && self.halt.val() {
            self.count.d.next.aborted = self.abort_due.q.val();
            self.count.d.next.over_budget = !self.abort_due.q.val();
        }
        if self.step.val().judge && !self.halt.val() && self.is_node.val() {
            self.count.d.next.nodes = self.count.q.val().nodes + 1;
        }
        if self.step.val().judge && !self.halt.val() && self.is_leaf.val() || self.step.val().blank
        {
            self.count.d.next.leaves = self.leaves.val() + 1;
        }
        if !self.step.val().report && !self.stalled.val() {
            self.count.d.next.cycles = self.count.q.val().cycles + 1;
        }

        if self.step.val().root {
            self.past.d.next = false;
        }
        if self.idle.val() {
            self.abort_due.d.next = false;
            self.count.d.next.over_budget = false;
            self.count.d.next.aborted = false;
            self.count.d.next.nodes = 0.into();
            self.count.d.next.leaves = 0.into();
            self.count.d.next.cycles = self.cycles_to_come.val();
        }
    }
}
