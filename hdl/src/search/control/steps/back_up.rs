use cellchess_protocol::search::{MOST_BLAMED, VARIATION_MOVES};
use rust_hdl::prelude::*;

use super::Given;
use crate::parts::{Fixed, Zero};
use crate::search::assessor::Outset;
use crate::search::control::state::{Actions, Call, Frame, Mail, Next, Step, Thread, Weighed};
use crate::search::moves::Listing;
use crate::search::picker::Sequel;
use crate::search::signals::{Band, Depth, Features, Job, Listed};

/// What follows from a move's score, or from that of the others beside a singular one.
#[derive(LogicBlock, Default)]
pub(super) struct BackUp {
    pub given: Signal<In, Given>,
    pub left: Signal<Out, Next>,

    frame: Signal<Local, Frame>,
    thread: Signal<Local, Thread>,
    asks: Signal<Local, Actions>,
    mail: Signal<Local, Mail>,
    weighed: Signal<Local, Weighed>,
    job: Signal<Local, Job>,
    features: Signal<Local, Features>,
    outset: Signal<Local, Outset>,
    mv: Signal<Local, Listed>,
    depth: Signal<Local, Depth>,
    scouts_again: Signal<Local, Bit>,
    cuts_off: Signal<Local, Bit>,
    takes_next: Signal<Local, Bit>,
    nothing: Zero<Actions>,
    most_moves: Fixed<6, { VARIATION_MOVES as u64 }>,
    most_blamed: Fixed<8, { MOST_BLAMED as u64 }>,
}

