use rust_hdl::prelude::*;

use super::geometry::by_preference;
use super::signals::{KindPlanes, SquareSet};
use crate::parts::Row;

/// Picks one of up to 64 bidding squares within the cycle: by kind, and then nearest the centre.
///
/// ```text
/// bidders ─► which kinds bid? ─► the best kind ─► its bidders ─► a knock-out of 6 rounds
/// ```
#[derive(LogicBlock, Default)]
pub struct Arbiter {
    /// The squares to choose from.
    pub bidders: Signal<In, SquareSet>,
    /// What stands on them.
    pub kinds: Signal<In, KindPlanes>,
    /// The lowest kind wins, as among aggressors; else the highest, as among victims.
    pub cheapest: Signal<In, Bit>,
    /// Whether any square bids. If not, the other outputs mean nothing.
    pub found: Signal<Out, Bit>,
    /// The winner.
    pub square: Signal<Out, Bits<6>>,
    /// The winner's kind. An empty square, 0, wins only where no piece bids.
    pub kind: Signal<Out, Bits<3>>,

    bids: [Signal<Local, Bit>; 6],
    finalists: Signal<Local, SquareSet>,
    /// Places 0 to 63 are the squares by preference, and each later one is the winner of a pair.
    in_play: Row<Signal<Local, Bit>, 127>,
    player: Row<Signal<Local, Bits<6>>, 127>,
    seeding: Seeding,
}

/// The squares, the most preferred first.
#[derive(LogicBlock)]
struct Seeding {
    squares: Row<Signal<Out, Bits<6>>, 64>,
    preferred: Vec<Constant<Bits<6>>>,
}

impl Default for Seeding {
    fn default() -> Self {
        let preferred = by_preference().map(|square| Constant::new(square.index().to_bits()));
        Self {
            squares: Row::default(),
            preferred: preferred.collect(),
        }
    }
}

impl Logic for Seeding {
    #[hdl_gen]
    fn update(&mut self) {
        for place in 0..64 {
            self.squares[place].next = self.preferred[place].val();
        }
    }
}

impl Logic for Arbiter {
    #[hdl_gen]
    fn update(&mut self) {
        self.found.next = self.bidders.val().any();
        self.bids[0].next = (self.bidders.val() & self.kinds.val().kind_1).any();
        self.bids[1].next = (self.bidders.val() & self.kinds.val().kind_2).any();
        self.bids[2].next = (self.bidders.val() & self.kinds.val().kind_3).any();
        self.bids[3].next = (self.bidders.val() & self.kinds.val().kind_4).any();
        self.bids[4].next = (self.bidders.val() & self.kinds.val().kind_5).any();
        self.bids[5].next = (self.bidders.val() & self.kinds.val().kind_6).any();

        self.kind.next = 0.into();
        for slot in 0..6 {
            if self.bids[slot].val() && !(self.cheapest.val() && self.kind.val().any()) {
                self.kind.next = (slot + 1).to_bits();
            }
        }

        // Only bidders of that kind stay in.
        self.finalists.next = self.bidders.val();
        if self.kind.val().get_bit(0) {
            self.finalists.next = self.finalists.val() & self.kinds.val().bit_0;
        } else {
            self.finalists.next = self.finalists.val() & !self.kinds.val().bit_0;
        }
        if self.kind.val().get_bit(1) {
            self.finalists.next = self.finalists.val() & self.kinds.val().bit_1;
        } else {
            self.finalists.next = self.finalists.val() & !self.kinds.val().bit_1;
        }
        if self.kind.val().get_bit(2) {
            self.finalists.next = self.finalists.val() & self.kinds.val().bit_2;
        } else {
            self.finalists.next = self.finalists.val() & !self.kinds.val().bit_2;
        }

        for place in 0..64 {
            self.player[place].next = self.seeding.squares[place].val();
            self.in_play[place].next = self
                .finalists
                .val()
                .get_bit(self.player[place].val().index());
        }
        for pair in 0..63 {
            self.in_play[64 + pair].next =
                self.in_play[2 * pair].val() || self.in_play[2 * pair + 1].val();
            if self.in_play[2 * pair].val() {
                self.player[64 + pair].next = self.player[2 * pair].val();
            } else {
                self.player[64 + pair].next = self.player[2 * pair + 1].val();
            }
        }
        self.square.next = self.player[126].val();
    }
}
