use cellchess_protocol::job::layout::{KING, PAWN};
use rust_hdl::prelude::*;

use super::follow_up::FollowUp;
use super::signals::{Made, MakeRequest, Making};
use super::verdict::Verdict;
use crate::array::Kind;
use crate::parts::{Delay, Fixed, Walker, Zero, inputs, of_size};
use crate::search::array::{
    Answer, Booking, Change, LATENCY, Ledger, Pass, Position, Question, STORE_CYCLE,
};
use crate::search::queue::Queue;
use crate::search::rules::Rules;
use crate::search::signals::{EvaluateRequest, KindSet, Listed, MoveCode, Token};

/// The pass that makes a move, as far as its squares and its man go.
#[derive(LogicBlock, Default)]
pub(super) struct MovePass {
    pub mv: Signal<In, Listed>,
    pub pass: Signal<Out, Pass>,

    code: Signal<Local, MoveCode>,
    nothing: Zero<Pass>,
    pawn: Fixed<3, { PAWN as u64 }>,
}

impl Logic for MovePass {
    #[hdl_gen]
    fn update(&mut self) {
        self.code.next = self.mv.val().code;
        self.pass.next = self.nothing.val();
        self.pass.next.valid = true;
        self.pass.next.change = Change::Move;
        self.pass.next.descends = true;
        self.pass.next.from = self.code.val().get_bits::<6>(0);
        self.pass.next.square = self.code.val().get_bits::<6>(6);
        self.pass.next.is_pawn = self.mv.val().kind == self.pawn.val();
        self.pass.next.code = bit_cast::<4, 3>(self.mv.val().kind);
        if self.code.val().get_bits::<3>(12).any() {
            self.pass.next.code = bit_cast::<4, 3>(self.code.val().get_bits::<3>(12));
        }
    }
}

/// Makes a move, and tells all that the search needs of the new position.
///
/// One change goes to the array in several passes in a row, each with its own part to book and its
/// own question:
///
/// | Slot | Books | Asks |
/// |---|---|---|
/// | 0 | the man that is lifted | whether the side to move can win by a capture |
/// | 1 | the man that is taken, if any | |
/// | 2, 3 | | in a race, whether either side can win by a move |
/// | 4 | the man that lands | which men give check |
///
/// A castling lifts both men and then puts each down, and a sandwich lifts its victims one by one.
/// Only the last change of such a move asks.
///
/// The evaluation starts as soon as the board is stored, before the move is known to be legal.
#[derive(LogicBlock, Default)]
pub(crate) struct Maker {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub request: Signal<In, MakeRequest>,
    pub due: Signal<Out, Token>,
    pub made: Signal<Out, Made>,
    pub evaluate: Signal<Out, EvaluateRequest>,
    pub pass: Signal<Out, Pass>,
    pub answer: Signal<In, Answer>,
    pub position: Signal<In, Position>,
    pub ledger: Signal<In, Ledger>,

    /// In these two, a pass's flag says that it takes a man. Its stake has `blanked`, and above it `scores`.
    move_pass: MovePass,
    requests: Queue<Pass>,
    follow_up: FollowUp,
    slots: Walker<Pass>,
    sent: DFF<Pass>,
    verdict: Verdict,
    coming: Delay<Token, LATENCY>,
    storing: Delay<EvaluateRequest, { 1 + STORE_CYCLE }>,

    first: Signal<Local, Pass>,
    mv: Signal<Local, Listed>,
    code: Signal<Local, MoveCode>,
    kind: Signal<Local, Kind>,
    pawns: Signal<Local, Bits<8>>,
    pieces: Signal<Local, KindSet>,
    change: Signal<Local, Pass>,
    asks: Signal<Local, Bit>,
    stake: Signal<Local, Bits<15>>,
    king: Fixed<6, { 1 << (KING - 1) }>,
}

inputs!(for Maker: clock, rules, request, answer, position, ledger);

of_size!(Maker: requests, follow_up);

