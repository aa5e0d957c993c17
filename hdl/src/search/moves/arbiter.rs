use rust_hdl::prelude::*;

use crate::parts::Sink;
use crate::search::array::Pass;

/// Gives the array to one client in each cycle. The maker never waits.
#[derive(LogicBlock, Default)]
pub(crate) struct Arbiter {
    pub clock: Signal<In, Clock>,
    pub maker: Signal<In, Pass>,
    pub exchanger: Sink<Pass>,
    pub evaluator: Sink<Pass>,
    pub loader: Sink<Pass>,
    pub lister: Sink<Pass>,
    pub pass: Signal<Out, Pass>,

    chosen: DFF<Pass>,
}

impl Logic for Arbiter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, chosen);
        self.exchanger.ready.next = !self.maker.val().valid;
        self.evaluator.ready.next = self.exchanger.ready.val() && !self.exchanger.valid.val();
        self.loader.ready.next = self.evaluator.ready.val() && !self.evaluator.valid.val();
        self.lister.ready.next = self.loader.ready.val() && !self.loader.valid.val();
        if self.maker.val().valid {
            self.chosen.d.next = self.maker.val();
        } else if self.exchanger.valid.val() {
            self.chosen.d.next = self.exchanger.data.val();
        } else if self.evaluator.valid.val() {
            self.chosen.d.next = self.evaluator.data.val();
        } else if self.loader.valid.val() {
            self.chosen.d.next = self.loader.data.val();
        } else {
            self.chosen.d.next = self.lister.data.val();
        }
        self.chosen.d.next.valid = !self.lister.ready.val() || self.lister.valid.val();
        self.pass.next = self.chosen.q.val();
    }
}
