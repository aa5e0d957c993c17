use rust_hdl::prelude::*;

use super::signals::{Census, Put};
use crate::array::{Code, Square};

/// Books one man in its side's census. The kinds are those of chess.
#[derive(LogicBlock, Default)]
pub(super) struct CensusTaker {
    pub put: Signal<In, Put>,
    pub is_black: Signal<In, Bit>,
    pub earlier: Signal<In, Census>,
    pub later: Signal<Out, Census>,

    code: Signal<Local, Code>,
    square: Signal<Local, Square>,
    step: Signal<Local, Bits<6>>,
}

impl Logic for CensusTaker {
    #[hdl_gen]
    fn update(&mut self) {
        self.code.next = self.put.val().code;
        self.square.next = self.put.val().square;
        if self.is_black.val() {
            self.code.next = self.code.val() ^ 8;
            self.square.next = self.square.val() ^ 56;
        }
        self.step.next = 1.into();
        if self.put.val().goes {
            self.step.next = 63.into();
        }

        self.later.next = self.earlier.val();
        match self.code.val().index() {
            1 => {
                self.later.next.pawn = self.earlier.val().pawn ^ self.square.val();
                if self.square.val().get_bits::<3>(0) == 0 {
                    self.later.next.a_pawns =
                        self.earlier.val().a_pawns + self.step.val().get_bits::<3>(0);
                } else if self.square.val().get_bits::<3>(0) == 7 {
                    self.later.next.h_pawns =
                        self.earlier.val().h_pawns + self.step.val().get_bits::<3>(0);
                } else {
                    self.later.next.inner_pawns = self.earlier.val().inner_pawns + self.step.val();
                }
            }
            2 => self.later.next.knights = self.earlier.val().knights + self.step.val(),
            3 => {
                if self.square.val().get_bit(0) != self.square.val().get_bit(3) {
                    self.later.next.light_bishops =
                        self.earlier.val().light_bishops + self.step.val();
                } else {
                    self.later.next.dark_bishops =
                        self.earlier.val().dark_bishops + self.step.val();
                }
            }
            4 => self.later.next.majors = self.earlier.val().majors + self.step.val(),
            5 => self.later.next.majors = self.earlier.val().majors + self.step.val(),
            6 => self.later.next.king = self.earlier.val().king ^ self.square.val(),
            _ => self.later.next = self.earlier.val(),
        }
    }
}
