use cellchess_protocol::job::layout::{SCORE_BIAS, score_code};
use cellchess_protocol::policy::{FIRST_WIDENING, WIDENINGS};
use cellchess_rules::Score as Centipawns;
use rust_hdl::prelude::*;

use super::mate_distance::NearMate;
use crate::parts::Fixed;
use crate::search::port::JobHeader;
use crate::search::signals::node::Score;

/// Gives the root its window: the job's, or one around the last score, widened until it holds.
///
/// The core keeps that score itself, so the host can queue many depths without waiting for any.
#[derive(LogicBlock, Default)]
pub(crate) struct Aspiration {
    pub clock: Signal<In, Clock>,
    pub header: Signal<In, JobHeader>,
    pub half_width: Signal<In, Bits<8>>,
    pub loaded: Signal<In, Bit>,
    pub wiping: Signal<In, Bit>,
    pub alpha: Signal<Out, Score>,
    pub below_beta: Signal<Out, Score>,

    pub review: Signal<In, Bit>,
    pub result: Signal<In, Score>,
    /// In `review`: the root is to be searched again.
    pub widens: Signal<Out, Bit>,

    low: DFF<Score>,
    high: DFF<Score>,
    /// One-hot, and zero once the bit has shifted out.
    widening: DFF<Bits<WIDENINGS>>,
    /// Without its bias, so that it powers up as a draw.
    last_score: DFF<Score>,
    mate: NearMate,

    guess: Signal<Local, Score>,
    step: Signal<Local, Score>,
    fails_low: Signal<Local, Bit>,
    fails_high: Signal<Local, Bit>,
    bias: Fixed<16, { SCORE_BIAS as u64 }>,
    first_shift: Fixed<4, { FIRST_WIDENING.ilog2() as u64 }>,
    lowest: Fixed<16, { score_code(-Centipawns::INFINITE.get()) as u64 }>,
    highest: Fixed<16, { score_code(Centipawns::INFINITE.get() - 1) as u64 }>,
}

impl Logic for Aspiration {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, low, high, widening, last_score);
        self.alpha.next = self.low.q.val();
        self.below_beta.next = self.high.q.val();
        self.guess.next = self.last_score.q.val() ^ self.bias.val();
        self.mate.score.next = self.guess.val();

        self.fails_low.next =
            self.result.val() <= self.low.q.val() && self.low.q.val() != self.lowest.val();
        self.fails_high.next =
            self.result.val() > self.high.q.val() && self.high.q.val() != self.highest.val();
        self.widens.next =
            self.header.val().aspires && (self.fails_low.val() || self.fails_high.val());
        self.step.next = bit_cast::<16, WIDENINGS>(self.widening.q.val()) << self.first_shift.val();

        if self.loaded.val() {
            self.widening.d.next = 1.into();
            if !self.header.val().aspires {
                self.low.d.next = self.header.val().alpha;
                self.high.d.next = self.header.val().below_beta;
            } else if self.mate.wins.val() || self.mate.loses.val() {
                self.low.d.next = self.lowest.val();
                self.high.d.next = self.highest.val();
            } else {
                self.low.d.next = self.guess.val() - bit_cast::<16, 8>(self.half_width.val());
                self.high.d.next = self.guess.val() + bit_cast::<16, 8>(self.half_width.val());
            }
        } else if self.review.val() && self.header.val().aspires {
            self.widening.d.next = self.widening.q.val() << 1;
            if self.fails_low.val() && self.step.val().any() {
                self.low.d.next = self.low.q.val() - self.step.val();
            } else if self.fails_low.val() {
                self.low.d.next = self.lowest.val();
            } else if self.fails_high.val() && self.step.val().any() {
                self.high.d.next = self.high.q.val() + self.step.val();
            } else if self.fails_high.val() {
                self.high.d.next = self.highest.val();
            } else {
                self.last_score.d.next = self.result.val() ^ self.bias.val();
            }
        }
        if self.wiping.val() {
            self.last_score.d.next = 0.into();
        }
    }
}
