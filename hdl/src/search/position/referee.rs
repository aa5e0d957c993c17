use rust_hdl::prelude::*;

use super::rules::Rules;
use super::turn::Turn;
use crate::array::{Planes, Square, SquareSet};
use crate::evaluation::Royal;

/// What the rules say of a position, ready in `judge`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Findings {
    /// The side to move could take a royal that must be kept out of check.
    pub illegal: Bit,
    pub lost: Bit,
    pub won: Bit,
    /// It has more than pawns and a royal, so having to move is seldom a burden.
    pub has_officers: Bit,
    /// It has a pawn a step from the far rank, so material says little.
    pub promoting: Bit,
}

/// Reads the attacks in `weigh`.
#[derive(LogicBlock, Default)]
pub(crate) struct Referee {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub planes: Signal<In, Planes>,
    pub white_royal: Signal<In, Royal>,
    pub black_royal: Signal<In, Royal>,
    pub black_to_move: Signal<In, Bit>,
    pub turn: Signal<In, Turn>,
    pub by_mover: Signal<In, SquareSet>,
    pub by_other: Signal<In, SquareSet>,

    /// These answer in `weigh` itself.
    pub royal: Signal<Out, Royal>,
    pub in_check: Signal<Out, Bit>,
    pub en_passant_square: Signal<Out, Square>,
    pub en_passant_is_attacked: Signal<Out, Bit>,
    pub findings: Signal<Out, Findings>,

    found: DFF<Findings>,

    enemy_royal: Signal<Local, Royal>,
    has_pieces: Signal<Local, Bit>,
    overtaken: Signal<Local, Bit>,
    passed_rank: Signal<Local, Bits<8>>,
}

impl Logic for Referee {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, found);
        self.findings.next = self.found.q.val();
        if self.black_to_move.val() {
            self.royal.next = self.black_royal.val();
            self.enemy_royal.next = self.white_royal.val();
            self.has_pieces.next = self.planes.val().black.any();
            self.found.d.next.has_officers = self.planes.val().black_officers.any();
            self.overtaken.next = (self.planes.val().white & self.rules.val().white_goal).any();
            self.found.d.next.promoting =
                (self.planes.val().black_pawns & (self.rules.val().black_goal << 8)).any();
            self.en_passant_square.next = bit_cast::<6, 3>(self.turn.val().en_passant_file) | 16;
            self.passed_rank.next = self.by_mover.val().get_bits::<8>(16);
        } else {
            self.royal.next = self.white_royal.val();
            self.enemy_royal.next = self.black_royal.val();
            self.has_pieces.next = self.planes.val().white.any();
            self.found.d.next.has_officers = self.planes.val().white_officers.any();
            self.overtaken.next = (self.planes.val().black & self.rules.val().black_goal).any();
            self.found.d.next.promoting =
                (self.planes.val().white_pawns & (self.rules.val().white_goal >> 8)).any();
            self.en_passant_square.next = bit_cast::<6, 3>(self.turn.val().en_passant_file) | 40;
            self.passed_rank.next = self.by_mover.val().get_bits::<8>(40);
        }

        self.in_check.next = self.rules.val().checkmate
            && self.by_other.val().get_bit(self.royal.val().square.index());
        self.en_passant_is_attacked.next = self.turn.val().en_passant
            && self
                .passed_rank
                .val()
                .get_bit(self.turn.val().en_passant_file.index());
        self.found.d.next.illegal = self.rules.val().checkmate
            && self
                .by_mover
                .val()
                .get_bit(self.enemy_royal.val().square.index());
        self.found.d.next.lost = !self.has_pieces.val()
            || self.rules.val().crown && !self.royal.val().present
            || self.rules.val().race && self.overtaken.val();
        self.found.d.next.won = self.rules.val().crown && !self.enemy_royal.val().present;
    }
}
