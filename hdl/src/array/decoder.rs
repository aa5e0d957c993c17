use rust_hdl::prelude::*;

use super::signals::{Square, SquareSet};

/// The set that holds one square, or none. Eight rank lines cross eight file lines.
#[derive(LogicBlock, Default)]
pub(crate) struct Decoder {
    pub square: Signal<In, Square>,
    pub enable: Signal<In, Bit>,
    pub set: Signal<Out, SquareSet>,

    files: Signal<Local, Bits<8>>,
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        self.files.next = bits::<8>(1) << self.square.val().get_bits::<3>(0);
        self.set.next = 0.into();
        for rank in 0..8 {
            if self.enable.val() && self.square.val().get_bits::<3>(3) == rank {
                self.set.next =
                    self.set.val() | (bit_cast::<64, 8>(self.files.val()) << (8 * rank));
            }
        }
    }
}
