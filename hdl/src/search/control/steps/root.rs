use cellchess_protocol::search::MOST_PLIES_SPARED;
use rust_hdl::prelude::*;

use super::Given;
use crate::parts::{Fixed, Zero};
use crate::search::control::state::{Actions, Frame, Mail, Next, Step, Thread, Turn, Weighed};
use crate::search::policy::Policy;
use crate::search::signals::{Infinity, Job, MinusInfinity, Score};

/// The job's own frame: its windows, its evaluation, and its end.
#[derive(LogicBlock, Default)]
pub(super) struct RootSteps {
    pub policy: Signal<In, Policy>,
    /// That of the last job that was left to choose its window.
    pub root_score: Signal<In, Score>,
    pub given: Signal<In, Given>,
    pub left: Signal<Out, Next>,

    frame: Signal<Local, Frame>,
    thread: Signal<Local, Thread>,
    asks: Signal<Local, Actions>,
    mail: Signal<Local, Mail>,
    weighed: Signal<Local, Weighed>,
    job: Signal<Local, Job>,
    turn: Signal<Local, Turn>,
    nothing: Zero<Actions>,
    margin: Signal<Local, Bits<17>>,
    minus_infinity: MinusInfinity,
    infinity: Infinity,
    most_spared: Fixed<2, { MOST_PLIES_SPARED as u64 }>,
}

impl Logic for RootSteps {
    #[hdl_gen]
    fn update(&mut self) {
        self.frame.next = self.given.val().frame;
        self.thread.next = self.given.val().thread;
        self.asks.next = self.nothing.val();
        self.mail.next = self.given.val().mail;
        self.weighed.next = self.given.val().weighed;
        self.job.next = self.mail.val().job;
        self.margin.next = self.thread.val().margin;
        self.turn.next = self.given.val().turn;

        match self.thread.val().step {
            Step::Begin => {
                self.thread.next.score = self.root_score.val();
                self.thread.next.margin = bit_cast::<17, 16>(self.policy.val().aspiration);
                self.asks.next.clears_killer = true;
                if self.job.val().counts && !self.job.val().depth.any() {
                    self.thread.next.leaves = self.thread.val().leaves | 1;
                    self.asks.next.reports = true;
                } else if self.job.val().aspires {
                    self.thread.next.step = Step::Aspire;
                    self.asks.next.goes_on = true;
                } else {
                    self.thread.next.step = Step::Enter;
                    self.asks.next.makes = true;
                }
            }
            Step::Aspire => {
                self.frame.next.alpha = self.minus_infinity.val();
                self.frame.next.beta = self.infinity.val();
                if self.weighed.val().is_narrow {
                    self.frame.next.alpha = self.weighed.val().lower;
                    self.frame.next.beta = self.weighed.val().upper;
                }
                if !self.frame.val().depth.any() {
                    self.frame.next.child_depth = 1.into();
                }
                self.thread.next.step = Step::Enter;
                self.asks.next.makes = true;
            }
            Step::SendScore => {
                // It sends the root of the tree, blanks a leaf, and asks again.
                self.asks.next.sends_item = true;
                self.thread.next.aborted = self.mail.val().is_aborted;
                self.asks.next.reports =
                    self.thread.val().items == 63 || self.mail.val().is_aborted;
                self.asks.next.makes = !self.asks.val().reports;
                self.thread.next.step = Step::Enter;
                self.thread.next.items = self.thread.val().items + 1;
            }
            Step::Unwind => {
                self.asks.next.releases = self.frame.val().is_marked;
                self.asks.next.returns = self.turn.val().level.any();
                self.asks.next.reports = !self.asks.val().returns;
            }
            _ => {
                // The root has returned. An aspiration window widens until it holds the score.
                if !self.job.val().aspires
                    || self.weighed.val().beats_alpha && !self.weighed.val().reaches_beta
                {
                    self.asks.next.reports = true;
                    self.asks.next.keeps_root_score = self.job.val().aspires;
                    if !self.weighed.val().beats_alpha {
                        self.thread.next.score = self.frame.val().alpha;
                    } else if self.weighed.val().reaches_beta {
                        self.thread.next.score = self.frame.val().beta;
                    }
                } else {
                    if self.weighed.val().reaches_beta {
                        self.frame.next.beta = self.weighed.val().upper;
                        if self.thread.val().spared != self.most_spared.val() {
                            self.thread.next.spared = self.thread.val().spared + 1;
                            if self.frame.val().child_depth > 1 {
                                self.frame.next.child_depth = self.frame.val().child_depth - 1;
                            }
                        }
                    } else {
                        self.frame.next.alpha = self.weighed.val().lower;
                        self.frame.next.beta = self.weighed.val().middle;
                        self.thread.next.spared = 0.into();
                        if self.frame.val().depth.any() {
                            self.frame.next.child_depth = self.frame.val().depth;
                        }
                    }
                    self.thread.next.margin =
                        self.margin.val() + (self.margin.val() >> 1) + self.margin.val().get_bit(0);
                    self.thread.next.step = Step::Enter;
                    self.asks.next.makes = true;
                }
            }
        }

        self.left.next.frame = self.frame.val();
        self.left.next.thread = self.thread.val();
        self.left.next.actions = self.asks.val();
    }
}
