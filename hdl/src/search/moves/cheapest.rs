use rust_hdl::prelude::*;

use crate::array::{Kind, Square, SquareSet};
use crate::parts::{Delay, Lowest};
use crate::search::array::Board;

/// Keeps those of a set that lack one bit of their kind, if any does.
#[derive(LogicBlock, Default)]
struct Sift {
    clock: Signal<In, Clock>,
    set: Signal<In, SquareSet>,
    plane: Signal<In, SquareSet>,
    /// A cycle later: those, and the bit that they have.
    kept: Signal<Out, SquareSet>,
    have_it: Signal<Out, Bit>,

    all: DFF<SquareSet>,
    without: DFF<SquareSet>,
    any_without: DFF<Bit>,
}

impl Logic for Sift {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, all, without, any_without);
        self.all.d.next = self.set.val();
        self.without.d.next = self.set.val() & !self.plane.val();
        self.any_without.d.next = (self.set.val() & !self.plane.val()).any();
        self.have_it.next = !self.any_without.q.val();
        self.kept.next = self.all.q.val();
        if self.any_without.q.val() {
            self.kept.next = self.without.q.val();
        }
    }
}

/// Finds the cheapest man of a set, a bit of its kind at a time, and of equals the lowest.
#[derive(LogicBlock, Default)]
pub(super) struct Cheapest {
    pub clock: Signal<In, Clock>,
    pub set: Signal<In, SquareSet>,
    pub board: Signal<In, Board>,
    /// Three cycles later. It is 7 for an empty set.
    pub kind: Signal<Out, Kind>,
    /// Two more.
    pub square: Signal<Out, Square>,

    high: Sift,
    middle: Sift,
    low: Sift,
    middle_plane: DFF<SquareSet>,
    low_plane: Delay<SquareSet, 2>,
    high_bit: Delay<Bit, 2>,
    middle_bit: DFF<Bit>,
    men: DFF<SquareSet>,
    occupied_ranks: DFF<Bits<8>>,
    lowest_rank: Lowest,
    rank_start: DFF<Square>,
    files: DFF<Bits<8>>,
    lowest_file: Lowest,

    ranks: Signal<Local, Bits<8>>,
    start: Signal<Local, Square>,
}

impl Logic for Cheapest {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            high,
            middle,
            low,
            middle_plane,
            low_plane,
            high_bit,
            middle_bit
        );
        clock!(self, clock, men, occupied_ranks, rank_start, files);
        self.middle_plane.d.next = self.board.val().kind_1;
        self.low_plane.inlet.next = self.board.val().kind_0;
        self.high.set.next = self.set.val();
        self.high.plane.next = self.board.val().kind_2;
        self.middle.set.next = self.high.kept.val();
        self.middle.plane.next = self.middle_plane.q.val();
        self.low.set.next = self.middle.kept.val();
        self.low.plane.next = self.low_plane.outlet.val();
        self.high_bit.inlet.next = self.high.have_it.val();
        self.middle_bit.d.next = self.middle.have_it.val();
        self.kind.next = bits::<3>(0)
            .replace_bit(2, self.high_bit.outlet.val())
            .replace_bit(1, self.middle_bit.q.val())
            .replace_bit(0, self.low.have_it.val());

        self.men.d.next = self.low.kept.val();
        self.ranks.next = 0.into();
        for i in 0..8 {
            self.ranks.next = self
                .ranks
                .val()
                .replace_bit(i, self.low.kept.val().get_bits::<8>(8 * i).any());
        }
        self.occupied_ranks.d.next = self.ranks.val();

        self.lowest_rank.set.next = self.occupied_ranks.q.val();
        self.start.next = bit_cast::<6, 3>(self.lowest_rank.member.val()) << 3;
        self.rank_start.d.next = self.start.val();
        self.files.d.next = self.men.q.val().get_bits::<8>(self.start.val().index());
        self.lowest_file.set.next = self.files.q.val();
        self.square.next =
            self.rank_start.q.val() | bit_cast::<6, 3>(self.lowest_file.member.val());
    }
}
