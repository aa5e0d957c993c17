use cellchess_protocol::job::layout::{BLACK, KING, PAWN, ROOK};
use rust_hdl::prelude::*;

use crate::array::{Code, Square};
use crate::parts::{Fifo, Fixed, Zero};
use crate::second::array::{Answer, Change, Facts, Pass, Question};
use crate::second::rules::Rules;
use crate::second::signals::{Made, MakeRequest, Move};

/// Makes a move, and tells whether it was legal.
///
/// Most moves take one pass. A castling lifts both men and then puts each down, and a sandwich
/// lifts its victims one by one.
#[derive(LogicBlock, Default)]
pub(crate) struct Maker {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub request: Signal<In, MakeRequest>,
    pub made: Signal<Out, Made>,
    pub pass: Signal<Out, Pass>,
    pub answer: Signal<In, Answer>,

    follow_up: FollowUp,
    /// A search has one pass here at most.
    waiting: Fifo<Pass>,
    verdict: DFF<Made>,

    mv: Signal<Local, Move>,
    asked: Signal<Local, Pass>,
    facts: Signal<Local, Facts>,
    nothing: Zero<Pass>,
    pawn: Fixed<3, { PAWN as u64 }>,
}

impl Logic for Maker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, follow_up, waiting, verdict);
        self.mv.next = self.request.val().mv;
        self.pass.next = self.nothing.val();
        self.pass.next.valid = true;
        self.pass.next.search = self.request.val().search;
        self.pass.next.ply = self.mv.val().ply;
        self.pass.next.change = Change::Move;
        self.pass.next.from = self.mv.val().from;
        self.pass.next.square = self.mv.val().to;
        self.pass.next.is_pawn = self.mv.val().kind == self.pawn.val();
        self.pass.next.code = bit_cast::<4, 3>(self.mv.val().kind);
        if self.mv.val().promotion.any() {
            self.pass.next.code = bit_cast::<4, 3>(self.mv.val().promotion);
        }
        self.pass.next.question = Question::KingEnPrise;
        if self.mv.val().castles {
            self.pass.next.code = 0.into();
            self.pass.next.question = Question::KingInHand;
        } else if self.rules.val().sandwich {
            self.pass.next.question = Question::Sandwiches;
        }

        self.asked.next = self.answer.val().pass;
        self.facts.next = self.answer.val().facts;
        self.follow_up.asked.next = self.asked.val();
        self.follow_up.facts.next = self.facts.val();
        self.waiting.push.next = self.follow_up.pass.val().valid;
        self.waiting.item.next = self.follow_up.pass.val();
        self.waiting.outlet.ready.next = !self.request.val().valid;
        if !self.request.val().valid {
            self.pass.next = self.waiting.outlet.data.val();
            self.pass.next.valid = self.waiting.outlet.valid.val();
        }

        self.verdict.d.next.valid =
            self.asked.val().valid && self.asked.val().question == Question::KingEnPrise;
        self.verdict.d.next.search = self.asked.val().search;
        self.verdict.d.next.is_legal = !self.answer.val().set.any();
        self.verdict.d.next.is_over = self.facts.val().is_over;
        self.verdict.d.next.wings = self.facts.val().wings;
        self.made.next = self.verdict.q.val();
    }
}

/// The next pass of a move that is not whole yet.
#[derive(LogicBlock, Default)]
struct FollowUp {
    clock: Signal<In, Clock>,
    asked: Signal<In, Pass>,
    facts: Signal<In, Facts>,
    pass: Signal<Out, Pass>,

    next_pass: DFF<Pass>,

    square: Signal<Local, Square>,
    colour: Signal<Local, Code>,
    victims: Signal<Local, Bits<4>>,
    black: Fixed<4, { BLACK as u64 }>,
    king: Fixed<4, { KING as u64 }>,
    rook: Fixed<4, { ROOK as u64 }>,
}

impl Logic for FollowUp {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, next_pass);
        self.square.next = self.asked.val().square;
        self.victims.next = self.facts.val().sandwiches;
        // The turn has passed already.
        self.colour.next = self.black.val();
        if self.facts.val().black_to_move {
            self.colour.next = 0.into();
        }

        self.next_pass.d.next = self.asked.val();
        match self.asked.val().question {
            Question::KingInHand => {
                self.next_pass.d.next.change = Change::Put;
                self.next_pass.d.next.code = self.colour.val() | self.king.val();
                self.next_pass.d.next.square = (self.square.val() & 56) | 2;
                if self.square.val() > self.asked.val().from {
                    self.next_pass.d.next.square = (self.square.val() & 56) | 6;
                }
                self.next_pass.d.next.question = Question::RookInHand;
            }
            Question::RookInHand => {
                self.next_pass.d.next.code = self.colour.val() | self.rook.val();
                self.next_pass.d.next.square = (self.square.val() & 56) | 3;
                if self.square.val().get_bit(2) {
                    self.next_pass.d.next.square = (self.square.val() & 56) | 5;
                }
                self.next_pass.d.next.question = Question::KingEnPrise;
            }
            Question::Sandwiches => {
                self.next_pass.d.next.change = Change::Lift;
                if self.victims.val().get_bit(0) {
                    self.next_pass.d.next.from = self.square.val() + 8;
                } else if self.victims.val().get_bit(1) {
                    self.next_pass.d.next.from = self.square.val() - 8;
                } else if self.victims.val().get_bit(2) {
                    self.next_pass.d.next.from = self.square.val() + 1;
                } else if self.victims.val().get_bit(3) {
                    self.next_pass.d.next.from = self.square.val() - 1;
                } else {
                    self.next_pass.d.next.change = Change::Keep;
                    self.next_pass.d.next.question = Question::KingEnPrise;
                }
            }
            _ => self.next_pass.d.next.valid = false,
        }
        self.pass.next = self.next_pass.q.val();
    }
}
