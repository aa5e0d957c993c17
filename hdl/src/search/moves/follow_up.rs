use cellchess_protocol::job::layout::{BLACK, KING, ROOK};
use rust_hdl::prelude::*;

use crate::array::{Code, Square};
use crate::parts::{Fixed, Source, Zero, of_size};
use crate::search::array::{Answer, Change, Facts, Pass, Question};
use crate::search::queue::Queue;

/// The next change of a move that is not whole yet.
#[derive(LogicBlock, Default)]
pub(super) struct FollowUp {
    pub clock: Signal<In, Clock>,
    pub answer: Signal<In, Answer>,
    pub changes: Source<Pass>,

    change: DFF<Pass>,
    waiting: Queue<Pass>,

    asked: Signal<Local, Pass>,
    facts: Signal<Local, Facts>,
    square: Signal<Local, Square>,
    colour: Signal<Local, Code>,
    victims: Signal<Local, Bits<4>>,
    nothing: Zero<Pass>,
    black: Fixed<4, { BLACK as u64 }>,
    king: Fixed<4, { KING as u64 }>,
    rook: Fixed<4, { ROOK as u64 }>,
}

of_size!(FollowUp: waiting);

impl Logic for FollowUp {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, change, waiting);
        Source::<Pass>::link(&mut self.changes, &mut self.waiting.outlet);
        self.waiting.push.next = self.change.q.val().valid;
        self.waiting.item.next = self.change.q.val();

        self.asked.next = self.answer.val().pass;
        self.facts.next = self.answer.val().facts;
        self.square.next = self.asked.val().square;
        self.victims.next = self.facts.val().sandwiches;
        self.colour.next = 0.into();
        if self.facts.val().is_black {
            self.colour.next = self.black.val();
        }

        self.change.d.next = self.nothing.val();
        self.change.d.next.valid = self.asked.val().valid;
        self.change.d.next.search = self.asked.val().search;
        self.change.d.next.ply = self.asked.val().ply;
        self.change.d.next.stake = self.asked.val().stake & 0x7f;
        self.change.d.next.square = self.square.val();
        self.change.d.next.question = Question::Checkers;
        match self.asked.val().question {
            Question::KingInHand => {
                self.change.d.next.change = Change::Put;
                self.change.d.next.code = self.colour.val() | self.king.val();
                self.change.d.next.square = (self.square.val() & 56) | 2;
                if self.square.val() > self.asked.val().from {
                    self.change.d.next.square = (self.square.val() & 56) | 6;
                }
                self.change.d.next.question = Question::RookInHand;
            }
            Question::RookInHand => {
                self.change.d.next.change = Change::Put;
                self.change.d.next.code = self.colour.val() | self.rook.val();
                self.change.d.next.square = (self.square.val() & 56) | 3;
                if self.square.val().get_bit(2) {
                    self.change.d.next.square = (self.square.val() & 56) | 5;
                }
            }
            Question::Sandwiches => {
                if self.victims.val().any() {
                    self.change.d.next.change = Change::Lift;
                    self.change.d.next.is_irreversible = true;
                    self.change.d.next.question = Question::Sandwiches;
                }
                if self.victims.val().get_bit(0) {
                    self.change.d.next.from = self.square.val() + 8;
                } else if self.victims.val().get_bit(1) {
                    self.change.d.next.from = self.square.val() - 8;
                } else if self.victims.val().get_bit(2) {
                    self.change.d.next.from = self.square.val() + 1;
                } else {
                    self.change.d.next.from = self.square.val() - 1;
                }
            }
            _ => self.change.d.next.valid = false,
        }
    }
}
