use rust_hdl::prelude::*;

use crate::array::Square;
use crate::parts::{Sink, Walker};
use crate::second::array::{Answer, Facts, Pass, Question};
use crate::second::signals::{Listed, Move};

/// Turns a man and its target into a move, or on the far rank into one for each promotion.
#[derive(LogicBlock, Default)]
pub(super) struct Promotions {
    pub clock: Signal<In, Clock>,
    pub inlet: Sink<Answer>,
    pub to: Signal<In, Square>,
    pub is_move: Signal<In, Bit>,
    pub closes: Signal<In, Bit>,
    pub listed: Signal<Out, Listed>,

    /// By number, where 0 is no promotion.
    kinds: Walker<Listed>,
    result: DFF<Listed>,

    asked: Signal<Local, Pass>,
    facts: Signal<Local, Facts>,
    mv: Signal<Local, Move>,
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
        self.mv.next.from = self.asked.val().square;
        self.mv.next.to = self.to.val();
        self.mv.next.promotion = 0.into();
        self.mv.next.castles = self.asked.val().question == Question::ShortCastling
            || self.asked.val().question == Question::LongCastling;
        self.mv.next.kind = self.facts.val().kind;
        self.mv.next.ply = self.asked.val().ply;
        if self.mv.val().castles {
            self.mv.next.to = self.asked.val().from;
        }

        self.choices.next = bit_cast::<8, 6>(self.facts.val().promotions) << 1;
        self.cheaper.next = (self.choices.val() >> 1) | (self.choices.val() >> 2);
        self.cheaper.next =
            self.cheaper.val() | (self.cheaper.val() >> 2) | (self.cheaper.val() >> 4);
        self.far_rank.next = self.facts.val().far_rank;
        if !self.is_move.val() {
            self.kinds.set.next = 0.into();
        } else if self.mv.val().castles
            || !self.choices.val().any()
            || !self
                .far_rank
                .val()
                .get_bit(self.to.val().get_bits::<3>(3).index())
        {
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
        self.kinds.inlet.data.next.mv = self.mv.val();
        self.kinds.inlet.valid.next = self.inlet.valid.val();
        self.kinds.closes.next = self.closes.val();
        self.inlet.ready.next = self.kinds.inlet.ready.val();

        self.kinds.outlet.ready.next = true;
        self.mv.next = self.kinds.outlet.data.val().mv;
        self.mv.next.promotion = self.kinds.member.val();
        self.result.d.next.valid = self.kinds.outlet.valid.val();
        self.result.d.next.search = self.kinds.outlet.data.val().search;
        self.result.d.next.is_move = self.kinds.is_member.val();
        self.result.d.next.is_last = self.kinds.is_last.val();
        self.result.d.next.mv = self.mv.val();
        self.listed.next = self.result.q.val();
    }
}
