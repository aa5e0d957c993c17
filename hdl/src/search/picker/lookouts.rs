use rust_hdl::prelude::*;

use crate::array::{Kind, SquareSet};
use crate::parts::{BlockRam, of_size, some};
use crate::search::array::{Answer, Board, CodeAt, Pass, Position, Question};
use crate::search::mailbox::Mailbox;
use crate::search::moves::Found;
use crate::search::signals::{Listed, MoveCode};

/// A set of squares for each search and kind. It answers in two cycles.
#[derive(LogicBlock, Default)]
struct SetsByKind {
    clock: Signal<In, Clock>,
    write_enable: Signal<In, Bit>,
    write_address: Signal<In, Bits<6>>,
    write_data: Signal<In, SquareSet>,
    read_address: Signal<In, Bits<6>>,
    read_data: Signal<Out, SquareSet>,

    /// One of these two. A lone search's few sets fit LUT RAM.
    shared: Vec<BlockRam<SquareSet, 6>>,
    own: Vec<RAM<SquareSet, 3>>,
    late_kind: DFF<Kind>,
}

of_size!(SetsByKind, |size| shared: some(size.searches > 1), own: some(size.searches == 1));

impl Logic for SetsByKind {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, late_kind);
        self.late_kind.d.next = self.read_address.val().get_bits::<3>(0);
        for i in 0..self.shared.len() {
            self.shared[i].clock.next = self.clock.val();
            self.shared[i].write_enable.next = self.write_enable.val();
            self.shared[i].write_address.next = self.write_address.val();
            self.shared[i].write_data.next = self.write_data.val();
            self.shared[i].read_address.next = self.read_address.val();
            self.read_data.next = self.shared[i].read_data.val();
        }
        for i in 0..self.own.len() {
            self.own[i].write_clock.next = self.clock.val();
            self.own[i].write_enable.next = self.write_enable.val();
            self.own[i].write_address.next = self.write_address.val().get_bits::<3>(0);
            self.own[i].write_data.next = self.write_data.val();
            self.own[i].read_clock.next = self.clock.val();
            self.own[i].read_address.next = self.late_kind.q.val();
            self.read_data.next = self.own[i].read_data.val();
        }
    }
}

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
    unsafe_squares: SetsByKind,
    checking_squares: SetsByKind,
    codes: [DFF<MoveCode>; 2],
    target: CodeAt,
    early: DFF<Listed>,
    late: DFF<Listed>,

    asked: Signal<Local, Pass>,
    address: Signal<Local, Bits<6>>,
    from: Signal<Local, Bits<6>>,
    to: Signal<Local, Bits<6>>,
}

of_size!(Lookouts, |size| boards: Mailbox::steady(size), attacked, unsafe_squares, checking_squares);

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
