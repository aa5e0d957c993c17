use cellchess_protocol::job::layout::{BONUS_BIAS, BONUS_TABLE, WORTH_TABLE};
use rust_hdl::prelude::*;

use super::leaf::Values;
use crate::array::{Code, Square};
use crate::parts::Fixed;
use crate::parts::TableWrite;

/// The weights. A piece's values on a square come a cycle after they are asked for.
#[derive(LogicBlock, Default)]
pub(super) struct WeightTables {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    pub code: Signal<In, Code>,
    pub square: Signal<In, Square>,
    pub values: Signal<Out, Values>,

    /// By code and square.
    worths: RAM<Bits<11>, 10>,
    /// By code and rank, two bonuses in each.
    bonuses: [RAM<Bits<12>, 7>; 2],

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    worth_table: Fixed<12, { WORTH_TABLE as u64 }>,
    bonus_table: Fixed<12, { BONUS_TABLE as u64 }>,
    biases: Fixed<12, { BONUS_BIAS as u64 * 65 }>,
}

impl Logic for WeightTables {
    #[hdl_gen]
    fn update(&mut self) {
        self.address.next = self.write.val().address;
        self.word.next = self.write.val().word;

        self.worths.write_clock.next = self.clock.val();
        self.worths.write_enable.next =
            self.write.val().valid && (self.address.val() >> 10) == (self.worth_table.val() >> 10);
        self.worths.write_address.next = self.address.val().get_bits::<10>(0);
        self.worths.write_data.next = self.word.val().get_bits::<11>(0);
        self.worths.read_clock.next = self.clock.val();
        self.worths.read_address.next =
            (bit_cast::<10, 4>(self.code.val()) << 6) | bit_cast::<10, 6>(self.square.val());

        for half in 0..2 {
            self.bonuses[half].write_clock.next = self.clock.val();
            self.bonuses[half].write_enable.next = self.write.val().valid
                && (self.address.val() >> 8) == (self.bonus_table.val() >> 8)
                && self.address.val().get_bits::<1>(0).index() == half;
            self.bonuses[half].write_address.next = self.address.val().get_bits::<7>(1);
            self.bonuses[half].write_data.next = self.biases.val()
                ^ (bit_cast::<12, 6>(self.word.val().get_bits::<6>(0))
                    | (bit_cast::<12, 6>(self.word.val().get_bits::<6>(8)) << 6));
            self.bonuses[half].read_clock.next = self.clock.val();
            self.bonuses[half].read_address.next = (bit_cast::<7, 4>(self.code.val()) << 3)
                | bit_cast::<7, 3>(self.square.val().get_bits::<3>(3));
        }

        self.values.next.worth = self.worths.read_data.val();
        self.values.next.defended = self.bonuses[0].read_data.val().get_bits::<6>(0);
        self.values.next.hanging = self.bonuses[0].read_data.val().get_bits::<6>(6);
        self.values.next.open = self.bonuses[1].read_data.val().get_bits::<6>(0);
        self.values.next.besieged = self.bonuses[1].read_data.val().get_bits::<6>(6);
    }
}
