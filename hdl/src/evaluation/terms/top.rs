use cellchess_protocol::job::layout::{EVAL_UNIT, LEAF_BIAS};
use rust_hdl::prelude::*;

use super::leaves::Leaves;
use super::situations::Situations;
use super::surveyor::{Surveyor, Ticket};
use super::tree::AdderTree;
use crate::parts::{Delay, Fixed, Source, TableWrite, of_size};
use crate::search::array::{Answer, Pass, Position};
use crate::search::rules::Rules;
use crate::search::signals::{EvaluateRequest, Evaluated};

const _: () = assert!(EVAL_UNIT == 2);

/// Turns the tree's root into centipawns for the side to move.
#[derive(LogicBlock, Default)]
struct Unbias {
    clock: Signal<In, Clock>,
    ticket: Signal<In, Ticket>,
    root: Signal<In, Bits<17>>,
    /// Two cycles later.
    evaluated: Signal<Out, Evaluated>,

    late_ticket: DFF<Ticket>,
    for_white: DFF<Bits<24>>,
    answer: DFF<Evaluated>,
    biases: Fixed<24, { 64 * LEAF_BIAS as u64 }>,
}

impl Logic for Unbias {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, late_ticket, for_white, answer);
        self.late_ticket.d.next = self.ticket.val();
        self.for_white.d.next = (bit_cast::<24, 17>(self.root.val()) - self.biases.val()) << 1;
        self.answer.d.next.valid = self.late_ticket.q.val().valid;
        self.answer.d.next.search = self.late_ticket.q.val().search;
        self.answer.d.next.score = self.for_white.q.val();
        if self.late_ticket.q.val().black_to_move {
            self.answer.d.next.score = bits::<24>(0) - self.for_white.q.val();
        }
        self.evaluated.next = self.answer.q.val();
    }
}

/// The terms' stages, wired together.
#[derive(LogicBlock, Default)]
pub(crate) struct Terms {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub table_write: Signal<In, TableWrite>,
    pub request: Signal<In, EvaluateRequest>,
    pub evaluated: Signal<Out, Evaluated>,
    pub passes: Source<Pass>,
    pub answer: Signal<In, Answer>,
    pub position: Signal<In, Position>,

    /// The maker's later passes store the board again, and it may not be read meanwhile.
    late_request: Delay<EvaluateRequest, 4>,
    surveyor: Surveyor,
    situations: Situations,
    leaves: Leaves,
    tree: AdderTree,
    unbias: Unbias,
    starting: DFF<Ticket>,
    /// It is valid while the leaves are in their places, and then while the root is.
    placed: Delay<Ticket, 11>,
    summed: DFF<Ticket>,
}

of_size!(Terms: surveyor);

impl Logic for Terms {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, surveyor, situations, leaves, tree, unbias);
        clock!(self, clock, late_request, starting, placed, summed);
        Source::<Pass>::link(&mut self.passes, &mut self.surveyor.passes);
        self.late_request.inlet.next = self.request.val();
        self.surveyor.request.next = self.late_request.outlet.val();
        self.surveyor.answer.next = self.answer.val();
        self.surveyor.position.next = self.position.val();
        self.situations.rules.next = self.rules.val();
        self.situations.survey.next = self.surveyor.survey.val();

        self.starting.d.next = self.surveyor.ticket.val();
        self.leaves.table_write.next = self.table_write.val();
        self.leaves.starts.next = self.starting.q.val().valid;
        self.leaves.blanked.next = self.starting.q.val().blanked;
        self.leaves.board.next = self.surveyor.survey.val().board;
        self.leaves.situated.next = self.situations.situated.val();
        for i in 0..64 {
            self.tree.leaves[i].next = self.leaves.values[i].val();
        }

        self.placed.inlet.next = self.starting.q.val();
        self.summed.d.next = self.placed.outlet.val();
        self.unbias.ticket.next = self.summed.q.val();
        self.unbias.root.next = self.tree.root.val();
        self.evaluated.next = self.unbias.evaluated.val();
    }
}