impl Logic for Maker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, requests, follow_up, slots, sent, verdict);
        clock!(self, clock, coming, storing);

        // The first change.
        self.mv.next = self.request.val().mv;
        self.code.next = self.mv.val().code;
        self.kind.next = self.mv.val().kind;
        self.pawns.next = self.rules.val().pawns;
        self.move_pass.mv.next = self.mv.val();
        self.first.next = self.move_pass.pass.val();
        self.first.next.search = self.request.val().search;
        self.first.next.ply = self.request.val().ply;
        self.first.next.question = Question::Checkers;
        self.first.next.stake =
            bit_cast::<15, 6>(self.request.val().blanked).replace_bit(6, self.request.val().scores);
        if self.request.val().making == Making::NullMove {
            self.first.next.change = Change::NullMove;
        } else if self.request.val().making == Making::SecondLook {
            self.first.next.change = Change::Resume;
            self.first.next.descends = false;
        } else if self.code.val().get_bit(15) {
            self.first.next.flag = true;
            self.first.next.code = 0.into();
            self.first.next.question = Question::KingInHand;
        } else {
            self.first.next.flag = self.mv.val().victim.any() || self.mv.val().in_passing;
            self.first.next.is_irreversible =
                self.first.val().flag || self.pawns.val().get_bit(self.kind.val().index());
            if self.rules.val().sandwich {
                self.first.next.question = Question::Sandwiches;
            }
        }
        self.requests.push.next = self.request.val().valid;
        self.requests.item.next = self.first.val();

        // The next change to go.
        self.follow_up.answer.next = self.answer.val();
        self.follow_up.changes.ready.next = self.slots.inlet.ready.val();
        self.requests.outlet.ready.next =
            self.slots.inlet.ready.val() && !self.follow_up.changes.valid.val();
        self.change.next = self.requests.outlet.data.val();
        if self.follow_up.changes.valid.val() {
            self.change.next = self.follow_up.changes.data.val();
        }
        self.asks.next = self.change.val().question == Question::Checkers;
        self.slots.inlet.valid.next =
            self.follow_up.changes.valid.val() || self.requests.outlet.valid.val();
        self.slots.inlet.data.next = self.change.val();
        self.slots.closes.next = false;
        self.slots.set.next = bits::<8>(0b1_0000)
            .replace_bit(
                0,
                self.asks.val() || self.change.val().change == Change::Move,
            )
            .replace_bit(1, self.change.val().flag)
            .replace_bit(2, self.asks.val() && self.rules.val().race)
            .replace_bit(3, self.asks.val() && self.rules.val().race);

        // Its slots.
        self.slots.outlet.ready.next = true;
        self.change.next = self.slots.outlet.data.val();
        self.asks.next = self.change.val().question == Question::Checkers;
        self.pieces.next = !self.pawns.val().get_bits::<6>(1);
        if self.rules.val().has_royal {
            self.pieces.next = self.pieces.val() & !self.king.val();
        }
        self.sent.d.next = self.change.val();
        self.sent.d.next.valid = self.slots.outlet.valid.val();
        self.sent.d.next.kinds = self.pieces.val();
        self.sent.d.next.question = Question::Nothing;
        self.sent.d.next.continues = self.slots.member.val().any()
            && (self.asks.val() || self.change.val().change == Change::Move);
        match self.slots.member.val().index() {
            0 => {
                if self.change.val().change == Change::Move {
                    self.sent.d.next.booking = Booking::Lifted;
                }
                if self.asks.val() {
                    self.sent.d.next.question = Question::WinningCaptures;
                }
            }
            1 => self.sent.d.next.booking = Booking::Replaced,
            2 => self.sent.d.next.question = Question::WinningMoves,
            3 => {
                self.sent.d.next.question = Question::WinningMoves;
                self.sent.d.next.of_enemy = true;
            }
            _ => {
                self.sent.d.next.question = self.change.val().question;
                self.sent.d.next.of_enemy = true;
                if self.change.val().change == Change::Move
                    || self.change.val().change == Change::Put
                {
                    self.sent.d.next.booking = Booking::Landed;
                } else if self.change.val().change == Change::Lift {
                    self.sent.d.next.booking = Booking::Lifted;
                }
            }
        }
        self.pass.next = self.sent.q.val();

        // What follows from the first slot that asks, and from the last.
        self.stake.next = self.sent.q.val().stake;
        self.storing.inlet.next.valid = self.sent.q.val().valid
            && self.sent.q.val().question == Question::WinningCaptures
            && self.stake.val().get_bit(6);
        self.storing.inlet.next.search = self.sent.q.val().search;
        self.storing.inlet.next.ply = self.sent.q.val().ply + self.sent.q.val().descends;
        self.storing.inlet.next.blanked = self.stake.val().get_bits::<6>(0);
        self.evaluate.next = self.storing.outlet.val();
        self.coming.inlet.next.valid =
            self.sent.q.val().valid && self.sent.q.val().question == Question::Checkers;
        self.coming.inlet.next.search = self.sent.q.val().search;
        self.due.next = self.coming.outlet.val();

        self.verdict.rules.next = self.rules.val();
        self.verdict.answer.next = self.answer.val();
        self.verdict.status.next = self.position.val().status;
        self.verdict.ledger.next = self.ledger.val();
        self.made.next = self.verdict.made.val();
    }
}
