use rust_hdl::prelude::*;

use super::generator::Aim;
use crate::array::geometry::rank_set;
use crate::array::{Decoder, Pass, Planes, SquareSet};
use crate::parts::Fixed;
use crate::search::sequencer::Step;

/// Sets the array to the pass that each step needs, and adds the pawn's double step to its answers.
///
/// | Step | Pass | Finds |
/// |---|---|---|
/// | `survey` | forward, captures | the mover's attacks |
/// | `weigh` | forward, the royal alone | its flights, in case it is in check |
/// | `judge`, in check | backward from the royal | the checkers, and the squares in between |
/// | `scan` | forward, moves | the squares of quiet moves |
/// | `judge`, `make`, `aim` | backward | the pieces that reach `aim` |
#[derive(LogicBlock, Default)]
pub(super) struct Passes {
    pub step: Signal<In, Step>,
    pub black_to_move: Signal<In, Bit>,
    pub evading: Signal<In, Bit>,
    pub double_step: Signal<In, Bit>,
    pub aim: Signal<In, Aim>,
    pub planes: Signal<In, Planes>,

    pub pass: Signal<Out, Pass>,
    pub beacon: Signal<Out, SquareSet>,
    /// In `scan`, where double steps land.
    pub double_step_targets: Signal<Out, SquareSet>,
    /// In a backward pass, the pawn whose double step reaches the beacon.
    pub double_step_source: Signal<Out, SquareSet>,

    decoder: Decoder,
    seeks_checkers: Signal<Local, Bit>,
    quiet: Signal<Local, Bit>,
    white_pawns: Signal<Local, SquareSet>,
    black_pawns: Signal<Local, SquareSet>,
    second_rank: Fixed<64, { rank_set(1) }>,
    seventh_rank: Fixed<64, { rank_set(6) }>,
}

impl Logic for Passes {
    #[hdl_gen]
    fn update(&mut self) {
        self.seeks_checkers.next = self.step.val().judge && self.evading.val();
        self.pass.next.backward = self.step.val().backward;
        self.quiet.next = self.step.val().scan || self.pass.val().backward && self.aim.val().quiet;
        self.pass.next.black = self.black_to_move.val() != self.seeks_checkers.val();
        self.pass.next.white = self.black_to_move.val() == self.seeks_checkers.val();
        self.pass.next.royal_only = self.step.val().weigh;
        self.pass.next.moving = self.quiet.val() || self.step.val().weigh;
        self.pass.next.capturing = !self.quiet.val();
        self.pass.next.shields = self.seeks_checkers.val();
        self.pass.next.black_to_move = self.black_to_move.val();

        // A remembered move may aim at a square that is no longer empty.
        self.decoder.square.next = self.aim.val().square;
        self.decoder.enable.next = self.pass.val().backward && self.aim.val().valid;
        self.beacon.next = self.decoder.set.val();
        if self.aim.val().quiet {
            self.beacon.next = self.decoder.set.val() & !self.planes.val().solid;
        }

        self.white_pawns.next = 0.into();
        self.black_pawns.next = 0.into();
        if self.double_step.val() && self.quiet.val() {
            if self.black_to_move.val() {
                self.black_pawns.next = self.planes.val().black_pawns
                    & self.seventh_rank.val()
                    & !(self.planes.val().solid << 8);
            } else {
                self.white_pawns.next = self.planes.val().white_pawns
                    & self.second_rank.val()
                    & !(self.planes.val().solid >> 8);
            }
        }
        self.double_step_targets.next =
            (self.white_pawns.val() << 16) | (self.black_pawns.val() >> 16);
        self.double_step_source.next = (self.white_pawns.val() & (self.beacon.val() >> 16))
            | (self.black_pawns.val() & (self.beacon.val() << 16));
    }
}
