use cellchess_protocol::job::layout::MOVES_PER_REPORT;
use cellchess_protocol::second::layout::trailer;
use rust_hdl::prelude::*;

use crate::parts::{Fixed, Zero};
use crate::second::signals::{
    EvaluateRequest, Evaluated, Item, Job, ListRequest, Made, MakeRequest, Move, Outcome, Ply,
    Popped, Token,
};

/// What a search does when its answer comes.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Step {
    /// The root has been set up.
    Begin,
    ListQuiets,
    Pop,
    Make,
    Count,
    SendScore,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct State {
    pub step: Step,
    /// That of the board whose moves are being listed.
    pub ply: Ply,
    pub nodes: Bits<{ trailer::NODES.width }>,
    pub leaves: Bits<{ trailer::LEAVES.width }>,
    pub items: Bits<7>,
}

/// A step's request, which is for one unit at most, and its part of the report.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Requests {
    pub list: ListRequest,
    pub pop: Token,
    pub make: MakeRequest,
    pub evaluate: EvaluateRequest,
    pub item: Item,
    pub outcome: Outcome,
}

/// One step of one search: from its state and its answers to the next state and a request.
///
/// Perft needs no frames. Each move on a search's stack knows its ply, and the boards of the plies
/// above it stand until it is popped.
#[derive(LogicBlock, Default)]
pub(super) struct Steps {
    pub turn: Signal<In, Token>,
    pub state: Signal<In, State>,
    pub job: Signal<In, Job>,
    pub made: Signal<In, Made>,
    pub popped: Signal<In, Popped>,
    pub evaluated: Signal<In, Evaluated>,
    pub is_aborted: Signal<In, Bit>,
    pub has_network: Signal<In, Bit>,
    pub next_state: Signal<Out, State>,
    pub requests: Signal<Out, Requests>,

    list: Signal<Local, ListRequest>,
    pop: Signal<Local, Token>,
    make: Signal<Local, MakeRequest>,
    evaluate: Signal<Local, EvaluateRequest>,
    item: Signal<Local, Item>,
    outcome: Signal<Local, Outcome>,
    mv: Signal<Local, Move>,
    code: Signal<Local, Bits<{ Move::BITS }>>,
    child_ply: Signal<Local, Ply>,
    idle: Zero<Requests>,
    fresh: Zero<State>,
    most_items: Fixed<7, { MOVES_PER_REPORT as u64 }>,
}

