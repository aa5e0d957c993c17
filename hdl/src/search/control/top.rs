use rust_hdl::prelude::*;

use super::inbox::Inbox;
use super::intake::Intake;
use super::requests::Requests;
use super::scales::Scales;
use super::stack::Stack;
use super::state::{Actions, Next, Thread, Turn};
use super::steps::{Given, Steps};
use crate::parts::{Zero, inputs, of_size};
use crate::search::assessor::{AssessRequest, Assessed};
use crate::search::memory::Wipe;
use crate::search::memory::{
    CorrectionRequest, MarkRequest, RepetitionRequest, TableRequest, VariationRequest,
};
use crate::search::moves::{ExchangeRequest, ListRequest, Made, MakeRequest};
use crate::search::picker::{KillerWrite, Lesson, PickRequest, Picked};
use crate::search::policy::Policy;
use crate::search::rules::Rules;
use crate::search::signals::{
    Draw, EvaluateRequest, Evaluated, Item, Job, Outcome, Reply, Score, SearchSet, Token,
};

/// The control's stages, wired together. A request goes out six cycles after its search is woken.
#[derive(LogicBlock, Default)]
pub(crate) struct Control {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub policy: Signal<In, Policy>,
    pub wipe: Signal<In, Wipe>,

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
    pub listed: Signal<In, Token>,
    /// What other units have asked for a search.
    pub exchange: Signal<In, ExchangeRequest>,
    pub evaluate: Signal<In, EvaluateRequest>,

    pub make: Signal<Out, MakeRequest>,
    pub assess: Signal<Out, AssessRequest>,
    pub repetition: Signal<Out, RepetitionRequest>,
    pub table_request: Signal<Out, TableRequest>,
    pub correction: Signal<Out, CorrectionRequest>,
    pub list: Signal<Out, ListRequest>,
    pub pick: Signal<Out, PickRequest>,
    pub mark: Signal<Out, MarkRequest>,
    pub variation: Signal<Out, VariationRequest>,
    pub lesson: Signal<Out, Lesson>,
    pub killer_write: Signal<Out, KillerWrite>,
    pub item: Signal<Out, Item>,
    pub outcome: Signal<Out, Outcome>,

    inbox: Inbox,
    stack: Stack,
    scales: Scales,
    intake: Intake,
    given: DFF<Given>,
    steps: Steps,
    last_given: DFF<Given>,
    left: DFF<Next>,
    requests: Requests,
    /// In two's complement, so that it starts level.
    root_score: DFF<Score>,

    turn: Signal<Local, Turn>,
    actions: Signal<Local, Actions>,
    thread: Signal<Local, Thread>,
    idle: Zero<Actions>,
    draw: Draw,
}

inputs!(for Control: clock, rules, policy, wipe, loaded, job, aborted, made, assessed, picked,
    loses, was_busy, evaluated, copied, made_due, assessed_due, picked_due, listed, exchange, evaluate);

of_size!(Control: inbox, stack, scales);

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, inbox, stack, given, last_given, left);
        dff_setup!(self, clock, root_score);

        // Hear, and read.
        self.inbox.loaded.next = self.loaded.val();
        self.inbox.job.next = self.job.val();
        self.inbox.aborted.next = self.aborted.val();
        self.inbox.made.next = self.made.val();
        self.inbox.assessed.next = self.assessed.val();
        self.inbox.picked.next = self.picked.val();
        self.inbox.loses.next = self.loses.val();
        self.inbox.was_busy.next = self.was_busy.val();
        self.inbox.evaluated.next = self.evaluated.val();
        self.inbox.copied.next = self.copied.val();
        self.inbox.made_due.next = self.made_due.val();
        self.inbox.assessed_due.next = self.assessed_due.val();
        self.inbox.picked_due.next = self.picked_due.val();
        self.inbox.listed.next = self.listed.val();
        self.inbox.exchange.next = self.exchange.val();
        self.inbox.evaluate.next = self.evaluate.val();
        self.inbox.list.next = self.requests.list.val();
        self.inbox.wake.next = self.stack.wake.val();
        self.stack.chosen.next = self.inbox.chosen.val();
        self.inbox.reader.next = self.stack.reader.val().search;

        // Weigh.
        self.scales.policy.next = self.policy.val();
        self.scales.frame.next = self.stack.frame.val();
        self.scales.thread.next = self.stack.thread.val();
        self.scales.mail.next = self.inbox.mail.val();
        self.intake.step.next = self.stack.thread.val().step;
        self.intake.frame.next = self.stack.frame.val();
        self.intake.mail.next = self.inbox.mail.val();
        self.given.d.next.turn = self.stack.turn.val();
        self.given.d.next.frame = self.intake.taken.val();
        self.given.d.next.thread = self.stack.thread.val();
        self.given.d.next.mail = self.inbox.mail.val();
        self.given.d.next.weighed = self.scales.weighed.val();

        // Step.
        self.steps.rules.next = self.rules.val();
        self.steps.policy.next = self.policy.val();
        self.steps.root_score.next = self.root_score.q.val() ^ self.draw.val();
        self.steps.given.next = self.given.q.val();
        self.last_given.d.next = self.given.q.val();
        self.left.d.next = self.steps.left.val();
        self.turn.next = self.given.q.val().turn;
        if !self.turn.val().valid {
            self.left.d.next.actions = self.idle.val();
        }

        // Write, and ask.
        self.stack.last_turn.next = self.last_given.q.val().turn;
        self.stack.left.next = self.left.q.val();
        self.actions.next = self.left.q.val().actions;
        self.thread.next = self.left.q.val().thread;
        if self.wipe.val().starts {
            self.root_score.d.next = 0.into();
        } else if self.actions.val().keeps_root_score {
            self.root_score.d.next = self.thread.val().score ^ self.draw.val();
        }
        self.requests.rules.next = self.rules.val();
        self.requests.given.next = self.last_given.q.val();
        self.requests.left.next = self.left.q.val();
        self.make.next = self.requests.make.val();
        self.assess.next = self.requests.assess.val();
        self.repetition.next = self.requests.repetition.val();
        self.table_request.next = self.requests.table_request.val();
        self.correction.next = self.requests.correction.val();
        self.list.next = self.requests.list.val();
        self.pick.next = self.requests.pick.val();
        self.mark.next = self.requests.mark.val();
        self.variation.next = self.requests.variation.val();
        self.lesson.next = self.requests.lesson.val();
        self.killer_write.next = self.requests.killer_write.val();
        self.item.next = self.requests.item.val();
        self.outcome.next = self.requests.outcome.val();
    }
}
