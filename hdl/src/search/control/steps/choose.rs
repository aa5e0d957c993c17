use rust_hdl::prelude::*;

use super::Given;
use crate::parts::Zero;
use crate::search::assessor::Outset;
use crate::search::control::state::{Actions, Call, Frame, Mail, Next, Step, Thread, Weighed};
use crate::search::moves::Listing;
use crate::search::picker::{Picked, Sequel};
use crate::search::signals::{Band, Depth, Job, Listed};

/// What becomes of the picker's next move.
#[derive(LogicBlock, Default)]
pub(super) struct Choose {
    pub given: Signal<In, Given>,
    pub left: Signal<Out, Next>,

    frame: Signal<Local, Frame>,
    thread: Signal<Local, Thread>,
    asks: Signal<Local, Actions>,
    mail: Signal<Local, Mail>,
    weighed: Signal<Local, Weighed>,
    job: Signal<Local, Job>,
    picked: Signal<Local, Picked>,
    outset: Signal<Local, Outset>,
    mv: Signal<Local, Listed>,
    shallower: Signal<Local, Depth>,
    is_table_move: Signal<Local, Bit>,
    is_passed_over: Signal<Local, Bit>,
    takes_next: Signal<Local, Bit>,
    is_tried: Signal<Local, Bit>,
    nothing: Zero<Actions>,
}

impl Logic for Choose {
    #[hdl_gen]
    fn update(&mut self) {
        self.frame.next = self.given.val().frame;
        self.thread.next = self.given.val().thread;
        self.asks.next = self.nothing.val();
        self.mail.next = self.given.val().mail;
        self.weighed.next = self.given.val().weighed;
        self.job.next = self.mail.val().job;
        self.picked.next = self.mail.val().picked;
        self.outset.next = self.frame.val().outset;
        self.mv.next = self.frame.val().mv;
        self.shallower.next = self.frame.val().depth - 1;
        self.is_table_move.next = self.frame.val().listed == Listing::TableMove;
        self.is_passed_over.next = false;
        self.takes_next.next = false;
        self.is_tried.next = false;

        if self.mail.val().is_weighing {
            // The scheduler holds its next turn until the exchanger has answered.
            self.asks.next.goes_on = true;
        } else if self.thread.val().step == Step::Claim {
            // 9. Leave for later a move that another search is inside, as in ABDADA.
            self.is_tried.next = !self.mail.val().was_busy;
            self.is_passed_over.next = self.mail.val().was_busy;
            self.frame.next.is_marked = !self.mail.val().was_busy;
            if self.mail.val().was_busy {
                self.mv.next.band = Band::Deferred;
                self.mv.next.score = self.picked.val().deferred_score;
            }
        } else if self.is_table_move.val() && self.mv.val().band == Band::Dropped {
            // 7. The table's move is none of this position's.
            if self.weighed.val().is_reduced_without_move
                && (self.outset.val().is_pv || self.frame.val().is_cut_node)
            {
                self.frame.next.depth = self.shallower.val();
            }
            self.frame.next.listed = Listing::Noisy;
            self.asks.next.picks = true;
            self.asks.next.lists = true;
        } else if self.frame.val().listed == Listing::Noisy
            && self.mv.val().band != Band::GoodNoisy
            && !self.frame.val().skips_quiets
            && !(self.outset.val().is_quiescence && self.weighed.val().has_escaped_mate)
        {
            self.frame.next.listed = Listing::Quiet;
            self.asks.next.picks = true;
            self.asks.next.lists = true;
        } else if self.mv.val().band == Band::Dropped
            || self.outset.val().is_quiescence
                && self.picked.val().ends_moves
                && !self.picked.val().is_futile
        {
            self.thread.next.step = Step::Finish;
            self.asks.next.goes_on = true;
        } else if self.outset.val().is_quiescence
            && (self.picked.val().is_futile || self.mail.val().loses_exchange)
        {
            if self.picked.val().is_futile && self.weighed.val().hope_beats_best {
                self.frame.next.best = self.picked.val().hope;
            }
            self.mv.next.band = Band::Dropped;
            self.takes_next.next = true;
        } else if self.mail.val().loses_exchange && self.mv.val().band == Band::GoodNoisy {
            self.mv.next.band = Band::BadNoisy;
            self.mv.next.score = bit_cast::<18, 16>(self.picked.val().gain);
            self.takes_next.next = true;
        } else if self.mail.val().loses_exchange || self.picked.val().ends_moves {
            // 8. Once a move has escaped mate, prune late ones without making them.
            self.frame.next.skips_quiets =
                self.frame.val().skips_quiets || self.picked.val().ends_moves;
            self.mv.next.band = Band::Dropped;
            self.is_passed_over.next = true;
        } else if self.weighed.val().may_defer
            && self.mv.val().band != Band::Deferred
            && !self.job.val().counts
        {
            self.thread.next.step = Step::Claim;
            self.asks.next.claims = true;
        } else {
            self.is_tried.next = true;
        }
        self.frame.next.mv = self.mv.val();

        if self.is_passed_over.val() && self.frame.val().seen != 254 {
            self.frame.next.seen = self.frame.val().number;
        }
        if self.is_passed_over.val() || self.takes_next.val() {
            if self.frame.val().sequel == Sequel::End && self.mv.val().band == Band::Dropped {
                self.thread.next.step = Step::Finish;
                self.asks.next.goes_on = true;
            } else {
                self.thread.next.step = Step::Choose;
                self.asks.next.picks = true;
                self.asks.next.returns_move = true;
                if self.frame.val().sequel == Sequel::ListQuiets {
                    self.frame.next.listed = Listing::Quiet;
                    self.asks.next.lists = true;
                }
            }
        } else if self.is_tried.val() {
            self.frame.next.is_doubly_extended = false;
            self.frame.next.child_depth = self.shallower.val();
            self.thread.next.is_new_move = true;
            self.thread.next.step = Step::Enter;
            self.asks.next.makes = true;
            if self.is_table_move.val() {
                self.frame.next.has_noisy_move = !self.mv.val().is_quiet;
            }
            if self.outset.val().is_quiescence || self.job.val().counts {
                self.frame.next.call = Call::Full;
                self.frame.next.child_depth = 0.into();
            } else if self.is_table_move.val() && self.outset.val().may_be_singular {
                // 10. Whether to extend it hangs on a shallower search of the others.
                self.frame.next.call = Call::Singular;
                self.frame.next.child_depth = self.shallower.val() >> 1;
                self.thread.next.is_new_move = false;
            } else if self.picked.val().is_late {
                // 11 and 12. Make it, and search it with a null window unless it is the first.
                self.frame.next.call = Call::Reduced;
            } else if self.outset.val().is_pv && self.frame.val().number == 1 {
                self.frame.next.call = Call::Full;
            } else {
                self.frame.next.call = Call::Scout;
            }
        }

        self.left.next.frame = self.frame.val();
        self.left.next.thread = self.thread.val();
        self.left.next.actions = self.asks.val();
    }
}