impl Logic for Steps {
    #[hdl_gen]
    fn update(&mut self) {
        self.requests.next = self.idle.val();
        self.list.next = self.requests.val().list;
        self.pop.next = self.requests.val().pop;
        self.make.next = self.requests.val().make;
        self.evaluate.next = self.requests.val().evaluate;
        self.item.next = self.requests.val().item;
        self.outcome.next = self.requests.val().outcome;
        self.next_state.next = self.state.val();
        self.mv.next = self.popped.val().mv;
        self.code.next = self.mv.val().into();
        self.child_ply.next = self.mv.val().ply + 1;
        self.item.next.word = self.code.val().get_bits::<16>(0);

        match self.state.val().step {
            Step::Begin => {
                if !self.job.val().counts {
                    // It cannot search yet, so such a job ends at once.
                    self.evaluate.next.valid = self.job.val().lists && self.has_network.val();
                    self.outcome.next.aborted = !self.evaluate.val().valid;
                    self.outcome.next.valid = !self.evaluate.val().valid;
                    self.next_state.next.step = Step::SendScore;
                } else if !self.job.val().depth.any() {
                    self.next_state.next.leaves = 1.into();
                    self.outcome.next.valid = true;
                } else if self.made.val().is_over {
                    self.outcome.next.valid = true;
                } else {
                    self.list.next.valid = true;
                    self.next_state.next.step = Step::ListQuiets;
                }
            }
            Step::ListQuiets => {
                self.list.next.valid = true;
                self.list.next.is_quiet = true;
                self.next_state.next.step = Step::Pop;
            }
            Step::Pop => {
                self.pop.next.valid = true;
                self.next_state.next.step = Step::Make;
            }
            Step::Make => {
                self.make.next.valid =
                    self.popped.val().is_move && !self.popped.val().has_overflowed;
                self.outcome.next.valid = !self.make.val().valid;
                self.outcome.next.over_budget = self.popped.val().has_overflowed;
                self.next_state.next.step = Step::Count;
            }
            Step::Count => {
                self.next_state.next.step = Step::Make;
                if !self.made.val().is_legal {
                    self.pop.next.valid = true;
                } else if self.state.val().nodes == self.job.val().budget {
                    self.outcome.next.valid = true;
                    self.outcome.next.over_budget = true;
                } else if self.is_aborted.val() {
                    self.outcome.next.valid = true;
                    self.outcome.next.aborted = true;
                } else {
                    self.next_state.next.nodes = self.state.val().nodes + 1;
                    if self.child_ply.val() == self.job.val().depth {
                        self.next_state.next.leaves = self.state.val().leaves + 1;
                        self.item.next.valid = self.job.val().lists
                            && self.state.val().leaves
                                >= bit_cast::<24, 16>(self.job.val().skipped)
                            && self.state.val().items != self.most_items.val();
                        self.pop.next.valid = true;
                    } else if self.made.val().is_over {
                        self.pop.next.valid = true;
                    } else {
                        self.list.next.valid = true;
                        self.next_state.next.ply = self.child_ply.val();
                        self.next_state.next.step = Step::ListQuiets;
                    }
                }
            }
            Step::SendScore => {
                // It sends the root of the tree for White, blanks a leaf, and asks again.
                self.item.next.valid = true;
                self.item.next.word = bit_cast::<16, 24>(self.evaluated.val().score);
                if self.evaluated.val().black_to_move {
                    self.item.next.word = bits::<16>(0) - self.item.val().word;
                }
                self.evaluate.next.blanked = bit_cast::<6, 7>(self.state.val().items) + 1;
                self.evaluate.next.valid = self.evaluate.val().blanked.any();
                self.outcome.next.valid = !self.evaluate.val().valid;
            }
        }
        if self.item.val().valid {
            self.next_state.next.items = self.state.val().items + 1;
        }

        self.list.next.search = self.turn.val().search;
        self.list.next.ply = self.next_state.val().ply;
        self.list.next.wings = self.made.val().wings;
        self.pop.next.search = self.turn.val().search;
        self.make.next.search = self.turn.val().search;
        self.make.next.mv = self.mv.val();
        self.evaluate.next.search = self.turn.val().search;
        self.item.next.search = self.turn.val().search;
        self.item.next.place = bit_cast::<6, 7>(self.state.val().items);
        self.outcome.next.search = self.turn.val().search;
        self.outcome.next.nodes = self.next_state.val().nodes;
        self.outcome.next.leaves = self.next_state.val().leaves;
        self.outcome.next.items = self.next_state.val().items;
        if self.outcome.val().valid {
            self.next_state.next = self.fresh.val();
        }

        self.list.next.valid = self.list.val().valid && self.turn.val().valid;
        self.pop.next.valid = self.pop.val().valid && self.turn.val().valid;
        self.make.next.valid = self.make.val().valid && self.turn.val().valid;
        self.evaluate.next.valid = self.evaluate.val().valid && self.turn.val().valid;
        self.item.next.valid = self.item.val().valid && self.turn.val().valid;
        self.outcome.next.valid = self.outcome.val().valid && self.turn.val().valid;
        self.requests.next.list = self.list.val();
        self.requests.next.pop = self.pop.val();
        self.requests.next.make = self.make.val();
        self.requests.next.evaluate = self.evaluate.val();
        self.requests.next.item = self.item.val();
        self.requests.next.outcome = self.outcome.val();
    }
}
