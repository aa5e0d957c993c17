use cellchess_protocol::Evaluator;
use cellchess_protocol::job::neurons::NeuronWeights;
use rust_hdl::prelude::*;

use super::network::Network;
use super::signals::{Candidates, Root, Royal};
use super::terms::Terms;
use crate::array::{Planes, Put, SquareSet};
use crate::parts::TableWrite;

/// Either evaluator, behind the signals that the search has for it.
///
/// | Cycle | In | Out |
/// |---|---|---|
/// | before a put lands | `request`, and its parts | |
/// | it lands | `landing`, `lands`, `land` | |
/// | `survey` | `planes`, the royals | `behind`, and `wait` follows if so |
/// | `weigh` | `by_mover`, `by_other` | |
/// | `judge` | | `root` |
#[derive(LogicBlock)]
pub(crate) struct EvaluationUnit {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    /// A job is coming in, and will put every square.
    pub starting: Signal<In, Bit>,

    pub request: Signal<In, Put>,
    pub candidates: Signal<In, Candidates>,
    pub offering: Signal<In, Bit>,
    pub landing: Signal<In, Put>,
    pub lands: Signal<In, Bit>,
    pub land: Signal<In, SquareSet>,
    /// The put that lands is to blank the leaf of that number, so that its value can be told.
    pub blanking: Signal<In, Bit>,

    pub survey: Signal<In, Bit>,
    /// Nothing that is asked for in this cycle will land.
    pub idle_cycle: Signal<In, Bit>,
    pub far_rank: Signal<In, Bits<3>>,
    pub planes: Signal<In, Planes>,
    pub white_royal: Signal<In, Royal>,
    pub black_royal: Signal<In, Royal>,
    pub black_to_move: Signal<In, Bit>,
    /// The squares that the side to move attacks.
    pub by_mover: Signal<In, SquareSet>,
    pub by_other: Signal<In, SquareSet>,

    /// In an idle cycle: its leaves will not be right by the next.
    pub behind: Signal<Out, Bit>,
    /// It will need the next cycle to be an idle one, too.
    pub needs_idle_cycle: Signal<Out, Bit>,
    pub root: Signal<Out, Root>,

    /// One has a block and the other has none: a loop over them is rust-hdl's `generate if`.
    terms: Vec<Terms>,
    network: Vec<Network>,
}

impl EvaluationUnit {
    /// A network powers up with `weights` in its memory.
    pub fn new(evaluator: Evaluator, weights: Option<&NeuronWeights>) -> Self {
        let neurons = evaluator.neurons();
        Self {
            clock: Default::default(),
            write: Default::default(),
            starting: Default::default(),
            request: Default::default(),
            candidates: Default::default(),
            offering: Default::default(),
            landing: Default::default(),
            lands: Default::default(),
            land: Default::default(),
            blanking: Default::default(),
            survey: Default::default(),
            idle_cycle: Default::default(),
            far_rank: Default::default(),
            planes: Default::default(),
            white_royal: Default::default(),
            black_royal: Default::default(),
            black_to_move: Default::default(),
            by_mover: Default::default(),
            by_other: Default::default(),
            behind: Default::default(),
            needs_idle_cycle: Default::default(),
            root: Default::default(),
            terms: Vec::from_iter((neurons == 0).then(Terms::default)),
            network: Vec::from_iter((neurons > 0).then(|| Network::new(neurons, weights))),
        }
    }
}

impl Default for EvaluationUnit {
    fn default() -> Self {
        Self::new(Evaluator::Terms, None)
    }
}

impl Logic for EvaluationUnit {
    #[hdl_gen]
    fn update(&mut self) {
        self.behind.next = false;
        self.needs_idle_cycle.next = false;
        for i in 0..self.terms.len() {
            self.terms[i].clock.next = self.clock.val();
            self.terms[i].write.next = self.write.val();
            self.terms[i].code.next = self.request.val().code;
            self.terms[i].square.next = self.request.val().square;
            self.terms[i].land.next = self.land.val();
            self.terms[i].survey.next = self.survey.val();
            self.terms[i].planes.next = self.planes.val();
            self.terms[i].white_royal.next = self.white_royal.val();
            self.terms[i].black_royal.next = self.black_royal.val();
            self.terms[i].black_to_move.next = self.black_to_move.val();
            self.terms[i].by_mover.next = self.by_mover.val();
            self.terms[i].by_other.next = self.by_other.val();
            self.root.next = self.terms[i].root.val();
        }
        for i in 0..self.network.len() {
            self.network[i].clock.next = self.clock.val();
            self.network[i].write.next = self.write.val();
            self.network[i].starting.next = self.starting.val();
            self.network[i].candidates.next = self.candidates.val();
            self.network[i].offering.next = self.offering.val();
            self.network[i].landing.next = self.landing.val();
            self.network[i].lands.next = self.lands.val();
            self.network[i].blanking.next = self.blanking.val();
            self.network[i].idle_cycle.next = self.idle_cycle.val();
            self.network[i].far_rank.next = self.far_rank.val();
            self.behind.next = self.network[i].behind.val();
            self.needs_idle_cycle.next = self.network[i].needs_idle_cycle.val();
            self.root.next = self.network[i].root.val();
        }
    }
}
