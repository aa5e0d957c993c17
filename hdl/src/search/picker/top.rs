use rust_hdl::prelude::*;

use super::lists::Lists;
use super::pruner::Pruner;
use super::scorer::Scorer;
use super::signals::{KillerWrite, Lesson, PickRequest, Picked};
use crate::parts::{TableWrite, inputs, of_size};
use crate::search::array::{Answer, Position};
use crate::search::memory::Wipe;
use crate::search::moves::{ExchangeRequest, Found};
use crate::search::policy::Policy;
use crate::search::rules::Rules;
use crate::search::signals::Token;

/// The picker's stages, wired together.
#[derive(LogicBlock, Default)]
pub(crate) struct Picker {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub policy: Signal<In, Policy>,
    pub table_write: Signal<In, TableWrite>,
    pub wipe: Signal<In, Wipe>,
    pub request: Signal<In, PickRequest>,
    /// A list will be whole before the control can ask again.
    pub listed: Signal<Out, Token>,
    pub due: Signal<Out, Token>,
    pub picked: Signal<Out, Picked>,
    pub exchange: Signal<Out, ExchangeRequest>,
    pub lesson: Signal<In, Lesson>,
    pub killer_write: Signal<In, KillerWrite>,
    pub answer: Signal<In, Answer>,
    pub position: Signal<In, Position>,
    pub found: Signal<In, Found>,

    scorer: Scorer,
    lists: Lists,
    pruner: Pruner,
}

inputs!(for Picker: clock, rules, policy, table_write, wipe, request, lesson, killer_write, answer,
    position, found);

of_size!(Picker: scorer, lists, pruner);

impl Logic for Picker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, scorer, lists, pruner);
        self.scorer.rules.next = self.rules.val();
        self.scorer.policy.next = self.policy.val();
        self.scorer.table_write.next = self.table_write.val();
        self.scorer.wipe.next = self.wipe.val();
        self.scorer.request.next = self.request.val();
        self.scorer.lesson.next = self.lesson.val();
        self.scorer.killer_write.next = self.killer_write.val();
        self.scorer.answer.next = self.answer.val();
        self.scorer.position.next = self.position.val();
        self.scorer.found.next = self.found.val();

        self.lists.request.next = self.request.val();
        self.listed.next = self.scorer.listed.val();
        self.lists.listed.next = self.scorer.listed.val();
        self.lists.scored.next = self.scorer.scored.val();

        self.pruner.rules.next = self.rules.val();
        self.pruner.policy.next = self.policy.val();
        self.pruner.table_write.next = self.table_write.val();
        self.pruner.request.next = self.request.val();
        self.pruner.next_search.next = self.lists.next_search.val();
        self.pruner.best.next = self.lists.best.val();
        self.due.next = self.pruner.due.val();
        self.picked.next = self.pruner.picked.val();
        self.exchange.next = self.pruner.exchange.val();
    }
}
