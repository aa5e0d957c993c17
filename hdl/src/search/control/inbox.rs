use rust_hdl::prelude::*;

use super::state::Mail;
use crate::parts::of_size;
use crate::search::assessor::Assessed;
use crate::search::mailbox::Mailbox;
use crate::search::moves::Made;
use crate::search::picker::Picked;
use crate::search::scheduler::Scheduler;
use crate::search::signals::{Evaluated, Job, Reply, SearchNumber, SearchSet, Token};

/// Keeps each unit's answers, and gives a turn to each search that one has come for.
#[derive(LogicBlock, Default)]
pub(super) struct Inbox {
    pub clock: Signal<In, Clock>,
    pub loaded: Signal<In, Token>,
    pub job: Signal<In, Job>,
    pub aborted: Signal<In, SearchSet>,
    pub made: Signal<In, Made>,
    pub assessed: Signal<In, Assessed>,
    pub picked: Signal<In, Picked>,
    pub loses: Signal<In, Reply>,
    pub was_busy: Signal<In, Reply>,
    pub evaluated: Signal<In, Evaluated>,
    pub copied: Signal<In, Token>,
    pub wake: Signal<In, Token>,

    pub chosen: Signal<Out, Token>,
    pub reader: Signal<In, SearchNumber>,
    /// A cycle later.
    pub mail: Signal<Out, Mail>,

    scheduler: Scheduler<9>,
    jobs: Mailbox<Job>,
    boards: Mailbox<Made>,
    verdicts: Mailbox<Assessed>,
    moves: Mailbox<Picked>,
    exchanges: Mailbox<Bit>,
    claims: Mailbox<Bit>,
    scores: Mailbox<Evaluated>,
    is_aborted: DFF<Bit>,
}

of_size!(Inbox: scheduler, jobs, boards, verdicts, moves, exchanges, claims, scores);

impl Logic for Inbox {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, scheduler, jobs, boards, verdicts, moves, exchanges, claims, scores,
            is_aborted
        );
        self.jobs.valid.next = self.loaded.val().valid;
        self.jobs.search.next = self.loaded.val().search;
        self.jobs.word.next = self.job.val();
        self.jobs.reader.next = self.reader.val();
        self.boards.valid.next = self.made.val().valid;
        self.boards.search.next = self.made.val().search;
        self.boards.word.next = self.made.val();
        self.boards.reader.next = self.reader.val();
        self.verdicts.valid.next = self.assessed.val().valid;
        self.verdicts.search.next = self.assessed.val().search;
        self.verdicts.word.next = self.assessed.val();
        self.verdicts.reader.next = self.reader.val();
        self.moves.valid.next = self.picked.val().valid;
        self.moves.search.next = self.picked.val().search;
        self.moves.word.next = self.picked.val();
        self.moves.reader.next = self.reader.val();
        self.exchanges.valid.next = self.loses.val().valid;
        self.exchanges.search.next = self.loses.val().search;
        self.exchanges.word.next = self.loses.val().yes;
        self.exchanges.reader.next = self.reader.val();
        self.claims.valid.next = self.was_busy.val().valid;
        self.claims.search.next = self.was_busy.val().search;
        self.claims.word.next = self.was_busy.val().yes;
        self.claims.reader.next = self.reader.val();
        self.scores.valid.next = self.evaluated.val().valid;
        self.scores.search.next = self.evaluated.val().search;
        self.scores.word.next = self.evaluated.val();
        self.scores.reader.next = self.reader.val();

        self.scheduler.wakes[0].next = self.loaded.val().valid;
        self.scheduler.searches[0].next = self.loaded.val().search;
        self.scheduler.wakes[1].next = self.made.val().valid;
        self.scheduler.searches[1].next = self.made.val().search;
        self.scheduler.wakes[2].next = self.assessed.val().valid;
        self.scheduler.searches[2].next = self.assessed.val().search;
        self.scheduler.wakes[3].next =
            self.picked.val().valid && !self.picked.val().awaits_exchange;
        self.scheduler.searches[3].next = self.picked.val().search;
        self.scheduler.wakes[4].next = self.loses.val().valid;
        self.scheduler.searches[4].next = self.loses.val().search;
        self.scheduler.wakes[5].next = self.was_busy.val().valid;
        self.scheduler.searches[5].next = self.was_busy.val().search;
        self.scheduler.wakes[6].next =
            self.evaluated.val().valid && self.evaluated.val().is_for_report;
        self.scheduler.searches[6].next = self.evaluated.val().search;
        self.scheduler.wakes[7].next = self.copied.val().valid;
        self.scheduler.searches[7].next = self.copied.val().search;
        self.scheduler.wakes[8].next = self.wake.val().valid;
        self.scheduler.searches[8].next = self.wake.val().search;
        self.scheduler.held.next = 0.into();
        self.chosen.next = self.scheduler.turn.val();

        self.is_aborted.d.next = self.aborted.val().get_bit(self.reader.val().index());
        self.mail.next.job = self.jobs.kept.val();
        self.mail.next.made = self.boards.kept.val();
        self.mail.next.assessed = self.verdicts.kept.val();
        self.mail.next.picked = self.moves.kept.val();
        self.mail.next.loses_exchange =
            self.moves.kept.val().awaits_exchange && self.exchanges.kept.val();
        self.mail.next.was_busy = self.claims.kept.val();
        self.mail.next.eval = bit_cast::<16, 24>(self.scores.kept.val().score);
        self.mail.next.is_aborted = self.is_aborted.q.val();
    }
}
