use rust_hdl::prelude::*;

use super::signals::{AssessRequest, Gathered};
use crate::parts::{Zero, of_size};
use crate::search::mailbox::Mailbox;
use crate::search::memory::{Corrected, Probed};
use crate::search::pending::Pending;
use crate::search::scheduler::Scheduler;
use crate::search::signals::{Entry, EvaluateRequest, Evaluated, Reply, SearchSet, Token};

/// Holds each request until the last of its answers has come.
#[derive(LogicBlock, Default)]
pub(super) struct Gatherer {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, AssessRequest>,
    pub evaluate: Signal<In, EvaluateRequest>,
    pub evaluated: Signal<In, Evaluated>,
    pub probed: Signal<In, Probed>,
    pub repeats: Signal<In, Reply>,
    pub corrected: Signal<In, Corrected>,
    pub gathered: Signal<Out, Gathered>,

    requests: Mailbox<AssessRequest>,
    scores: Mailbox<Evaluated>,
    entries: Mailbox<Entry>,
    repetitions: Mailbox<Bit>,
    corrections: Mailbox<Corrected>,
    /// By unit, in the order of those four.
    pending: [Pending; 4],
    scheduler: Scheduler<1>,
    is_valid: DFF<Bit>,

    held: Signal<Local, SearchSet>,
    asked: Signal<Local, AssessRequest>,
    entry: Signal<Local, Entry>,
    no_entry: Zero<Entry>,
    nobody: Zero<Token>,
}

of_size!(Gatherer: requests, scores, entries, repetitions, corrections, scheduler);

impl Logic for Gatherer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            requests,
            scores,
            entries,
            repetitions,
            corrections,
            scheduler,
            is_valid
        );
        self.requests.valid.next = self.request.val().valid;
        self.requests.search.next = self.request.val().search;
        self.requests.word.next = self.request.val();
        self.scores.valid.next = self.evaluated.val().valid;
        self.scores.search.next = self.evaluated.val().search;
        self.scores.word.next = self.evaluated.val();
        self.entries.valid.next = self.probed.val().valid;
        self.entries.search.next = self.probed.val().search;
        self.entries.word.next = self.probed.val().entry;
        self.repetitions.valid.next = self.repeats.val().valid;
        self.repetitions.search.next = self.repeats.val().search;
        self.repetitions.word.next = self.repeats.val().yes;
        self.corrections.valid.next = self.corrected.val().valid;
        self.corrections.search.next = self.corrected.val().search;
        self.corrections.word.next = self.corrected.val();

        self.held.next = 0.into();
        for i in 0..4 {
            self.pending[i].clock.next = self.clock.val();
            self.pending[i].is_asked.next = self.request.val().valid;
            self.pending[i].asked_for.next = self.request.val().search;
            self.held.next = self.held.val() | self.pending[i].unanswered.val();
        }
        self.pending[0].is_asked.next = self.evaluate.val().valid;
        self.pending[0].asked_for.next = self.evaluate.val().search;
        self.pending[1].is_asked.next = self.request.val().valid && self.request.val().probes;
        self.pending[0].answers.next = self.evaluated.val().valid;
        self.pending[0].answers_for.next = self.evaluated.val().search;
        self.pending[1].answers.next = self.probed.val().valid;
        self.pending[1].answers_for.next = self.probed.val().search;
        self.pending[2].answers.next = self.repeats.val().valid;
        self.pending[2].answers_for.next = self.repeats.val().search;
        self.pending[3].answers.next = self.corrected.val().valid;
        self.pending[3].answers_for.next = self.corrected.val().search;
        self.scheduler.prompt.next = self.nobody.val();
        self.scheduler.wakes[0].next = self.request.val().valid;
        self.scheduler.searches[0].next = self.request.val().search;
        self.scheduler.held.next = self.held.val();

        self.is_valid.d.next = self.scheduler.turn.val().valid;
        self.requests.reader.next = self.scheduler.turn.val().search;
        self.scores.reader.next = self.scheduler.turn.val().search;
        self.entries.reader.next = self.scheduler.turn.val().search;
        self.repetitions.reader.next = self.scheduler.turn.val().search;
        self.corrections.reader.next = self.scheduler.turn.val().search;
        self.asked.next = self.requests.kept.val();
        self.asked.next.valid = self.is_valid.q.val();
        self.entry.next = self.entries.kept.val();
        if !self.asked.val().probes {
            self.entry.next = self.no_entry.val();
            self.entry.next.mv = self.asked.val().excluded;
        }
        self.gathered.next.request = self.asked.val();
        self.gathered.next.entry = self.entry.val();
        self.gathered.next.repeats = self.repetitions.kept.val();
        self.gathered.next.raw_eval = self.scores.kept.val().score;
        self.gathered.next.correction = self.corrections.kept.val().correction;
    }
}
