use rust_hdl::prelude::*;

use crate::parts::{PLY_BITS, Ply};
use crate::search::signals::node::Score;

/// Tells a mate's score, or a bound as far out, by its top four bits.
#[derive(LogicBlock, Default)]
pub(super) struct NearMate {
    pub score: Signal<In, Score>,
    pub wins: Signal<Out, Bit>,
    pub loses: Signal<Out, Bit>,
}

impl Logic for NearMate {
    #[hdl_gen]
    fn update(&mut self) {
        self.wins.next = self.score.val().get_bits::<4>(12) == 15;
        self.loses.next = self.score.val().get_bits::<4>(12) == 0;
    }
}

/// In a search a mate counts its plies from the root, and in a table from its own position.
#[derive(LogicBlock, Default)]
pub(super) struct MateDistance {
    pub score: Signal<In, Score>,
    pub ply: Signal<In, Ply>,
    pub for_table: Signal<In, Bit>,
    pub converted: Signal<Out, Score>,

    mate: NearMate,
    offset: Signal<Local, Score>,
}

impl Logic for MateDistance {
    #[hdl_gen]
    fn update(&mut self) {
        self.mate.score.next = self.score.val();
        self.offset.next = bit_cast::<16, PLY_BITS>(self.ply.val());
        if !self.mate.wins.val() && !self.mate.loses.val() {
            self.offset.next = 0.into();
        } else if self.mate.wins.val() != self.for_table.val() {
            self.offset.next = bits::<16>(0) - bit_cast::<16, PLY_BITS>(self.ply.val());
        }
        self.converted.next = self.score.val() + self.offset.val();
    }
}
