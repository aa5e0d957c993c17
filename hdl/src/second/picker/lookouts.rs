use rust_hdl::prelude::*;

use crate::array::{Kind, SquareSet};
use crate::parts::BlockRam;
use crate::second::array::{Answer, Board, CodeAt, Pass, Position, Question};
use crate::second::mailbox::Mailbox;
use crate::second::moves::Found;
use crate::second::signals::{Listed, MoveCode};

/// Keeps what the array has told a search's lister, and looks each move up in that.
#[derive(LogicBlock, Default)]
pub(super) struct Lookouts {
    pub clock: Signal<In, Clock>,
    pub answer: Signal<In, Answer>,
    pub position: Signal<In, Position>,
    pub found: Signal<In, Found>,
    /// Two cycles later.
    pub victim: Signal<Out, Kind>,
    pub from_attacked: Signal<Out, Bit>,
    pub to_attacked: Signal<Out, Bit>,
    /// Three cycles later.
    pub flees: Signal<Out, Bit>,
    pub meets: Signal<Out, Bit>,
    pub checks: Signal<Out, Bit>,

    boards: Mailbox<Board>,
    attacked: Mailbox<SquareSet>,
    /// These two are by search and kind.
    unsafe_squares: BlockRam<SquareSet, 6>,
    checking_squares: BlockRam<SquareSet, 6>,
    codes: [DFF<MoveCode>; 2],
    target: CodeAt,
    early: DFF<Listed>,
    late: DFF<Listed>,

    asked: Signal<Local, Pass>,
    address: Signal<Local, Bits<6>>,
    from: Signal<Local, Bits<6>>,
    to: Signal<Local, Bits<6>>,
}

impl Logic for Lookouts {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            boards,
            attacked,
            unsafe_squares,
            checking_squares
        );
        dff_setup!(self, clock, early, late);
        self.asked.next = self.answer.val().pass;
        self.boards.valid.next =
            self.asked.val().valid && self.asked.val().question == Question::Captures;
        self.boards.search.next = self.asked.val().search;
        self.boards.word.next = self.position.val().board;
        self.attacked.valid.next =
            self.asked.val().valid && self.asked.val().question == Question::Attacked;
        self.attacked.search.next = self.asked.val().search;
        self.attacked.word.next = self.answer.val().set;
        self.address.next = (bit_cast::<6, 3>(self.asked.val().search) << 3)
            | (bit_cast::<6, 4>(self.asked.val().code) & 7);
        self.unsafe_squares.write_enable.next =
            self.asked.val().valid && self.asked.val().question == Question::Unsafe;
        self.unsafe_squares.write_address.next = self.address.val();
        self.unsafe_squares.write_data.next = self.answer.val().set;
        self.checking_squares.write_enable.next =
            self.asked.val().valid && self.asked.val().question == Question::Checks;
        self.checking_squares.write_address.next = self.address.val();
        self.checking_squares.write_data.next = self.answer.val().set;

        self.boards.reader.next = self.found.val().search;
        self.attacked.reader.next = self.found.val().search;
        self.address.next = (bit_cast::<6, 3>(self.found.val().search) << 3)
            | bit_cast::<6, 3>(self.found.val().kind);
        self.unsafe_squares.read_address.next = self.address.val();
        self.checking_squares.read_address.next = self.address.val();
        self.codes[0].clock.next = self.clock.val();
        self.codes[0].d.next = self.found.val().code;
        self.codes[1].clock.next = self.clock.val();
        self.codes[1].d.next = self.codes[0].q.val();

        self.from.next = self.codes[0].q.val().get_bits::<6>(0);
        self.to.next = self.codes[0].q.val().get_bits::<6>(6);
        self.target.board.next = self.boards.kept.val();
        self.target.square.next = self.to.val();
        self.early.d.next.victim = self.target.code.val().get_bits::<3>(0);
        self.early.d.next.from_attacked = self.attacked.kept.val().get_bit(self.from.val().index());
        self.early.d.next.to_attacked = self.attacked.kept.val().get_bit(self.to.val().index());
        self.victim.next = self.early.q.val().victim;
        self.from_attacked.next = self.early.q.val().from_attacked;
        self.to_attacked.next = self.early.q.val().to_attacked;

        self.from.next = self.codes[1].q.val().get_bits::<6>(0);
        self.to.next = self.codes[1].q.val().get_bits::<6>(6);
        self.late.d.next.flees = self
            .unsafe_squares
            .read_data
            .val()
            .get_bit(self.from.val().index());
        self.late.d.next.meets = self
            .unsafe_squares
            .read_data
            .val()
            .get_bit(self.to.val().index());
        self.late.d.next.checks = self
            .checking_squares
            .read_data
            .val()
            .get_bit(self.to.val().index());
        self.flees.next = self.late.q.val().flees;
        self.meets.next = self.late.q.val().meets;
        self.checks.next = self.late.q.val().checks;
    }
}
