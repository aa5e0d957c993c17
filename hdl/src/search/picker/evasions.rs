use rust_hdl::prelude::*;

use crate::array::Square;

/// Whether a square is the checker's, or lies between that and the king. It takes a cycle.
#[derive(LogicBlock, Default)]
pub(super) struct Evasions {
    pub clock: Signal<In, Clock>,
    pub king: Signal<In, Square>,
    pub checking: Signal<In, Square>,
    pub to: Signal<In, Square>,
    pub answers: Signal<Out, Bit>,

    takes: DFF<Bit>,
    is_within: DFF<Bit>,
    /// Of the king's file, rank and two diagonals: those that hold the checker, and the square.
    checkers_lines: DFF<Bits<4>>,
    squares_lines: DFF<Bits<4>>,

    /// Those of the king, the checker and the square.
    files: [Signal<Local, Bits<4>>; 3],
    ranks: [Signal<Local, Bits<4>>; 3],
    rising: [Signal<Local, Bits<4>>; 3],
    falling: [Signal<Local, Bits<4>>; 3],
    squares: [Signal<Local, Square>; 3],
    lines: [Signal<Local, Bits<4>>; 2],
}

impl Logic for Evasions {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, takes, is_within, checkers_lines, squares_lines);
        self.squares[0].next = self.king.val();
        self.squares[1].next = self.checking.val();
        self.squares[2].next = self.to.val();
        for i in 0..3 {
            self.files[i].next = self.squares[i].val().get_bits::<4>(0) & 7;
            self.ranks[i].next = self.squares[i].val().get_bits::<4>(2) >> bits::<4>(1);
            self.rising[i].next = self.ranks[i].val() - self.files[i].val();
            self.falling[i].next = self.ranks[i].val() + self.files[i].val();
        }
        for i in 0..2 {
            self.lines[i].next = bits::<4>(0)
                .replace_bit(0, self.files[0].val() == self.files[i + 1].val())
                .replace_bit(1, self.ranks[0].val() == self.ranks[i + 1].val())
                .replace_bit(2, self.rising[0].val() == self.rising[i + 1].val())
                .replace_bit(3, self.falling[0].val() == self.falling[i + 1].val());
        }
        self.checkers_lines.d.next = self.lines[0].val();
        self.squares_lines.d.next = self.lines[1].val();
        self.takes.d.next = self.to.val() == self.checking.val();
        // Along any one line, the squares' numbers run in order.
        self.is_within.d.next =
            (self.king.val() < self.to.val()) == (self.to.val() < self.checking.val());

        self.answers.next = self.takes.q.val()
            || self.is_within.q.val()
                && (self.checkers_lines.q.val() & self.squares_lines.q.val()).any();
    }
}
