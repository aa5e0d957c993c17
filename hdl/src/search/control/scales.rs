use rust_hdl::prelude::*;

use super::state::{Call, Frame, Mail, Thread, Weighed};
use crate::parts::{Setting, of_size};
use crate::search::assessor::Outset;
use crate::search::moves::Made;
use crate::search::picker::Picked;
use crate::search::policy::Policy;
use crate::search::signals::{
    Depth, Features, Infinity, Job, MatedNow, MinusInfinity, Node, Score, SlowestLoss, SlowestWin,
};

/// Makes the sums and comparisons of every step at once, so that a step itself only chooses.
#[derive(LogicBlock, Default)]
pub(super) struct Scales {
    pub policy: Signal<In, Policy>,
    pub frame: Signal<In, Frame>,
    pub thread: Signal<In, Thread>,
    pub mail: Signal<In, Mail>,
    pub weighed: Signal<Out, Weighed>,

    job: Signal<Local, Job>,
    features: Signal<Local, Features>,
    made: Signal<Local, Made>,
    child: Signal<Local, Node>,
    picked: Signal<Local, Picked>,
    outset: Signal<Local, Outset>,
    score: Signal<Local, Score>,
    alpha: Signal<Local, Score>,
    beta: Signal<Local, Score>,
    best: Signal<Local, Score>,
    depth: Signal<Local, Bits<16>>,
    gain: Signal<Local, Score>,
    /// The limits that the score is held against.
    margin: Signal<Local, Score>,
    slight: Signal<Local, Score>,
    far_bar: Signal<Local, Score>,
    reduction: Signal<Local, Depth>,
    wide: Signal<Local, Bits<18>>,
    slowest_win: SlowestWin,
    slowest_loss: SlowestLoss,
    minus_infinity: MinusInfinity,
    infinity: Infinity,
    mated_now: MatedNow,
    has_company: Setting<Bit>,
}

of_size!(Scales, |size| has_company: (size.searches > 1).into());

