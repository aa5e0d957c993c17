use rust_hdl::prelude::*;

use super::gatherer::Gatherer;
use super::judge::Judge;
use super::signals::{AssessRequest, Assessed};
use super::static_eval::StaticEval;
use super::window::Windows;
use crate::parts::{TableWrite, inputs, of_size};
use crate::search::memory::{Corrected, Probed};
use crate::search::policy::Policy;
use crate::search::rules::Rules;
use crate::search::signals::{EvaluateRequest, Evaluated, Reply, Token};

/// The assessor's stages, wired together.
#[derive(LogicBlock, Default)]
pub(crate) struct Assessor {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub policy: Signal<In, Policy>,
    pub table_write: Signal<In, TableWrite>,
    pub request: Signal<In, AssessRequest>,
    pub due: Signal<Out, Token>,
    pub assessed: Signal<Out, Assessed>,
    /// The maker's, which came before the request.
    pub evaluate: Signal<In, EvaluateRequest>,
    pub evaluated: Signal<In, Evaluated>,
    pub probed: Signal<In, Probed>,
    pub repeats: Signal<In, Reply>,
    pub corrected: Signal<In, Corrected>,

    gatherer: Gatherer,
    windows: Windows,
    static_eval: StaticEval,
    judge: Judge,
}

inputs!(for Assessor: clock, rules, policy, table_write, request, evaluate, evaluated, probed, repeats,
    corrected);

of_size!(Assessor: gatherer);

impl Logic for Assessor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, gatherer, windows, static_eval, judge);
        self.gatherer.request.next = self.request.val();
        self.gatherer.evaluate.next = self.evaluate.val();
        self.gatherer.evaluated.next = self.evaluated.val();
        self.gatherer.probed.next = self.probed.val();
        self.gatherer.repeats.next = self.repeats.val();
        self.gatherer.corrected.next = self.corrected.val();

        self.windows.rules.next = self.rules.val();
        self.windows.gathered.next = self.gatherer.gathered.val();
        self.static_eval.table_write.next = self.table_write.val();
        self.static_eval.gathered.next = self.gatherer.gathered.val();

        self.judge.policy.next = self.policy.val();
        self.judge.gathered.next = self.gatherer.gathered.val();
        self.judge.window.next = self.windows.window.val();
        self.judge.eval.next = self.static_eval.eval.val();
        self.judge.is_drawish.next = self.static_eval.is_drawish.val();
        self.due.next = self.judge.due.val();
        self.assessed.next = self.judge.assessed.val();
    }
}
