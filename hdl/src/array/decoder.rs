use rust_hdl::prelude::*;

use super::signals::{Square, SquareSet};

/// A square as one of eight rank lines and one of eight file lines, or no square at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Lines {
    pub ranks: Bits<8>,
    pub files: Bits<8>,
}

/// The squares where lines cross.
#[derive(LogicBlock, Default)]
pub(crate) struct Crossing {
    pub lines: Signal<In, Lines>,
    pub set: Signal<Out, SquareSet>,

    ranks: Signal<Local, Bits<8>>,
}

impl Logic for Crossing {
    #[hdl_gen]
    fn update(&mut self) {
        self.ranks.next = self.lines.val().ranks;
        self.set.next = 0.into();
        for _rank in 0..8 {
            self.set.next = self.set.val() << 8;
            if self.ranks.val().get_bit(7) {
                self.set.next = self.set.val() | bit_cast::<64, 8>(self.lines.val().files);
            }
            self.ranks.next = self.ranks.val() << 1;
        }
    }
}

/// The set of one square, or of none.
#[derive(LogicBlock, Default)]
pub(crate) struct Decoder {
    pub square: Signal<In, Square>,
    pub enable: Signal<In, Bit>,
    pub set: Signal<Out, SquareSet>,

    crossing: Crossing,
    lines: Signal<Local, Lines>,
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        self.lines.next.files = bits::<8>(1) << self.square.val().get_bits::<3>(0);
        self.lines.next.ranks = 0.into();
        if self.enable.val() {
            self.lines.next.ranks = bits::<8>(1) << self.square.val().get_bits::<3>(3);
        }
        self.crossing.lines.next = self.lines.val();
        self.set.next = self.crossing.set.val();
    }
}
