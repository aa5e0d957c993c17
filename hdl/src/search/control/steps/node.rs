use rust_hdl::prelude::*;

use super::Given;
use crate::parts::Zero;
use crate::search::assessor::{Assessed, Outset, Verdict};
use crate::search::control::state::{
    Actions, Call, Frame, Mail, Next, Step, Thread, Turn, Weighed,
};
use crate::search::moves::{Listing, Made};
use crate::search::rules::Rules;
use crate::search::signals::{Band, Draw, Entry, Features, Job, Listed, MoveCode, Node};

/// A node before its moves, and after them.
#[derive(LogicBlock, Default)]
pub(super) struct NodeSteps {
    pub rules: Signal<In, Rules>,
    pub given: Signal<In, Given>,
    pub left: Signal<Out, Next>,

    frame: Signal<Local, Frame>,
    thread: Signal<Local, Thread>,
    asks: Signal<Local, Actions>,
    mail: Signal<Local, Mail>,
    weighed: Signal<Local, Weighed>,
    job: Signal<Local, Job>,
    features: Signal<Local, Features>,
    turn: Signal<Local, Turn>,
    made: Signal<Local, Made>,
    assessed: Signal<Local, Assessed>,
    outset: Signal<Local, Outset>,
    entry: Signal<Local, Entry>,
    node: Signal<Local, Node>,
    mv: Signal<Local, Listed>,
    code: Signal<Local, MoveCode>,
    new_node: Signal<Local, Node>,
    child: Signal<Local, Frame>,
    is_move: Signal<Local, Bit>,
    is_illegal: Signal<Local, Bit>,
    stops: Signal<Local, Bit>,
    sends_scores: Signal<Local, Bit>,
    is_done_with: Signal<Local, Bit>,
    starts_moves: Signal<Local, Bit>,
    has_list: Signal<Local, Bit>,
    nothing: Zero<Actions>,
    is_new: Signal<Local, Bit>,
    shallower: Signal<Local, Bits<7>>,
    draw: Draw,
}

