use rust_hdl::prelude::*;

use super::signals::{AssessRequest, Assessed, Gathered, Outset, Verdict, Window};
use crate::parts::{BlockRam, Product};
use crate::search::policy::Policy;
use crate::search::signals::{
    Depth, Entry, Features, MinusInfinity, Node, Ply, Score, SlowestLoss, SlowestWin, Token,
};

/// Those of a node's margins that its depth alone gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Margins {
    reverse_futility: Bits<18>,
    razoring: Bits<18>,
    /// The depth after the null move's usual reduction, in two's complement.
    null_move_depth: Bits<8>,
}

/// Steps 4 to 6, and standing pat: prunes a whole node by its evaluation. Each register is named for
/// the cycle in which it holds a node.
#[derive(LogicBlock, Default)]
pub(super) struct Judge {
    pub clock: Signal<In, Clock>,
    pub policy: Signal<In, Policy>,
    /// Cycle 0.
    pub gathered: Signal<In, Gathered>,
    /// Cycle 3.
    pub window: Signal<In, Window>,
    pub eval: Signal<In, Score>,
    pub is_drawish: Signal<In, Bit>,
    /// Cycle 4.
    pub due: Signal<Out, Token>,
    /// Cycle 6.
    pub assessed: Signal<Out, Assessed>,

    /// By search and ply.
    evals: BlockRam<Score, 9>,
    gathered_1: DFF<Gathered>,
    gathered_2: DFF<Gathered>,
    gathered_3: DFF<Gathered>,
    reverse_futility_3: Product,
    razoring_3: Product,
    null_move_3: Product,
    singular_3: Product,
    request_4: DFF<AssessRequest>,
    window_4: DFF<Window>,
    outset_4: DFF<Outset>,
    margins_4: DFF<Margins>,
    /// A stored bound that is tighter stands in for the evaluation.
    estimate_4: DFF<Score>,
    request_5: DFF<AssessRequest>,
    window_5: DFF<Window>,
    outset_5: DFF<Outset>,
    margins_5: DFF<Margins>,
    estimate_5: DFF<Score>,
    /// How far that is above beta, and below alpha, in two's complement.
    lead_5: DFF<Bits<18>>,
    deficit_5: DFF<Bits<18>>,
    midpoint_5: DFF<Bits<17>>,
    may_prune_5: DFF<Bit>,
    three_surpluses: DFF<Bits<18>>,
    assessed_6: DFF<Assessed>,

    request: Signal<Local, AssessRequest>,
    node: Signal<Local, Node>,
    features: Signal<Local, Features>,
    entry: Signal<Local, Entry>,
    outset: Signal<Local, Outset>,
    earlier_ply: Signal<Local, Ply>,
    depth: Signal<Local, Bits<16>>,
    sixteenths: Signal<Local, Bits<16>>,
    entry_depth: Signal<Local, Depth>,
    entry_is_plain: Signal<Local, Bit>,
    surplus: Signal<Local, Bits<18>>,
    null_depth: Signal<Local, Bits<8>>,
    is_ahead: Signal<Local, Bit>,
    slowest_win: SlowestWin,
    slowest_loss: SlowestLoss,
    minus_infinity: MinusInfinity,
}

