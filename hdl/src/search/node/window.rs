use cellchess_protocol::policy::{LATE, NULL_MOVE_REDUCTION, REDUCTION_DEPTH, VERY_LATE};
use rust_hdl::prelude::*;

use super::signals::{Node, Score, StaticEval};
use crate::parts::{Fixed, LateMux, Stack, StackPointer};
use crate::search::moves::signals::{Play, QuietMove};
use crate::search::port::JobHeader;
use crate::search::step::Step;

/// Keeps the [`Node`]: hands its window down to a child, and backs the child's score up.
#[derive(LogicBlock, Default)]
pub(crate) struct Window {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub pointer: Signal<In, StackPointer>,
    pub header: Signal<In, JobHeader>,
    pub node: Signal<Out, Node>,

    /// In `survey`: the move, and whether it is one of the late quiet ones.
    pub play: Signal<In, Play>,
    pub is_late: Signal<In, Bit>,
    /// In `survey`: the node being reached has no depth left.
    pub at_horizon: Signal<Out, Bit>,
    /// In `weigh`.
    pub in_check: Signal<In, Bit>,
    /// In `judge`.
    pub eval: Signal<In, StaticEval>,
    pub at_last_ply: Signal<In, Bit>,
    pub tt_move: Signal<In, QuietMove>,
    /// In `unmake`: the child's score, if it has one, and the move that led to it.
    pub scored: Signal<In, Bit>,
    pub result: Signal<In, Score>,
    pub arrival: Signal<In, Play>,
    pub quiet_arrival: Signal<In, QuietMove>,
    pub arrival_code: Signal<In, Bits<16>>,

    /// In the `choose` after that: the move reached beta, and it was a real one.
    pub cut_off: Signal<Out, Bit>,
    pub refuted: Signal<Out, Bit>,
    /// The last move at the root that beat alpha.
    pub best_move: Signal<Out, Bits<16>>,

    now: DFF<Node>,
    stack: Stack<Node>,
    cut: DFF<Bit>,
    cut_by_move: DFF<Bit>,
    again: DFF<Bit>,
    root_move: DFF<Bits<16>>,
    late: LateMux<Score>,

    next_node: Signal<Local, Node>,
    parent: Signal<Local, Node>,
    reduces: Signal<Local, Bit>,
    reduction: Signal<Local, Bits<2>>,
    scouts: Signal<Local, Bit>,
    plies_down: Signal<Local, Bits<6>>,
    depth: Signal<Local, Bits<6>>,
    raises: Signal<Local, Bit>,
    cutting_score: Signal<Local, Score>,
    cuts: Signal<Local, Bit>,
    null_move_reduction: Fixed<6, { NULL_MOVE_REDUCTION as u64 }>,
    reduction_depth: Fixed<5, { REDUCTION_DEPTH as u64 }>,
    late_from: Fixed<5, { LATE as u64 }>,
    very_late_from: Fixed<5, { VERY_LATE as u64 }>,
}

impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, cut, cut_by_move, again, root_move);
        clock!(self, clock, stack);
        self.stack.pointer.next = self.pointer.val();
        self.stack.current.next = self.now.q.val();
        self.node.next = self.now.q.val();
        self.parent.next = self.stack.above.val();
        self.cut_off.next = self.cut.q.val();
        self.refuted.next = self.cut_by_move.q.val();
        self.best_move.next = self.root_move.q.val();

        self.next_node.next = self.now.q.val();

        // 1. The root.
        if self.step.val().root {
            self.next_node.next.alpha = self.header.val().alpha;
            self.next_node.next.below_beta = self.header.val().below_beta;
            self.next_node.next.depth = self.header.val().depth;
            self.next_node.next.narrow = self.header.val().narrow;
            self.next_node.next.scouting = false;
            self.next_node.next.reduction = 0.into();
            self.root_move.d.next = 0.into();
        }

        // 2. A child. Late quiet moves are reduced, and all but the first move get a null window.
        self.reduces.next = self.header.val().reductions
            && self.is_late.val()
            && self.node.val().depth >= self.reduction_depth.val()
            && self.node.val().tried >= self.late_from.val()
            && !self.play.val().promotion.any();
        self.reduction.next = 0.into();
        if self.reduces.val() {
            self.reduction.next = 1.into();
            if self.node.val().narrow
                && self.node.val().depth > self.reduction_depth.val()
                && self.node.val().tried >= self.very_late_from.val()
            {
                self.reduction.next = 2.into();
            }
        }
        self.depth.next = bit_cast::<6, 5>(self.node.val().depth);
        self.plies_down.next = bit_cast::<6, 2>(self.reduction.val());
        if self.play.val().passes {
            self.plies_down.next = self.null_move_reduction.val() + (self.depth.val() >> 2);
        }
        self.depth.next = self.depth.val() + !self.plies_down.val();
        self.scouts.next =
            !self.node.val().narrow && self.node.val().tried.any() && self.node.val().depth >= 2;
        self.at_horizon.next = !self.node.val().depth.any();
        if self.pointer.val().push {
            self.at_horizon.next = self.depth.val().get_bit(5) || !self.depth.val().any();
            self.next_node.next.alpha = !self.node.val().below_beta;
            if self.scouts.val() {
                self.next_node.next.alpha = !self.node.val().alpha;
            }
            self.next_node.next.below_beta = !self.node.val().alpha;
            self.next_node.next.depth = self.depth.val().get_bits::<5>(0);
            if self.depth.val().get_bit(5) {
                self.next_node.next.depth = 0.into();
            }
            self.next_node.next.narrow = self.node.val().narrow || self.scouts.val();
            self.next_node.next.scouting = self.scouts.val();
            self.next_node.next.reduction = self.reduction.val();
        }

        // 3. A check undoes the reduction and earns a ply. Failing low undoes it too.
        if self.step.val().root || self.pointer.val().push || self.step.val().retry {
            self.again.d.next = self.step.val().retry;
        }
        self.depth.next =
            bit_cast::<6, 5>(self.node.val().depth) + bit_cast::<6, 2>(self.node.val().reduction);
        if self.step.val().weigh {
            self.next_node.next.in_check = self.in_check.val();
            self.next_node.next.quiescent = !self.in_check.val() && !self.node.val().depth.any();
            if self.header.val().check_extension && !self.node.val().depth.all() {
                self.depth.next = self.depth.val() + 1;
            }
        }
        if self.step.val().retry
            || self.step.val().weigh
                && self.in_check.val()
                && self.node.val().depth.any()
                && !self.again.q.val()
        {
            self.next_node.next.depth = self.depth.val().get_bits::<5>(0);
            self.next_node.next.reduction = 0.into();
        }
        if self.step.val().retry && self.node.val().scouting {
            self.next_node.next.alpha = !self.parent.val().below_beta;
            self.next_node.next.narrow = false;
            self.next_node.next.scouting = false;
        }

        // 4. What `judge` finds.
        if self.step.val().judge {
            self.next_node.next.futile = self.eval.val().futile;
            self.next_node.next.deficit = self.eval.val().deficit;
            self.next_node.next.tried = 0.into();
            if !self.pointer.val().ply.any() {
                self.next_node.next.tried = bit_cast::<5, 4>(self.header.val().tried);
            }
            self.next_node.next.best = self.tt_move.val();
        }

        // 5. Backing up.
        self.raises.next = self.scored.val()
            && !self.header.val().counts
            && self.result.val() <= self.node.val().below_beta;
        self.cutting_score.next = !self.parent.val().below_beta;
        self.cuts.next = self.step.val().unmake
            && self.raises.val()
            && self.result.val() <= self.cutting_score.val();
        self.cut.d.next = self.cuts.val() || self.step.val().pause && self.cut.q.val();
        self.cut_by_move.d.next = self.cuts.val() && !self.arrival.val().passes;
        if self.step.val().unmake {
            self.next_node.next = self.parent.val();
            if self.raises.val() {
                self.next_node.next.alpha = bits::<16>(0) - self.result.val();
            }
            if self.scored.val() && !self.arrival.val().passes && !self.parent.val().tried.all() {
                self.next_node.next.tried = self.parent.val().tried + 1;
            }
            if self.raises.val() && !self.arrival.val().passes {
                self.next_node.next.best = self.quiet_arrival.val();
                if self.pointer.val().ply == 1 {
                    self.root_move.d.next = self.arrival_code.val();
                }
            }
        }

        // 6. Standing pat raises alpha.
        self.late.select.next = self.eval.val().above_alpha;
        self.late.enable.next =
            self.step.val().judge && (self.node.val().quiescent || self.at_last_ply.val());
        self.late.selected.next = self.eval.val().score;
        self.late.otherwise.next = self.next_node.val().alpha;
        self.now.d.next = self.next_node.val();
        self.now.d.next.alpha = self.late.result.val();
    }
}