impl Logic for NodeSteps {
    #[hdl_gen]
    fn update(&mut self) {
        self.frame.next = self.given.val().frame;
        self.thread.next = self.given.val().thread;
        self.asks.next = self.nothing.val();
        self.mail.next = self.given.val().mail;
        self.weighed.next = self.given.val().weighed;
        self.job.next = self.mail.val().job;
        self.features.next = self.job.val().features;
        self.turn.next = self.given.val().turn;
        self.made.next = self.mail.val().made;
        self.assessed.next = self.mail.val().assessed;
        self.outset.next = self.frame.val().outset;
        self.entry.next = self.outset.val().entry;
        self.node.next = self.frame.val().node;
        self.mv.next = self.frame.val().mv;
        self.code.next = self.mv.val().code;
        self.new_node.next = self.made.val().node;
        self.is_move.next = self.frame.val().call == Call::Reduced
            || self.frame.val().call == Call::Scout
            || self.frame.val().call == Call::Full;
        self.is_illegal.next = self.is_move.val() && !self.made.val().is_legal;
        self.stops.next = self.thread.val().is_new_move
            && (self.weighed.val().is_budget_spent || self.mail.val().is_aborted)
            || self.job.val().counts
                && (self.turn.val().level.all() || self.frame.val().end >= 1024);
        self.sends_scores.next = !self.job.val().counts && self.job.val().lists;
        self.is_done_with.next = false;
        self.starts_moves.next = false;
        // An early list leaves out no move, and does not outlast another search of its node.
        self.has_list.next = self.thread.val().step == Step::Judge
            && (self.outset.val().is_quiescence || !self.entry.val().mv.any());
        self.is_new.next = self.thread.val().is_new_move;
        self.shallower.next = self.frame.val().depth - 1;

        // The frame of the board that has just been made. Until it is judged, its move is the one that
        // it may exclude.
        self.child.next = self.frame.val();
        self.child.next.listed = Listing::Noisy;
        self.child.next.skips_quiets = false;
        self.child.next.has_noisy_move = false;
        self.child.next.has_tried = false;
        self.child.next.is_marked = false;
        self.child.next.seen = 0.into();
        self.child.next.best_move = 0.into();
        self.child.next.length = 0.into();
        self.child.next.node = self.new_node.val();
        self.child.next.ply = self.weighed.val().child_ply;
        self.child.next.alpha = self.weighed.val().child_alpha;
        self.child.next.beta = self.weighed.val().child_beta;
        self.child.next.depth = self.weighed.val().child_depth;
        self.child.next.reduced_by = self.weighed.val().child_reduced_by;
        self.child.next.start = self.frame.val().end;
        self.child.next.is_same_node =
            !self.is_move.val() && self.frame.val().call != Call::NullMove;
        self.child.next.excludes = self.frame.val().call == Call::Singular;
        self.child.next.is_cut_node = self.frame.val().call == Call::Reduced
            || self.frame.val().call == Call::Singular && self.frame.val().is_cut_node
            || (self.frame.val().call == Call::Scout || self.frame.val().call == Call::NullMove)
                && !self.frame.val().is_cut_node;
        if !self.child.val().is_same_node {
            self.child.next.earlier_play = self.frame.val().last_play;
            self.child.next.last_play = 0.into();
        }
        if self.is_move.val() {
            self.child.next.last_play = ((bit_cast::<10, 3>(self.mv.val().kind) << 6)
                | bit_cast::<10, 6>(self.code.val().get_bits::<6>(6)))
            .replace_bit(9, self.node.val().black_to_move);
            self.child.next.double_extensions =
                self.frame.val().double_extensions + self.frame.val().is_doubly_extended;
        }

        match self.thread.val().step {
            Step::Enter => {
                self.thread.next.is_new_move = false;
                if self.mail.val().is_scoring
                    && (self.is_illegal.val() || self.stops.val() || self.sends_scores.val())
                {
                    // The evaluation reads this board, and no assessor will wait for it.
                    self.thread.next.is_new_move = self.is_new.val();
                    self.asks.next.goes_on = true;
                } else if self.is_illegal.val() {
                    self.is_done_with.next = true;
                } else if self.stops.val() {
                    self.thread.next.aborted =
                        self.mail.val().is_aborted && !self.weighed.val().is_budget_spent;
                    self.thread.next.over_budget = !self.thread.val().aborted;
                    self.thread.next.step = Step::Unwind;
                    self.asks.next.goes_on = true;
                } else if self.sends_scores.val() {
                    self.frame.next.node = self.new_node.val();
                    self.thread.next.step = Step::SendScore;
                    self.asks.next.goes_on = true;
                } else if self.job.val().counts {
                    self.asks.next.counts_node = self.is_new.val();
                    if self.weighed.val().is_leaf {
                        self.asks.next.counts_leaf = true;
                        self.thread.next.items =
                            self.thread.val().items + self.weighed.val().wants_item;
                        self.asks.next.sends_item = self.weighed.val().wants_item;
                        self.is_done_with.next = true;
                    } else if self.new_node.val().has_lost || self.new_node.val().has_won {
                        self.is_done_with.next = self.is_move.val();
                        self.asks.next.reports = !self.is_move.val();
                    } else {
                        self.frame.next = self.child.val();
                        self.thread.next.step = Step::Choose;
                        self.asks.next.descends = true;
                        self.asks.next.picks = true;
                        self.asks.next.lists = true;
                    }
                } else {
                    self.asks.next.counts_node = self.is_new.val();
                    if self.frame.val().call == Call::Root {
                        self.thread.next.items = 0.into();
                    }
                    self.frame.next = self.child.val();
                    self.thread.next.step = Step::Judge;
                    self.asks.next.descends = true;
                    self.asks.next.assesses = true;
                }
            }
            Step::Judge => {
                // 1 to 6 are the assessor's.
                self.frame.next.skips_quiets =
                    self.outset.val().is_quiescence && !self.node.val().in_check;
                self.frame.next.call = Call::Razor;
                self.frame.next.child_depth = 0.into();
                self.thread.next.score = self.frame.val().best;
                self.asks.next.clears_killer = self.assessed.val().was_evaluated;
                if self.assessed.val().verdict == Verdict::NullMove {
                    self.frame.next.call = Call::NullMove;
                    self.frame.next.child_depth = self.assessed.val().null_move_depth;
                }
                self.asks.next.returns = self.assessed.val().verdict == Verdict::Settled;
                self.asks.next.makes = self.assessed.val().verdict == Verdict::Razor
                    || self.assessed.val().verdict == Verdict::NullMove;
                self.starts_moves.next = self.assessed.val().verdict == Verdict::Moves;
            }
            Step::BackUp => {
                // 5 and 6: razoring cuts off if it fails low, and the null move if it fails high.
                if self.frame.val().call == Call::Razor {
                    self.asks.next.returns = !self.weighed.val().beats_alpha;
                } else {
                    self.asks.next.returns = self.weighed.val().reaches_beta;
                    if self.weighed.val().is_mate {
                        self.thread.next.score = self.frame.val().beta;
                    }
                }
                self.starts_moves.next = !self.asks.val().returns;
            }
            _ => {
                // 15. Store the result, and correct the evaluation of positions like this one.
                self.asks.next.returns = true;
                self.thread.next.score = self.frame.val().best;
                if self.weighed.val().has_best {
                    self.asks.next.stores = self.features.val().hash && !self.frame.val().excludes;
                    self.asks.next.corrects = self.weighed.val().should_correct
                        && self.features.val().draws
                        && !self.frame.val().excludes
                        && !self.outset.val().is_quiescence
                        && !self.job.val().counts;
                } else if self.frame.val().excludes {
                    self.thread.next.score = self.frame.val().alpha;
                } else if self.rules.val().checkmate && !self.node.val().in_check {
                    self.thread.next.score = self.draw.val();
                } else {
                    self.thread.next.score = self.weighed.val().mated;
                }
            }
        }

        if self.starts_moves.val() {
            self.frame.next.listed = Listing::TableMove;
            if self.outset.val().is_quiescence
                || !self.entry.val().mv.any()
                || self.frame.val().excludes
            {
                self.frame.next.listed = Listing::Noisy;
                // 7. Internal iterative reduction: with no move to try first, a full search is not worth it.
                if self.weighed.val().is_reduced_without_move
                    && !self.outset.val().is_quiescence
                    && (self.outset.val().is_pv || self.frame.val().is_cut_node)
                {
                    self.frame.next.depth = self.shallower.val();
                }
            }
            self.thread.next.step = Step::Choose;
            self.asks.next.picks = true;
            self.asks.next.keeps_list = self.has_list.val();
            self.asks.next.lists = !self.has_list.val();
        } else if self.is_done_with.val() {
            self.mv.next.band = Band::Dropped;
            self.frame.next.mv = self.mv.val();
            self.asks.next.releases = self.frame.val().is_marked;
            self.frame.next.is_marked = false;
            self.thread.next.step = Step::Choose;
            self.asks.next.picks = true;
            self.asks.next.returns_move = true;
            if self.frame.val().listed == Listing::TableMove {
                self.frame.next.listed = Listing::Noisy;
                self.asks.next.lists = true;
            }
        } else if self.asks.val().makes {
            self.thread.next.step = Step::Enter;
        } else if self.asks.val().returns {
            self.thread.next.step = Step::BackUp;
        }

        self.left.next.frame = self.frame.val();
        self.left.next.thread = self.thread.val();
        self.left.next.actions = self.asks.val();
    }
}
