use cellchess_protocol::job::layout::{MARGIN_TABLE, margin_word};
use rust_hdl::prelude::*;

use super::signals::{Depth, Score};
use crate::parts::{Fixed, TableWrite};

const BITS: usize = margin_word::BITS;

/// The search's margins for one depth. They suit an evaluation's scores, so they load with it.
#[derive(LogicBlock, Default)]
pub(super) struct MarginTable {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    /// Where it is too great for a margin, that margin means nothing.
    pub depth: Signal<In, Depth>,
    pub reverse_futility: Signal<Out, Score>,
    pub futility: Signal<Out, Score>,
    pub tempo: Signal<Out, Score>,

    /// In the order of [`margin_word`].
    words: [DFF<Bits<BITS>>; margin_word::COUNT],

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    margin: Signal<Local, Bits<BITS>>,
    margin_table: Fixed<12, { MARGIN_TABLE as u64 }>,
}

impl Logic for MarginTable {
    #[hdl_gen]
    fn update(&mut self) {
        self.address.next = self.write.val().address;
        self.word.next = self.write.val().word;
        for place in 0..self.words.len() {
            self.words[place].clock.next = self.clock.val();
            self.words[place].d.next = self.words[place].q.val();
            if self.write.val().valid
                && (self.address.val() >> 3) == (self.margin_table.val() >> 3)
                && self.address.val().get_bits::<3>(0).index() == place
            {
                self.words[place].d.next = self.word.val().get_bits::<BITS>(0);
            }
        }
        self.margin.next = self.words[0].q.val();
        for place in 1..4 {
            if self.depth.val().get_bits::<2>(0).index() == place {
                self.margin.next = self.words[place].q.val();
            }
        }
        self.reverse_futility.next = bit_cast::<16, BITS>(self.margin.val());
        self.futility.next = bit_cast::<16, BITS>(self.words[4].q.val());
        if self.depth.val().get_bit(0) {
            self.futility.next = bit_cast::<16, BITS>(self.words[5].q.val());
        }
        self.tempo.next = bit_cast::<16, BITS>(self.words[6].q.val());
    }
}
