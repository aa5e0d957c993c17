use cellchess_protocol::job::layout::HOLE;
use rust_hdl::prelude::*;

use super::accumulator::Update;
use crate::array::{Code, Kind, Put, Square};
use crate::evaluation::signals::Candidates;
use crate::parts::Fixed;

/// Where a piece's weights are.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Addresses {
    /// Its kind, and its square as its owner sees it.
    pub row: Bits<9>,
    /// Its code and square, for the linear term.
    pub entry: Bits<10>,
}

#[derive(LogicBlock, Default)]
struct Locator {
    code: Signal<In, Code>,
    square: Signal<In, Square>,
    far_rank: Signal<In, Bits<3>>,
    found: Signal<Out, Addresses>,

    rank: Signal<Local, Bits<3>>,
}

impl Logic for Locator {
    #[hdl_gen]
    fn update(&mut self) {
        self.rank.next = self.square.val().get_bits::<3>(3);
        if self.code.val().get_bit(3) {
            self.rank.next = self.far_rank.val() - self.square.val().get_bits::<3>(3);
        }
        self.found.next.row = (bit_cast::<9, 3>(self.code.val().get_bits::<3>(0)) << 6)
            | (bit_cast::<9, 3>(self.rank.val()) << 3)
            | bit_cast::<9, 3>(self.square.val().get_bits::<3>(0));
        self.found.next.entry =
            (bit_cast::<10, 4>(self.code.val()) << 6) | bit_cast::<10, 6>(self.square.val());
    }
}

/// Turns puts into rows to add and subtract, one a cycle.
///
/// A put's row is read as it is asked for, and applied as it lands. A put of one piece in another's
/// place has a second row, which is owed until the search has an idle cycle:
///
/// ```text
///          choose      make          survey     wait    weigh   judge
/// reads    +piece, to  −piece, from  −victim
/// applies              +piece, to    −piece     −victim
/// ```
///
/// So a quiet move costs no cycle, and a capture one each way. A capture that promotes owes two.
#[derive(LogicBlock, Default)]
pub(super) struct RowScheduler {
    pub clock: Signal<In, Clock>,
    pub candidates: Signal<In, Candidates>,
    pub offering: Signal<In, Bit>,
    pub landing: Signal<In, Put>,
    pub lands: Signal<In, Bit>,
    pub idle_cycle: Signal<In, Bit>,
    pub far_rank: Signal<In, Bits<3>>,
    pub read: Signal<Out, Addresses>,
    /// For the row that was read in the cycle before.
    pub change: Signal<Out, Update>,
    pub behind: Signal<Out, Bit>,
    pub needs_idle_cycle: Signal<Out, Bit>,

    /// That row: it was owed, it is of a piece that goes, and the piece is black.
    was_owed: DFF<Bit>,
    goes: DFF<Bit>,
    black: DFF<Bit>,
    /// A stack of the puts whose `replaces` is owed.
    owed: DFF<Bits<2>>,
    top: DFF<Put>,
    below: DFF<Put>,
    offered: Locator,
    other: Locator,

    offer: Signal<Local, Put>,
    put: Signal<Local, Put>,
    landed: Signal<Local, Code>,
    offer_code: Signal<Local, Code>,
    kind: Signal<Local, Kind>,
    other_code: Signal<Local, Code>,
    owes: Signal<Local, Bit>,
    hole: Fixed<3, { HOLE as u64 }>,
}

impl Logic for RowScheduler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_owed, goes, black, owed, top, below);

        // 1. Apply the row that was read. Castling lands an empty square in place of the offer.
        self.landed.next = self.landing.val().code;
        self.change.next.subtract = self.goes.q.val();
        self.change.next.black = self.black.q.val();
        if self.goes.q.val() {
            self.landed.next = self.landing.val().replaces;
        }
        self.kind.next = self.landed.val().get_bits::<3>(0);
        self.change.next.enable = self.was_owed.q.val()
            || self.lands.val() && self.kind.val().any() && self.kind.val() != self.hole.val();
        self.owes.next =
            self.lands.val() && !self.goes.q.val() && self.landing.val().replaces.any();

        // 2. Read the next. An idle cycle takes an old debt if there is one, and else the new one.
        self.put.next = self.candidates.val().otherwise;
        self.goes.d.next = !self.put.val().code.any() && !self.candidates.val().choosing;
        if self.idle_cycle.val() {
            self.goes.d.next = true;
            self.put.next = self.landing.val();
            if self.owed.q.val().any() {
                self.put.next = self.top.q.val();
            }
        }
        self.other_code.next = self.put.val().code;
        if self.idle_cycle.val() || !self.put.val().code.any() {
            self.other_code.next = self.put.val().replaces;
        }
        self.other.code.next = self.other_code.val();
        self.other.square.next = self.put.val().square;
        self.other.far_rank.next = self.far_rank.val();
        self.offer.next = self.candidates.val().offer;
        self.offer_code.next = self.offer.val().code;
        self.offered.code.next = self.offer_code.val();
        self.offered.square.next = self.offer.val().square;
        self.offered.far_rank.next = self.far_rank.val();
        self.read.next = self.other.found.val();
        self.black.d.next = self.other_code.val().get_bit(3);
        if self.offering.val() {
            self.read.next = self.offered.found.val();
            self.black.d.next = self.offer_code.val().get_bit(3);
        }

        // 3. Keep count.
        self.behind.next = self.owes.val() || self.owed.q.val().any();
        self.was_owed.d.next = self.idle_cycle.val() && self.behind.val();
        self.put.next = self.candidates.val().otherwise;
        self.needs_idle_cycle.next =
            self.lands.val() && self.put.val().code.any() && self.put.val().replaces.any();
        if self.idle_cycle.val() {
            self.needs_idle_cycle.next =
                self.owed.q.val() == 2 || self.owed.q.val() == 1 && self.owes.val();
            if self.owes.val() {
                self.top.d.next = self.landing.val();
            } else if self.owed.q.val().any() {
                self.top.d.next = self.below.q.val();
                self.owed.d.next = self.owed.q.val() - 1;
            }
        } else if self.owes.val() {
            self.top.d.next = self.landing.val();
            self.below.d.next = self.top.q.val();
            self.owed.d.next = self.owed.q.val() + 1;
        }
    }
}