impl Logic for Judge {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            evals,
            gathered_1,
            gathered_2,
            gathered_3,
            reverse_futility_3,
            razoring_3
        );
        clock!(
            self,
            clock,
            null_move_3,
            singular_3,
            request_4,
            window_4,
            outset_4,
            margins_4,
            estimate_4
        );
        clock!(
            self, clock, request_5, window_5, outset_5, margins_5, estimate_5, lead_5, deficit_5
        );
        clock!(
            self,
            clock,
            midpoint_5,
            may_prune_5,
            three_surpluses,
            assessed_6
        );
        self.gathered_1.d.next = self.gathered.val();
        self.gathered_2.d.next = self.gathered_1.q.val();
        self.gathered_3.d.next = self.gathered_2.q.val();

        // Cycles 1 and 2: the evaluation at the mover's last turn, and the margins.
        self.request.next = self.gathered_1.q.val().request;
        self.earlier_ply.next = self.request.val().ply - 2;
        self.evals.read_address.next = (bit_cast::<9, 3>(self.request.val().search) << 6)
            | bit_cast::<9, 6>(self.earlier_ply.val());
        self.request.next = self.gathered_2.q.val().request;
        self.depth.next = bit_cast::<16, 7>(self.request.val().depth);
        self.reverse_futility_3.a.next = self.policy.val().reverse_futility;
        self.reverse_futility_3.b.next = self.depth.val();
        self.razoring_3.a.next = self.policy.val().razoring;
        self.razoring_3.b.next = self.depth.val();
        self.null_move_3.a.next = self.policy.val().null_move_growth;
        self.null_move_3.b.next = self.depth.val();
        self.singular_3.a.next = self.policy.val().singular_margin;
        self.singular_3.b.next = self.depth.val();

        // Cycle 3: the outset.
        self.request.next = self.gathered_3.q.val().request;
        self.node.next = self.request.val().node;
        self.features.next = self.request.val().features;
        self.entry.next = self.gathered_3.q.val().entry;
        self.entry_is_plain.next = self.entry.val().score < self.slowest_win.val()
            && self.entry.val().score > self.slowest_loss.val();
        self.entry_depth.next = bit_cast::<7, 6>(self.entry.val().depth) + 3;
        self.outset.next.is_pv = self.window.val().is_pv;
        self.outset.next.is_quiescence = self.window.val().is_quiescence;
        self.outset.next.entry = self.entry.val();
        self.outset.next.eval = self.eval.val();
        self.outset.next.is_drawish = self.is_drawish.val() && !self.node.val().in_check;
        self.outset.next.is_improving = self.request.val().ply >= 2
            && !self.node.val().in_check
            && self.eval.val() > self.evals.read_data.val();
        if self.node.val().in_check {
            self.outset.next.eval = 0.into();
        }
        // With only king and pawns, or in a drawish ending, too many moves matter.
        self.outset.next.prunes = self.features.val().futility
            && self.request.val().ply.any()
            && self.node.val().has_pieces
            && !self.outset.val().is_drawish;
        self.outset.next.may_be_singular = self.features.val().extensions
            && self.request.val().ply.any()
            && bit_cast::<16, 7>(self.request.val().depth) >= self.policy.val().singular_depth
            && self.entry.val().is_lower
            && self.entry_is_plain.val()
            && self.entry_depth.val() >= self.request.val().depth;
        self.outset.next.bar =
            self.entry.val().score - self.singular_3.product.val().get_bits::<16>(4);
        self.outset.next.entry_reaches_beta = self.entry.val().score >= self.window.val().beta;
        self.estimate_4.d.next = self.eval.val();
        if self.node.val().in_check && !self.window.val().stands {
            self.estimate_4.d.next = self.window.val().mated;
        } else if self.entry_is_plain.val()
            && !self.window.val().stands
            && !self.is_drawish.val()
            && (self.entry.val().is_lower && self.entry.val().score >= self.eval.val()
                || self.entry.val().is_upper && self.entry.val().score < self.eval.val())
        {
            self.estimate_4.d.next = self.entry.val().score;
        }
        self.sixteenths.next =
            self.policy.val().null_move_base + self.null_move_3.product.val().get_bits::<16>(0);
        self.margins_4.d.next.reverse_futility =
            self.reverse_futility_3.product.val().get_bits::<18>(0);
        self.margins_4.d.next.razoring = self.razoring_3.product.val().get_bits::<18>(0);
        self.margins_4.d.next.null_move_depth =
            bit_cast::<8, 7>(self.request.val().depth) - self.sixteenths.val().get_bits::<8>(4);
        self.request_4.d.next = self.request.val();
        self.window_4.d.next = self.window.val();
        self.outset_4.d.next = self.outset.val();

        // Cycle 4: how it lies to the window.
        self.request.next = self.request_4.q.val();
        self.due.next.valid = self.request.val().valid;
        self.due.next.search = self.request.val().search;
        self.evals.write_enable.next = self.request.val().valid
            && !self.window_4.q.val().is_quiescence
            && !self.window_4.q.val().is_settled;
        self.evals.write_address.next = (bit_cast::<9, 3>(self.request.val().search) << 6)
            | bit_cast::<9, 6>(self.request.val().ply);
        self.evals.write_data.next = self.outset_4.q.val().eval;
        self.lead_5.d.next = bit_cast::<18, 16>(self.estimate_4.q.val())
            - bit_cast::<18, 16>(self.window_4.q.val().beta);
        self.deficit_5.d.next = bit_cast::<18, 16>(self.window_4.q.val().alpha)
            - bit_cast::<18, 16>(self.estimate_4.q.val());
        self.midpoint_5.d.next = bit_cast::<17, 16>(self.estimate_4.q.val())
            + bit_cast::<17, 16>(self.window_4.q.val().beta);
        self.may_prune_5.d.next = self.outset_4.q.val().eval.any()
            && !self.outset_4.q.val().is_pv
            && !self.outset_4.q.val().is_drawish
            && !self.request.val().excluded.any()
            && self.window_4.q.val().beta < self.slowest_win.val()
            && self.window_4.q.val().beta > self.slowest_loss.val();
        self.margins_5.d.next = self.margins_4.q.val();
        if self.outset_4.q.val().is_improving {
            self.margins_5.d.next.reverse_futility = self.margins_4.q.val().reverse_futility
                - bit_cast::<18, 16>(self.policy.val().reverse_futility);
        }
        self.request_5.d.next = self.request.val();
        self.window_5.d.next = self.window_4.q.val();
        self.outset_5.d.next = self.outset_4.q.val();
        self.estimate_5.d.next = self.estimate_4.q.val();

        // Cycle 5: the verdict.
        self.request.next = self.request_5.q.val();
        self.node.next = self.request.val().node;
        self.features.next = self.request.val().features;
        self.depth.next = bit_cast::<16, 7>(self.request.val().depth);
        self.is_ahead.next = !self.lead_5.q.val().get_bit(17);
        self.assessed_6.d.next.valid = self.request.val().valid;
        self.assessed_6.d.next.search = self.request.val().search;
        self.assessed_6.d.next.outset = self.outset_5.q.val();
        self.assessed_6.d.next.alpha = self.window_5.q.val().alpha;
        self.assessed_6.d.next.beta = self.window_5.q.val().beta;
        self.assessed_6.d.next.was_evaluated =
            !self.window_5.q.val().is_quiescence && !self.window_5.q.val().is_settled;
        self.assessed_6.d.next.verdict = Verdict::Moves;
        self.assessed_6.d.next.score = self.minus_infinity.val();
        if self.window_5.q.val().is_settled {
            self.assessed_6.d.next.verdict = Verdict::Settled;
            self.assessed_6.d.next.score = self.window_5.q.val().score;
        } else if self.window_5.q.val().stands {
            self.assessed_6.d.next.verdict = Verdict::Settled;
            self.assessed_6.d.next.score = self.estimate_5.q.val();
        } else if self.window_5.q.val().is_quiescence {
            // Stand pat. In check, that is to be mated.
            self.assessed_6.d.next.score = self.estimate_5.q.val();
            if self.is_ahead.val() {
                self.assessed_6.d.next.verdict = Verdict::Settled;
            }
            if self.deficit_5.q.val().get_bit(17) {
                self.assessed_6.d.next.alpha = self.estimate_5.q.val();
            }
        } else if self.may_prune_5.q.val() {
            if self.features.val().futility
                && self.depth.val() <= self.policy.val().reverse_futility_depth
                && self.is_ahead.val()
                && self.lead_5.q.val() >= self.margins_5.q.val().reverse_futility
            {
                // 4. Reverse futility pruning: so far ahead that no reply will matter.
                self.assessed_6.d.next.verdict = Verdict::Settled;
                self.assessed_6.d.next.score = self.midpoint_5.q.val().get_bits::<16>(1);
            } else if self.features.val().futility
                && self.depth.val() <= self.policy.val().razoring_depth
                && !self.deficit_5.q.val().get_bit(17)
                && self.deficit_5.q.val() > self.margins_5.q.val().razoring
            {
                // 5. Razoring: so far behind that only a capture could help.
                self.assessed_6.d.next.verdict = Verdict::Razor;
            } else if self.features.val().null_move
                && self.depth.val() >= self.policy.val().null_move_depth
                && self.is_ahead.val()
                && self.node.val().has_pieces
                && !self.request.val().follows_null_move
            {
                // 6. The null move: still ahead after passing, in a shallower search.
                self.assessed_6.d.next.verdict = Verdict::NullMove;
            }
        }

        // Each surplus over beta takes another ply from that search, up to three.
        self.surplus.next = bit_cast::<18, 16>(self.policy.val().null_move_surplus);
        self.three_surpluses.d.next = self.surplus.val() + (self.surplus.val() << 1);
        if self.lead_5.q.val() >= self.three_surpluses.q.val() {
            self.null_depth.next = self.margins_5.q.val().null_move_depth - 3;
        } else if self.lead_5.q.val() >= (self.surplus.val() << 1) {
            self.null_depth.next = self.margins_5.q.val().null_move_depth - 2;
        } else if self.lead_5.q.val() >= self.surplus.val() {
            self.null_depth.next = self.margins_5.q.val().null_move_depth - 1;
        } else {
            self.null_depth.next = self.margins_5.q.val().null_move_depth;
        }
        self.assessed_6.d.next.null_move_depth = self.null_depth.val().get_bits::<7>(0);
        if self.null_depth.val().get_bit(7) {
            self.assessed_6.d.next.null_move_depth = 0.into();
        }
        self.assessed.next = self.assessed_6.q.val();
    }
}
