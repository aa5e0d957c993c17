use rust_hdl::prelude::*;

use crate::parts::{ScaledRam, of_size};
use crate::search::queue::Queue;
use crate::search::signals::{Item, Length, MoveCode, SearchNumber, Token};

/// Makes a ply's principal variation of a move, and so many from the ply below.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct VariationRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Bits<5>,
    pub mv: MoveCode,
    pub length: Length,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Address,
    Read,
    Write,
}

/// Where the move of one ply lies in the variation of another.
///
/// A deep ply's variation is short, so the second half of the triangle is turned about and fits in
/// what the first leaves free.
#[derive(LogicBlock, Default)]
struct Triangle {
    search: Signal<In, SearchNumber>,
    variation: Signal<In, Bits<5>>,
    ply: Signal<In, Bits<5>>,
    address: Signal<Out, Bits<12>>,

    row: Signal<Local, Bits<4>>,
    column: Signal<Local, Bits<5>>,
}

impl Logic for Triangle {
    #[hdl_gen]
    fn update(&mut self) {
        self.row.next = self.variation.val().get_bits::<4>(0);
        self.column.next = self.ply.val() + 1;
        if self.variation.val().get_bit(4) {
            self.row.next = !self.row.val();
            self.column.next = !self.column.val();
        }
        self.address.next = (bit_cast::<12, 3>(self.search.val()) << 9)
            | (bit_cast::<12, 4>(self.row.val()) << 5)
            | bit_cast::<12, 5>(self.column.val());
    }
}

/// The triangular table of principal variations. The root's goes to the report too.
#[derive(LogicBlock, Default)]
pub(crate) struct Variations {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, VariationRequest>,
    pub done: Signal<Out, Token>,
    /// The control's own items pass through, and go first.
    pub other_item: Signal<In, Item>,
    pub item: Signal<Out, Item>,

    moves: ScaledRam<MoveCode, 10, 11, 12>,
    requests: Queue<VariationRequest>,
    phase: DFF<Phase>,
    copied: DFF<Length>,
    source: Triangle,
    target: Triangle,
    sent: DFF<Item>,
    answer: DFF<Token>,

    asked: Signal<Local, VariationRequest>,
    mv: Signal<Local, MoveCode>,
    writes: Signal<Local, Bit>,
    is_done: Signal<Local, Bit>,
}

of_size!(Variations, |size| requests, moves: ScaledRam::with_bits(9 + clog2(size.searches)));

impl Logic for Variations {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, moves, requests);
        dff_setup!(self, clock, phase, copied, sent, answer);
        self.requests.push.next = self.request.val().valid;
        self.requests.item.next = self.request.val();
        self.asked.next = self.requests.outlet.data.val();
        self.source.search.next = self.asked.val().search;
        self.source.variation.next = self.asked.val().ply + 1;
        self.source.ply.next = self.asked.val().ply + self.copied.q.val();
        self.target.search.next = self.asked.val().search;
        self.target.variation.next = self.asked.val().ply;
        self.target.ply.next = self.asked.val().ply + self.copied.q.val();
        self.moves.read_address.next = self.source.address.val();

        self.mv.next = self.moves.read_data.val();
        if !self.copied.q.val().any() {
            self.mv.next = self.asked.val().mv;
        }
        self.writes.next = self.phase.q.val() == Phase::Write && !self.other_item.val().valid;
        self.is_done.next = self.writes.val() && self.copied.q.val() == self.asked.val().length;
        self.moves.write_enable.next = self.writes.val();
        self.moves.write_address.next = self.target.address.val();
        self.moves.write_data.next = self.mv.val();
        self.sent.d.next = self.other_item.val();
        if self.writes.val() {
            self.sent.d.next.valid = !self.asked.val().ply.any();
            self.sent.d.next.search = self.asked.val().search;
            self.sent.d.next.place = bit_cast::<6, 5>(self.copied.q.val());
            self.sent.d.next.word = self.mv.val();
            self.copied.d.next = self.copied.q.val() + 1;
            self.phase.d.next = Phase::Address;
        } else if self.phase.q.val() == Phase::Read {
            self.phase.d.next = Phase::Write;
        } else if self.phase.q.val() == Phase::Address && self.requests.outlet.valid.val() {
            self.phase.d.next = Phase::Read;
        }
        if self.is_done.val() {
            self.copied.d.next = 0.into();
        }
        self.requests.outlet.ready.next = self.is_done.val();
        self.item.next = self.sent.q.val();
        self.answer.d.next.valid = self.is_done.val();
        self.answer.d.next.search = self.asked.val().search;
        self.done.next = self.answer.q.val();
    }
}
