use rust_hdl::prelude::*;

use super::state::Mail;
use crate::parts::of_size;
use crate::search::assessor::Assessed;
use crate::search::mailbox::Mailbox;
use crate::search::moves::{ExchangeRequest, ListRequest, Listing, Made};
use crate::search::pending::Pending;
use crate::search::picker::Picked;
use crate::search::scheduler::Scheduler;
use crate::search::signals::{
    EvaluateRequest, Evaluated, Job, Reply, SearchNumber, SearchSet, Token,
};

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
    pub made_due: Signal<In, Token>,
    pub assessed_due: Signal<In, Token>,
    pub picked_due: Signal<In, Token>,
    pub wake: Signal<In, Token>,

    /// Work that goes on beside a search's turns.
    pub list: Signal<In, ListRequest>,
    pub listed: Signal<In, Token>,
    pub exchange: Signal<In, ExchangeRequest>,
    pub evaluate: Signal<In, EvaluateRequest>,

    pub chosen: Signal<Out, Token>,
    pub reader: Signal<In, SearchNumber>,
    /// A cycle later.
    pub mail: Signal<Out, Mail>,

    scheduler: Scheduler<6>,
    listing: Pending,
    weighing: Pending,
    scoring: Pending,
    jobs: Mailbox<Job>,
    boards: Mailbox<Made>,
    verdicts: Mailbox<Assessed>,
    moves: Mailbox<Picked>,
    exchanges: Mailbox<Bit>,
    claims: Mailbox<Bit>,
    scores: Mailbox<Evaluated>,
    is_aborted: DFF<Bit>,
    is_weighing: DFF<Bit>,
    is_scoring: DFF<Bit>,
}

of_size!(Inbox: scheduler, jobs, boards, verdicts, moves, exchanges, claims, scores);

impl Logic for Inbox {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, scheduler, jobs, boards, verdicts, moves, exchanges, claims, scores,
            is_aborted
        );
        clock!(
            self,
            clock,
            listing,
            weighing,
            scoring,
            is_weighing,
            is_scoring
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

        self.listing.is_asked.next = self.list.val().listing != Listing::Nothing;
        self.listing.asked_for.next = self.list.val().search;
        self.listing.answers.next = self.listed.val().valid;
        self.listing.answers_for.next = self.listed.val().search;
        self.weighing.is_asked.next = self.exchange.val().valid;
        self.weighing.asked_for.next = self.exchange.val().search;
        self.weighing.answers.next = self.loses.val().valid;
        self.weighing.answers_for.next = self.loses.val().search;
        self.scoring.is_asked.next = self.evaluate.val().valid;
        self.scoring.asked_for.next = self.evaluate.val().search;
        self.scoring.answers.next = self.evaluated.val().valid;
        self.scoring.answers_for.next = self.evaluated.val().search;

        self.scheduler.wakes[0].next = self.loaded.val().valid;
        self.scheduler.searches[0].next = self.loaded.val().search;
        self.scheduler.wakes[1].next = self.made_due.val().valid;
        self.scheduler.searches[1].next = self.made_due.val().search;
        self.scheduler.wakes[2].next = self.assessed_due.val().valid;
        self.scheduler.searches[2].next = self.assessed_due.val().search;
        self.scheduler.wakes[3].next = self.picked_due.val().valid;
        self.scheduler.searches[3].next = self.picked_due.val().search;
        self.scheduler.wakes[4].next = self.was_busy.val().valid;
        self.scheduler.searches[4].next = self.was_busy.val().search;
        self.scheduler.wakes[5].next = self.copied.val().valid;
        self.scheduler.searches[5].next = self.copied.val().search;
        self.scheduler.prompt.next = self.wake.val();
        self.scheduler.held.next = self.listing.set.val() | self.weighing.set.val();
        self.chosen.next = self.scheduler.turn.val();

        self.is_aborted.d.next = self.aborted.val().get_bit(self.reader.val().index());
        self.is_weighing.d.next = self.weighing.set.val().get_bit(self.reader.val().index());
        self.is_scoring.d.next = self.scoring.set.val().get_bit(self.reader.val().index());
        self.mail.next.is_weighing = self.is_weighing.q.val();
        self.mail.next.is_scoring = self.is_scoring.q.val();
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