impl Logic for Scales {
    #[hdl_gen]
    fn update(&mut self) {
        self.job.next = self.mail.val().job;
        self.features.next = self.job.val().features;
        self.made.next = self.mail.val().made;
        self.child.next = self.made.val().node;
        self.picked.next = self.mail.val().picked;
        self.outset.next = self.frame.val().outset;
        self.score.next = self.thread.val().score;
        self.alpha.next = self.frame.val().alpha;
        self.beta.next = self.frame.val().beta;
        self.best.next = self.frame.val().best;
        self.depth.next = bit_cast::<16, 7>(self.frame.val().depth);

        // The score that came back.
        self.margin.next = self.policy.val().deeper_margin
            + (bit_cast::<16, 7>(self.frame.val().child_depth) << 1);
        self.gain.next = self.score.val() - self.best.val();
        self.slight.next = self.best.val() + bit_cast::<16, 7>(self.frame.val().child_depth);
        self.far_bar.next = self.outset.val().bar - self.policy.val().double_margin;
        self.weighed.next.beats_alpha = self.score.val() > self.alpha.val();
        self.weighed.next.reaches_beta = self.score.val() >= self.beta.val();
        self.weighed.next.beats_best = self.score.val() > self.best.val();
        self.weighed.next.is_mate = self.score.val() >= self.slowest_win.val()
            || self.score.val() <= self.slowest_loss.val();
        self.weighed.next.is_surprise =
            self.score.val() > self.best.val() && self.gain.val() > self.margin.val();
        self.weighed.next.is_slight = self.score.val() < self.slight.val();
        self.weighed.next.is_singular = self.score.val() < self.outset.val().bar;
        self.weighed.next.is_very_singular = self.score.val() < self.far_bar.val()
            && !self.outset.val().is_pv
            && bit_cast::<16, 4>(self.frame.val().double_extensions)
                < self.policy.val().double_extensions;

        // The frame.
        self.weighed.next.bar_reaches_beta = self.outset.val().bar >= self.beta.val();
        self.weighed.next.best_reaches_beta = self.best.val() >= self.beta.val();
        self.weighed.next.has_best = self.best.val() != self.minus_infinity.val();
        self.weighed.next.has_escaped_mate = self.best.val() > self.slowest_loss.val();
        self.weighed.next.hope_beats_best = self.picked.val().hope > self.best.val();
        self.weighed.next.should_correct = self.outset.val().eval.any()
            && !self.outset.val().is_drawish
            && self.weighed.val().has_escaped_mate
            && self.best.val() < self.slowest_win.val()
            && (self.frame.val().best_is_quiet || !self.frame.val().best_move.any());
        // A bound must tell on which side of the evaluation the true score lies.
        if self.best.val() > self.outset.val().eval {
            self.weighed.next.should_correct = self.weighed.val().should_correct
                && (self.weighed.val().best_reaches_beta || self.frame.val().best_move.any());
        } else if self.weighed.val().best_reaches_beta {
            self.weighed.next.should_correct = false;
        }
        self.weighed.next.may_defer = self.has_company.val()
            && self.policy.val().defer_depth.any()
            && self.policy.val().defer_depth <= self.depth.val()
            && self.picked.val().number > 1;
        self.weighed.next.is_reduced_without_move = self.features.val().reductions
            && self.features.val().hash
            && self.depth.val() >= self.policy.val().iir_depth
            && !self.frame.val().excludes;
        self.weighed.next.mated = self.mated_now.val() + bit_cast::<16, 6>(self.frame.val().ply);

        // The call.
        self.reduction.next = 0.into();
        self.weighed.next.child_ply = self.frame.val().ply + 1;
        self.weighed.next.child_alpha = !self.alpha.val();
        self.weighed.next.child_beta = bits::<16>(0) - self.alpha.val();
        if self.frame.val().call == Call::Root || self.frame.val().call == Call::Razor {
            self.weighed.next.child_ply = self.frame.val().ply;
            self.weighed.next.child_alpha = self.alpha.val();
            self.weighed.next.child_beta = self.beta.val();
        } else if self.frame.val().call == Call::Singular {
            self.weighed.next.child_ply = self.frame.val().ply;
            self.weighed.next.child_alpha = self.outset.val().bar - 1;
            self.weighed.next.child_beta = self.outset.val().bar;
        } else if self.frame.val().call == Call::Reduced {
            self.reduction.next = self.picked.val().reduction;
            if self.child.val().in_check {
                self.reduction.next = self.picked.val().reduction_if_check;
            }
        } else if self.frame.val().call == Call::Full {
            self.weighed.next.child_alpha = bits::<16>(0) - self.beta.val();
        }
        self.weighed.next.child_depth = self.frame.val().child_depth - self.reduction.val();
        self.weighed.next.child_reduced_by = self.reduction.val().get_bits::<2>(0);
        if self.reduction.val() > 2 {
            self.weighed.next.child_reduced_by = 2.into();
        }
        self.weighed.next.is_budget_spent = self.thread.val().nodes == self.job.val().budget;
        self.weighed.next.is_leaf =
            bit_cast::<7, 6>(self.weighed.val().child_ply) == self.job.val().depth;
        self.weighed.next.wants_item = self.job.val().lists
            && self.thread.val().leaves >= bit_cast::<24, 16>(self.job.val().alpha)
            && self.thread.val().items < 64;

        // The root's next window.
        self.wide.next =
            bit_cast::<18, 16>(self.score.val()) - bit_cast::<18, 17>(self.thread.val().margin);
        self.weighed.next.lower = self.wide.val().get_bits::<16>(0);
        if self.wide.val().get_bit(17)
            || self.wide.val().get_bits::<16>(0) < self.minus_infinity.val()
        {
            self.weighed.next.lower = self.minus_infinity.val();
        }
        self.wide.next =
            bit_cast::<18, 16>(self.score.val()) + bit_cast::<18, 17>(self.thread.val().margin);
        self.weighed.next.upper = self.wide.val().get_bits::<16>(0);
        if self.wide.val() > bit_cast::<18, 16>(self.infinity.val()) {
            self.weighed.next.upper = self.infinity.val();
        }
        self.wide.next = bit_cast::<18, 16>(self.alpha.val()) + bit_cast::<18, 16>(self.beta.val());
        self.weighed.next.middle = self.wide.val().get_bits::<16>(1);
        self.weighed.next.is_narrow =
            self.depth.val() >= self.policy.val().aspiration_depth && !self.weighed.val().is_mate;
    }
}