impl Logic for BackUp {
    #[hdl_gen]
    fn update(&mut self) {
        self.frame.next = self.given.val().frame;
        self.thread.next = self.given.val().thread;
        self.asks.next = self.nothing.val();
        self.mail.next = self.given.val().mail;
        self.weighed.next = self.given.val().weighed;
        self.job.next = self.mail.val().job;
        self.features.next = self.job.val().features;
        self.outset.next = self.frame.val().outset;
        self.mv.next = self.frame.val().mv;
        self.depth.next = self.frame.val().depth;
        self.scouts_again.next = false;
        self.cuts_off.next = false;
        self.takes_next.next = false;

        if self.thread.val().step == Step::Blame {
            // 14. Each move that was tried before loses. A capture that cuts off says nothing against a quiet one.
            self.asks.next.punishes = self.mv.val().band == Band::Tried
                && (self.frame.val().best_is_quiet || !self.mv.val().is_quiet);
            self.mv.next.band = Band::Dropped;
            if self.frame.val().sequel != Sequel::End {
                self.asks.next.picks = true;
                self.asks.next.blames = true;
                self.asks.next.returns_move = true;
            } else {
                self.thread.next.step = Step::Finish;
                self.asks.next.goes_on = true;
            }
        } else if self.thread.val().step == Step::GoOn {
            self.cuts_off.next = self.weighed.val().best_reaches_beta;
            self.takes_next.next = !self.weighed.val().best_reaches_beta;
        } else if self.frame.val().call == Call::Singular {
            // 10. Extend the table's move if it is singular. If another beats beta too, that is a multi-cut.
            if !self.weighed.val().is_singular && self.weighed.val().bar_reaches_beta {
                self.frame.next.best = self.outset.val().bar;
                self.thread.next.step = Step::Finish;
                self.asks.next.goes_on = true;
            } else {
                self.frame.next.is_doubly_extended = self.weighed.val().is_very_singular;
                if self.weighed.val().is_very_singular {
                    self.frame.next.child_depth = self.depth.val() + 1;
                } else if self.weighed.val().is_singular {
                    self.frame.next.child_depth = self.depth.val();
                } else if self.outset.val().entry_reaches_beta || self.frame.val().is_cut_node {
                    self.frame.next.child_depth = self.depth.val() - 2;
                } else {
                    self.frame.next.child_depth = self.depth.val() - 1;
                }
                self.frame.next.call = Call::Scout;
                if self.outset.val().is_pv {
                    self.frame.next.call = Call::Full;
                }
                self.thread.next.is_new_move = true;
                self.asks.next.makes = true;
            }
        } else {
            // 12. A reduced move that beats alpha is searched again: a ply deeper if by much, or less if by little.
            if self.frame.val().call == Call::Reduced
                && self.weighed.val().beats_alpha
                && self.thread.val().reduced_by.any()
            {
                self.scouts_again.next =
                    !self.weighed.val().is_slight || self.thread.val().reduced_by != 1;
                if self.weighed.val().is_surprise {
                    self.frame.next.child_depth = self.frame.val().child_depth + 1;
                } else if self.weighed.val().is_slight {
                    self.frame.next.child_depth = self.frame.val().child_depth - 1;
                }
            }
            if self.scouts_again.val() {
                self.frame.next.call = Call::Scout;
                self.asks.next.makes = true;
            } else if self.frame.val().call != Call::Full
                && self.weighed.val().beats_alpha
                && self.outset.val().is_pv
            {
                self.frame.next.call = Call::Full;
                self.asks.next.makes = true;
            } else {
                // 13. Raise alpha.
                self.asks.next.releases = self.frame.val().is_marked;
                self.frame.next.is_marked = false;
                if self.mv.val().band != Band::Deferred && self.frame.val().seen != 254 {
                    self.frame.next.seen = self.frame.val().number;
                }
                if self.weighed.val().beats_best {
                    self.frame.next.best = self.thread.val().score;
                }
                if self.weighed.val().beats_alpha && !self.job.val().counts {
                    self.frame.next.alpha = self.thread.val().score;
                    self.frame.next.best_move = self.mv.val().code;
                    self.frame.next.best_is_quiet = self.mv.val().is_quiet;
                    self.asks.next.extends_variation = (self.outset.val().is_pv
                        || !self.frame.val().ply.any())
                        && self.frame.val().ply < self.most_moves.val();
                    if self.asks.val().extends_variation {
                        self.frame.next.length = self.thread.val().length + 1;
                        self.thread.next.step = Step::GoOn;
                    }
                    if !self.frame.val().ply.any() {
                        self.thread.next.best = self.mv.val().code;
                        self.thread.next.items = bit_cast::<7, 5>(self.thread.val().length) + 1;
                    }
                }
                self.cuts_off.next = self.weighed.val().reaches_beta
                    && !self.job.val().counts
                    && !self.asks.val().extends_variation;
                self.takes_next.next = !self.cuts_off.val() && !self.asks.val().extends_variation;
            }
        }

        if self.cuts_off.val() {
            // 14. Learn from a cut-off.
            self.asks.next.rewards =
                self.features.val().killers && !self.outset.val().is_quiescence;
            self.mv.next.band = Band::Dropped;
            if self.asks.val().rewards && self.frame.val().has_tried {
                self.thread.next.step = Step::Blame;
                self.asks.next.picks = true;
                self.asks.next.blames = true;
            } else {
                self.thread.next.step = Step::Finish;
                self.asks.next.goes_on = true;
            }
        } else if self.takes_next.val()
            && self.frame.val().sequel == Sequel::End
            && self.frame.val().listed != Listing::TableMove
        {
            self.thread.next.step = Step::Finish;
            self.asks.next.goes_on = true;
        } else if self.takes_next.val() {
            self.mv.next.band = Band::Dropped;
            if self.frame.val().number <= self.most_blamed.val() {
                self.mv.next.band = Band::Tried;
                self.frame.next.has_tried = true;
            }
            self.thread.next.step = Step::Choose;
            self.asks.next.picks = true;
            self.asks.next.returns_move = true;
            if self.frame.val().listed == Listing::TableMove {
                self.frame.next.listed = Listing::Noisy;
                self.asks.next.lists = true;
            } else if self.frame.val().sequel == Sequel::ListQuiets {
                self.frame.next.listed = Listing::Quiet;
                self.asks.next.lists = true;
            }
        } else if self.asks.val().makes {
            self.thread.next.step = Step::Enter;
        }
        self.frame.next.mv = self.mv.val();

        self.left.next.frame = self.frame.val();
        self.left.next.thread = self.thread.val();
        self.left.next.actions = self.asks.val();
    }
}
