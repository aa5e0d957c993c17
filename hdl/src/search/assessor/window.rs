use cellchess_protocol::search::{CLOCK_NEAR_DRAW, FIFTY_MOVES};
use rust_hdl::prelude::*;

use super::signals::{AssessRequest, Gathered, Window};
use crate::parts::{Fixed, Zero};
use crate::search::rules::Rules;
use crate::search::signals::{Draw, Entry, Features, MatedNow, Node, Score};

/// Steps 1 and 2: the end of the game, mate distance pruning, and the transposition table. It
/// takes three cycles, and each register is named for the one in which it holds a node.
#[derive(LogicBlock, Default)]
pub(super) struct Windows {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub gathered: Signal<In, Gathered>,
    pub window: Signal<Out, Window>,

    gathered_1: DFF<Gathered>,
    window_1: DFF<Window>,
    mating_1: DFF<Score>,
    is_drawn_1: DFF<Bit>,
    gathered_2: DFF<Gathered>,
    window_2: DFF<Window>,
    window_3: DFF<Window>,

    request: Signal<Local, AssessRequest>,
    node: Signal<Local, Node>,
    features: Signal<Local, Features>,
    entry: Signal<Local, Entry>,
    it: Signal<Local, Window>,
    width: Signal<Local, Score>,
    highest: Signal<Local, Score>,
    blank: Zero<Window>,
    draw: Draw,
    mated_now: MatedNow,
    fifty_moves: Fixed<8, { FIFTY_MOVES as u64 }>,
    near_draw: Fixed<8, { CLOCK_NEAR_DRAW as u64 }>,
}

impl Logic for Windows {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, gathered_1, window_1, mating_1, is_drawn_1, gathered_2, window_2, window_3
        );
        self.gathered_1.d.next = self.gathered.val();
        self.gathered_2.d.next = self.gathered_1.q.val();

        self.request.next = self.gathered.val().request;
        self.node.next = self.request.val().node;
        self.features.next = self.request.val().features;
        self.width.next = self.request.val().beta - self.request.val().alpha;
        self.it.next = self.blank.val();
        self.it.next.is_pv = self.width.val().get_bits::<15>(1).any();
        self.it.next.is_quiescence =
            !self.request.val().depth.any() || self.request.val().is_out_of_room;
        self.it.next.alpha = self.request.val().alpha;
        self.it.next.beta = self.request.val().beta;
        self.it.next.mated = self.mated_now.val() + bit_cast::<16, 6>(self.request.val().ply);
        self.window_1.d.next = self.it.val();
        // That of a mate by the next move.
        self.mating_1.d.next = !self.it.val().mated;
        // A mate on the hundredth ply still counts.
        self.is_drawn_1.d.next = self.features.val().draws
            && (self.gathered.val().repeats
                || self.node.val().is_dead
                || self.node.val().halfmoves > self.fifty_moves.val()
                || self.node.val().halfmoves == self.fifty_moves.val()
                    && !(self.node.val().in_check && self.rules.val().checkmate));

        // 1. The principal variation needs a winning move itself, so only other nodes take its word.
        self.request.next = self.gathered_1.q.val().request;
        self.node.next = self.request.val().node;
        self.it.next = self.window_1.q.val();
        self.it.next.is_settled = true;
        if self.node.val().has_lost {
            self.it.next.score = self.it.val().mated;
        } else if self.node.val().has_won {
            self.it.next.score = self.mating_1.q.val() + 1;
        } else if self.request.val().ply.any() && self.is_drawn_1.q.val() {
            self.it.next.score = self.draw.val();
        } else if self.request.val().ply.any() && self.node.val().may_win && !self.it.val().is_pv {
            self.it.next.score = self.mating_1.q.val();
        } else {
            self.it.next.score = self.it.val().alpha;
            self.it.next.stands = self.request.val().is_out_of_room;
            self.it.next.is_settled = self.it.val().is_quiescence
                && !self.request.val().is_out_of_room
                && self.it.val().alpha >= self.mating_1.q.val();
        }
        self.highest.next = self.mating_1.q.val() + self.it.val().is_pv;
        if self.request.val().ply.any() && !self.it.val().is_quiescence {
            if self.it.val().alpha < self.it.val().mated {
                self.it.next.alpha = self.it.val().mated;
            }
            if self.it.val().beta > self.mating_1.q.val() {
                self.it.next.beta = self.highest.val();
            }
        }
        self.window_2.d.next = self.it.val();

        // 2.
        self.request.next = self.gathered_2.q.val().request;
        self.node.next = self.request.val().node;
        self.entry.next = self.gathered_2.q.val().entry;
        self.it.next = self.window_2.q.val();
        if !self.it.val().is_settled && !self.it.val().stands {
            if self.it.val().alpha >= self.it.val().beta {
                self.it.next.is_settled = true;
                self.it.next.score = self.it.val().alpha;
            } else {
                self.it.next.score = self.entry.val().score;
                self.it.next.is_settled = !self.it.val().is_pv
                    && (self.it.val().is_quiescence || self.request.val().ply.any())
                    && bit_cast::<7, 6>(self.entry.val().depth) >= self.request.val().depth
                    && self.node.val().halfmoves < self.near_draw.val()
                    && (self.entry.val().is_lower && self.entry.val().score >= self.it.val().beta
                        || self.entry.val().is_upper
                            && self.entry.val().score < self.it.val().beta);
            }
        }
        self.window_3.d.next = self.it.val();
        self.window.next = self.window_3.q.val();
    }
}
