use rust_hdl::prelude::*;

use super::cheapest::Cheapest;
use super::maker::MovePass;
use super::signals::ExchangeRequest;
use crate::array::Kind;
use crate::parts::{Delay, Source, TableWrite, Zero, inputs, of_size};
use crate::search::array::{Answer, Change, Facts, Pass, Position, Question};
use crate::search::queue::Queue;
use crate::search::rules::Rules;
use crate::search::signals::Reply;
use crate::search::worths::Worths;

/// Static exchange evaluation. It makes the move on the next ply's board, which is free until the
/// move is made in earnest. There both sides then capture with their cheapest men, a pass for each,
/// for as long as that pays.
///
/// A pass's flag says that it is the mover's turn to capture.
#[derive(LogicBlock, Default)]
pub(crate) struct Exchanger {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub table_write: Signal<In, TableWrite>,
    pub request: Signal<In, ExchangeRequest>,
    pub loses: Signal<Out, Reply>,
    pub passes: Source<Pass>,
    pub answer: Signal<In, Answer>,
    pub position: Signal<In, Position>,

    move_pass: MovePass,
    first_passes: Queue<Pass>,
    later_passes: Queue<Pass>,
    cheapest: Cheapest,
    worths: Worths,
    late_pass: Delay<Pass, 4>,
    has_died: Delay<Bit, 4>,
    kind: DFF<Kind>,
    next_pass: DFF<Pass>,
    verdict: DFF<Reply>,

    facts: Signal<Local, Facts>,
    asked: Signal<Local, Pass>,
    is_ours: Signal<Local, Bit>,
    stake: Signal<Local, Bits<16>>,
    has_capturer: Signal<Local, Bit>,
    is_enough: Signal<Local, Bit>,
    is_over: Signal<Local, Bit>,
    nothing: Zero<Pass>,
}

inputs!(for Exchanger: clock, rules, table_write, request, passes.ready, answer, position);

of_size!(Exchanger: first_passes, later_passes);

impl Logic for Exchanger {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            first_passes,
            later_passes,
            cheapest,
            worths,
            late_pass,
            has_died
        );
        clock!(self, clock, kind, next_pass, verdict);
        self.move_pass.mv.next = self.request.val().mv;
        self.first_passes.push.next = self.request.val().valid;
        self.first_passes.item.next = self.move_pass.pass.val();
        self.first_passes.item.next.search = self.request.val().search;
        self.first_passes.item.next.ply = self.request.val().ply;
        self.first_passes.item.next.stake = self.request.val().stake;
        self.later_passes.push.next = self.next_pass.q.val().valid;
        self.later_passes.item.next = self.next_pass.q.val();
        self.later_passes.item.next.from = self.cheapest.square.val();

        self.passes.valid.next =
            self.later_passes.outlet.valid.val() || self.first_passes.outlet.valid.val();
        self.passes.data.next = self.first_passes.outlet.data.val();
        if self.later_passes.outlet.valid.val() {
            self.passes.data.next = self.later_passes.outlet.data.val();
        }
        self.passes.data.next.question = Question::Attackers;
        self.later_passes.outlet.ready.next = self.passes.ready.val();
        self.first_passes.outlet.ready.next =
            self.passes.ready.val() && !self.later_passes.outlet.valid.val();

        // Find the next capturer, and its worth.
        self.facts.next = self.answer.val().facts;
        self.late_pass.inlet.next = self.answer.val().pass;
        self.has_died.inlet.next = !self.facts.val().kind.any();
        self.cheapest.set.next = self.answer.val().set;
        self.cheapest.board.next = self.position.val().board;
        self.worths.rules.next = self.rules.val();
        self.worths.write.next = self.table_write.val();
        self.worths.kind.next = self.cheapest.kind.val();
        self.kind.d.next = self.cheapest.kind.val();

        // Its side has won if it stays ahead even when that man is taken. A tie goes to the mover.
        self.asked.next = self.late_pass.outlet.val();
        self.is_ours.next =
            self.asked.val().valid && self.asked.val().question == Question::Attackers;
        self.stake.next = self.worths.worth.val() - bit_cast::<16, 15>(self.asked.val().stake);
        self.has_capturer.next = !self.kind.q.val().all();
        self.is_enough.next = self.stake.val().get_bit(15)
            || self.asked.val().flag
                && self.worths.worth.val() == bit_cast::<16, 15>(self.asked.val().stake);
        self.is_over.next =
            self.has_died.outlet.val() || !self.has_capturer.val() || self.is_enough.val();
        self.verdict.d.next.valid = self.is_ours.val() && self.is_over.val();
        self.verdict.d.next.search = self.asked.val().search;
        self.verdict.d.next.yes =
            self.has_died.outlet.val() || self.has_capturer.val() != self.asked.val().flag;
        self.loses.next = self.verdict.q.val();

        self.next_pass.d.next = self.nothing.val();
        self.next_pass.d.next.valid = self.is_ours.val() && !self.is_over.val();
        self.next_pass.d.next.search = self.asked.val().search;
        self.next_pass.d.next.ply = self.asked.val().ply;
        self.next_pass.d.next.change = Change::Move;
        self.next_pass.d.next.square = self.asked.val().square;
        self.next_pass.d.next.code = bit_cast::<4, 3>(self.kind.q.val());
        self.next_pass.d.next.flag = !self.asked.val().flag;
        self.next_pass.d.next.stake = self.stake.val().get_bits::<15>(0);
    }
}
