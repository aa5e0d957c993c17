use cellchess_protocol::network::Weights;
use cellchess_protocol::{Evaluator, Size};
use rust_hdl::prelude::*;

use super::network::Network;
use super::terms::Terms;
use crate::parts::{OfSize, Source, TableWrite, Zero, inputs};
use crate::search::array::{Answer, Pass, Position, Stored};
use crate::search::rules::Rules;
use crate::search::signals::{EvaluateRequest, Evaluated};

/// Either evaluator. The network follows the boards that the array stores, and the terms ask it.
#[derive(LogicBlock, Default)]
pub(crate) struct Evaluation {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub table_write: Signal<In, TableWrite>,
    pub request: Signal<In, EvaluateRequest>,
    pub evaluated: Signal<Out, Evaluated>,
    pub stored: Signal<In, Stored>,
    pub passes: Source<Pass>,
    pub answer: Signal<In, Answer>,
    pub position: Signal<In, Position>,

    network: Vec<Network>,
    terms: Vec<Terms>,
    no_pass: Zero<Pass>,
}

inputs!(for Evaluation: clock, rules, table_write, request, stored, passes.ready, answer, position);

impl Evaluation {
    /// A network powers up with the block RAMs of `weights`, which are of its width.
    pub fn new(size: Size, weights: Option<&Weights>) -> Self {
        let has_terms = size.evaluator == Evaluator::Terms;
        Self {
            network: Vec::from_iter((!has_terms).then(|| Network::new(size, weights))),
            terms: Vec::from_iter(has_terms.then(|| Terms::of(size))),
            ..Self::default()
        }
    }
}

impl Logic for Evaluation {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.network.len() {
            self.network[i].clock.next = self.clock.val();
            self.network[i].table_write.next = self.table_write.val();
            self.network[i].request.next = self.request.val();
            self.network[i].stored.next = self.stored.val();
            self.evaluated.next = self.network[i].evaluated.val();
            self.passes.valid.next = false;
            self.passes.data.next = self.no_pass.val();
        }
        for i in 0..self.terms.len() {
            self.terms[i].clock.next = self.clock.val();
            self.terms[i].rules.next = self.rules.val();
            self.terms[i].table_write.next = self.table_write.val();
            self.terms[i].request.next = self.request.val();
            self.terms[i].answer.next = self.answer.val();
            self.terms[i].position.next = self.position.val();
            self.terms[i].passes.ready.next = self.passes.ready.val();
            self.evaluated.next = self.terms[i].evaluated.val();
            self.passes.valid.next = self.terms[i].passes.valid.val();
            self.passes.data.next = self.terms[i].passes.data.val();
        }
    }
}
