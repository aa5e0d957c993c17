use cellchess_protocol::job::layout::score_code;
use cellchess_protocol::policy::MAX_PLY;
use cellchess_rules::Score as Centipawns;
use rust_hdl::prelude::*;

use crate::parts::{Fixed, PLY_BITS, Ply};
use crate::search::port::JobHeader;
use crate::search::position::{Findings, Rules};
use crate::search::signals::node::{Node, Policy, Score, TtProbe};
use crate::search::step::{Ruling, Step};

/// Decides whether a node needs moves at all, and what it is worth when it is left.
#[derive(LogicBlock, Default)]
pub(crate) struct Verdict {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub ply: Signal<In, Ply>,
    pub header: Signal<In, JobHeader>,
    pub rules: Signal<In, Rules>,
    pub node: Signal<In, Node>,
    pub policy: Signal<In, Policy>,

    /// In `judge`.
    pub arriving: Signal<In, Bit>,
    pub came_by_pass: Signal<In, Bit>,
    pub left_out: Signal<In, Bit>,
    pub findings: Signal<In, Findings>,
    pub repeats: Signal<In, Bit>,
    pub halfmoves: Signal<In, Bits<7>>,
    pub drawish: Signal<In, Bit>,
    pub probe: Signal<In, TtProbe>,
    pub may_fetch: Signal<In, Bit>,
    pub halt: Signal<In, Bit>,
    pub past_skipped: Signal<In, Bit>,
    pub ruling: Signal<Out, Ruling>,
    pub is_node: Signal<Out, Bit>,
    pub is_leaf: Signal<Out, Bit>,
    /// It may try a null move, if its static evaluation is above alpha.
    pub may_pass: Signal<Out, Bit>,
    pub at_last_ply: Signal<Out, Bit>,

    /// In `choose`.
    pub cut_off: Signal<In, Bit>,
    pub leave: Signal<In, Bit>,
    pub closed: Signal<Out, Bit>,
    pub wants_retry: Signal<Out, Bit>,

    /// Once the node is left: its score, unless its move was illegal.
    pub scored: Signal<Out, Bit>,
    pub result: Signal<Out, Score>,
    pub deferred: Signal<Out, Bit>,
    /// For one cycle then: it was searched, and whether it failed high.
    pub searched: Signal<Out, Bit>,
    pub failed_high: Signal<Out, Bit>,

    score: DFF<Score>,
    legal: DFF<Bit>,
    /// It fails low without a move, which goes by way of `choose` since it may be retried.
    barred: DFF<Bit>,
    /// Mate distance pruning: even mate with the next move would not beat alpha.
    beyond_mate: DFF<Bit>,
    was_searched: DFF<Bit>,
    was_cut: DFF<Bit>,
    was_deferred: DFF<Bit>,

    illegal: Signal<Local, Bit>,
    below_root: Signal<Local, Bit>,
    drawn: Signal<Local, Bit>,
    stuck: Signal<Local, Bit>,
    loses: Signal<Local, Bit>,
    mate_next_move: Signal<Local, Score>,
    max_ply: Fixed<PLY_BITS, { MAX_PLY as u64 }>,
    draw: Fixed<16, { score_code(Centipawns::DRAW.get()) as u64 }>,
    mate: Fixed<16, { score_code(Centipawns::MATE.get()) as u64 }>,
    mated: Fixed<16, { score_code(Centipawns::mated_at(0).get()) as u64 }>,
}

