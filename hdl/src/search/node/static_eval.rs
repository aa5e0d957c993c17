use cellchess_protocol::job::layout::{GAIN_SHIFT, MARGIN_BITS};
use rust_hdl::prelude::*;

use super::mate_distance::NearMate;
use super::threshold::Threshold;
use crate::evaluation::signals::Root;
use crate::parts::Fixed;
use crate::search::signals::node::{DEFICIT_BITS, Node, Outlook, Policy, Score, StaticEval};

/// The adders' answers, each with hardly any logic between it and its register.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Sums {
    may_raise_alpha: Bit,
    above_alpha: Bit,
    may_be_futile: Bit,
    far_behind: Bit,
    /// If the root fits in a score, it is `score`, and else `limit`.
    fits: Bit,
    score: Score,
    limit: Score,
}

/// Turns the root of the tree into a [`StaticEval`] in `judge`.
///
/// The root comes late in that cycle. So `weigh` moves every margin to the window's side, and
/// each question is left with a single comparison. What can wait a cycle is its [`Outlook`].
#[derive(LogicBlock, Default)]
pub(crate) struct StaticEvalComparator {
    pub clock: Signal<In, Clock>,
    pub judge: Signal<In, Bit>,
    pub at_last_ply: Signal<In, Bit>,
    pub policy: Signal<In, Policy>,
    pub node: Signal<In, Node>,
    pub black_to_move: Signal<In, Bit>,
    pub prunes: Signal<In, Bit>,
    pub promoting: Signal<In, Bit>,
    pub root: Signal<In, Root>,
    pub eval: Signal<Out, StaticEval>,
    pub outlook: Signal<Out, Outlook>,

    alpha: NearMate,
    safe: Threshold,
    better: Threshold,
    /// What the root is added to, for its gap to the futility margin.
    gap_addend: DFF<Bits<17>>,
    sums: DFF<Sums>,

    lift: Signal<Local, Score>,
    lowered_alpha: Signal<Local, Score>,
    futile_to: Signal<Local, Bits<17>>,
    score_addend: Signal<Local, Score>,
    score: Signal<Local, Score>,
    top: Signal<Local, Bits<7>>,
    limit: Signal<Local, Score>,
    gap: Signal<Local, Bits<17>>,
    may_prune: Signal<Local, Bit>,
    gain_shift: Fixed<4, { GAIN_SHIFT as u64 }>,
}

impl Logic for StaticEvalComparator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, gap_addend, sums);
        clock!(self, clock, safe, better);

        // Negating is inverting and adding 1. For Black the thresholds only invert the root, and the 1
        // joins the tempo in `lift`.
        self.lift.next = bit_cast::<16, MARGIN_BITS>(self.policy.val().tempo);
        if self.black_to_move.val() {
            self.lift.next = self.lift.val() + 1;
        }
        self.lowered_alpha.next = self.node.val().alpha - self.lift.val();
        self.better.black_to_move.next = self.black_to_move.val();
        self.better.root.next = self.root.val();
        self.better.score.next = self.lowered_alpha.val();
        self.safe.black_to_move.next = self.black_to_move.val();
        self.safe.root.next = self.root.val();
        self.safe.score.next = self.node.val().below_beta
            + (bit_cast::<16, MARGIN_BITS>(self.policy.val().reverse_futility) - self.lift.val());

        // The root goes straight into each adder, so that their carries ripple side by side. To take
        // it off `x` instead, invert `x` before and the sum after. Whether it fits in a score is known
        // last of all, so the arithmetic goes ahead as if it did.
        self.score_addend.next = bit_cast::<16, MARGIN_BITS>(self.policy.val().tempo) | 0x8000;
        self.futile_to.next = bit_cast::<17, 16>(self.node.val().alpha)
            - bit_cast::<17, 16>(self.score_addend.val())
            - bit_cast::<17, MARGIN_BITS>(self.policy.val().futility);
        self.gap_addend.d.next = !self.futile_to.val();
        if self.black_to_move.val() {
            self.score_addend.next = !self.score_addend.val();
            self.gap_addend.d.next = self.futile_to.val();
        }
        self.score.next = self.root.val().get_bits::<16>(0) + self.score_addend.val();
        self.gap.next = self.root.val().get_bits::<17>(0) + self.gap_addend.q.val();
        if self.black_to_move.val() {
            self.score.next = !self.score.val();
        } else {
            self.gap.next = !self.gap.val();
        }
        self.sums.d.next.score = self.score.val();
        self.eval.next.above_alpha = self.better.exceeded.val();

        // If it does not, the score is held to 16,384 from a draw, so that it never passes for a mate.
        self.top.next = self.root.val().get_bits::<7>(14);
        self.sums.d.next.fits = self.top.val() == 63 || self.top.val() == 64;
        self.limit.next = 0x4000.into();
        if self.root.val().get_bit(20) != self.black_to_move.val() {
            self.limit.next = 0xc000.into();
        }
        self.sums.d.next.limit = self.limit.val() | self.lift.val();

        self.may_prune.next = self.prunes.val() && !self.node.val().in_check;
        self.eval.next.safely_ahead = self.safe.exceeded.val();
        self.eval.next.may_stand_pat = self.node.val().quiescent
            || self.may_prune.val()
                && self.node.val().narrow
                && self.policy.val().has_reverse_futility;
        // Where it is being mated, any move may be the one that escapes.
        self.alpha.score.next = self.node.val().alpha;
        self.eval.next.prunes_late_moves = self.may_prune.val()
            && self.node.val().narrow
            && !self.alpha.wins.val()
            && !self.alpha.loses.val();

        self.sums.d.next.above_alpha = self.better.exceeded.val();
        self.sums.d.next.may_raise_alpha =
            self.judge.val() && (self.node.val().quiescent || self.at_last_ply.val());
        self.sums.d.next.far_behind = !self.gap.val().get_bit(16);
        self.sums.d.next.may_be_futile = self.judge.val()
            && self.may_prune.val()
            && !self.promoting.val()
            && self.policy.val().has_futility
            && (self.node.val().quiescent || self.node.val().narrow);
        self.eval.next.deficit = self
            .gap
            .val()
            .get_bits::<DEFICIT_BITS>(self.gain_shift.val().index());

        self.outlook.next.raises_alpha =
            self.sums.q.val().may_raise_alpha && self.sums.q.val().above_alpha;
        self.outlook.next.futile = self.sums.q.val().may_be_futile
            && self.sums.q.val().far_behind
            && self.sums.q.val().fits;
        self.outlook.next.score = self.sums.q.val().limit;
        if self.sums.q.val().fits {
            self.outlook.next.score = self.sums.q.val().score;
        }
    }
}
