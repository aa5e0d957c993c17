use cellchess_protocol::search::{CORRECTION_BITS, MOST_CORRECTION};
use rust_hdl::prelude::*;

use super::{Counters, Wipe};
use crate::parts::{Delay, Fixed, Product, inputs, of_size};
use crate::search::policy::Policy;
use crate::search::signals::{Depth, Node, Score, SearchNumber, Token};

/// Asks for a node's correction, or moves it towards a search's score.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct CorrectionRequest {
    pub reads: Bit,
    pub updates: Bit,
    pub search: SearchNumber,
    pub node: Node,
    pub depth: Depth,
    pub score: Score,
    pub eval: Score,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Corrected {
    pub valid: Bit,
    pub search: SearchNumber,
    /// In centipawns, in two's complement.
    pub correction: Bits<14>,
}

/// A part of the key, and above it the side to move.
const ADDRESS_BITS: usize = CORRECTION_BITS + 1;
type Table = Counters<ADDRESS_BITS, ADDRESS_BITS, 9, 2, 10>;

/// By how much searches have differed from the evaluation, in positions with the same pawns, or with
/// the same pieces of one side. It counts sixteenths of a centipawn.
#[derive(LogicBlock, Default)]
pub(crate) struct Corrections {
    pub clock: Signal<In, Clock>,
    pub policy: Signal<In, Policy>,
    pub wipe: Signal<In, Wipe>,
    pub request: Signal<In, CorrectionRequest>,
    pub corrected: Signal<Out, Corrected>,

    difference: DFF<Bits<17>>,
    pace: Product,
    late_pace: DFF<Bits<16>>,
    error: DFF<Bits<16>>,
    bonus: Product,
    size: DFF<Bits<13>>,
    is_negative: DFF<Bit>,
    late_request: Delay<CorrectionRequest, 4>,
    /// Three, or with small tables none.
    tables: Vec<Table>,
    reader: Delay<Token, 2>,
    answer: DFF<Corrected>,

    scaled: Signal<Local, Bits<26>>,
    node: Signal<Local, Node>,
    addresses: [Signal<Local, Bits<ADDRESS_BITS>>; 3],
    side: Signal<Local, Bits<ADDRESS_BITS>>,
    pawn_key: Signal<Local, Bits<CORRECTION_BITS>>,
    blacks_half: Fixed<ADDRESS_BITS, { 1 << CORRECTION_BITS }>,
    sum: Signal<Local, Bits<18>>,
    most: Fixed<13, { MOST_CORRECTION as u64 }>,
}

inputs!(for Corrections: clock, policy, wipe, request);

of_size!(Corrections, |size| tables: (0..3).filter(|_| size.has_every_history()).map(|_| Table::of(size)).collect());

impl Logic for Corrections {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            difference,
            pace,
            late_pace,
            error,
            bonus,
            size,
            is_negative
        );
        clock!(self, clock, late_request, reader, answer);

        // The bonus takes four cycles. A read waits as long, so that the two never meet.
        self.late_request.inlet.next = self.request.val();
        self.difference.d.next = bit_cast::<17, 16>(self.request.val().score)
            - bit_cast::<17, 16>(self.request.val().eval);
        self.pace.a.next = self.policy.val().correction_rate;
        self.pace.b.next = bit_cast::<16, 7>(self.request.val().depth);

        // An error that does not fit a multiplier earns the greatest bonus anyway.
        self.late_pace.d.next = self.pace.product.val().get_bits::<16>(0);
        self.error.d.next = self.difference.q.val().get_bits::<16>(0);
        if self.difference.q.val().get_bits::<2>(15) == 1 {
            self.error.d.next = 0x4000.into();
        } else if self.difference.q.val().get_bit(16)
            && !self.difference.q.val().get_bits::<2>(14).all()
        {
            self.error.d.next = 0xc000.into();
        }
        self.bonus.a.next = self.error.q.val();
        self.bonus.b.next = self.late_pace.q.val();

        self.scaled.next = self.bonus.product.val().get_bits::<26>(6);
        self.is_negative.d.next = self.scaled.val().get_bit(25);
        self.size.d.next = self.most.val();
        if !self.scaled.val().get_bits::<18>(8).any() {
            self.size.d.next = self.scaled.val().get_bits::<13>(0);
        } else if self.scaled.val().get_bits::<18>(8).all() {
            self.size.d.next = bits::<13>(0) - self.scaled.val().get_bits::<13>(0);
        }

        // The pawns' key is what is left of the whole.
        self.node.next = self.late_request.outlet.val().node;
        self.pawn_key.next = bit_cast::<CORRECTION_BITS, 48>(self.node.val().key)
            ^ self.node.val().white_key
            ^ self.node.val().black_key;
        self.side.next = 0.into();
        if self.node.val().black_to_move {
            self.side.next = self.blacks_half.val();
        }
        self.addresses[0].next =
            self.side.val() | bit_cast::<ADDRESS_BITS, CORRECTION_BITS>(self.node.val().white_key);
        self.addresses[1].next =
            self.side.val() | bit_cast::<ADDRESS_BITS, CORRECTION_BITS>(self.node.val().black_key);
        self.addresses[2].next =
            self.side.val() | bit_cast::<ADDRESS_BITS, CORRECTION_BITS>(self.pawn_key.val());
        self.sum.next = 0.into();
        for i in 0..self.tables.len() {
            self.tables[i].clock.next = self.clock.val();
            self.tables[i].wipe.next = self.wipe.val();
            self.tables[i].address.next = self.addresses[i].val();
            self.tables[i].updates.next = self.late_request.outlet.val().updates;
            self.tables[i].size.next = self.size.q.val();
            self.tables[i].is_negative.next = self.is_negative.q.val();
            self.sum.next = self.sum.val() + self.tables[i].value.val();
        }
        self.reader.inlet.next.valid = self.late_request.outlet.val().reads;
        self.reader.inlet.next.search = self.late_request.outlet.val().search;
        self.answer.d.next.valid = self.reader.outlet.val().valid;
        self.answer.d.next.search = self.reader.outlet.val().search;
        self.answer.d.next.correction = self.sum.val().get_bits::<14>(4);
        self.corrected.next = self.answer.q.val();
    }
}