impl Logic for Verdict {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, score, legal, barred, was_searched, was_cut);
        dff_setup!(self, clock, beyond_mate, was_deferred);
        self.deferred.next = self.was_deferred.q.val();
        self.result.next = self.score.q.val();
        self.scored.next = self.legal.q.val();
        self.searched.next = self.was_searched.q.val();
        self.failed_high.next = self.was_cut.q.val();

        // 1. On arrival.
        self.below_root.next = self.ply.val().any();
        self.at_last_ply.next = self.ply.val() == self.max_ply.val();
        self.illegal.next =
            self.arriving.val() && (self.findings.val().illegal || self.left_out.val());
        self.is_node.next = self.arriving.val() && !self.illegal.val() && !self.came_by_pass.val();
        self.is_leaf.next =
            self.header.val().counts && !self.illegal.val() && !self.node.val().depth.any();
        self.drawn.next = self.header.val().draws
            && self.below_root.val()
            && (self.repeats.val() || self.halfmoves.val() == 100 && !self.node.val().in_check)
            || self.drawish.val() && self.node.val().quiescent;
        self.ruling.next.halt = self.halt.val();
        self.ruling.next.announce = self.header.val().lists
            && (!self.header.val().counts
                || self.is_leaf.val() && self.below_root.val() && self.past_skipped.val());
        self.ruling.next.leave = self.illegal.val()
            || self.is_leaf.val()
            || self.findings.val().lost
            || self.findings.val().won
            || self.drawn.val()
            || self.probe.val().high
            || self.probe.val().defers;
        self.ruling.next.fetch =
            self.may_fetch.val() && !self.probe.val().low && !self.at_last_ply.val();
        self.ruling.next.evade = self.node.val().in_check && self.rules.val().strict;
        self.may_pass.next = self.header.val().null_move
            && self.node.val().narrow
            && !self.node.val().in_check
            && !self.node.val().second_pass
            && !self.drawish.val()
            && self.policy.val().null_move_reduction.any()
            && self.findings.val().has_officers
            && !(self.below_root.val() && self.came_by_pass.val());
        self.mate_next_move.next = self.mate.val() - bit_cast::<16, PLY_BITS>(self.ply.val()) - 1;
        self.beyond_mate.d.next =
            !self.header.val().counts && self.node.val().alpha >= self.mate_next_move.val();
        if self.step.val().judge {
            self.legal.d.next = !self.illegal.val();
            self.was_deferred.d.next = self.probe.val().defers;
            self.barred.d.next =
                self.probe.val().low || self.at_last_ply.val() || self.beyond_mate.q.val();
        } else if self.step.val().unmake {
            self.legal.d.next = true;
            self.was_deferred.d.next = false;
            self.barred.d.next = false;
        }

        // 2. After its moves. With none to make, it is mated or stalemated, if it looked at all.
        self.closed.next = self.barred.q.val() || self.cut_off.val() || self.node.val().exhausted;
        self.wants_retry.next = !self.cut_off.val()
            && (self.node.val().scouting
                || self.node.val().reduction.any()
                || self.node.val().has_deferred);
        self.stuck.next = !self.closed.val()
            && !self.node.val().tried.any()
            && !self.node.val().quiescent
            && !self.node.val().futile;
        self.was_searched.d.next = self.step.val().choose
            && self.leave.val()
            && !self.barred.q.val()
            && (self.cut_off.val() || !self.node.val().has_deferred);
        self.was_cut.d.next = self.cut_off.val();

        // 3. Its score.
        self.loses.next = self.findings.val().lost;
        if self.step.val().choose {
            self.loses.next =
                self.stuck.val() && (self.node.val().in_check || !self.rules.val().checkmate);
        }
        if self.step.val().judge || self.step.val().choose {
            if self.header.val().counts
                || self.header.val().lists
                || self.step.val().judge && self.halt.val()
            {
                self.score.d.next = self.draw.val();
            } else if self.loses.val() {
                self.score.d.next = self.mated.val() + bit_cast::<16, PLY_BITS>(self.ply.val());
            } else if self.step.val().judge && self.findings.val().won {
                self.score.d.next = self.mate.val() - bit_cast::<16, PLY_BITS>(self.ply.val());
            } else if self.step.val().judge && self.drawn.val()
                || self.step.val().choose && self.stuck.val()
            {
                self.score.d.next = self.draw.val();
            } else if self.step.val().judge || self.cut_off.val() {
                self.score.d.next = self.node.val().below_beta + 1;
            } else {
                self.score.d.next = self.node.val().alpha;
            }
        }
    }
}
