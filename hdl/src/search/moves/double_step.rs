use cellchess_protocol::geometry::rank_set;
use rust_hdl::prelude::*;

use crate::array::{Pass, Planes, SquareSet};
use crate::parts::Fixed;

/// Adds the pawn's double step to the array's answers. Only 16 squares have it, so it is no way
/// that every cell should know.
#[derive(LogicBlock, Default)]
pub(super) struct DoubleStep {
    pub enabled: Signal<In, Bit>,
    pub pass: Signal<In, Pass>,
    pub beacon: Signal<In, SquareSet>,
    pub planes: Signal<In, Planes>,
    pub reached: Signal<Out, SquareSet>,
    pub reaching: Signal<Out, SquareSet>,

    white: Signal<Local, SquareSet>,
    black: Signal<Local, SquareSet>,
    second_rank: Fixed<64, { rank_set(1) }>,
    seventh_rank: Fixed<64, { rank_set(6) }>,
}

impl Logic for DoubleStep {
    #[hdl_gen]
    fn update(&mut self) {
        self.white.next = 0.into();
        self.black.next = 0.into();
        if self.enabled.val() && !self.pass.val().royal_only {
            if self.pass.val().white_moves {
                self.white.next = self.planes.val().white_pawns
                    & self.second_rank.val()
                    & !(self.planes.val().solid >> 8);
            }
            if self.pass.val().black_moves {
                self.black.next = self.planes.val().black_pawns
                    & self.seventh_rank.val()
                    & !(self.planes.val().solid << 8);
            }
        }
        self.reached.next = (self.white.val() << 16) | (self.black.val() >> 16);
        self.reaching.next = (self.white.val() & (self.beacon.val() >> 16))
            | (self.black.val() & (self.beacon.val() << 16));
    }
}
