use rust_hdl::prelude::*;

use super::scheduler::Scheduler;
use super::steps::{Requests, State, Steps};
use crate::second::mailbox::Mailbox;
use crate::second::signals::{
    EvaluateRequest, Evaluated, Item, Job, ListRequest, Made, MakeRequest, Outcome, Popped,
    SearchSet, Token,
};

/// The control's stages, wired together. A request goes out four cycles after its answer came.
#[derive(LogicBlock, Default)]
pub(crate) struct Control {
    pub clock: Signal<In, Clock>,
    pub aborted: Signal<In, SearchSet>,
    pub has_network: Signal<In, Bit>,
    /// A job is kept for this search, and begins once its root is `made`.
    pub loaded: Signal<In, Token>,
    pub job: Signal<In, Job>,

    pub list: Signal<Out, ListRequest>,
    pub closed: Signal<In, Token>,
    pub pop: Signal<Out, Token>,
    pub popped: Signal<In, Popped>,
    pub make: Signal<Out, MakeRequest>,
    pub made: Signal<In, Made>,
    pub evaluate: Signal<Out, EvaluateRequest>,
    pub evaluated: Signal<In, Evaluated>,
    pub item: Signal<Out, Item>,
    pub outcome: Signal<Out, Outcome>,

    scheduler: Scheduler,
    jobs: Mailbox<Job>,
    pops: Mailbox<Popped>,
    makes: Mailbox<Made>,
    scores: Mailbox<Evaluated>,
    states: Mailbox<State>,
    turn: DFF<Token>,
    is_aborted: DFF<Bit>,
    steps: Steps,
    last_turn: DFF<Token>,
    next_state: DFF<State>,
    requests: DFF<Requests>,
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, scheduler, jobs, pops, makes, scores, states);
        clock!(
            self, clock, turn, is_aborted, last_turn, next_state, requests
        );

        // Hear.
        self.scheduler.answered[0].next = self.closed.val().valid;
        self.scheduler.searches[0].next = self.closed.val().search;
        self.scheduler.answered[1].next = self.popped.val().valid;
        self.scheduler.searches[1].next = self.popped.val().search;
        self.scheduler.answered[2].next = self.made.val().valid;
        self.scheduler.searches[2].next = self.made.val().search;
        self.scheduler.answered[3].next = self.evaluated.val().valid;
        self.scheduler.searches[3].next = self.evaluated.val().search;
        self.jobs.valid.next = self.loaded.val().valid;
        self.jobs.search.next = self.loaded.val().search;
        self.jobs.word.next = self.job.val();
        self.pops.valid.next = self.popped.val().valid;
        self.pops.search.next = self.popped.val().search;
        self.pops.word.next = self.popped.val();
        self.makes.valid.next = self.made.val().valid;
        self.makes.search.next = self.made.val().search;
        self.makes.word.next = self.made.val();
        self.scores.valid.next = self.evaluated.val().valid;
        self.scores.search.next = self.evaluated.val().search;
        self.scores.word.next = self.evaluated.val();

        // Read.
        self.turn.d.next = self.scheduler.turn.val();
        self.jobs.reader.next = self.scheduler.turn.val().search;
        self.pops.reader.next = self.scheduler.turn.val().search;
        self.makes.reader.next = self.scheduler.turn.val().search;
        self.scores.reader.next = self.scheduler.turn.val().search;
        self.states.reader.next = self.scheduler.turn.val().search;
        self.is_aborted.d.next = self
            .aborted
            .val()
            .get_bit(self.scheduler.turn.val().search.index());

        // Step.
        self.steps.turn.next = self.turn.q.val();
        self.steps.state.next = self.states.kept.val();
        self.steps.job.next = self.jobs.kept.val();
        self.steps.popped.next = self.pops.kept.val();
        self.steps.made.next = self.makes.kept.val();
        self.steps.evaluated.next = self.scores.kept.val();
        self.steps.is_aborted.next = self.is_aborted.q.val();
        self.steps.has_network.next = self.has_network.val();
        self.last_turn.d.next = self.turn.q.val();
        self.next_state.d.next = self.steps.next_state.val();
        self.requests.d.next = self.steps.requests.val();

        // Write, and ask.
        self.states.valid.next = self.last_turn.q.val().valid;
        self.states.search.next = self.last_turn.q.val().search;
        self.states.word.next = self.next_state.q.val();
        self.list.next = self.requests.q.val().list;
        self.pop.next = self.requests.q.val().pop;
        self.make.next = self.requests.q.val().make;
        self.evaluate.next = self.requests.q.val().evaluate;
        self.item.next = self.requests.q.val().item;
        self.outcome.next = self.requests.q.val().outcome;
    }
}
