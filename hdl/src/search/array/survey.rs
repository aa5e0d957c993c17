use rust_hdl::prelude::*;

use super::occupancy::{Occupancy, OfKinds};
use super::signals::{Board, Facts, Pass, Position, Question, Sides, Status};
use crate::array::{Crossing, Decoder, Kind, SquareSet};
use crate::parts::Zero;
use crate::search::rules::{PieceWrite, Rules};

/// Sorts a board into the men of the side that acts, and the rest.
#[derive(LogicBlock, Default)]
pub(super) struct Survey {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub piece_write: Signal<In, PieceWrite>,
    pub pass: Signal<In, Pass>,
    pub position: Signal<In, Position>,
    /// That of the man on the pass's `square`.
    pub kind: Signal<In, Kind>,

    /// At once: the board without the other side's men, and which of their ways the cells look up.
    pub own_kinds: Signal<Out, Board>,
    pub captures: Signal<Out, Bit>,
    /// A cycle later.
    pub surveyed_pass: Signal<Out, Pass>,
    pub sides: Signal<Out, Sides>,
    pub facts: Signal<Out, Facts>,

    occupancy: Occupancy,
    of_kinds: OfKinds,
    chosen: Decoder,
    passed: Crossing,
    far_rank: Crossing,
    promotions: RAM<Bits<6>, 3>,
    held_pass: DFF<Pass>,
    held_sides: DFF<Sides>,
    held_facts: DFF<Facts>,

    board: Signal<Local, Board>,
    status: Signal<Local, Status>,
    is_black: Signal<Local, Bit>,
    own_colour: Signal<Local, SquareSet>,
    far_ranks: Signal<Local, Bits<8>>,
    no_facts: Zero<Facts>,
}

impl Logic for Survey {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_pass, held_sides, held_facts);
        self.board.next = self.position.val().board;
        self.status.next = self.position.val().status;

        self.is_black.next = self.status.val().black_to_move != self.pass.val().of_enemy;
        self.own_colour.next = !self.board.val().black;
        if self.is_black.val() {
            self.own_colour.next = self.board.val().black;
        }
        self.own_kinds.next = self.board.val();
        self.own_kinds.next.kind_0 = self.board.val().kind_0 & self.own_colour.val();
        self.own_kinds.next.kind_1 = self.board.val().kind_1 & self.own_colour.val();
        self.own_kinds.next.kind_2 = self.board.val().kind_2 & self.own_colour.val();
        self.captures.next = self.pass.val().question != Question::Pushers
            && self.pass.val().question != Question::WinningMoves
            && self.pass.val().question != Question::NoisyMoves
            && self.pass.val().question != Question::QuietMoves;

        self.far_ranks.next = self.rules.val().far_rank;
        self.passed.lines.next.ranks = 0b0010_0000.into();
        if self.is_black.val() {
            self.far_ranks.next = 1.into();
            self.passed.lines.next.ranks = 0b0000_0100.into();
        }
        self.passed.lines.next.files = bits::<8>(0).replace_bit(0, self.status.val().en_passant)
            << self.status.val().en_passant_file;
        self.far_rank.lines.next.ranks = self.far_ranks.val();
        self.far_rank.lines.next.files = 0xff.into();
        self.chosen.enable.next = true;
        self.chosen.square.next = self.pass.val().square;
        self.occupancy.board.next = self.board.val();
        self.of_kinds.board.next = self.board.val();
        self.of_kinds.kinds.next = self.pass.val().kinds;

        self.held_sides.d.next.is_black = self.is_black.val();
        self.held_sides.d.next.own = self.occupancy.men.val() & self.own_colour.val();
        self.held_sides.d.next.enemy = self.occupancy.men.val() & !self.own_colour.val();
        self.held_sides.d.next.empty = self.occupancy.empty.val();
        self.held_sides.d.next.kings = self.occupancy.kings.val();
        self.held_sides.d.next.of_kinds = self.of_kinds.set.val();
        self.held_sides.d.next.chosen = self.chosen.set.val();
        self.held_sides.d.next.passed = self.passed.set.val();
        self.held_sides.d.next.far_rank = self.far_rank.set.val();
        self.sides.next = self.held_sides.q.val();

        self.promotions.read_clock.next = self.clock.val();
        self.promotions.read_address.next = self.kind.val();
        self.promotions.write_clock.next = self.clock.val();
        self.promotions.write_enable.next = self.piece_write.val().is_traits;
        self.promotions.write_address.next = self.piece_write.val().kind;
        self.promotions.write_data.next = bit_cast::<6, 14>(self.piece_write.val().word);

        self.held_facts.d.next = self.no_facts.val();
        self.held_facts.d.next.is_black = self.is_black.val();
        self.held_facts.d.next.far_rank = self.far_ranks.val();
        self.held_facts.d.next.kind = self.kind.val();
        self.facts.next = self.held_facts.q.val();
        self.facts.next.promotions = self.promotions.read_data.val();

        self.held_pass.d.next = self.pass.val();
        self.surveyed_pass.next = self.held_pass.q.val();
    }
}
