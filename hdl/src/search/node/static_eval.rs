use cellchess_protocol::job::layout::GAIN_SHIFT;
use cellchess_protocol::policy::{
    FUTILITY_DEPTH, FUTILITY_MARGIN, FUTILITY_PER_PLY, REVERSE_FUTILITY_DEPTH,
    REVERSE_FUTILITY_PER_PLY, TEMPO,
};
use rust_hdl::prelude::*;

use super::signals::{Node, Score, StaticEval};
use crate::parts::Fixed;

/// Turns the root of the tree into an [`StaticEval`] in `judge`.
///
/// The root comes late in that cycle. So `weigh` moves every margin to the window's side, and
/// each question is left with a single comparison.
#[derive(LogicBlock, Default)]
pub(crate) struct StaticEvalComparator {
    pub clock: Signal<In, Clock>,
    pub node: Signal<In, Node>,
    pub black_to_move: Signal<In, Bit>,
    pub prunes: Signal<In, Bit>,
    pub promoting: Signal<In, Bit>,
    pub root: Signal<In, Bits<17>>,
    pub eval: Signal<Out, StaticEval>,

    safe_above: DFF<Score>,
    better_above: DFF<Score>,
    futile_to: DFF<Score>,

    lift: Signal<Local, Score>,
    depth: Signal<Local, Score>,
    lowered_alpha: Signal<Local, Score>,
    sum: Signal<Local, Bits<17>>,
    bare: Signal<Local, Score>,
    top: Signal<Local, Bits<4>>,
    fits: Signal<Local, Bit>,
    limit: Signal<Local, Score>,
    is_safe: Signal<Local, Bit>,
    gap: Signal<Local, Bits<17>>,
    may_prune: Signal<Local, Bit>,
    tempo: Fixed<16, { TEMPO as u64 }>,
    reverse_futility_depth: Fixed<5, { REVERSE_FUTILITY_DEPTH as u64 }>,
    reverse_futility_shift: Fixed<4, { REVERSE_FUTILITY_PER_PLY.ilog2() as u64 }>,
    futility_depth: Fixed<5, { FUTILITY_DEPTH as u64 }>,
    futility_margin: Fixed<16, { FUTILITY_MARGIN as u64 }>,
    futility_shift: Fixed<4, { FUTILITY_PER_PLY.ilog2() as u64 }>,
    gain_shift: Fixed<4, { GAIN_SHIFT as u64 }>,
}

impl Logic for StaticEvalComparator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, safe_above, better_above, futile_to);

        // Inverting the sum for Black falls one grain short of negating it; the lift makes that up.
        self.lift.next = self.tempo.val();
        self.sum.next = self.root.val();
        if self.black_to_move.val() {
            self.lift.next = self.tempo.val() + 2;
            self.sum.next = !self.root.val();
        }
        self.depth.next = bit_cast::<16, 5>(self.node.val().depth);
        self.lowered_alpha.next = self.node.val().alpha - self.lift.val();
        self.better_above.d.next = self.lowered_alpha.val();
        self.safe_above.d.next = self.node.val().below_beta
            + ((self.depth.val() << self.reverse_futility_shift.val()) - self.lift.val());
        self.futile_to.d.next = self.lowered_alpha.val()
            - ((self.depth.val() << self.futility_shift.val()) + self.futility_margin.val());

        // Grains become centipawns. Whether they fit is known last of all, so the comparisons go
        // ahead as if they did.
        self.bare.next = bit_cast::<16, 13>(self.sum.val().get_bits::<13>(0)) << 1;
        if self.sum.val().get_bit(13) {
            self.bare.next = self.bare.val() | 0x4000;
        } else {
            self.bare.next = self.bare.val() | 0x8000;
        }
        self.eval.next.score = self.bare.val() + self.lift.val();
        self.eval.next.above_alpha = self.bare.val() > self.better_above.q.val();
        self.is_safe.next = self.bare.val() > self.safe_above.q.val();

        // If not, the score is held to 16,384 from a draw, so that it never passes for a mate.
        self.top.next = self.root.val().get_bits::<4>(13);
        self.fits.next = self.top.val() == 7 || self.top.val() == 8;
        self.limit.next = 0x4000.into();
        if self.sum.val().get_bit(16) {
            self.limit.next = 0xc000.into();
        }
        if !self.fits.val() {
            self.eval.next.score = self.limit.val() | self.lift.val();
            self.eval.next.above_alpha =
                self.limit.val().get_bits::<2>(14) > self.better_above.q.val().get_bits::<2>(14);
            self.is_safe.next =
                self.limit.val().get_bits::<2>(14) > self.safe_above.q.val().get_bits::<2>(14);
        }

        self.may_prune.next = self.prunes.val() && !self.node.val().in_check;
        self.eval.next.safely_ahead = self.is_safe.val()
            && (self.node.val().quiescent
                || self.may_prune.val()
                    && self.node.val().narrow
                    && self.node.val().depth <= self.reverse_futility_depth.val());

        self.gap.next =
            bit_cast::<17, 16>(self.futile_to.q.val()) - bit_cast::<17, 16>(self.bare.val());
        self.eval.next.futile = !self.gap.val().get_bit(16)
            && self.fits.val()
            && self.may_prune.val()
            && !self.promoting.val()
            && (self.node.val().quiescent
                || self.node.val().narrow && self.node.val().depth <= self.futility_depth.val());
        self.gap.next = self.gap.val() >> self.gain_shift.val();
        self.eval.next.deficit = self.gap.val().get_bits::<8>(0);
        if self.gap.val().get_bits::<9>(8).any() {
            self.eval.next.deficit = 255.into();
        }
    }
}
