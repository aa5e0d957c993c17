use rust_hdl::prelude::*;

use super::signals::Found;
use crate::array::Square;
use crate::parts::{Sink, Walker};
use crate::search::array::{Answer, Facts, Pass, Question};
use crate::search::signals::MoveCode;

/// Turns a man and its target into a move, or on the far rank into one for each promotion.
#[derive(LogicBlock, Default)]
pub(super) struct Promotions {
    pub clock: Signal<In, Clock>,
    pub inlet: Sink<Answer>,
    pub to: Signal<In, Square>,
    pub is_move: Signal<In, Bit>,
    pub closes: Signal<In, Bit>,
    pub found: Signal<Out, Found>,
    /// That is not taken in this cycle.
    pub waits: Signal<In, Bit>,

    /// By number, where 0 is no promotion.
    kinds: Walker<Found>,
    result: DFF<Found>,

    asked: Signal<Local, Pass>,
    facts: Signal<Local, Facts>,
    castles: Signal<Local, Bit>,
    arrives: Signal<Local, Bit>,
    code: Signal<Local, MoveCode>,
    far_rank: Signal<Local, Bits<8>>,
    choices: Signal<Local, Bits<8>>,
    /// Every kind below the dearest of those.
    cheaper: Signal<Local, Bits<8>>,
}

impl Logic for Promotions {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, kinds, result);
        self.asked.next = self.inlet.data.val().pass;
        self.facts.next = self.inlet.data.val().facts;
        self.castles.next = self.asked.val().question == Question::ShortCastling
            || self.asked.val().question == Question::LongCastling;
        self.code.next = bit_cast::<16, 6>(self.to.val()) << 6;
        if self.castles.val() {
            self.code.next = (bit_cast::<16, 6>(self.asked.val().from) << 6) | 0x8000;
        }
        self.code.next = self.code.val() | bit_cast::<16, 6>(self.asked.val().square);

        self.choices.next = bit_cast::<8, 6>(self.facts.val().promotions) << 1;
        self.cheaper.next = (self.choices.val() >> 1) | (self.choices.val() >> 2);
        self.cheaper.next =
            self.cheaper.val() | (self.cheaper.val() >> 2) | (self.cheaper.val() >> 4);
        self.far_rank.next = self.facts.val().far_rank;
        self.arrives.next = !self.castles.val()
            && self
                .far_rank
                .val()
                .get_bit(self.to.val().get_bits::<3>(3).index());
        if !self.is_move.val() {
            self.kinds.set.next = 0.into();
        } else if !self.arrives.val() || !self.choices.val().any() {
            self.kinds.set.next = 1.into();
        } else if self.asked.val().question == Question::NoisyMoves {
            self.kinds.set.next = self.choices.val() & !self.cheaper.val();
        } else if self.asked.val().question == Question::QuietMoves {
            self.kinds.set.next = self.choices.val() & self.cheaper.val();
        } else {
            self.kinds.set.next = self.choices.val();
        }

        self.kinds.inlet.data.next.valid = true;
        self.kinds.inlet.data.next.search = self.asked.val().search;
        self.kinds.inlet.data.next.is_move = true;
        self.kinds.inlet.data.next.is_last = false;
        self.kinds.inlet.data.next.ply = self.asked.val().ply;
        self.kinds.inlet.data.next.code = self.code.val();
        self.kinds.inlet.data.next.kind = self.facts.val().kind;
        // A castling is asked of the other side.
        self.kinds.inlet.data.next.is_black = self.facts.val().is_black != self.castles.val();
        self.kinds.inlet.data.next.captures = self.asked.val().question == Question::Captures;
        self.kinds.inlet.data.next.is_quiet =
            self.castles.val() || self.asked.val().question == Question::QuietMoves;
        self.kinds.inlet.data.next.arrives = self.arrives.val();
        self.kinds.inlet.valid.next = self.inlet.valid.val();
        self.kinds.closes.next = self.closes.val();
        self.inlet.ready.next = self.kinds.inlet.ready.val();

        self.kinds.outlet.ready.next = !self.waits.val();
        self.result.d.next = self.kinds.outlet.data.val();
        self.result.d.next.valid = self.kinds.outlet.valid.val();
        self.result.d.next.is_move = self.kinds.is_member.val();
        self.result.d.next.is_last = self.kinds.is_last.val();
        self.result.d.next.code =
            self.kinds.outlet.data.val().code | (bit_cast::<16, 3>(self.kinds.member.val()) << 12);
        if self.waits.val() {
            self.result.d.next = self.result.q.val();
        }
        self.found.next = self.result.q.val();
    }
}
