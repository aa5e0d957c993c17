use rust_hdl::prelude::*;

use crate::parts::{Stack, StackPointer};
use crate::search::port::JobHeader;
use crate::search::signals::moves::{Play, StoredMove};
use crate::search::signals::node::{
    Depth, Lateness, Line, Node, Outlook, Policy, Score, StaticEval, TtProbe,
};
use crate::search::step::Step;

/// Keeps the [`Node`]: hands its window down to a child, and backs the child's score up.
#[derive(LogicBlock, Default)]
pub(crate) struct Window {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub pointer: Signal<In, StackPointer>,
    pub header: Signal<In, JobHeader>,
    pub policy: Signal<In, Policy>,
    pub node: Signal<Out, Node>,
    pub next_depth: Signal<Out, Depth>,

    pub loaded: Signal<In, Bit>,
    pub root_alpha: Signal<In, Score>,
    pub root_below_beta: Signal<In, Score>,
    /// In `survey`: the move.
    pub play: Signal<In, Play>,
    pub lateness: Signal<In, Lateness>,
    /// In `survey`: the node being reached has no depth left.
    pub at_horizon: Signal<Out, Bit>,
    /// In `weigh`.
    pub in_check: Signal<In, Bit>,
    /// In `judge`.
    pub eval: Signal<In, StaticEval>,
    pub probe: Signal<In, TtProbe>,
    /// In the cycle after.
    pub outlook: Signal<In, Outlook>,
    /// In `unmake`: the child's score, if it has one, and the move that led to it.
    pub scored: Signal<In, Bit>,
    pub result: Signal<In, Score>,
    pub deferred: Signal<In, Bit>,
    pub arrival: Signal<In, Play>,
    pub stored_arrival: Signal<In, StoredMove>,
    pub arrival_code: Signal<In, Bits<16>>,
    /// That move heads a new principal variation, which is `joined`.
    pub joins: Signal<Out, Bit>,
    pub joined: Signal<In, Line>,

    /// In the `choose` after that: the move reached beta, and it was a plain quiet one.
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

    next_node: Signal<Local, Node>,
    parent: Signal<Local, Node>,
    reduction: Signal<Local, Bits<3>>,
    scouts: Signal<Local, Bit>,
    plies_down: Signal<Local, Bits<6>>,
    depth: Signal<Local, Bits<6>>,
    raises: Signal<Local, Bit>,
    cutting_score: Signal<Local, Score>,
    cuts: Signal<Local, Bit>,
    room: Signal<Local, Depth>,
}

impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, cut, cut_by_move, again, root_move);
        clock!(self, clock, stack);
        self.stack.pointer.next = self.pointer.val();
        self.stack.current.next = self.now.q.val();
        self.stack.current.next.history = self.lateness.val().history;
        self.stack.current.next.exhausted = self.lateness.val().is_last;
        self.node.next = self.now.q.val();
        self.node.next.futile = self.now.q.val().futile || self.outlook.val().futile;
        if self.outlook.val().raises_alpha {
            self.node.next.alpha = self.outlook.val().score;
        }
        self.parent.next = self.stack.above.val();
        self.cut_off.next = self.cut.q.val();
        self.refuted.next = self.cut_by_move.q.val();
        self.best_move.next = self.root_move.q.val();

        self.next_node.next = self.node.val();

        // 1. The root.
        if self.loaded.val() {
            self.root_move.d.next = 0.into();
        }
        if self.step.val().root {
            self.next_node.next.alpha = self.root_alpha.val();
            self.next_node.next.below_beta = self.root_below_beta.val();
            self.next_node.next.depth = self.header.val().depth;
            self.next_node.next.narrow = self.header.val().narrow;
            self.next_node.next.scouting = false;
            self.next_node.next.reduction = 0.into();
            self.next_node.next.expects_cut_off = false;
        }
        if self.step.val().root || self.pointer.val().push || self.step.val().retry {
            self.again.d.next = self.step.val().retry;
            self.next_node.next.may_defer = false;
            self.next_node.next.has_deferred = false;
            self.next_node.next.second_pass = self.step.val().retry && self.node.val().has_deferred;
        } else if self.step.val().fetch {
            self.again.d.next = true;
        }

        // 2. A child. All but the first move get a null window.
        self.reduction.next = self.lateness.val().reduction;
        if self.play.val().promotion.any() {
            self.reduction.next = 0.into();
        }
        self.plies_down.next = bit_cast::<6, 3>(self.reduction.val());
        if self.play.val().passes {
            self.plies_down.next = bit_cast::<6, 4>(self.policy.val().null_move_reduction);
        }
        self.depth.next = bit_cast::<6, 5>(self.node.val().depth) + !self.plies_down.val();
        self.room.next = self.node.val().depth - 1;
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
            self.next_node.next.reduction = self.reduction.val();
            if self.depth.val().get_bit(5) {
                self.next_node.next.depth = 0.into();
                if self.reduction.val().any() {
                    self.next_node.next.reduction = self.room.val().get_bits::<3>(0);
                }
            }
            self.next_node.next.narrow = self.node.val().narrow || self.scouts.val();
            self.next_node.next.scouting = self.scouts.val();
            self.next_node.next.expects_cut_off = self.next_node.val().narrow
                && (self.reduction.val().any() || !self.node.val().expects_cut_off);
            self.next_node.next.may_defer =
                self.node.val().tried.any() && !self.node.val().second_pass;
        }

        // 3. A check undoes the reduction and earns a ply. Failing low undoes it too.
        self.depth.next =
            bit_cast::<6, 5>(self.node.val().depth) + bit_cast::<6, 3>(self.node.val().reduction);
        if self.step.val().weigh {
            self.next_node.next.in_check = self.in_check.val();
            self.next_node.next.quiescent = !self.in_check.val() && !self.node.val().depth.any();
            if self.header.val().check_extension
                && self.policy.val().extends
                && !self.node.val().depth.all()
            {
                self.depth.next = self.depth.val() + 1;
            }
        }
        if self.step.val().retry && !self.node.val().has_deferred
            || self.step.val().weigh
                && self.in_check.val()
                && (self.node.val().depth.any() || self.node.val().reduction.any())
                && !self.again.q.val()
        {
            self.next_node.next.depth = self.depth.val().get_bits::<5>(0);
            self.next_node.next.reduction = 0.into();
        }
        if self.step.val().retry && !self.node.val().has_deferred && self.node.val().scouting {
            self.next_node.next.alpha = !self.parent.val().below_beta;
            self.next_node.next.narrow = false;
            self.next_node.next.scouting = false;
            self.next_node.next.expects_cut_off = false;
        }

        // 4. What `judge` finds.
        if self.step.val().judge {
            self.next_node.next.futile = false;
            self.next_node.next.deficit = self.eval.val().deficit;
            self.next_node.next.prunes_late_moves = self.eval.val().prunes_late_moves;
            self.next_node.next.exhausted = false;
            self.next_node.next.tried = 0.into();
            if !self.pointer.val().ply.any() {
                self.next_node.next.tried = bit_cast::<5, 4>(self.header.val().tried);
            }
            self.next_node.next.best = self.probe.val().tt_move;
            if !self.node.val().second_pass {
                self.next_node.next.kept = self.probe.val().kept;
                self.next_node.next.line = 0.into();
            }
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
        self.cut_by_move.d.next = self.cuts.val()
            && !self.arrival.val().passes
            && !self.arrival.val().taken.any()
            && !self.arrival.val().extras.any();
        self.joins.next = self.step.val().unmake
            && self.raises.val()
            && !self.parent.val().narrow
            && !self.parent.val().quiescent;
        if self.step.val().unmake {
            self.next_node.next = self.parent.val();
            self.next_node.next.has_deferred =
                self.parent.val().has_deferred || self.deferred.val();
            if self.joins.val() {
                self.next_node.next.line = self.joined.val();
            }
            if self.raises.val() {
                self.next_node.next.alpha = bits::<16>(0) - self.result.val();
            }
            if self.scored.val() && !self.arrival.val().passes && !self.parent.val().tried.all() {
                self.next_node.next.tried = self.parent.val().tried + 1;
            }
            if self.raises.val() && !self.arrival.val().passes {
                self.next_node.next.best = self.stored_arrival.val();
                if self.pointer.val().ply == 1 {
                    self.root_move.d.next = self.arrival_code.val();
                }
            }
        }

        self.next_depth.next = self.next_node.val().depth;
        self.now.d.next = self.next_node.val();
    }
}
